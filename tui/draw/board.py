"""Shares a box out among panels and their blocks, and draws each."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from notmagic.lessons.showing.controls import Dial
from notmagic.lessons.showing.figures import figure
from notmagic.lessons.showing.view import Block, Column, Flow, Layout, Map, Net, Panel, Picture, Plot, Table, Tiles
from notmagic.tui.draw.canvas import Box, Canvas, Hit
from notmagic.tui.draw.flow import draw_flow, flow_height
from notmagic.tui.draw.map import draw_map
from notmagic.tui.draw.net import draw_net, net_height
from notmagic.tui.draw.picture import draw_picture
from notmagic.tui.draw.plot import draw_plot, plot_height
from notmagic.tui.draw.text import draw_rows, draw_table, table_height, wrap
from notmagic.tui.draw.tiles import draw_tiles

SNUG = 19  # rows


class Plan(NamedTuple):
    """Something measured for a width, and ready to draw at any height."""

    least: int  # rows
    appetite: int  # its share of any spare rows
    draw: Callable[[Canvas, Box], None]


def draw_layout(canvas: Canvas, box: Box, layout: Layout) -> int:
    """Gives the row below it. A board with nothing to stretch stays together, however tall the window."""
    plan = _plan(layout, box.width)
    box = box if plan.appetite else box._replace(height=min(box.height, max(plan.least, SNUG)))
    plan.draw(canvas, box)
    return box.bottom


def _plan(layout: Layout, width: int) -> Plan:
    if isinstance(layout, Panel):
        inside = _stack([_plan_block(block, width - 4) for block in layout.blocks], fill=False)
        return Plan(inside.least + 2, inside.appetite, lambda canvas, box: _draw_panel(canvas, box, layout, inside))
    if isinstance(layout, Column):
        return _column(layout, width)
    shares = [part.share for part in layout.parts]
    places = widths = _shared(width, shares)
    if len(set(shares)) == 1:  # exactly alike, so that their bars have one scale
        widths = [min(widths)] * len(widths)
    plans = [_plan(part, size) for part, size in zip(layout.parts, widths, strict=True)]

    def draw(canvas: Canvas, box: Box) -> None:
        for n, plan in enumerate(plans):
            plan.draw(canvas, Box(box.x + sum(places[:n]), box.y, widths[n], box.height))

    return Plan(max(plan.least for plan in plans), max(plan.appetite for plan in plans), draw)


def _column(column: Column, width: int) -> Plan:
    needed = [_plan(part, width) for part in column.parts if not (isinstance(part, Panel) and part.extra)]
    short = _stack(needed, fill=True)
    if len(needed) == len(column.parts):
        return short

    def draw(canvas: Canvas, box: Box) -> None:
        whole = _stack([_plan(part, width) for part in column.parts], fill=True) if box.height > short.least else short
        (whole if box.height >= whole.least else short).draw(canvas, box)

    return Plan(short.least, max(short.appetite, 1), draw)


def _plan_block(block: Block, width: int) -> Plan:
    def using(painter: Callable[[Canvas, Box, Any], None], subject: object, least: int, appetite: int) -> Plan:
        return Plan(least, appetite, lambda canvas, box: painter(canvas, box, subject))

    match block:
        case Table():
            return using(draw_table, block, table_height(block), 6 * (block.follow is not None))
        case Plot():
            return using(draw_plot, block, plot_height(block), 40 if block.ground else block.height)
        case Map():
            return using(draw_map, block, 5, 10)
        case Net():
            return using(draw_net, block, net_height(block, width), 3)
        case Tiles():
            return using(draw_tiles, block, 6, 10)
        case Picture():
            return using(draw_picture, block, 6, 10)
        case Flow():
            return using(draw_flow, block, flow_height(block), 0)
        case _:
            rows = wrap(block, width)
            return using(draw_rows, rows, len(rows), 0)


def _stack(plans: Sequence[Plan], fill: bool) -> Plan:
    least, appetites = sum(plan.least for plan in plans), [plan.appetite for plan in plans]
    bulk = [max(plan.least - 3, 0) for plan in plans]

    def draw(canvas: Canvas, box: Box) -> None:
        spare = box.height - least
        # Short of room, whatever can stretch gives way first.
        extras = _shared(spare, appetites if any(appetites) or not fill or spare < 0 else bulk)
        y = box.y
        for plan, extra in zip(plans, extras, strict=True):
            height = min(plan.least + extra, box.bottom - y)
            if height > 0:
                plan.draw(canvas, Box(box.x, y, box.width, height))
                y += height
            elif plan.least:
                canvas.clipped.append("a block with no room")

    return Plan(least, max(appetites, default=0), draw)


def _shared(total: int, shares: Sequence[int]) -> list[int]:
    edges = [round(total * sum(shares[:n]) / (sum(shares) or 1)) for n in range(len(shares) + 1)]
    return [edges[n + 1] - edges[n] for n in range(len(shares))]


def _draw_panel(canvas: Canvas, box: Box, panel: Panel, inside: Plan) -> None:
    source = (panel, canvas.focus, canvas.live)
    has_map = any(isinstance(block, Map) for block in panel.blocks)  # which depends on the camera too
    if not has_map and canvas.reuse(box, source):
        return
    canvas.frame(box, panel.title)
    before = len(canvas.hits)
    inside.draw(canvas, box.inset(2, 1))
    for hit in canvas.hits[before:]:
        if isinstance(hit.control, Dial) and hit.control.name == canvas.focus:
            _draw_slider(canvas, Box(box.x + 2, box.bottom - 1, box.width - 4), hit.control)
    canvas.drawn[box] = (source, canvas.hits[before:])


def _draw_slider(canvas: Canvas, box: Box, dial: Dial) -> None:
    """The dial in hand, as a slider along its panel's lower edge."""
    low, high = f" {figure(dial.low, 3)} ", f" {figure(dial.high, 3)} "
    track = Box(box.x + len(low), box.y, box.width - len(low + high))
    if track.width < 5 or dial.high <= dial.low:
        return
    per_cell = (dial.high - dial.low) / (track.width - 1)
    canvas.put(box.x, box.y, low + "━" * track.width + high, "dim")
    knob = min(max(round((dial.value - dial.low) / per_cell), 0), track.width - 1)
    canvas.put(track.x + knob, box.y, "●", "accent")
    canvas.hits.append(Hit(track, control=dial, drag=lambda x, _: dial.move_to(dial.low + (x - track.x) * per_cell)))
