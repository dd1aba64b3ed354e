"""Thin lines, drawn with the eight dots that each braille character holds."""

from collections.abc import Iterable
from itertools import pairwise

from notmagic.lessons.showing.view import Point
from notmagic.tui.draw.canvas import Box, Canvas

Dots = dict[tuple[int, int], int]  # for each cell, a bit for each of its dots
_BITS = ((0x01, 0x02, 0x04, 0x40), (0x08, 0x10, 0x20, 0x80))


def draw_path(canvas: Canvas, box: Box, points: Iterable[Point], tone: str, dashed: bool = False) -> None:
    """Joins points given in cells from the box's corner. Parts outside the box are left out."""
    draw_dots(canvas, dots_along(box, points, dashed), tone)


def dots_along(box: Box, points: Iterable[Point], dashed: bool = False) -> Dots:
    across, down = 2 * box.width, 4 * box.height
    marks: Dots = {}
    for start, end in pairwise((2 * x, 4 * y) for x, y in points):
        if (visible := _clipped(start, end, across, down)) is None:
            continue
        x0, y0, run, rise = visible
        steps = int(max(abs(run), abs(rise))) + 1
        for step in range(steps + 1):
            x, y = int(x0 + run * step / steps), int(y0 + rise * step / steps)
            if 0 <= x < across and 0 <= y < down and not (dashed and x % 2):
                cell = (box.x + x // 2, box.y + y // 4)
                marks[cell] = marks.get(cell, 0) | _BITS[x % 2][y % 4]
    return marks


def draw_dots(canvas: Canvas, marks: Dots, tone: str) -> None:
    for (x, y), dots in marks.items():
        earlier = ord(canvas.cells[y][x][:1] or " ") - 0x2800
        canvas.dot(x, y, chr(0x2800 + (dots | earlier if 0 < earlier < 256 else dots)), tone)


def _clipped(start: Point, end: Point, across: int, down: int) -> tuple[float, float, float, float] | None:
    """The start and extent of the part of a segment that lies in the box."""
    run, rise = end[0] - start[0], end[1] - start[1]
    if not abs(run) + abs(rise) < 1e18:  # also true of NaN
        return None
    first, last = 0.0, 1.0
    for origin, change, size in ((start[0], run, across), (start[1], rise, down)):
        if change:
            enters, leaves = sorted((-origin / change, (size - origin) / change))
            first, last = max(first, enters), min(last, leaves)
        elif not 0 <= origin < size:
            return None
    if first > last:
        return None
    return start[0] + run * first, start[1] + rise * first, run * (last - first), rise * (last - first)
