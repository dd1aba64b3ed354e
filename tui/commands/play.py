"""notmagic play"""

import gc
import os
import sys
from argparse import Namespace

from notmagic.lessons.catalog import Course
from notmagic.lessons.progress.store import Progress
from notmagic.tui.glyphs import wants_ascii


def play(options: Namespace) -> int:
    course = Course()
    level = course.resolve(options.level) if options.level else None
    ascii_only = options.ascii or wants_ascii()
    with Progress() as progress:
        if options.plain or not has_terminal():
            from notmagic.tui.plain.console import Console
            from notmagic.tui.plain.game import PlainGame

            won = PlainGame(course, progress, Console(ascii_only)).run(level, options.seed)
            return 0 if won or not level else 1
        gc.disable()  # start-up makes no garbage worth collecting; the app turns it back on
        os.environ.setdefault("TEXTUAL_FPS", "500")  # a key must not wait for a frame's turn
        from notmagic.tui.screens.shell import Shell
        from notmagic.tui.terminal.app import GameApp

        shell = Shell(course, progress, ascii_only)
        shell.start(level, options.seed)
        app = GameApp(shell)
        app.run()
        return app.return_code or 0


def has_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty() and sys.stderr.isatty() and os.getenv("TERM") != "dumb"
