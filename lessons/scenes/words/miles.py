"""From coordinates to distance, in two dimensions and then in more."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.random import Generator

from notmagic.engine.words import bay
from notmagic.engine.words.distance import MILES_A_DEGREE, great_circle, length, shrinkage
from notmagic.lessons.kinds.answer import Answer, Answering, Question
from notmagic.lessons.scenes.words.charts import bay_terrain
from notmagic.lessons.showing.figures import added, figure, fixed, times
from notmagic.lessons.showing.view import Bar, Ink, Map, Mark, Panel, Row, String, Table
from notmagic.lessons.step import Settings


def pythagoras(ask: str, gaps: Sequence[float], tolerance: float) -> Question:
    total = float(length(np.array(gaps)))
    slips = [
        (sum(gaps), "that is going along each in turn, and the straight line is shorter"),
        (total**2, "now take the square root"),
    ]
    return Question(ask, total, f"sqrt({added(times(gap, gap) for gap in gaps)})", tolerance, slips)


class Miles(Answer):
    def __init__(self, options: Settings, rng: Generator) -> None:
        _, (self.start_name, self.origin), (self.end_name, self.end) = bay.ADDRESSES.values()
        up, across = np.subtract(self.end, self.origin)
        self.north, self.naive = up * MILES_A_DEGREE, across * MILES_A_DEGREE
        self.shrink = round(shrinkage(self.origin[0]), 2)
        self.east = round(self.naive * shrinkage(self.origin[0]), 1)
        self.questions = [
            Question(
                f"A degree of latitude is {MILES_A_DEGREE} miles. How many miles north is {self.end_name}?",
                self.north,
                f"({self.end[0]} - {self.origin[0]}) × {MILES_A_DEGREE}",
                0.4,
                [(up, "that is in degrees; now turn it into miles")],
            ),
            Question(
                "Do the same sum with longitude. How many miles east?",
                self.naive,
                f"({-self.origin[1]} - {-self.end[1]}) × {MILES_A_DEGREE}",
                0.4,
            ),
            Question(
                "But measure it, and it is less! Lines of longitude close in towards the poles, "
                f"and here are only {self.shrink} as far apart. So how far east, really?",
                self.east,
                f"{figure(self.naive)} × {self.shrink}",
                0.4,
            ),
            pythagoras(
                "For the straight line: square both, add them, and take the root. You may type sqrt( ).",
                (self.north, self.east),
                0.4,
            ),
        ]

    def facts(self, state: Answering) -> Mapping[str, str]:
        return {**super().facts(state), "true": fixed(great_circle(self.origin, self.end), 1)}

    def panels(self, state: Answering) -> Sequence[Panel | Row]:
        marks = [
            Mark(self.start_name, *self.origin[::-1], "strong", "●"),
            Mark(self.end_name, *self.end[::-1], "strong", "●"),
            Mark("corner", self.end[1], self.origin[0], "warm", "·"),
        ]
        strings = [
            String(("corner", self.end_name), "warm"),
            String((self.start_name, "corner"), "warm"),
            *[String((self.start_name, self.end_name), "accent")] * (state.done > 2),
        ]
        chart = Map((), (-122.33, -121.95), (37.76, 37.95), strings, marks, bay_terrain(ruler=state.done > 1))
        places = [
            (name, *map(fixed, place)) for name, place in ((self.start_name, self.origin), (self.end_name, self.end))
        ]
        east = Ink(f"{figure(self.naive)}?", "bad") if state.done == 2 else Ink(figure(self.east), "warm")
        found = [("miles north", Ink(figure(self.north), "warm")), ("miles east", east)][: state.done]
        sums = Panel("Coordinates", [Table(("", "lat", "long"), places), "", Table((), found)], 32)
        return [Row([Panel("The map", [chart], 48), sums])]


class Altitude(Answer):
    # Gaps whose straight line is a whole number, with and without the last.
    GAPS = ((2, 2, 1, 4), (4, 8, 1, 12), (4, 4, 2, 8), (8, 8, 4, 5), (6, 6, 3, 12))

    def __init__(self, options: Settings, rng: Generator) -> None:
        self.gaps = self.GAPS[rng.integers(len(self.GAPS))]
        self.questions = [
            pythagoras("An aeroplane is this far east, north and up. How many miles away is it?", self.gaps[:3], 0.1),
            pythagoras(
                "Suppose that there were a fourth direction, at right angles to all three. How far now?", self.gaps, 0.1
            ),
        ]

    def panels(self, state: Answering) -> Sequence[Panel | Row]:
        names = ("east", "north", "up", "the fourth way")[: 3 + bool(state.done)]
        rows = [(name, f"{gap} miles", Bar(gap / 12)) for name, gap in zip(names, self.gaps, strict=False)]
        return [
            Panel(
                "From you to it",
                ["", Table((), rows), "", Ink("On the flat it was sqrt(east×east + north×north).", "dim")],
            )
        ]
