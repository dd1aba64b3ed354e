"""From coordinates to distance, on a flat map."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.random import Generator

from notmagic.engine.words import bay
from notmagic.engine.words.distance import MILES_A_DEGREE, great_circle, length, shrinkage
from notmagic.lessons.kinds.answer import Answer, Answering, Question
from notmagic.lessons.kinds.place import Place, Placing
from notmagic.lessons.scenes.words.charts import bay_terrain
from notmagic.lessons.showing.figures import figure, fixed, squares
from notmagic.lessons.showing.view import Block, Board, Ink, Map, Mark, Panel, Row, String, Table
from notmagic.lessons.step import Settings


def against(distance: float, wanted: float) -> Ink:
    if abs(distance - wanted) < 1e-9:
        return Ink("✓", "good")
    return Ink("too far", "warm") if distance > wanted else Ink("too near", "cool")


class BuriedBox(Place):
    """Three landmarks, each a whole distance away, leave only one place."""

    x_span, y_span = (0, 20), (0, 12)

    def __init__(self, options: Settings, rng: Generator) -> None:
        east, north = rng.choice([-1, 1], 2).tolist()
        self.spot = x, y = 10 + east * int(rng.integers(3)), 6 + north * int(rng.integers(2, 4))
        gaps = {"well": (4, 3), "oak": (-8, -6), "gate": (3, -4)}
        self.marks = {name: (x + east * across, y + north * up) for name, (across, up) in gaps.items()}
        self.wanted = {name: float(length(np.array(gap))) for name, gap in gaps.items()}
        self.first_points = {"spade": (10 - 7 * east, 6 + 4 * north)}

    def _gaps(self, state: Placing, name: str) -> list[float]:
        return [abs(ours - theirs) for ours, theirs in zip(state.points["spade"], self.marks[name], strict=True)]

    def _distance(self, state: Placing, name: str) -> float:
        return float(length(np.array(self._gaps(state, name))))

    def won(self, state: Placing) -> bool:
        return state.points["spade"] == self.spot

    def next_move(self, state: Placing) -> str:
        return self.placing("spade", self.spot)

    def pointer(self, state: Placing) -> str:
        across, up = np.subtract(self.spot, state.points["spade"])
        return (
            "Go further "
            f"{('west', 'east')[int(across > 0)] if abs(across) > abs(up) else ('south', 'north')[int(up > 0)]}."
        )

    def view(self, state: Placing) -> Board:
        sums: list[Block] = []
        strings = []
        for name, wanted in self.wanted.items():
            gaps, distance = self._gaps(state, name), self._distance(state, name)
            verdict = against(distance, wanted)
            strings.append(String(("spade", name), verdict.tone))
            sums += [
                (Ink(f"{figure(wanted)} from the {name}", "strong"), "  ", verdict),
                Ink("you: {} across, {} up or down".format(*map(figure, gaps)), "dim"),
                f"{squares(gaps)} = {figure(distance**2)}, root {figure(distance)}",
                "",
            ]
        marks = [Mark(name, *spot, "strong") for name, spot in self.marks.items()]
        chart = Map(self.pins(state), self.x_span, self.y_span, strings, marks)
        return Board(Row([Panel("The field", [chart], 44), Panel("The box is buried…", sums[:-1], 36)]))


class Miles(Answer):
    def __init__(self, options: Settings, rng: Generator) -> None:
        _, (self.start_name, self.origin), (self.end_name, self.end) = bay.ADDRESSES.values()
        up, across = np.subtract(self.end, self.origin)
        self.north, self.naive = up * MILES_A_DEGREE, across * MILES_A_DEGREE
        self.shrink = round(shrinkage(self.origin[0]), 2)
        self.east = round(self.naive * shrinkage(self.origin[0]), 1)
        straight = float(length(np.array([self.north, self.east])))
        self.questions = [
            Question(
                f"A degree of latitude is {MILES_A_DEGREE} miles. How many miles north is {self.end_name}?",
                self.north,
                f"({self.end[0]} - {self.origin[0]}) × {MILES_A_DEGREE}",
                0.4,
                [(up, "that is in degrees; now turn it into miles")],
            ),
            Question(
                "And how many miles east is it? Work it out, then see. A miss here costs nothing.",
                self.east,
                f"A surprise: lines of longitude close in towards the poles, and here are only {self.shrink} as far "
                f"apart. So it is {figure(self.naive)} × {self.shrink}",
                0.4,
                bet=True,
            ),
            Question(
                "And in a straight line, as in the field? You may type sqrt( ) for the root.",
                straight,
                f"sqrt({squares((self.north, self.east))})",
                0.4,
                [
                    (self.north + self.east, "that is going along each in turn, and the straight line is shorter"),
                    (straight**2, "now take the square root"),
                ],
            ),
        ]

    def facts(self, state: Answering) -> Mapping[str, str]:
        return {
            **super().facts(state),
            "naive": figure(self.naive),
            "true": fixed(great_circle(self.origin, self.end), 1),
        }

    def panels(self, state: Answering) -> Sequence[Panel | Row]:
        marks = [
            Mark(self.start_name, *self.origin[::-1], "strong", "●"),
            Mark(self.end_name, *self.end[::-1], "strong", "●"),
            Mark("corner", self.end[1], self.origin[0], "warm", "·"),
        ]
        strings = [
            String(("corner", self.end_name), "warm"),
            String((self.start_name, "corner"), "warm"),
            *[String((self.start_name, self.end_name), "accent")] * (state.done > 1),
        ]
        chart = Map((), (-122.33, -121.95), (37.76, 37.95), strings, marks, bay_terrain(ruler=state.done > 1))
        places = [
            (name, *map(fixed, place)) for name, place in ((self.start_name, self.origin), (self.end_name, self.end))
        ]
        found = [("miles north", Ink(figure(self.north), "warm")), ("miles east", Ink(figure(self.east), "warm"))][
            : state.done
        ]
        sums = Panel("Coordinates", [Table(("", "lat", "long"), places), "", Table((), found)], 32)
        return [Row([Panel("The map", [chart], 48), sums])]
