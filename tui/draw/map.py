"""A map in true proportion, with pins that can be dragged and labels that never overlap."""

from functools import lru_cache
from math import ceil, floor
from typing import NamedTuple

from rich.cells import cell_len

from notmagic.lessons.showing.controls import Pin
from notmagic.lessons.showing.figures import fixed
from notmagic.lessons.showing.view import Map, Point, Terrain
from notmagic.tui.draw.camera import Camera
from notmagic.tui.draw.canvas import Box, Canvas, Hit
from notmagic.tui.draw.dots import Dots, dots_along, draw_dots, draw_path
from notmagic.tui.draw.labels import LabelPlacer

GRID_GAPS = (0.01, 0.02, 0.05, 0.1, 0.2)  # degrees between the labels along a map's edge
CELL_SHAPE = 2  # a cell is about twice as tall as it is wide


class Projection(NamedTuple):
    box: Box
    left: float
    top: float
    across: float  # columns to one unit of the map
    down: float  # and rows

    @classmethod
    def through(cls, camera: Camera, chart: Map, box: Box) -> "Projection":
        """Also settles the camera, since only here is it known how much of the map fits."""
        (west, east), (south, north) = chart.x_span, chart.y_span
        shape = CELL_SHAPE * (chart.terrain.squeeze if chart.terrain else 1)
        down = camera.zoom * min((box.width - 1) / shape / (east - west), (box.height - 1) / (north - south))
        across = down * shape
        x, y = camera.centre or ((west + east) / 2, (south + north) / 2)
        if sight := camera.keep_in_sight:
            reach_x, reach_y = (box.width - 1) / 2 / across, (box.height - 1) / 2 / down
            x, y = (
                min(max(x, sight[0] - reach_x), sight[0] + reach_x),
                min(max(y, sight[1] - reach_y), sight[1] + reach_y),
            )
        x, y = min(max(x, west), east), min(max(y, south), north)
        camera.centre, camera.keep_in_sight, camera.cell = (x, y), None, (1 / across, 1 / down)
        return cls(box, x - (box.width - 1) / 2 / across, y + (box.height - 1) / 2 / down, across, down)

    def point(self, x: float, y: float) -> Point:
        return 0.499 + (x - self.left) * self.across, 0.499 + (self.top - y) * self.down

    def cell(self, x: float, y: float) -> tuple[int, int]:
        across, down = self.point(x, y)
        return self.box.x + floor(across), self.box.y + floor(down)

    def position(self, column: int, row: int) -> Point:
        return self.left + (column - self.box.x) / self.across, self.top - (row - self.box.y) / self.down


def draw_map(canvas: Canvas, box: Box, chart: Map) -> None:
    if box.height < 3:
        canvas.clipped.append("a map")
        return
    view, placer, spots = Projection.through(canvas.camera, chart, box), LabelPlacer(box), chart.spots
    canvas.hits.append(Hit(box, position=view.position))
    if chart.terrain:
        _draw_terrain(canvas, view, placer, chart.terrain)
    # Every string at once is a tangle, so while a word is in hand only its own are drawn.
    in_hand = canvas.live and any(pin.name == canvas.focus for pin in chart.pins)
    strings = [string for string in chart.strings if not in_hand or canvas.focus in string.ends]
    for string in strings:
        draw_path(canvas, box, [view.point(*spots[end]) for end in string.ends], string.tone)
    _draw_ruler(canvas, view, placer, chart)
    for spot in spots.values():
        placer.reserve(*view.cell(*spot))
    marks = [(mark, cell) for mark in chart.marks if box.holds(*(cell := view.cell(mark.x, mark.y)))]
    for mark, cell in reversed(marks):
        canvas.put(*cell, mark.glyph, mark.tone)
    for pin in sorted(chart.pins, key=lambda pin: pin.name == canvas.focus):
        if box.holds(*view.cell(pin.x, pin.y)):
            _draw_pin(canvas, view, placer, pin)
    for mark, cell in marks:
        if label := placer.place(*cell, cell_len(mark.name), reach=1):
            _draw_label(canvas, label, cell, mark.name, mark.tone)
    for string in strings:
        (x0, y0), (x1, y1) = (spots[end] for end in string.ends)
        middle = view.cell((x0 + x1) / 2, (y0 + y1) / 2)
        if string.note and (label := placer.place(*middle, len(string.note), reach=0, centred=True)):
            canvas.put(label.x, label.y, string.note, string.tone)
    if canvas.camera.cursor and box.holds(*(cell := view.cell(*canvas.camera.cursor))):
        canvas.put(*cell, "+", "focus")


@lru_cache(maxsize=32)
def _coast(view: Projection, shore: tuple[Point, ...]) -> Dots:
    """Kept, since it stays the same while a pin moves."""
    return dots_along(view.box, (view.point(x, y) for x, y in shore))


def _draw_terrain(canvas: Canvas, view: Projection, placer: LabelPlacer, terrain: Terrain) -> None:
    box = view.box
    xs = [view.position(column, 0)[0] for column in range(box.x, box.right)]
    ys = [view.position(0, row)[1] for row in range(box.y, box.bottom)]
    canvas.shade(box, terrain.water, xs, ys)
    for shore in terrain.shores:
        draw_dots(canvas, _coast(view, shore), "cool")
    canvas.put(box.x, box.bottom - 1, " " * box.width)  # the scale has this row to itself
    gap = next((gap for gap in GRID_GAPS if gap * view.across >= 9), GRID_GAPS[-1])
    for n in range(ceil(xs[0] / gap), floor(xs[-1] / gap) + 1):
        x, label = view.cell(n * gap, 0)[0], f"╵{fixed(n * gap, 1 + (gap < 0.1))}"
        if x + len(label) <= box.right:
            placer.reserve(x, box.bottom - 1, canvas.put(x, box.bottom - 1, label, "dim") - x)
    gap = next((gap for gap in GRID_GAPS if gap * view.down >= 2), GRID_GAPS[-1])
    for y in range(box.y, box.bottom - 1):  # and that one has these columns
        canvas.put(box.x, y, " " * (5 + (gap < 0.1)))
    for n in range(ceil(ys[-2] / gap), floor(ys[0] / gap) + 1):
        y, label = view.cell(0, n * gap)[1], f"{fixed(n * gap, 1 + (gap < 0.1))}─"
        placer.reserve(box.x, y, canvas.put(box.x, y, label, "dim") - box.x)


def _draw_ruler(canvas: Canvas, view: Projection, placer: LabelPlacer, chart: Map) -> None:
    camera, box = canvas.camera, view.box
    notes = [f"zoom ×{camera.zoom:.1f}"] if camera.zoom > 1.01 else []
    if camera.cursor and camera.anchor:
        draw_path(canvas, box, [view.point(*camera.anchor), view.point(*camera.cursor)], "accent")
        length = chart.how_far(camera.anchor, camera.cursor)
        notes = [*[chart.where(camera.cursor)] * chart.readout, *[f"ruler {length}"] * bool(length)]
    if notes:  # on the panel's lower edge, where it hides nothing
        canvas.put(box.x - 1, box.bottom, f" {' · '.join(notes)} "[: box.width + 2], "accent")


def _draw_label(canvas: Canvas, label: Box, point: tuple[int, int], text: str, tone: str) -> None:
    canvas.put(label.x, label.y, text, tone)
    if label.y == point[1]:  # no string or shore comes between a point and its name
        canvas.put(label.x - 1 if label.x > point[0] else label.right, label.y, " ")


def _draw_pin(canvas: Canvas, view: Projection, placer: LabelPlacer, pin: Pin) -> None:
    x, y = view.cell(pin.x, pin.y)
    focused = canvas.live and pin.name == canvas.focus
    label = f"[{pin.text}]" if focused else pin.text
    canvas.put(x, y, "◆" if focused else "●", "accent" if focused else "strong")
    spot = placer.place(x, y, cell_len(label))
    if spot:
        _draw_label(canvas, spot, (x, y), label, "focus" if focused else "strong")
    else:
        canvas.clipped.append(label)
    for area in filter(None, (spot, Box(x, y, 1))):
        canvas.hits.append(Hit(area, control=pin, drag=lambda column, row: pin.move_to(*view.position(column, row))))
