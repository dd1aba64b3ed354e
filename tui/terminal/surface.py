"""The one widget: it shows a canvas, and repaints only the cells that changed."""

from itertools import groupby

from rich.segment import Segment
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from notmagic.tui.draw.canvas import Canvas
from notmagic.tui.glyphs import to_ascii
from notmagic.tui.terminal.palette import STYLES


class Surface(Widget):
    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self._canvas = Canvas(0, 0)
        self._strips: dict[int, Strip] = {}  # the rows that have not changed since they were last rendered

    def show(self, canvas: Canvas) -> None:
        old, self._canvas = self._canvas, canvas
        if (old.width, old.height) != (canvas.width, canvas.height):
            self._strips.clear()
            self.refresh()
            return
        changed = []
        for y, row in enumerate(zip(old.cells, canvas.cells, old.tones, canvas.tones, strict=True)):
            if row[0] != row[1] or row[2] != row[3]:
                self._strips.pop(y, None)
                columns = [x for x, (a, b, c, d) in enumerate(zip(*row, strict=True)) if a != b or c != d]
                # Starting or ending in the middle of a wide character would blank it.
                first, last = (columns[0], columns[-1]) if all(row[1]) else (0, canvas.width - 1)
                changed.append(Region(first, y, last - first + 1, 1))
        if changed:
            self.refresh(*changed)

    def render_lines(self, crop: Region) -> list[Strip]:
        # There is no border, padding or tint to add, so Textual's styling pass is left out.
        self._strips |= {y: self.render_line(y) for y in crop.line_range if y not in self._strips}
        return [self._strips[y].crop(crop.x, crop.right) for y in crop.line_range]

    def render_line(self, y: int) -> Strip:
        canvas = self._canvas
        if y >= canvas.height:
            return Strip.blank(self.size.width)
        segments, x = [], 0
        for tone, run in groupby(canvas.tones[y]):
            cells = canvas.cells[y][x : (x := x + len(list(run)))]
            text = to_ascii("".join(cell[:1] or "?" for cell in cells)) if canvas.ascii else "".join(cells)
            style = STYLES[tone]
            segments.append(Segment(text, style.without_color if self.app.no_color else style))
        return Strip(segments, canvas.width)
