"""What a step shows, with nothing about how. Both faces draw from these."""

from collections.abc import Callable, Iterator, Sequence
from math import dist
from typing import Literal, TypeAlias

from msgspec import Struct

from notmagic.lessons.showing.controls import Control, Pin
from notmagic.lessons.showing.figures import figure, fixed

Tone = Literal["plain", "dim", "strong", "good", "bad", "accent", "cool", "warm"]
Span: TypeAlias = tuple[float, float]
Point: TypeAlias = tuple[float, float]


class Ink(Struct, frozen=True):
    """Words with a tone. The words alone must carry the meaning."""

    text: str
    tone: Tone = "plain"
    spoken: str | None = None  # what plain mode says instead, where the text is for the eye or names a key


class Bar(Struct, frozen=True):
    """A bar in a table, whose column takes the spare width. A neighbouring cell gives its number."""

    share: float  # of the full length
    tone: Tone = "cool"


Piece: TypeAlias = str | Ink | Bar | Control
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
    spoken: bool = True  # False for a line that is only a guide for the eye


class Ground(Struct, frozen=True):
    """Shading behind a plot, worked out for whatever grid a face has room for."""

    sample: Callable[
        [Sequence[float], Sequence[float]], Sequence[Sequence[int]]
    ]  # xs, ys -> a row of shades for each y
    shades: Sequence[tuple[Ink, str]]  # each one's glyph, and what it means


class Plot(Struct, frozen=True):
    series: Sequence[Series]
    x_span: Span
    y_span: Span
    x_label: str = ""  # without one, the x axis is left off
    y_label: str = ""
    height: int = 4  # the least that is readable
    ground: Ground | None = None
    labelled: bool = True  # False where the panel's title names the lines


class String(Struct, frozen=True):
    """A line on a map between two pins or marks, by their names."""

    ends: tuple[str, str]
    tone: Tone = "dim"
    note: str = ""


class Mark(Struct, frozen=True):
    """A fixed point on a map."""

    name: str
    x: float
    y: float
    tone: Tone = "plain"
    glyph: str = "○"


class Terrain(Struct, frozen=True):
    """What makes a map one of real places, where x is longitude and y is latitude."""

    shores: Sequence[tuple[Point, ...]]
    water: Ground
    squeeze: float  # a degree of x, as a share of a degree of y
    miles: Callable[[Point, Point], float] | None  # None where measuring would give an answer away


class Map(Struct, frozen=True):
    pins: Sequence[Pin]
    x_span: Span
    y_span: Span
    strings: Sequence[String] = ()
    marks: Sequence[Mark] = ()  # where labels cannot all fit, the first have priority
    terrain: Terrain | None = None
    readout: bool = True  # may it give positions as numbers?

    @property
    def spots(self) -> dict[str, Point]:
        return {one.name: (one.x, one.y) for group in (self.marks, self.pins) for one in group}

    def where(self, point: Point) -> str:
        if self.terrain:
            return f"lat {fixed(point[1])}, long {fixed(point[0])}"
        return f"{figure(point[0])} across, {figure(point[1])} up"

    def how_far(self, first: Point, second: Point) -> str:
        if self.terrain:
            return f"{fixed(self.terrain.miles(first, second), 1)} miles" if self.terrain.miles else ""
        return figure(dist(first, second))


class Stage(Struct, frozen=True):
    title: str
    lines: Sequence[Line]
    lit: bool = False


class Flow(Struct, frozen=True):
    """Boxes in a row. Each list of values has one for every gap, the two ends included."""

    stages: Sequence[Stage]
    forwards: Sequence[Line]
    backwards: Sequence[Line] = ()


class Neuron(Struct, frozen=True):
    name: str
    weights: Sequence[float]  # one for each neuron of the layer before
    bias: float | None = None
    value: float | None = None


class Net(Struct, frozen=True):
    layers: Sequence[Sequence[Neuron]]  # the first is the inputs


class Tiles(Struct, frozen=True):
    tiles: Sequence[tuple[str, Ground]]
    x_span: Span
    y_span: Span


class Picture(Struct, frozen=True):
    """A drawing in its true proportions, with no axes."""

    x_span: Span
    y_span: Span
    spoken: str  # all that plain mode says of it
    series: Sequence[Series] = ()
    marks: Sequence[Mark] = ()  # named just below the glyph or, without one, on the spot
    ground: Ground | None = None


Block: TypeAlias = Line | Table | Plot | Map | Flow | Net | Tiles | Picture


class Panel(Struct, frozen=True):
    title: str
    blocks: Sequence[Block]
    share: int = 1  # of the width, against its neighbours in a Row
    extra: bool = False  # in a Column, left out unless there is room to spare
    spoken: str = ""  # plain mode's title, where this one is a key to a picture


class Row(Struct, frozen=True):
    parts: Sequence["Panel | Column"]


class Column(Struct, frozen=True):
    parts: Sequence["Panel | Row"]
    share: int = 1


Layout: TypeAlias = Panel | Row | Column


class Shortcut(Struct, frozen=True):
    key: str
    label: str
    move: str


class Film(Struct, frozen=True):
    """Layouts with the same controls, which a screen plays through once. Plain mode tells only the last."""

    name: str  # when this changes, it plays from frame 0
    last: int
    frame: Callable[[int], Layout]


class Board(Struct, frozen=True):
    layout: Layout
    score: str = ""
    focus: str = ""  # when this changes, the keys go to the control of that name
    run: str = ""  # a move that may be made again and again by the clock
    banner: Line = ""  # one line above the panels
    shortcuts: Sequence[Shortcut] = ()
    pace: float = 0.05  # seconds between those moves, or between frames
    film: Film | None = None  # shown in place of the layout


def pieces(line: Line) -> tuple[Piece, ...]:
    return line if isinstance(line, tuple) else (line,)


def panels(layout: Layout) -> Iterator[Panel]:
    if isinstance(layout, Panel):
        yield layout
    else:
        for part in layout.parts:
            yield from panels(part)


def controls(board: Board, across: bool = False) -> list[Control]:
    """Everything that can be worked, in the order that the keys visit it: down a table's columns, or across."""
    found: list[Piece] = []
    for block in (block for panel in panels(board.layout) for block in panel.blocks):
        if isinstance(block, Table):
            found += (cell for line in (block.rows if across else zip(*block.rows, strict=True)) for cell in line)
        elif isinstance(block, Map):
            found += block.pins
        elif isinstance(block, Flow):
            lines = (*block.forwards, *(line for stage in block.stages for line in stage.lines), *block.backwards)
            found += (piece for line in lines for piece in pieces(line))
        elif isinstance(block, tuple | Control):
            found += pieces(block)
    return [piece for piece in found if isinstance(piece, Control)]
