"""notmagic play, and opening a sandbox from the command line"""

import gc
import os
from argparse import Namespace
from collections.abc import Callable
from typing import TYPE_CHECKING

from notmagic.lessons.levels.catalog import Course
from notmagic.lessons.levels.packs import open_course
from notmagic.lessons.progress.store import Progress
from notmagic.lessons.sandboxes import SANDBOXES
from notmagic.tui.glyphs import wants_ascii

if TYPE_CHECKING:
    from notmagic.tui.screens.shell import Shell


def play(options: Namespace) -> int:
    course = open_course(options.pack, rehearse=True)
    with Progress() as progress:
        return play_course(options, course, progress)


def play_course(options: Namespace, course: Course, progress: Progress) -> int:
    level = course.resolve(options.level) if options.level else None
    if not wants_plain(options):
        return full_screen(options, course, progress, lambda shell: shell.start(level, options.seed))
    from notmagic.tui.plain.console import Console
    from notmagic.tui.plain.game import PlainGame

    won = PlainGame(course, progress, Console(options.ascii or wants_ascii())).run(level, options.seed)
    return 0 if won or not level else 1


def explore(options: Namespace, name: str, *material: object) -> int:
    from notmagic.lessons.sandboxes.sandbox import open_sandbox

    sandbox = open_sandbox(name, *material)
    if not wants_plain(options):
        with Progress() as progress:
            return full_screen(options, Course(), progress, lambda shell: shell.explore(name, sandbox))
    from notmagic.tui.plain.console import Console
    from notmagic.tui.plain.sandbox import explore as explore_plainly

    explore_plainly(SANDBOXES[name].title, sandbox, Console(options.ascii or wants_ascii()))
    return 0


def full_screen(options: Namespace, course: Course, progress: Progress, begin: Callable[["Shell"], None]) -> int:
    gc.disable()  # start-up makes no garbage worth collecting; the app turns it back on
    os.environ.setdefault("TEXTUAL_FPS", "500")  # a key must not wait for a frame's turn
    for size in ("COLUMNS", "LINES"):  # if exported, these would hide the window's real size
        os.environ.pop(size, None)
    from notmagic.tui.screens.shell import Shell
    from notmagic.tui.terminal.app import GameApp

    shell = Shell(course, progress, options.ascii or wants_ascii())
    begin(shell)
    app = GameApp(shell)
    app.run()
    if isinstance(app.fault, MemoryError):
        raise app.fault
    return app.return_code or 0


def wants_plain(options: Namespace) -> bool:
    terminal = all(map(os.isatty, (0, 1, 2))) and os.getenv("TERM") != "dumb"
    return bool(options.plain) or not terminal
