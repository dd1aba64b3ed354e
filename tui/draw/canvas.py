"""A grid of characters with tones, which remembers where the clickable things are."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len

from notmagic.lessons.showing.controls import Control
from notmagic.lessons.showing.view import Ground, Point
from notmagic.tui.draw.camera import Camera
from notmagic.tui.glyphs import printable


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int = 1

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    def holds(self, x: int, y: int) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom

    def inset(self, across: int, down: int) -> "Box":
        return Box(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)


class Hit(NamedTuple):
    """What a click in a box means."""

    box: Box
    key: str = ""  # the same as pressing this
    control: Control | None = None
    drag: Callable[[int, int], str] | None = None  # from a cell to a move
    position: Callable[[int, int], Point] | None = None  # from a cell to a place on a map


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.cells = [[" "] * width for _ in range(height)]
        self.tones = [["plain"] * width for _ in range(height)]
        self.hits: list[Hit] = []
        self.clipped: list[str] = []  # whatever did not fit, for the tests to find
        self.focus = ""  # the name of the control that the keys work
        self.live = True  # False once the controls no longer do anything
        self.ascii = False
        self.camera = Camera()
        self.drawn: dict[Box, tuple[object, list[Hit]]] = {}  # what each panel was drawn from
        self.earlier: Canvas | None = None  # the last frame, to copy unchanged panels from

    def put(self, x: int, y: int, text: str, tone: str = "plain", limit: int | None = None) -> int:
        """Writes as much as fits before column `limit`, and returns the column after it."""
        cells = _cells(text)
        room = min(self.width, self.width if limit is None else limit) - x
        if not 0 <= y < self.height or x < 0 or len(cells) > room:
            self.clipped.append(text)
            if not 0 <= y < self.height or x < 0 or room < 1:
                return x
            cells = [*cells[: room - 1], "…"]
            if room > 1 and cell_len(cells[-2]) > 1:
                cells[-2] = " "
        row, end = self.cells[y], x + len(cells)
        # Half of a wide character cannot stay behind.
        if cells and x and not row[x]:
            row[x - 1] = " "
        if cells and end < self.width and not row[end]:
            row[end] = " "
        row[x:end] = cells
        self.tones[y][x:end] = [tone] * len(cells)
        return end

    def dot(self, x: int, y: int, glyph: str, tone: str) -> None:
        """One narrow glyph, at a place known to be on the canvas."""
        self.cells[y][x], self.tones[y][x] = glyph, tone

    def reuse(self, box: Box, source: object) -> bool:
        """Copies a box from the last frame, if there it was drawn from the same things."""
        earlier = self.earlier
        if earlier is None or earlier.clipped or box not in earlier.drawn or earlier.drawn[box][0] != source:
            return False
        for y in range(box.y, box.bottom):
            self.cells[y][box.x : box.right] = earlier.cells[y][box.x : box.right]
            self.tones[y][box.x : box.right] = earlier.tones[y][box.x : box.right]
        self.drawn[box] = earlier.drawn[box]
        self.hits += self.drawn[box][1]
        return True

    def clear(self, line: Box) -> None:
        """Blanks part of a row. The panel that it was in can no longer be copied."""
        self.put(line.x, line.y, " " * line.width)
        self.drawn = {box: source for box, source in self.drawn.items() if not box.holds(line.x, line.y)}

    def shade(self, box: Box, ground: Ground, xs: Sequence[float], ys: Sequence[float]) -> None:
        glyphs, tones = zip(*((ink.text, ink.tone) for ink, _ in ground.shades), strict=True)
        wide = 1 + (box.width > 70)  # a large picture is worked out for pairs of cells, which are square
        for y, row in enumerate(ground.sample(xs[::wide], ys), box.y):
            shades = [shade for shade in row for _ in range(wide)][: box.width]
            self.cells[y][box.x : box.right] = [glyphs[shade] for shade in shades]
            self.tones[y][box.x : box.right] = [tones[shade] for shade in shades]

    def centre(self, y: int, text: str, tone: str = "plain") -> None:
        self.put(max(0, (self.width - cell_len(text)) // 2), y, text, tone)

    def frame(self, box: Box, title: str = "", tone: str = "dim") -> None:
        self.put(box.x, box.y, f"╭{'─' * (box.width - 2)}╮", tone)
        self.put(box.x, box.bottom - 1, f"╰{'─' * (box.width - 2)}╯", tone)
        for y in range(box.y + 1, box.bottom - 1):
            self.dot(box.x, y, "│", tone)
            self.dot(box.right - 1, y, "│", tone)
        if title:
            self.put(box.x + 1, box.y, f" {title} ", "strong", box.right - 1)

    def hit_at(self, x: int, y: int) -> Hit | None:
        return next((hit for hit in reversed(self.hits) if hit.box.holds(x, y)), None)

    @property
    def text(self) -> str:
        return "\n".join("".join(row).rstrip() for row in self.cells)


@lru_cache(maxsize=1024)
def _cells(text: str) -> list[str]:
    """A wide character is followed by an empty cell, and an accent joins its letter."""
    text = printable(text)
    if text.isascii() or all(cell_len(character) == 1 for character in set(text)):
        return list(text)
    cells: list[str] = []
    for character in text:
        if width := cell_len(character):
            cells += [character, ""][:width]
        elif cells and character != "\ufe0f":  # that one would widen its neighbour
            cells[-1 if cells[-1] else -2] += character
    return cells
