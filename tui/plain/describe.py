"""Puts a view into words: tables as sentences, pictures as what they show."""

from collections.abc import Iterator

from notmagic.lessons.controls import Button, Dial, Entry, Switch
from notmagic.lessons.figures import figure
from notmagic.lessons.view import Bar, Block, Board, Flow, Line, Map, Piece, Plot, Series, Table, panels, pieces

MOST_POINTS = 12


def describe(board: Board) -> list[tuple[str, list[str]]]:
    """Each panel's title and lines."""
    return [
        (panel.title, [line for block in panel.blocks for line in _block(block) if line])
        for panel in panels(board.layout)
    ]


def _block(block: Block) -> Iterator[str]:
    match block:
        case Table():
            for row in block.rows:
                cells = zip(block.header, map(_piece, row), row, strict=True)
                yield ", ".join(_cell(title, text, cell) for title, text, cell in cells if text.strip())
        case Plot():
            yield from (_series(block, series) for series in block.series if len(series.xs))
        case Map():
            across, up = (" to ".join(map(figure, span)) for span in (block.x_span, block.y_span))
            yield f"The map runs {across} across and {up} up."
            yield from (f"{pin.text} is at {figure(pin.x)} across, {figure(pin.y)} up" for pin in block.pins)
        case Flow():
            yield from _flow(block)
        case _:
            yield _line(block)


def _flow(flow: Flow) -> Iterator[str]:
    forwards, backwards = [_line(value) for value in flow.forwards], [_line(value) for value in flow.backwards]
    yield forwards[0] and f"In goes {forwards[0]}"
    for stage, out in zip(flow.stages, forwards[1:], strict=True):
        inside = "; ".join(filter(None, map(_line, stage.lines)))
        yield f"{stage.title}{' (here)' * stage.lit}: {inside}" + (out and f"; out comes {out}")
    places = ["the start", *(f"the exit of {stage.title}" for stage in flow.stages)]
    yield from (
        f"Going back, at {at}: {value}" for at, value in reversed([*zip(places, backwards, strict=False)]) if value
    )


def _cell(title: str, text: str, cell: Piece) -> str:
    return text.strip() if isinstance(cell, Dial | Switch | Button) else f"{title} {text.strip()}".strip()


def _line(line: Line) -> str:
    return " ".join("".join(map(_piece, pieces(line))).split())


def _piece(piece: Piece) -> str:
    match piece:
        case str():
            return piece
        case Dial():
            return f"[{piece.name} = {piece.text}]"
        case Bar():
            return ""
        case Switch():
            return f"[{piece.name} = {piece.text}, or {' / '.join(o for o in piece.options if o != piece.text)}]"
        case Button():
            same = piece.text.lower() == piece.press.lower()
            return f"[{piece.press}]" if same else f"[{piece.text}: {piece.press}]"
        case Entry():
            return f"[{piece.text}: {piece.verb} ...]"
    return piece.text


def _series(plot: Plot, series: Series) -> str:
    points = list(zip(series.xs, series.ys, strict=True))
    most = MOST_POINTS if series.mark else 5
    if len(points) > most:
        points = [points[round(n * (len(points) - 1) / (most - 1))] for n in range(most)]
    if not series.mark and len({figure(y, 3) for _, y in points}) == 1:
        return f"{series.label}: level at {figure(points[0][1], 3)}"
    if not plot.x_label:
        return f"{series.label}: {', then '.join(figure(y, 3) for _, y in points)}"
    return f"{series.label}: " + "; ".join(f"{figure(y, 3)} at {plot.x_label} {figure(x)}" for x, y in points)
