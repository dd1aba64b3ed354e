"""Boxes in a row, with values going forwards above and coming back below."""

from notmagic.lessons.showing.view import Flow, Ink, Line, pieces
from notmagic.tui.draw.canvas import Box, Canvas
from notmagic.tui.draw.text import draw_rows, width_of

NARROWEST_VALUE = 5  # so that the boxes hold still while numbers change


def flow_height(flow: Flow) -> int:
    return 2 + max(1 + bool(flow.backwards), *(len(stage.lines) for stage in flow.stages))


def _width(line: Line) -> int:
    return sum(map(width_of, pieces(line)))


def draw_flow(canvas: Canvas, box: Box, flow: Flow) -> None:
    height, count = flow_height(flow), len(flow.stages)
    if box.height < height:
        canvas.clipped.append("a row of boxes")
        return
    pairs = list(zip(flow.forwards, flow.backwards or [""] * (count + 1), strict=True))
    gaps = [max(map(_width, pair)) + 2 for pair in pairs]
    boxes = [max(len(stage.title), *map(_width, stage.lines)) + 4 for stage in flow.stages]
    steady = [max(gap, NARROWEST_VALUE + 2) if n else gap for n, gap in enumerate(gaps)]
    gaps = steady if sum(steady + boxes) <= box.width else gaps
    slack = min(max(box.width - sum(gaps + boxes), 0) // (count + 1) // 2 * 2, 8)
    if sum(gaps + boxes) > box.width:
        canvas.clipped.append("a row of boxes")
        return
    x = box.x
    for n, (forwards, backwards) in enumerate(pairs):
        gap = gaps[n] + slack
        _draw_arrow(canvas, Box(x, box.y + 1, gap), forwards, n, count, "─▶")
        if _width(backwards):
            _draw_arrow(canvas, Box(x, box.y + 2, gap), backwards, n, count, "◀─")
        x += gap
        if n < count:
            stage, frame = flow.stages[n], Box(x, box.y, boxes[n], height)
            canvas.frame(frame, stage.title, "accent" if stage.lit else "dim")
            if stage.lit:
                canvas.put(frame.x + 1, frame.y, "▸", "accent")
            draw_rows(canvas, frame.inset(2, 1), [list(pieces(line)) for line in stage.lines])
            x += boxes[n]


def _draw_arrow(canvas: Canvas, box: Box, value: Line, place: int, last: int, ends: str) -> None:
    """The value rides on the shaft, except at the two ends, where it stands clear."""
    spare = box.width - _width(value)
    if place == 0:
        parts = [*pieces(value), Ink(" " + (ends[0] + "─" * spare + ends[1])[-(spare - 1) :], "dim")]
    elif place == last:
        shaft = "─" * (min(spare, 4) - 2)
        parts = [Ink((ends[0] + shaft if ends[0] == "◀" else shaft + ends[1]) + " ", "dim"), *pieces(value)]
    else:
        before, after = "─" * (spare // 2 - 1), "─" * (spare - spare // 2 - 1)
        first = next(iter(pieces(value)), "")
        lead = ends[0] + before
        if getattr(first, "text", "").startswith("-") and lead[-1] == "─":  # a minus would pass for part of the shaft
            lead = lead[:-1] + " "
        parts = [Ink(lead, "dim"), *pieces(value), Ink(after + ends[1], "dim")]
    draw_rows(canvas, box, [parts])
