"""Weighing the dimensions of some words: what the choice of units does to who is nearest."""

from collections.abc import Mapping
from functools import cached_property
from itertools import product
from typing import Annotated

import numpy as np
from msgspec import Meta
from numpy.random import Generator

from notmagic.engine.arrays import Floats
from notmagic.engine.words import placement
from notmagic.engine.words.distance import distances_between, length
from notmagic.lessons.errors import LevelError
from notmagic.lessons.kinds.knobs import Knob, Values, by_name
from notmagic.lessons.kinds.tune import Tune, Tuning
from notmagic.lessons.scenes.words.charts import word_map
from notmagic.lessons.showing.figures import figure, squares
from notmagic.lessons.showing.view import Board, Column, Ink, Panel, Piece, Row, String, Table, Tone
from notmagic.lessons.step import Settings

Partners = Annotated[dict[str, tuple[float, float, float]], Meta(min_length=2, max_length=2)]
DIMENSIONS, SHOWN = ("length", "speed", "legs"), 4


class ChangeUnits(Tune):
    class Options(Settings, frozen=True):
        pairs: list[Partners]  # each word's metres, km/h and legs. Past the first three pairs, one is drawn

    measure, places, open_ended, goals = "strays", 0, False, (1, 1, 1)

    def __init__(self, options: Options, rng: Generator) -> None:
        spare = options.pairs[SHOWN - 1 :]
        pairs = [*options.pairs[: SHOWN - 1], *([spare[rng.integers(len(spare))]] if spare else [])]
        self.words = [word for pair in pairs for word in pair]
        self.measured = np.array([numbers for pair in pairs for numbers in pair.values()])
        self.partners = np.arange(len(self.words)) ^ 1
        self.knobs = by_name(Knob("everything", 1, 10), Knob("length", 1, 40), Knob("legs", 1, 40))
        self.first_values = dict.fromkeys(self.knobs, 1)

    def _points(self, values: Values) -> Floats:
        return self.measured * (values["length"], 1, values["legs"]) * values["everything"]

    def _flat(self, values: Values) -> Floats:
        """Turned so that speed runs up the screen, which keeps it from spinning as the units change."""
        points = self._points({**values, "everything": 1})
        return placement.laid_over(placement.flat_layout(distances_between(points), rounds=30), points[:, :2])

    def _nearest(self, values: Values) -> list[int]:
        distances = distances_between(self._points({**values, "everything": 1}))  # which cannot change the order
        np.fill_diagonal(distances, np.inf)
        return distances.argmin(axis=1).tolist()

    def _strays(self, values: Values) -> list[int]:
        return np.flatnonzero(self._nearest(values) != self.partners).tolist()

    def loss(self, values: Values) -> float:
        return len(self._strays(values))

    @cached_property
    def _answer(self) -> Values:
        ways = product(self.knobs["legs"].grid(3), self.knobs["length"].grid(3))
        for values in ({**self.first_values, "legs": legs, "length": metres} for legs, metres in ways):
            if not self.loss(values):
                return values
        raise LevelError("no units put every word nearest to its partner")

    def best_turn(self, state: Tuning) -> tuple[str, float, float] | None:
        name = next((name for name in ("length", "legs") if state.values[name] != self._answer[name]), None)
        return (name, self._answer[name], self.loss({**state.values, name: self._answer[name]})) if name else None

    def remark(self, state: Tuning, name: str) -> str:
        if name == "everything":
            return f"Every distance is multiplied by {figure(state.values[name])}, so nobody's nearest changes."
        points, n = self._points(state.values), (self._strays(state.values) or [0])[0]

        def way_to(other: int) -> str:
            gaps = (points[other] - points[n]).round(1)
            return f"to {self.words[other]}: sqrt({squares(gaps.tolist())}) = {figure(float(length(gaps)))}"

        others = dict.fromkeys((self._nearest(state.values)[n], int(self.partners[n])))
        return f"From {self.words[n]} {', and '.join(map(way_to, others))}."

    def facts(self, state: Tuning) -> Mapping[str, str]:
        return {"first": self.words[0], "mistaken": self.words[self._nearest(self.first_values)[0]]}

    def view(self, state: Tuning) -> Board:
        points, nearest, strays = self._points(state.values), self._nearest(state.values), self._strays(state.values)
        tones: list[Tone] = ["bad" if n in strays else "good" for n in range(len(self.words))]
        rows: list[tuple[Piece, ...]] = [
            (
                Ink("╭╰"[n % 2] + word, "strong", f"{word}, partner of {self.words[n ^ 1]}"),
                *(figure(value, 0 if value >= 100 else 1) for value in points[n]),
                Ink(f"{'✗' if n in strays else '✓'} {self.words[nearest[n]]}", tones[n]),
            )
            for n, word in enumerate(self.words)
        ]
        dials = [(f"{name} ×", knob.dial(state.values[name])) for name, knob in self.knobs.items()]
        left = [
            Panel("Stretch", [Table((), dials)]),
            Panel("Partners (rough figures)", [Table(("", *DIMENSIONS, "nearest"), rows, "<>>><", follow=0)]),
        ]
        strings = [String((word, self.words[nearest[n]]), tones[n]) for n, word in enumerate(self.words)]
        chart = word_map(self.words, self._flat(state.values), strings=strings)
        picture = Panel("The map, flattened", [chart], 39)
        return Board(Row([Column(left, 41), picture]), f"{len(rows) - len(strays)} of {len(rows)}")
