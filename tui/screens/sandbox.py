"""The screen for a sandbox."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from notmagic.lessons.errors import ModelMissingError
from notmagic.lessons.play.history import History, Reply, tidy_move
from notmagic.tui.draw.canvas import Canvas
from notmagic.tui.screens.screen import draw_heading
from notmagic.tui.screens.workbench import CONTROL_HELP, Workbench

if TYPE_CHECKING:
    from notmagic.lessons.sandboxes.sandbox import Sandbox
    from notmagic.tui.screens.shell import Shell


class SandboxScreen(Workbench):
    def __init__(self, shell: "Shell", title: str, sandbox: "Sandbox[Any]") -> None:
        super().__init__(shell)
        self.title, self.sandbox, self.history = title, sandbox, History(sandbox)
        self.reply = Reply(sandbox.greeting, "accent")
        self.show(sandbox.view(self.history.state), afresh=True)

    def play(self, text: str) -> None:
        if self.shell.command(text.strip().lower()):
            return
        try:
            self.reply = self.history.obey(tidy_move(text))
        except ModelMissingError:
            self.shell.offer_download(lambda: self._resume(text), lambda: self._resume(""))
        self.show(self.sandbox.view(self.history.state))

    def _resume(self, text: str) -> None:
        self.shell.screen = self
        self.attempt(text)

    def key(self, key: str) -> bool:
        if super().key(key):
            return True
        return key in ("u", "h") and (self.attempt("undo" if key == "u" else "hint") or True)

    def draw(self, canvas: Canvas) -> None:
        draw_heading(canvas, f"Sandbox · {self.title}", self.board.score)
        self.draw_bench(canvas, 1, [*self.control_keys(), *self.standing_keys("ideas")])

    def help(self) -> Sequence[tuple[str, str]]:
        return [
            ("", self.title),
            ("ideas", self.sandbox.pointer(self.history.state)),
            ("", "Keys"),
            *CONTROL_HELP,
            *((one.key, one.move) for one in self.board.shortcuts),
            ("u, h", "undo, ideas"),
            ("", "Moves to type after /"),
            *((usage.form, usage.about) for usage in self.sandbox.verbs().values()),
        ]
