"""What a step shows, with nothing about how. Both faces draw from these."""

from collections.abc import Iterator, Sequence
from typing import Literal, TypeAlias

from msgspec import Struct

from notmagic.lessons.controls import Control, Pin

Tone = Literal["plain", "dim", "strong", "good", "bad", "accent", "cool", "warm"]
Span: TypeAlias = tuple[float, float]


class Ink(Struct, frozen=True):
    """Words with a tone. The words alone must carry the meaning."""

    text: str
    tone: Tone = "plain"


Piece: TypeAlias = str | Ink | Control
Line: TypeAlias = Piece | tuple[Piece, ...]


class Table(Struct, frozen=True):
    header: Sequence[str]
    rows: Sequence[Sequence[Piece]]
    align: str = "<"  # "<" or ">" for each column; columns past the end are ">"
    follow: int | None = None  # a table that may outgrow its room scrolls to keep this row in sight


class Series(Struct, frozen=True):
    label: str
    xs: Sequence[float]
    ys: Sequence[float]
    tone: Tone = "plain"
    mark: str = ""  # a glyph for each point; without one, the points are joined into a line
    dashed: bool = False


class Plot(Struct, frozen=True):
    series: Sequence[Series]
    x_span: Span
    y_span: Span
    x_label: str = ""  # without one, the x axis is left off
    y_label: str = ""
    height: int = 4  # the least that is readable


class String(Struct, frozen=True):
    """A line on a map between two pins, by their labels."""

    ends: tuple[str, str]
    tone: Tone = "dim"
    note: str = ""


class Map(Struct, frozen=True):
    pins: Sequence[Pin]
    x_span: Span
    y_span: Span
    strings: Sequence[String] = ()


Block: TypeAlias = Line | Table | Plot | Map


class Panel(Struct, frozen=True):
    title: str
    blocks: Sequence[Block]
    share: int = 1  # of the width, against its neighbours in a Row


class Row(Struct, frozen=True):
    parts: Sequence["Panel | Column"]


class Column(Struct, frozen=True):
    parts: Sequence["Panel | Row"]
    share: int = 1


Layout: TypeAlias = Panel | Row | Column


class Board(Struct, frozen=True):
    layout: Layout
    score: str = ""


def pieces(line: Line) -> tuple[Piece, ...]:
    return line if isinstance(line, tuple) else (line,)


def panels(layout: Layout) -> Iterator[Panel]:
    if isinstance(layout, Panel):
        yield layout
    else:
        for part in layout.parts:
            yield from panels(part)


def controls(board: Board) -> list[Control]:
    """Everything that can be worked, in the order that the keys visit it: tables go down columns."""
    found: list[Piece] = []
    for block in (block for panel in panels(board.layout) for block in panel.blocks):
        if isinstance(block, Table):
            found += (cell for column in zip(*block.rows, strict=True) for cell in column)
        elif isinstance(block, Map):
            found += block.pins
        elif isinstance(block, tuple | Control):
            found += pieces(block)
    return [piece for piece in found if isinstance(piece, Control)]
