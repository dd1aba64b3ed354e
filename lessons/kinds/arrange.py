"""The kind of placing that is judged on distances alone."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import combinations
from math import dist

import numpy as np
from numpy.random import Generator

from notmagic.engine.arrays import Floats
from notmagic.engine.words import placement
from notmagic.lessons.errors import LevelError
from notmagic.lessons.kinds.place import Place, Placing
from notmagic.lessons.showing.figures import figure
from notmagic.lessons.showing.view import Ink, Point, String

LEEWAY = 0.2  # how far off, as a share of its length, a pair may be and still look right
GOOD, TOO_FAR, TOO_NEAR = Ink("good", "good"), Ink("too far", "warm"), Ink("too near", "cool")


class Arrange(Place):
    open_ended = True

    words: Sequence[str]
    wanted: Floats  # (words, words) distances
    goals: tuple[int, int, int]  # the match, in per cent, for one, two and three stars

    def scatter(self, rng: Generator) -> dict[str, Point]:
        """A start that is well spread out and a long way from right."""
        spots = [
            (2, 3),
            (3, 9),
            (9, 11),
            (17, 10),
            (18, 4),
            (11, 1),
            (7, 6),
            (13, 7),
            (5, 1),
            (14, 10),
            (1, 6),
            (10, 8),
        ]
        spots = spots[: max(8, len(self.words))]
        for _ in range(500):
            order = rng.permutation(len(spots))
            points: dict[str, Point] = {word: spots[n] for word, n in zip(self.words, order, strict=False)}
            if self.match(Placing(points)) < self.goals[0] - 25:
                return points
        raise LevelError("the goal is so easy that almost any map reaches it")

    def coordinates(self, state: Placing) -> Floats:
        return np.array([state.points[word] for word in self.words], dtype=float)

    def match(self, state: Placing) -> int:
        return round(100 * (1 - placement.distortion(self.coordinates(state), self.wanted)))

    def stars(self, state: Placing) -> int:
        match = self.match(state)
        return sum(match >= goal for goal in self.goals)

    def won(self, state: Placing) -> bool:
        return self.stars(state) > 0

    def star_marks(self) -> tuple[str, ...]:
        return tuple(f"{goal}%" for goal in self.goals[1:])

    def stretches(self, state: Placing) -> dict[tuple[str, str], float]:
        """How much too long (above 0) or too short (below) each pair is, as a share of its length."""
        drawn = placement.rescaled(self.coordinates(state), self.wanted)
        pairs = combinations(enumerate(self.words), 2)
        return {(a, b): drawn[i, j] / self.wanted[i, j] - 1 for (i, a), (j, b) in pairs}

    def verdicts(self, state: Placing) -> dict[tuple[str, str], Ink]:
        stretches = self.stretches(state)
        # Until the map has all its stars, the worst pair is always named.
        worst = max(map(abs, stretches.values())) if self.stars(state) < 3 else LEEWAY
        return {
            pair: GOOD if abs(stretch) < min(LEEWAY, worst) else TOO_FAR if stretch > 0 else TOO_NEAR
            for pair, stretch in stretches.items()
        }

    def strings(self, state: Placing) -> list[String]:
        return [String(pair, ink.tone, "" if ink is GOOD else ink.text) for pair, ink in self.verdicts(state).items()]

    def remark(self, before: Placing, after: Placing, name: str) -> str:
        trend = f"Moving {name} has taken the match from {self.match(before)}% to {self.match(after)}%."
        if under := [word for word in self.words if word != name and after.points[word] == after.points[name]]:
            return f"{trend} {name.capitalize()} is on top of {under[0]}."
        own = {pair: stretch for pair, stretch in self.stretches(after).items() if name in pair}
        pair = max(own, key=lambda pair: abs(own[pair]))
        if self.verdicts(after)[pair] is GOOD:
            return f"{trend} Every string on {name} is about right."
        length = dist(*(after.points[word] for word in pair))
        right = figure(length / (1 + own[pair]), 1)
        return (
            f"{trend} {'–'.join(pair).capitalize()} is {figure(length, 1)} "
            f"long; beside the other strings, it wants {right}."
        )

    def flat(self) -> Floats:
        return placement.flat_layout(self.wanted)

    @cached_property
    def tidy_map(self) -> dict[str, Point]:
        """Where the strings would pull the words, on whole steps and as large as fits."""
        points = self.flat()
        points = points - points.min(axis=0)
        room = np.array([self.x_span[1], self.y_span[1]]) - 2
        sizes = np.linspace(0.8, 1, 9) * (room / points.max(axis=0)).min()
        best = min(
            (np.round(points * size) + 1 for size in sizes),
            key=lambda p: placement.distortion(p, self.wanted),
        )
        return {word: (x, y) for word, (x, y) in zip(self.words, best.tolist(), strict=True)}

    def next_move(self, state: Placing) -> str | None:
        astray = [word for word in self.words if state.points[word] != self.tidy_map[word]]
        return self.placing(astray[0], self.tidy_map[astray[0]]) if astray and self.stars(state) < 3 else None

    def pointer(self, state: Placing) -> str:
        stretches = self.stretches(state)
        first, second = worst = max(stretches, key=lambda pair: abs(stretches[pair]))
        way = "closer together" if stretches[worst] > 0 else "further apart"
        return f"The worst pair is {first} and {second}. Move them {way}."

    def facts(self, state: Placing) -> Mapping[str, str]:
        return {"goal": f"{self.goals[0]}%", "match": f"{self.match(state)}%"}
