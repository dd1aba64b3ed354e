"""A map in true proportion, with pins that can be dragged and labels that never overlap."""

from typing import NamedTuple

from rich.cells import cell_len

from notmagic.lessons.controls import Pin
from notmagic.lessons.view import Map
from notmagic.tui.draw.canvas import Box, Canvas, Hit
from notmagic.tui.draw.dots import Point, draw_path
from notmagic.tui.draw.labels import LabelPlacer

CELL_SHAPE = 2  # a cell is about twice as tall as it is wide


class Projection(NamedTuple):
    box: Box
    left: float
    top: float
    scale: float  # rows to one unit of the map

    @classmethod
    def fitting(cls, chart: Map, box: Box) -> "Projection":
        (west, east), (south, north) = chart.x_span, chart.y_span
        scale = min((box.width - 1) / CELL_SHAPE / (east - west), (box.height - 1) / (north - south))
        spare_x, spare_y = (
            box.width - 1 - (east - west) * scale * CELL_SHAPE,
            box.height - 1 - (north - south) * scale,
        )
        return cls(box, west - spare_x // 2 / scale / CELL_SHAPE, north + spare_y // 2 / scale, scale)

    def point(self, x: float, y: float) -> Point:
        return 0.5 + (x - self.left) * self.scale * CELL_SHAPE, 0.5 + (self.top - y) * self.scale

    def cell(self, x: float, y: float) -> tuple[int, int]:
        across, down = self.point(x, y)
        return self.box.x + int(across // 1), self.box.y + int(down // 1)

    def position(self, column: int, row: int) -> Point:
        across, down = column - self.box.x, row - self.box.y
        return self.left + across / self.scale / CELL_SHAPE, self.top - down / self.scale


def draw_map(canvas: Canvas, box: Box, chart: Map) -> None:
    if box.height < 3:
        canvas.clipped.append("a map")
        return
    view = Projection.fitting(chart, box)
    pins = {pin.name: pin for pin in chart.pins}
    # Every string at once is a tangle, so while a word is in hand only its own are drawn.
    in_hand = canvas.live and canvas.focus in pins
    strings = [string for string in chart.strings if not in_hand or canvas.focus in string.ends]
    for string in strings:
        draw_path(canvas, box, [view.point(pins[end].x, pins[end].y) for end in string.ends], string.tone)
    placer = LabelPlacer(box)
    for pin in chart.pins:
        placer.reserve(*view.cell(pin.x, pin.y))
    for pin in sorted(chart.pins, key=lambda pin: pin.name == canvas.focus):
        _draw_pin(canvas, view, placer, pin)
    for string in strings:
        first, second = (pins[end] for end in string.ends)
        middle = view.cell((first.x + second.x) / 2, (first.y + second.y) / 2)
        if string.note and (spot := placer.place(*middle, len(string.note), reach=0, centred=True)):
            canvas.put(spot.x, spot.y, string.note, string.tone)


def _draw_pin(canvas: Canvas, view: Projection, placer: LabelPlacer, pin: Pin) -> None:
    x, y = view.cell(pin.x, pin.y)
    focused = canvas.live and pin.name == canvas.focus
    label = f"[{pin.text}]" if focused else pin.text
    canvas.put(x, y, "◆" if focused else "●", "accent" if focused else "strong")
    spot = placer.place(x, y, cell_len(label))
    if spot:
        canvas.put(spot.x, spot.y, label, "focus" if focused else "strong")
    else:
        canvas.clipped.append(label)
    for area in filter(None, (spot, Box(x, y, 1))):
        canvas.hits.append(Hit(area, control=pin, drag=lambda column, row: pin.move_to(*view.position(column, row))))
