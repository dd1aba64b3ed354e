"""Holds the screen that is showing, moves between screens, and owns the keys that work everywhere."""

import gc
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from notmagic.lessons.errors import ModelMissingError
from notmagic.lessons.levels.catalog import Course
from notmagic.lessons.play.game import Game, level_reached, level_to_play
from notmagic.lessons.play.recap import recap
from notmagic.lessons.play.review import level_or_review
from notmagic.lessons.progress.store import Progress
from notmagic.lessons.sandboxes import SANDBOXES
from notmagic.tui.draw.canvas import Canvas
from notmagic.tui.screens.level import LevelScreen
from notmagic.tui.screens.menu import MenuScreen
from notmagic.tui.screens.reader import ReaderScreen
from notmagic.tui.screens.sandbox import SandboxScreen
from notmagic.tui.screens.screen import Screen
from notmagic.tui.screens.victory import VictoryScreen

if TYPE_CHECKING:
    from notmagic.lessons.sandboxes.sandbox import Sandbox

SMALLEST = (80, 24)
_COMMAND_KEYS = {"q": "quit", "?": "help", "f1": "help", "m": "menu", "g": "glossary"}
_EVERYWHERE = (
    ("", "Everywhere"),
    ("? or F1", "help"),
    ("g", "the glossary"),
    ("m", "the course menu"),
    ("q, ctrl+c", "quit; nothing is lost"),
)


class Shell:
    screen: Screen

    def __init__(self, course: Course, progress: Progress, ascii_only: bool = False) -> None:
        self.course, self.progress, self.ascii = course, progress, ascii_only
        self.canvas = Canvas(*SMALLEST)
        self.running = True
        self._sandboxes: dict[str, SandboxScreen] = {}

    def start(self, level: str | None = None, seed: int | None = None) -> None:
        self.play(level or level_to_play(self.course, self.progress), seed)

    def play(self, level: str | None, seed: int | None = None) -> None:
        """Opens a level or, with none to open, the menu."""
        if level is None:
            self.screen = MenuScreen(self)
            return
        try:
            self.screen = LevelScreen(
                self, Game(level_or_review(self.course, self.progress, level), self.progress, seed)
            )
        except ModelMissingError:
            self.offer_download(lambda: self.play(level, seed), lambda: self.play(self.course.after(level)))

    def offer_download(self, ready: Callable[[], object], declined: Callable[[], object]) -> None:
        from notmagic.tui.screens.fetch import FetchScreen

        self.screen = FetchScreen(self, ready, declined)

    def finish_course(self) -> None:
        self.screen = MenuScreen(self)
        self.screen = ReaderScreen(self, "What you have built", recap(self.course, self.progress.stars()))

    def explore(self, name: str, sandbox: "Sandbox[Any] | None" = None) -> None:
        """A sandbox is kept as it was left, until the game ends."""
        from notmagic.lessons.sandboxes.sandbox import open_sandbox

        if name not in self._sandboxes:
            self._sandboxes[name] = SandboxScreen(self, SANDBOXES[name].title, sandbox or open_sandbox(name))
        self.screen = self._sandboxes[name]

    def celebrate(self, game: Game) -> None:
        gc.collect()  # earlier steps hold large arrays in cycles, which the collector would be slow to notice
        self.screen = VictoryScreen(self, game)

    def command(self, name: str) -> bool:
        if isinstance(self.screen, ReaderScreen) and self.screen.title.lower() == name:
            self.screen = self.screen.behind
        elif name == "quit":
            self.running = False
        elif name == "menu":
            self.screen = MenuScreen(self)
        elif name == "help":
            self.screen = ReaderScreen(self, "Help", [*self.screen.help(), *_EVERYWHERE])
        elif name == "recap":
            self.finish_course()
        elif name == "glossary":
            self.screen = ReaderScreen(self, "Glossary", self._glossary())
        else:
            return False
        return True

    def _glossary(self) -> list[tuple[str, str]]:
        """The terms met so far come first, newest at the top."""
        here = level_reached(self.course, self.progress)
        reached = self.course.ids.index(here) + 1 if here else len(self.course.ids)
        known = {*self.course.ids[:reached], *self.progress.stars()}
        met, later = (
            [term for name in names if (name in known) == wanted for term in self.course.level(name).terms.items()]
            for names, wanted in ((self.course.ids[::-1], True), (self.course.ids, False))
        )
        return [("", "So far"), *met, *([("", "Still to come"), *later] if later else [])]

    @property
    def cramped(self) -> bool:
        return self.canvas.width < SMALLEST[0] or self.canvas.height < SMALLEST[1]

    def key(self, key: str) -> None:
        if key == "ctrl+c" or (self.cramped and key == "q"):
            self.running = False
        elif not self.cramped and not self.screen.key(key):
            self.command(_COMMAND_KEYS.get(key.lower(), ""))

    def click(self, x: int, y: int) -> None:
        if hit := self.canvas.hit_at(x, y):
            self.screen.click(hit, x, y)

    def draw(self, width: int, height: int) -> Canvas:
        canvas = Canvas(width, height)
        canvas.earlier, self.canvas.earlier, self.canvas = self.canvas, None, canvas
        canvas.ascii = self.ascii
        if self.cramped:
            needed = "{}x{}".format(*SMALLEST)
            notice = (
                "Window too small:",
                f"{width}x{height}, needs {needed}.",
                "Your game is kept.",
                "q quits.",
            )
            for y, line in enumerate(notice):
                canvas.put(0, y, line)
        else:
            self.screen.draw(canvas)
        return canvas
