"""Place: move labelled points about a map until it is right."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from notmagic.lessons.errors import MoveError, quoted, suggest
from notmagic.lessons.formula import read_number
from notmagic.lessons.showing.controls import Pin
from notmagic.lessons.showing.figures import figure
from notmagic.lessons.showing.view import Point, Span
from notmagic.lessons.step import Step, Turn, move


@dataclass(frozen=True)
class Placing:
    points: Mapping[str, Point]
    lifted: tuple[str, Point] | None = None  # the pin in hand, and where it was picked up
    checked: bool = False  # for scenes in which the player says when the map is done
    bet: str = ""
    settled: int = 0  # for scenes that hand out one pin at a time


class Place(Step[Placing]):
    first_points: Mapping[str, Point]
    x_span: Span = (0, 20)
    y_span: Span = (0, 12)
    stride = 1.0  # how far one key moves a pin
    up_first = False  # latitude is written before longitude
    commit = ""  # what enter does, if the player says when the map is done

    def remark(self, before: Placing, after: Placing, name: str) -> str:
        """What to say once `name` has moved."""
        return ""

    def start(self) -> Placing:
        return Placing(self.first_points)

    @move("place NAME NUMBER NUMBER", "move a point: across then up, or latitude then longitude")
    def place(self, state: Placing, text: str) -> Turn[Placing]:
        name = next((name for name in state.points if f"{text.lower()} ".startswith(f"{name.lower()} ")), None)
        if name is None:
            first = text.partition(" ")[0]
            problem = f"{quoted(first)} is not on this map." if first else "Place what?"
            raise MoveError(f"{problem} {suggest(first, state.points)}")
        rest = text[len(name) :].strip()
        numbers = re.split(r",?\s+" if " " in rest else ",", rest.strip("() "))
        if len(numbers) != 2:
            raise MoveError(f"Give two numbers, as in: {self.placing(name, state.points[name])}")
        x, y = [read_number(number) for number in numbers][:: -1 if self.up_first else 1]
        if not (self.x_span[0] <= x <= self.x_span[1] and self.y_span[0] <= y <= self.y_span[1]):
            across, up = (" to ".join(map(figure, span)) for span in (self.x_span, self.y_span))
            spans = f"{up} up, then {across} across" if self.up_first else f"{across} across, then {up} up"
            minus = " Is a minus sign missing?" * (self.x_span[0] <= -x <= self.x_span[1] < 0)
            raise MoveError(f"That is off the map, which takes {spans}.{minus}")
        lifted = state.lifted if state.lifted and state.lifted[0] == name else (name, state.points[name])
        before, after = (
            replace(state, points={**state.points, name: point}, lifted=lifted, checked=False)
            for point in (lifted[1], (x, y))
        )
        return Turn(after, self.remark(before, after, name), run=name)

    def placing(self, name: str, point: Point) -> str:
        return "place {} {} {}".format(name, *(figure(value, 4) for value in point[:: -1 if self.up_first else 1]))

    def pins(self, state: Placing) -> list[Pin]:
        limits = (self.x_span, self.y_span)
        return [
            Pin(
                name=name,
                text=name,
                verb=f"place {name}",
                x=x,
                y=y,
                step=self.stride,
                limits=limits,
                up_first=self.up_first,
                press="check" if self.commit else "",
                action=self.commit,
            )
            for name, (x, y) in state.points.items()
        ]
