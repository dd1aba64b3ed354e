"""Distance in three dimensions, and then in five."""

from collections.abc import Mapping
from itertools import combinations_with_replacement, permutations

import numpy as np
from numpy.random import Generator

from notmagic.engine.words.distance import length
from notmagic.lessons.kinds.knobs import Knob, Values
from notmagic.lessons.kinds.tune import Tune, Tuning
from notmagic.lessons.scenes.words.geography.miles import against
from notmagic.lessons.showing.figures import figure, fixed, squares, times
from notmagic.lessons.showing.view import Bar, Block, Board, Column, Ink, Panel, Piece, Row, Table
from notmagic.lessons.step import Settings

DIRECTIONS = ("east", "north", "up", "yonder", "thither")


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
