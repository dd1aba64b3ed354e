"""Giving each word coordinates of its own, and how few of them it takes."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from math import ceil, log2

import numpy as np
from numpy.random import Generator

from notmagic.engine.words.distance import length
from notmagic.engine.words.vectors import real_vectors
from notmagic.lessons.errors import LevelError
from notmagic.lessons.kinds.answer import Answer, Answering, Question
from notmagic.lessons.kinds.choose import Choices, Choose, Choosing, Verdict
from notmagic.lessons.kinds.knobs import Selector
from notmagic.lessons.showing.figures import counted, listed
from notmagic.lessons.showing.view import Bar, Block, Board, Ink, Map, Mark, Panel, Row, String, Table
from notmagic.lessons.step import Settings

# Each dimension as it is drawn on a flat screen. Past the first two, that has to be on a slant.
AXES = np.array([(1, 0), (0, 1), (0.5, 0.4), (0.2, 0.55), (0.7, 0.15), (0.35, 0.25), (0.1, 0.3), (0.3, 0.1)])


class WordSet(Settings, frozen=True):
    words: list[str]
    dimensions: dict[str, list[str]]  # each with the words that have a 1 in it


class OwnCoordinates(Choose):
    costs = ""

    class Options(Settings, frozen=True):
        sets: list[WordSet]  # one is drawn

    def __init__(self, options: Options, rng: Generator) -> None:
        drawn = options.sets[rng.integers(len(options.sets))]
        self.words, self.dimensions = sorted(drawn.words), drawn.dimensions
        self.offer(
            *(Selector(str(name), ("off", "on")) for name in rng.permutation(list(self.dimensions)[: len(AXES)]))
        )
        choices = (names for count in range(len(self.selectors) + 1) for names in combinations(self.selectors, count))
        if not (fewest := next((names for names in choices if not self._crowded(names)), None)):
            raise LevelError("the dimensions must be able to tell the words apart")
        self.fewest, self.best = len(fewest), {name: "on" if name in fewest else "off" for name in self.selectors}

    def _vector(self, word: str, names: Sequence[str]) -> tuple[int, ...]:
        return tuple(int(word in self.dimensions[name]) for name in names)

    def _heaps(self, names: Sequence[str]) -> dict[tuple[int, ...], list[str]]:
        """The words at each point."""
        heaps: dict[tuple[int, ...], list[str]] = {}
        for word in self.words:
            heaps.setdefault(self._vector(word, names), []).append(word)
        return heaps

    def _crowded(self, names: Sequence[str]) -> list[list[str]]:
        return [heap for heap in self._heaps(names).values() if len(heap) > 1]

    def _used(self, choices: Choices) -> list[str]:
        return [name for name in self.selectors if choices[name] == "on"]

    def verdict(self, choices: Choices) -> Verdict:
        names = self._used(choices)
        if crowded := self._crowded(names):
            return Verdict(False, f"{listed(crowded[0]).capitalize()} are at one point.")
        if len(names) > self.fewest:
            return Verdict(
                False, f"All are apart, but that takes {len(names)} dimensions. Which cut the words in half?"
            )
        return Verdict(True, f"{len(self.words)} words, at {len(self.words)} different points.")

    def facts(self, state: Choosing) -> Mapping[str, str]:
        return {"fewest": str(self.fewest), "words": str(len(self.words))}

    def _picture(self, names: Sequence[str]) -> Map:
        """A point, a line, a square, a cube: a string joins two points that differ in one answer."""
        heaps = self._heaps(names)
        labels = {vector: heap[0] + f" +{len(heap) - 1}" * (len(heap) > 1) for vector, heap in heaps.items()}
        spots = np.array(list(heaps)) @ AXES[: len(names)]
        marks = [
            Mark(labels[vector], x, y, "warm" if len(heap) > 1 else "good", "●")
            for (vector, heap), (x, y) in zip(heaps.items(), spots.tolist(), strict=True)
        ]
        edges = [String((labels[a], labels[b])) for a, b in combinations(heaps, 2) if length(np.subtract(a, b)) == 1]
        east, north = AXES[: max(len(names), 3)].sum(axis=0)
        return Map((), (-0.4, east + 0.4), (-0.15, north + 0.15), edges, marks, readout=False)

    def view(self, state: Choosing) -> Board:
        names = self._used(state.choices)
        rows = [
            (word, Ink(" ".join(map(str, self._vector(word, names))) or "none", "cool"), self._company(word, names))
            for word in self.words
        ]
        switches = Table((), [(f"{name}?", self.switch(state, name)) for name in self.selectors], "<<")
        words: list[Block] = [Table((), rows, "<<<"), "", Ink(", ".join(names), "cool")]
        points = len(self._heaps(names))
        layout = Row(
            [
                Panel("Questions", [switches, "", self.button()], 18),
                Panel("1 for yes, 0 for no", words, 26),
                Panel(counted(len(names), "dimension"), [self._picture(names)], 36),
            ]
        )
        return Board(layout, f"{points} of {len(self.words)} points")

    def _company(self, word: str, names: Sequence[str]) -> Ink:
        twins = [other for other in self._heaps(names)[self._vector(word, names)] if other != word]
        return Ink("✗", "bad", f"with {listed(twins)}") if twins else Ink("✓", "good", "alone")

    def remark(self, choices: Choices, name: str) -> str:
        names = self._used(choices)
        if not (crowded := self._crowded(names)):
            return "Every word has a point of its own." + " Can fewer questions do it?" * (len(names) > self.fewest)
        return f"The largest heap: {listed(max(crowded, key=len))}."


class Doubling(Answer):
    """How many yes-or-no dimensions would part every word in the game?"""

    costs = ""

    def __init__(self, options: Settings, rng: Generator) -> None:
        self.words = len(real_vectors().words)
        self.enough = ceil(log2(self.words))
        self.questions = [
            Question("A fourth question splits every corner in two. How many points are there then?", 16, "2 × 8"),
            Question(
                f"This game knows {self.words:,} words. At best, how many questions would part them all? Guess.",
                self.enough,
                f"Each doubles the room, so for {self.words:,} the number needed",
                bet=True,
            ),
        ]

    def facts(self, state: Answering) -> Mapping[str, str]:
        return {"enough": str(self.enough), "words": f"{self.words:,}", "real": str(real_vectors().dimensions)}

    def panels(self, state: Answering) -> Sequence[Panel | Row]:
        shapes = {1: "a line", 2: "a square", 3: "a cube", self.enough: "every word"}
        counts = [1, 2, 3, 4, *range(self.enough - 9, self.enough + 1, 3)][: (3, 4, None)[state.done]]
        rows = [(str(n), f"{2**n:,}", Ink(shapes.get(n, ""), "dim"), Bar(2 ** (n - counts[-1]))) for n in counts]
        return [Panel("Room for words", [Table(("dimensions", "points", "", ""), rows, ">><")])]
