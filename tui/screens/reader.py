"""A page to read and scroll: help, or the glossary."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rich.cells import cell_len

from notmagic.tui.draw.canvas import Box, Canvas
from notmagic.tui.draw.text import Wrapped, draw_rows, wrap
from notmagic.tui.screens.screen import HELP, QUIT, Key, Screen, draw_heading, draw_keys

if TYPE_CHECKING:
    from notmagic.tui.screens.shell import Shell

_SCROLLS = {"up": -1, "down": 1, "pageup": -15, "pagedown": 15, " ": 15, "home": -9999, "end": 9999}


class ReaderScreen(Screen):
    def __init__(self, shell: "Shell", title: str, entries: Sequence[tuple[str, str]]) -> None:
        """An entry with no name is a heading."""
        super().__init__(shell)
        self.title, self.entries = title, entries
        self.behind = shell.screen
        self._top = 0
        self._laid_out: tuple[int, list[tuple[str, str, Wrapped]]] = (0, [])

    def key(self, key: str) -> bool:
        if key in _SCROLLS:
            self._top = max(0, self._top + _SCROLLS[key])
        elif key in ("enter", "escape", "backspace"):
            self.shell.screen = self.behind
        else:
            return False
        return True

    def draw(self, canvas: Canvas) -> None:
        margin = min(max((cell_len(name) for name, _ in self.entries), default=0), 24) + 4
        width, room = min(canvas.width - margin - 1, 100), canvas.height - 3
        if self._laid_out[0] != width:
            self._laid_out = (width, self._lines(width))
        lines = self._laid_out[1]
        self._top = max(0, min(self._top, len(lines) - room))
        more = self._top + room < len(lines)
        draw_heading(canvas, self.title, "more below ↓" if more else "")
        for y, (heading, name, rows) in enumerate(lines[self._top : self._top + room], 1):
            canvas.put(1, y, heading, "strong")
            canvas.put(2, y, name, "accent", margin - 1)
            draw_rows(canvas, Box(margin, y, width), rows)
        scroll = [Key("↑↓", "scroll", "pagedown" if more else "home")] if len(lines) > room else []
        draw_keys(canvas, [Key("enter", "back", "enter"), *scroll, HELP, QUIT])

    def _lines(self, width: int) -> list[tuple[str, str, Wrapped]]:
        lines: list[tuple[str, str, Wrapped]] = []
        for name, text in self.entries:
            if name:
                lines += [("", "" if n else name, [row]) for n, row in enumerate(wrap(text, width))]
            else:
                lines += [("", "", []), (text, "", [])]
        return lines

    def help(self) -> Sequence[tuple[str, str]]:
        return [("", "Keys"), ("↑ ↓ space", "scroll"), ("enter", "go back")]
