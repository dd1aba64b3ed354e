"""What every screen can do, and the bar of keys along its foot."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from rich.cells import cell_len

from notmagic.tui.draw.canvas import Box, Canvas, Hit

if TYPE_CHECKING:
    from notmagic.tui.screens.shell import Shell


class Key(NamedTuple):
    shown: str
    does: str
    sends: str = ""  # the key that a click on it stands for
    rank: int = 0  # when the bar is full, the highest ranks are left off


HELP, MENU, QUIT = Key("?", "help", "?"), Key("m", "menu", "m"), Key("q", "quit", "q")
GLOSSARY = Key("g", "glossary", "g", 3)


class Screen(ABC):
    def __init__(self, shell: "Shell") -> None:
        self.shell = shell

    @abstractmethod
    def draw(self, canvas: Canvas) -> None: ...

    @abstractmethod
    def key(self, key: str) -> bool:
        """Takes a character, or a name such as "up". False leaves it to the keys that work everywhere."""

    @abstractmethod
    def help(self) -> Sequence[tuple[str, str]]:
        """Pairs of a key or a heading and what to say about it."""

    def click(self, hit: Hit, x: int, y: int) -> None:
        self.shell.key(hit.key)

    def drag(self, x: int, y: int) -> None:
        return

    def release(self) -> None:
        return

    def scroll(self, hit: Hit | None, up: int) -> None:
        self.key("up" if up > 0 else "down")

    def paste(self, text: str) -> None:
        return

    def pace(self) -> float | None:
        """Seconds until the next `tick`, or None while nothing is moving."""
        return None

    def tick(self) -> None:
        return


def draw_keys(canvas: Canvas, keys: Sequence[Key]) -> None:
    shown = list(keys)
    while sum(cell_len(f"{key.shown} {key.does}".rstrip()) + 2 for key in shown) > canvas.width:
        shown.remove(max(reversed(shown), key=lambda key: key.rank))
    x, y = 1, canvas.height - 1
    for key in shown:
        end = canvas.put(canvas.put(x, y, key.shown, "accent"), y, f" {key.does}".rstrip())
        if key.sends:
            canvas.hits.append(Hit(Box(x, y, end - x), key.sends))
        x = end + 2


def draw_heading(canvas: Canvas, title: str, status: str = "") -> None:
    canvas.put(0, 0, " " * canvas.width, "heading")
    start = canvas.width - cell_len(status) - 1
    canvas.put(1, 0, title, "heading", start - 1)
    canvas.put(start, 0, status, "heading")
