"""A drawing with no axes, as large as fits without stretching it."""

from rich.cells import cell_len

from notmagic.lessons.showing.view import Picture
from notmagic.tui.draw.canvas import Box, Canvas
from notmagic.tui.draw.dots import draw_path
from notmagic.tui.draw.labels import LabelPlacer


def draw_picture(canvas: Canvas, box: Box, picture: Picture) -> None:
    (left, right), (low, high) = picture.x_span, picture.y_span
    shape = 2 * (right - left) / (high - low)  # columns to a row, since a cell is twice as tall as wide
    rows = min(box.height, round(box.width / shape))
    columns = min(box.width, round(rows * shape))
    area = Box(box.x + (box.width - columns) // 2, box.y + (box.height - rows) // 2, columns, rows)
    across, down = columns / (right - left), rows / (high - low)
    if picture.ground:
        xs = [left + (x + 0.5) / across for x in range(columns)]
        canvas.shade(area, picture.ground, xs, [high - (y + 0.5) / down for y in range(rows)])
    placer = LabelPlacer(area)

    def cell(x: float, y: float, glyph: str, tone: str) -> tuple[int, int]:
        spot = (area.x + int((x - left) * across), area.y + int((high - y) * down))
        if glyph and area.holds(*spot):
            canvas.dot(*spot, glyph, tone)
        return spot

    for series in picture.series:
        points = list(zip(series.xs, series.ys, strict=True))
        if not series.mark:
            draw_path(canvas, area, [((x - left) * across, (high - y) * down) for x, y in points], series.tone)
        for x, y in points if series.mark else ():
            cell(x, y, series.mark, series.tone)
    for mark in picture.marks:
        column, row = cell(mark.x, mark.y, mark.glyph, mark.tone)
        if spot := placer.place(column, row + bool(mark.glyph), cell_len(mark.name), reach=0, centred=True):
            canvas.put(spot.x, spot.y, mark.name, mark.tone)
