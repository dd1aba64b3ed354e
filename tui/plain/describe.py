"""Puts a view into words: tables as sentences, pictures as what they show."""

from collections import Counter
from collections.abc import Collection, Iterator
from itertools import pairwise
from math import atan2, hypot, tau

from msgspec import structs

from notmagic.lessons.showing.controls import Button, Dial, Entry, Switch
from notmagic.lessons.showing.figures import figure, signed
from notmagic.lessons.showing.view import (
    Bar,
    Block,
    Board,
    Flow,
    Ink,
    Line,
    Map,
    Net,
    Picture,
    Piece,
    Plot,
    Series,
    Table,
    Tiles,
    panels,
    pieces,
)

MOST_POINTS, MOST_WEIGHTS, MOST_ROWS, MOST_OPTIONS = 12, 9, 10, 14
_SIGNS = {"◂": "(this one)", "○": "not yet"}  # where one stands alone in a cell
_WAYS = ("east", "north-east", "north", "north-west", "west", "south-west", "south", "south-east")


def describe(board: Board, untold: Collection[type] = ()) -> list[tuple[str, list[str]]]:
    """Each panel's title and lines, less any blocks of the `untold` kinds and any line that repeats."""
    told = [("", [in_words(board.banner)])] * bool(board.banner)
    for panel in panels(board.film.frame(board.film.last) if board.film else board.layout):
        lines = (line for block in panel.blocks if type(block) not in untold for line in _block(block))
        told.append((panel.spoken or panel.title, list(dict.fromkeys(filter(None, lines)))))
    return told


def _block(block: Block) -> Iterator[str]:
    match block:
        case Table():
            long = block.follow is not None and not any(isinstance(cell, Dial) for row in block.rows for cell in row)
            first = max((block.follow or 0) - MOST_ROWS + 1, 0)
            for row in block.rows[first : first + MOST_ROWS] if long else block.rows:
                cells = zip(block.header or [""] * len(row), map(_piece, row), row, strict=True)
                yield ", ".join(_cell(title, text, cell) for title, text, cell in cells if text.strip())
        case Plot():
            yield from (
                _series(block, series)
                for series in block.series
                if len(series.xs) and series.spoken and (series.label or series.tone != "dim")
            )
            yield from _ground(block)
        case Tiles():
            for name, ground in block.tiles:
                plot = Plot((), block.x_span, block.y_span, "x", "y", ground=ground)
                yield from (f"{name}: {line}" for line in _ground(plot, 3))
        case Picture():
            yield block.spoken
        case Net():
            yield from _net(block)
        case Map():
            yield from _map(block)
        case Flow():
            yield from _flow(block)
        case _:
            yield in_words(block)


def _map(chart: Map) -> Iterator[str]:
    corners = (chart.where((chart.x_span[n], chart.y_span[n])) for n in (0, 1))
    yield "The map runs from {} to {}.".format(*corners) if chart.pins else ""
    if not (chart.pins or chart.terrain):  # a flattened picture's distances are not facts, so only its strings are told
        yield from (
            f"{one.ends[0]} is tied to {one.ends[1]}{f': {one.note}' * bool(one.note)}" for one in chart.strings
        )
        yield f"On the map: {', '.join(sorted(chart.spots))}"
        return
    spots, pins = chart.spots, {pin.name for pin in chart.pins}
    if not (chart.terrain or chart.readout):
        spots = {name: spots[name] for name in spots if name in pins}
    squeeze = chart.terrain.squeeze if chart.terrain else 1
    for name, (x, y) in spots.items():
        told = [f"at {chart.where((x, y))}"] if chart.readout or name in pins else []
        if chart.terrain and name in pins:
            told.append(chart.terrain.water.shades[chart.terrain.water.sample([x], [y])[0][0]][1])
        if others := [other for other in spots if other != name]:
            near = min(others, key=lambda other: hypot((spots[other][0] - x) * squeeze, spots[other][1] - y))
            way = _WAYS[round(atan2(y - spots[near][1], (x - spots[near][0]) * squeeze) / tau * 8) % 8]
            told.append(f"{chart.how_far((x, y), spots[near])} {way} of its nearest, {near}".strip())
        yield f"{name} is {'; '.join(told) or 'alone'}"


def _ground(plot: Plot, size: int = 4) -> Iterator[str]:
    if plot.ground:
        xs, ys = (
            [low + (high - low) * (n + 0.5) / size for n in range(size)] for low, high in (plot.x_span, plot.y_span)
        )
        for y, row in zip(ys[::-1], plot.ground.sample(xs, ys[::-1]), strict=True):
            meanings = ", ".join(plot.ground.shades[shade][1] for shade in row)
            yield f"At {plot.y_label} {figure(y)}, as {plot.x_label} rises, it says: {meanings}"


def _net(net: Net) -> Iterator[str]:
    for before, layer in pairwise(net.layers):
        if len(before) * len(layer) > MOST_WEIGHTS:
            weights = [weight for neuron in layer for weight in neuron.weights]
            yield f"A layer of {len(layer)} neurons, with weights from {signed(min(weights))} to {signed(max(weights))}"
            continue
        for neuron in layer:
            terms = [f"{signed(w)} × {source.name}" for w, source in zip(neuron.weights, before, strict=True)]
            terms += [f"bias {signed(neuron.bias)}"] if neuron.bias is not None else []
            yield f"{neuron.name}: {', '.join(terms)}" + (
                "" if neuron.value is None else f"; gives {figure(neuron.value)}"
            )


def _flow(flow: Flow) -> Iterator[str]:
    forwards, backwards = [in_words(value) for value in flow.forwards], [in_words(value) for value in flow.backwards]
    yield forwards[0] and f"In goes {forwards[0]}"
    for stage, out in zip(flow.stages, forwards[1:], strict=True):
        inside = "; ".join(filter(None, map(in_words, stage.lines)))
        yield f"{stage.title}{' (here)' * stage.lit}: {inside}" + (out and f"; out comes {out}")
    places = ["the start", *(f"the exit of {stage.title}" for stage in flow.stages)]
    yield from (
        f"Going back, at {at}: {value}" for at, value in reversed([*zip(places, backwards, strict=False)]) if value
    )


def _cell(title: str, text: str, cell: Piece) -> str:
    return text.strip() if isinstance(cell, Dial | Switch | Button) else f"{title} {text.strip()}".strip()


def in_words(line: Line) -> str:
    return " ".join("".join(map(_piece, pieces(line))).split())


def _piece(piece: Piece) -> str:
    match piece:
        case str():
            return _SIGNS.get(piece, piece)
        case Dial():
            return f"[{piece.name} = {piece.text}]"
        case Ink(spoken=str(spoken)):
            return spoken
        case Bar():
            return ""
        case Switch() if len(piece.options) > MOST_OPTIONS and not piece.wraps:
            return f"[{piece.name} = {piece.text}, from {piece.options[0]} to {piece.options[-1]}]"
        case Switch():
            others = ", ".join(option for option in piece.options[:MOST_OPTIONS] if option != piece.text)
            return f"[{piece.name} = {piece.text}, or {others}{' and more' * (len(piece.options) > MOST_OPTIONS)}]"
        case Button():
            same = f"{piece.press} ".lower().startswith(f"{piece.text} ".lower())
            return f"[{piece.press}]" if same else f"[{piece.text}: {piece.press}]"
        case Entry():
            return f"[{piece.text}: {piece.verb} ...]"
    return _SIGNS.get(piece.text, piece.text)


def _series(plot: Plot, series: Series) -> str:
    series = structs.replace(series, label=series.label or plot.y_label or "line")
    points = list(zip(series.xs, series.ys, strict=True))
    if plot.ground:  # both axes are inputs, so the points are told by where they lie
        middle = [sum(span) / 2 for span in (plot.x_span, plot.y_span)]
        corners = Counter((("low", "high")[x > middle[0]], ("low", "high")[y > middle[1]]) for x, y in points)
        places = (
            f"{n} with {across} {plot.x_label} and {up} {plot.y_label}" for (across, up), n in corners.most_common()
        )
        return f"Really {series.label}: {'; '.join(places)}"
    most = MOST_POINTS if series.mark else 5
    if len(points) > most:
        points = [points[round(n * (len(points) - 1) / (most - 1))] for n in range(most)]
    if not series.mark and len({figure(y, 3) for _, y in points}) == 1:
        return f"{series.label}: flat at {figure(points[0][1], 3)}"
    if not plot.x_label:
        lowest = min(series.ys)
        dip = f"; at its lowest, {figure(lowest, 3)}" * bool(lowest < min(y for _, y in points) - 0.0005)
        return f"{series.label}: {', then '.join(figure(y, 3) for _, y in points)}{dip}"
    return f"{series.label}: " + "; ".join(f"{figure(y, 3)} at {plot.x_label} {figure(x)}" for x, y in points)
