"""From coordinates to distance, in two dimensions and then in more."""

from collections.abc import Mapping, Sequence
from itertools import combinations_with_replacement, permutations

import numpy as np
from numpy.random import Generator

from notmagic.engine.words import bay
from notmagic.engine.words.distance import MILES_A_DEGREE, great_circle, length, shrinkage
from notmagic.lessons.kinds.answer import Answer, Answering, Question
from notmagic.lessons.kinds.knobs import Knob, Values
from notmagic.lessons.kinds.place import Place, Placing
from notmagic.lessons.kinds.tune import Tune, Tuning
from notmagic.lessons.scenes.words.charts import bay_terrain
from notmagic.lessons.showing.figures import figure, fixed, squares, times
from notmagic.lessons.showing.view import Bar, Block, Board, Column, Ink, Map, Mark, Panel, Piece, Row, String, Table
from notmagic.lessons.step import Settings

DIRECTIONS = ("east", "north", "up", "yonder", "thither")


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


class Drone(Tune):
    """Whole gaps, in three directions, that make a whole distance."""

    measure, places, open_ended, FURTHEST = "miss", 3, False, 8
    goals = (0.001, 0.001, 0.001)

    def __init__(self, options: Settings, rng: Generator) -> None:
        self.knobs = {name: Knob(name, 1, self.FURTHEST, whole=True) for name in DIRECTIONS[:3]}
        self.first_values = dict.fromkeys(self.knobs, 1)
        self.wanted = int(rng.choice([7, 9]))
        every = combinations_with_replacement(range(1, self.FURTHEST + 1), len(self.knobs))
        self.ways = [way for gaps in every if length(np.array(gaps)) == self.wanted for way in permutations(gaps)]

    def _distance(self, values: Values) -> float:
        return float(length(np.array(list(values.values()))))

    def loss(self, values: Values) -> float:
        return abs(self._distance(values) - self.wanted)

    def best_turn(self, state: Tuning) -> tuple[str, float, float] | None:
        ways = (
            [(name, gap) for name, gap in zip(self.knobs, way, strict=True) if state.values[name] != gap]
            for way in self.ways
        )
        name, gap = min(ways, key=len)[0]
        return name, gap, self.loss({**state.values, name: gap})

    def pointer(self, state: Tuning) -> str:
        return f"One way has {' at '.join(map(str, (self.best_turn(state) or ())[:2]))}."

    def remark(self, state: Tuning, name: str) -> str:
        short = self.wanted**2 - round(self._distance(state.values) ** 2)
        return f"The squares must come to {self.wanted**2}: {abs(short)} too {'few' if short > 0 else 'many'}." * bool(
            short
        )

    def facts(self, state: Tuning) -> Mapping[str, str]:
        return {"distance": str(self.wanted)}

    def view(self, state: Tuning) -> Board:
        distance, full = self._distance(state.values), 1.3 * self.wanted**2
        rows = [
            (name, self.knobs[name].dial(gap), times(gap, gap), figure(gap**2), Bar(gap**2 / full))
            for name, gap in state.values.items()
        ]
        totals: list[tuple[Piece, ...]] = [
            ("together", "", "", Ink(figure(distance**2), "strong"), Bar(distance**2 / full, "accent")),
            (
                "wanted",
                str(self.wanted),
                times(self.wanted, self.wanted),
                str(self.wanted**2),
                Bar(self.wanted**2 / full, "good"),
            ),
        ]
        table = Table(("", "miles", "", "square", ""), [*rows, ("",) * 5, *totals])
        total = (
            f"sqrt({squares(list(state.values.values()))}) = ",
            Ink(figure(distance), "strong"),
            "  ",
            against(distance, self.wanted),
        )
        return Board(
            Column([Panel("From you to the drone", [table]), Panel("Distance", [total])]), f"{figure(distance)} miles"
        )


class LostDrone(Tune):
    """A hunt through five dimensions. Only the sum of the squares is heard, and how it changes gives each gap away."""

    measure, places, open_ended, goals = "distance", 2, False, (0.01, 0.01, 0.01)

    def __init__(self, options: Settings, rng: Generator) -> None:
        self.knobs = {name: Knob(name, -9, 9, whole=True) for name in DIRECTIONS}
        self.first_values = dict.fromkeys(DIRECTIONS, 0)
        spot = rng.permutation([1, 2, 3, 4, 6]) * rng.permutation([-1, -1, 1, 1, 1])
        self.spot = self.ideal = dict(zip(DIRECTIONS, spot.tolist(), strict=True))

    def loss(self, values: Values) -> float:
        return float(length(np.array([values[name] - at for name, at in self.spot.items()])))

    def remark(self, state: Tuning, name: str) -> str:
        before, now = (round(distance**2) for distance in state.losses[-2:])
        if not now or now == before:
            return "Found it!" if not now else ""
        way = (
            f"Warmer: the squares fell by {before - now}"
            if now < before
            else f"Colder: the squares rose by {now - before}"
        )
        return f"{way}, from {before} to {now}."

    def facts(self, state: Tuning) -> Mapping[str, str]:
        return {"spot": f"({', '.join(map(str, self.spot.values()))})"}

    def view(self, state: Tuning) -> Board:
        distance, found = state.losses[-1], self.won(state)
        rows = [
            (name, knob.dial(state.values[name]), str(self.spot[name]) if found else "?")
            for name, knob in self.knobs.items()
        ]
        gaps = " + ".join(["0×0" if found else "?×?"] * len(rows))
        radio: list[Block] = [
            f"{gaps} = {figure(distance**2)}",
            ("The root of that is ", Ink(fixed(distance), "strong"), " miles."),
            self.history(state),
        ]
        layout = Row([Panel("Miles from home", [Table(("", "you", "drone"), rows)], 30), Panel("The radio", radio, 50)])
        return Board(layout, f"{fixed(distance)} miles")
