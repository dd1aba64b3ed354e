"""Place: move labelled points about a map until it is right."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from notmagic.lessons.controls import Pin
from notmagic.lessons.errors import MoveError, quoted, suggest
from notmagic.lessons.figures import figure
from notmagic.lessons.formula import read_number
from notmagic.lessons.step import Step, Turn, move
from notmagic.lessons.view import Span

Point = tuple[float, float]


@dataclass(frozen=True)
class Placing:
    points: Mapping[str, Point]
    lifted: tuple[str, Point] | None = None  # the pin in hand, and where it was picked up


class Place(Step[Placing]):
    first_points: Mapping[str, Point]
    x_span: Span = (0, 20)
    y_span: Span = (0, 12)
    stride = 1.0  # how far one key moves a pin

    def remark(self, before: Placing, after: Placing, name: str) -> str:
        """What to say once `name` has moved."""
        return ""

    def start(self) -> Placing:
        return Placing(self.first_points)

    @move("place NAME ACROSS UP", "move a point on the map, as in: place apple 3 4")
    def place(self, state: Placing, text: str) -> Turn[Placing]:
        name, _, rest = text.lower().partition(" ")
        if name not in state.points:
            problem = f"{quoted(name)} is not on this map." if name else "Place what?"
            raise MoveError(f"{problem} {suggest(name, state.points)}")
        numbers = re.split(r",?\s+" if " " in rest else ",", rest.strip("() "))
        if len(numbers) != 2:
            raise MoveError(f"Give two numbers, as in: {self.placing(name, state.points[name])}")
        x, y = map(read_number, numbers)
        if not (self.x_span[0] <= x <= self.x_span[1] and self.y_span[0] <= y <= self.y_span[1]):
            across, up = (" to ".join(map(figure, span)) for span in (self.x_span, self.y_span))
            raise MoveError(f"That is off the map, which runs {across} across and {up} up.")
        lifted = state.lifted if state.lifted and state.lifted[0] == name else (name, state.points[name])
        before, after = (Placing({**state.points, name: point}, lifted) for point in (lifted[1], (x, y)))
        return Turn(after, self.remark(before, after, name), run=name)

    def placing(self, name: str, point: Point) -> str:
        return f"place {name} {figure(point[0], 4)} {figure(point[1], 4)}"

    def pins(self, state: Placing) -> list[Pin]:
        limits = (self.x_span, self.y_span)
        return [
            Pin(name=name, text=name, verb=f"place {name}", x=x, y=y, step=self.stride, limits=limits)
            for name, (x, y) in state.points.items()
        ]
