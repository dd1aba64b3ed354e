"""The one widget. Textual paints it whole; from one frame to the next, it says which cells to rewrite."""

from collections.abc import Iterator
from functools import cached_property
from itertools import groupby
from operator import ne, or_

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from notmagic.tui.draw.canvas import Canvas
from notmagic.tui.glyphs import to_ascii
from notmagic.tui.terminal.palette import styles


class Surface(Widget):
    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self._canvas = Canvas(0, 0)

    def show(self, canvas: Canvas) -> str:
        """The escape codes that turn the last canvas into this one. Textual's compositor takes thrice as long."""
        old, self._canvas = self._canvas, canvas
        if (old.width, old.height) != (canvas.width, canvas.height):
            return ""
        patch, codes = [], self._codes
        for y, (was, cells, toned, tones) in enumerate(
            zip(old.cells, canvas.cells, old.tones, canvas.tones, strict=True)
        ):
            if was != cells or toned != tones:
                changed = bytes(map(or_, map(ne, was, cells), map(ne, toned, tones)))
                # Starting or ending in the middle of a wide character would blank it.
                start, end = (changed.find(1), changed.rfind(1) + 1) if all(cells) else (0, canvas.width)
                patch.append(f"\x1b[{y + 1};{start + 1}H")
                patch += [text.join(codes[tone]) for text, tone in self._runs(y, start, end)]
        return "".join(patch)

    @cached_property
    def _styles(self) -> dict[str, Style]:
        return styles(None if self.app.no_color else self.app.console.color_system)

    @cached_property
    def _codes(self) -> dict[str, list[str]]:
        """What goes before and after a text of each tone, in this terminal's colours."""
        samples = {tone: Strip([Segment("@", style)]).render(self.app.console) for tone, style in self._styles.items()}
        return {tone: sample.split("@") for tone, sample in samples.items()}

    def _runs(self, y: int, x: int, end: int) -> Iterator[tuple[str, str]]:
        canvas = self._canvas
        for tone, run in groupby(canvas.tones[y][x:end]):
            cells = canvas.cells[y][x : (x := x + len(list(run)))]
            yield to_ascii("".join(cell[:1] or "?" for cell in cells)) if canvas.ascii else "".join(cells), tone

    def render_lines(self, crop: Region) -> list[Strip]:
        # There is no border, padding or tint to add, so Textual's styling pass is left out.
        return [self.render_line(y).crop(crop.x, crop.right) for y in crop.line_range]

    def render_line(self, y: int) -> Strip:
        width = self._canvas.width
        if y >= self._canvas.height:
            return Strip.blank(self.size.width)
        return Strip([Segment(text, self._styles[tone]) for text, tone in self._runs(y, 0, width)], width)
