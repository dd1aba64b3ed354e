"""Lines and points against two axes."""

from rich.cells import cell_len

from notmagic.lessons.showing.figures import figure
from notmagic.lessons.showing.view import Plot, Span
from notmagic.tui.draw.canvas import Box, Canvas
from notmagic.tui.draw.dots import draw_path
from notmagic.tui.draw.labels import LabelPlacer


def plot_height(plot: Plot) -> int:
    return plot.height + bool(plot.x_label)


def tick(value: float, span: Span) -> str:
    size = abs(span[1] - span[0])
    return figure(value, 0 if size >= 20 else 1 if size >= 2 else 2 if size >= 0.3 else 3)


def draw_plot(canvas: Canvas, box: Box, plot: Plot) -> None:
    (left, right), (low, high) = plot.x_span, plot.y_span
    rows = box.height - bool(plot.x_label)
    if rows >= 6 and rows % 2 == 0:  # so that the middle tick has a row of its own
        rows, box = rows - 1, box._replace(y=box.y + 1)
    ticks = {0: tick(high, plot.y_span), rows - 1: tick(low, plot.y_span)}
    if rows >= 5:
        ticks[rows // 2] = tick((low + high) / 2, plot.y_span)
    margin = max(3, *map(len, ticks.values()), len(plot.y_label) if rows >= 7 else 0)
    area = Box(box.x + margin + 1, box.y, box.width - margin - 1, rows)
    if rows < 2 or area.width < 4:
        canvas.clipped.append("a plot")
        return
    for row in range(rows):
        canvas.put(box.x, box.y + row, f"{ticks[row]:>{margin}}┤" if row in ticks else f"{'│':>{margin + 1}}", "dim")
    if rows >= 7:
        canvas.put(box.x, box.y + 1, f"{plot.y_label:>{margin}}", "dim")
    if plot.x_label:
        first, last = tick(left, plot.x_span), tick(right, plot.x_span)
        canvas.put(area.x, area.bottom, first + plot.x_label.center(area.width - len(first + last)) + last, "dim")

    # The ends of each span sit in the middle of the outermost cells, level with their ticks.
    across, down = (area.width - 1) / (right - left or 1), (rows - 1) / (high - low or 1)
    if plot.ground:
        xs, ys = [left + x / across for x in range(area.width)], [high - y / down for y in range(rows)]
        canvas.shade(area, plot.ground, xs, ys)
    placer = LabelPlacer(area)
    named = []
    for series in plot.series:
        points = [
            (0.5 + (x - left) * across, 0.5 + (high - y) * down) for x, y in zip(series.xs, series.ys, strict=True)
        ]
        cells = [(area.x + int(x), area.y + int(y)) for x, y in points if 0 <= x < area.width and 0 <= y < rows]
        if not series.mark:
            draw_path(canvas, area, points * (1 + (len(points) == 1)), series.tone, series.dashed)
            named += [(series, cells[-1])] if cells and series.label and plot.labelled else []
        for x, y in cells if series.mark else ():
            canvas.dot(x, y, series.mark, series.tone)
            placer.reserve(x, y)
    clear = LabelPlacer(area)  # keeps off the lines as well
    for y in range(area.y, area.bottom) if named else ():
        for x in (x for x, glyph in enumerate(canvas.cells[y][area.x : area.right], area.x) if glyph != " "):
            clear.reserve(x, y)
    for series, (x, y) in named:
        width = cell_len(series.label)
        spot = (clear.place(x, y, width, reach=1) or placer.place(x, y, width, reach=1)) if len(series.xs) > 1 else None
        if spot:
            canvas.put(spot.x, spot.y, series.label, series.tone)
            for either in (clear, placer):
                either.reserve(spot.x, spot.y, width)
