"""A network: wires with their weights on them or, where those would not fit, a glyph for each weight."""

from collections.abc import Sequence
from itertools import pairwise

from notmagic.lessons.showing.figures import fixed
from notmagic.lessons.showing.view import Net, Neuron
from notmagic.tui.draw.canvas import Box, Canvas
from notmagic.tui.draw.dots import draw_path

MOST_WIRES = 8  # into one layer, for wires to be drawn however short of room the panel is
LABEL, SHORTEST_WIRE = 6, 3
LEGEND = "a mark a weight, from low to high: = - · + #"


def _node_widths(net: Net) -> list[int]:
    return [max(len(line) for neuron in layer for line in _node(neuron)) for layer in net.layers]


def _node(neuron: Neuron) -> list[str]:
    bias = [] if neuron.bias is None else [f"bias{neuron.bias:+z.2f}"]
    return [neuron.name + ("" if neuron.value is None else f" {fixed(neuron.value)}"), *bias]


def _wired_height(net: Net, width: int) -> int | None:
    """A row for each wire, if the wires fit across."""
    if sum(_node_widths(net)) + (len(net.layers) - 1) * (LABEL + SHORTEST_WIRE + 2) > width:
        return None
    return max(len(layer) * max(len(before), 2) for before, layer in pairwise(net.layers))


def net_height(net: Net, width: int) -> int:
    wired = _wired_height(net, width)
    return wired if wired and wired <= MOST_WIRES else min(max(map(len, net.layers[:-1])), len(net.layers[0]) + 1) + 3


def draw_net(canvas: Canvas, box: Box, net: Net) -> None:
    wired = _wired_height(net, box.width)
    (_draw_wires if wired and wired <= box.height else _draw_glyphs)(canvas, box, net)


def _draw_wires(canvas: Canvas, box: Box, net: Net) -> None:
    widths = _node_widths(net)
    gap = min((box.width - sum(widths)) // (len(widths) - 1), 30)
    x, rows_before = box.x, list[int]()
    for layer, width in zip(net.layers, widths, strict=True):
        rows = []
        for n, neuron in enumerate(layer):
            count = max(len(neuron.weights), 1)
            top = box.y + int((n + 0.5) * box.height / len(layer) - count / 2 + 0.01)
            for y, (weight, source) in enumerate(zip(neuron.weights, rows_before, strict=True), top):
                tone = "dim" if abs(weight) < 0.005 else "cool" if weight > 0 else "warm"
                wire = Box(x - gap, box.y, gap - LABEL - 2, box.height)
                draw_path(canvas, wire, [(0.5, source - box.y + 0.5), (wire.width, y - box.y + 0.5)], tone, weight < 0)
                joint = "─" if count == 1 else "╮" if y == top else "╯" if y == top + count - 1 else "┤"
                label = f"×{fixed(weight, 2 - (abs(weight) >= 10))}".rjust(LABEL, "─")
                canvas.put(canvas.put(wire.right, y, label, tone), y, joint, "dim")
            rows.append(top + (count - 1) // 2)
            for y, (line, tone) in enumerate(zip(_node(neuron), ("strong", "dim"), strict=False), rows[-1]):
                canvas.put(x, y, line, tone, box.right)
        x, rows_before = x + width + gap, rows


def _draw_glyphs(canvas: Canvas, box: Box, net: Net) -> None:
    """Each layer is a grid, with a row for each input and one for the bias, or turned if that is too tall."""
    heading, box = box.y, Box(box.x, box.y + 1, box.width, box.height - 1)
    room = box.height - 1
    canvas.put(
        box.x, box.bottom - 1, LEGEND if box.width >= len(LEGEND) else "weights: = - low, + # high", "dim", box.right
    )
    longest = max(7, min(box.width // 3, 24))
    names = [*(_shortened(neuron.name, longest) for neuron in net.layers[0][: room - 1]), "bias"]
    if len(names) <= len(net.layers[0]):
        names[-2] = "…"
    for y, name in enumerate(names, box.y):
        canvas.put(box.x, y, name, "dim")
    x = box.x + max(map(len, names)) + 1
    share = (box.right - x + 2) // (len(net.layers) - 1) - 2
    grids = [_grid(layer, room, turn=bool(n)) for n, layer in enumerate(net.layers[1:])]
    whole = sum(len(grid[0]) + 2 for grid in grids) - 2 <= box.right - x
    for grid, layer in zip(grids, net.layers[1:], strict=True):
        width = len(grid[0]) if whole else min(len(grid[0]), share)
        titles = ("out",) if grid is grids[-1] else (f"{len(layer)} neurons", str(len(layer)))
        canvas.put(x, heading, next((t for t in titles if len(t) <= width + 1), titles[-1]), "strong", box.right + 1)
        for y, row in enumerate(grid, box.y):
            for column, weight in enumerate(row[:width], x):
                glyph = "·" if abs(weight) < 0.1 else "+#"[weight > 1] if weight > 0 else "-="[weight < -1]
                canvas.dot(column, y, glyph, "dim" if glyph == "·" else "cool" if weight > 0 else "warm")
            if len(row) > width:
                canvas.dot(x + width - 1, y, "…", "dim")
        x += width + 2
        if grid is not grids[-1]:
            canvas.dot(x - 2, box.y + min(len(grid), room) // 2, "▸", "dim")


def _shortened(name: str, longest: int) -> str:
    """Both ends are kept, since inputs made from one column differ only at the end."""
    return name if len(name) <= longest else f"{name[: longest // 2]}…{name[longest // 2 + 1 - longest :]}"


def _grid(layer: Sequence[Neuron], room: int, turn: bool) -> list[Sequence[float]]:
    columns = [[*neuron.weights, *([] if neuron.bias is None else [neuron.bias])] for neuron in layer]
    if len(columns[0]) > room and turn:  # too tall, so the same weights are folded into rows
        flat = [weight for column in columns for weight in column]
        across = -(-len(flat) // room)
        return [flat[start : start + across] for start in range(0, len(flat), across)]
    rows: list[Sequence[float]] = list(zip(*columns, strict=True))
    return rows if len(rows) <= room else [*rows[: room - 1], rows[-1]]
