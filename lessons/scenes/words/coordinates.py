"""Giving each word coordinates of its own, in as few dimensions as tell them all apart."""

from collections.abc import Mapping, Sequence
from itertools import combinations

from numpy.random import Generator

from notmagic.lessons.errors import LevelError
from notmagic.lessons.kinds.choose import Choices, Choose, Choosing, Verdict
from notmagic.lessons.kinds.knobs import Selector
from notmagic.lessons.showing.figures import counted, listed
from notmagic.lessons.showing.view import Block, Board, Ink, Panel, Row, Table
from notmagic.lessons.step import Settings


class WordSet(Settings, frozen=True):
    words: list[str]
    dimensions: dict[str, list[str]]  # each with the words that have a 1 in it


class OwnCoordinates(Choose):
    class Options(Settings, frozen=True):
        sets: list[WordSet]  # one is drawn

    def __init__(self, options: Options, rng: Generator) -> None:
        drawn = options.sets[rng.integers(len(options.sets))]
        self.words, self.dimensions = sorted(drawn.words), drawn.dimensions
        self.offer(*(Selector(str(name), ("off", "on")) for name in rng.permutation(list(self.dimensions)[:8])))
        choices = (names for count in range(len(self.selectors) + 1) for names in combinations(self.selectors, count))
        if not (fewest := next((names for names in choices if not self._crowded(names)), None)):
            raise LevelError("the dimensions must be able to tell the words apart")
        self.fewest, self.best = len(fewest), {name: "on" if name in fewest else "off" for name in self.selectors}

    def _vector(self, word: str, names: Sequence[str]) -> list[int]:
        return [int(word in self.dimensions[name]) for name in names]

    def _twins(self, word: str, names: Sequence[str]) -> list[str]:
        return [
            other for other in self.words if other != word and self._vector(other, names) == self._vector(word, names)
        ]

    def _crowded(self, names: Sequence[str]) -> list[str]:
        return [word for word in self.words if self._twins(word, names)]

    def _used(self, choices: Choices) -> list[str]:
        return [name for name in self.selectors if choices[name] == "on"]

    def verdict(self, choices: Choices) -> Verdict:
        names = self._used(choices)
        if crowded := self._crowded(names):
            return Verdict(
                False, f"{listed([crowded[0], *self._twins(crowded[0], names)]).capitalize()} are at one point."
            )
        if len(names) > self.fewest:
            return Verdict(
                False, f"All are apart, but that takes {len(names)} dimensions. Which cut the words in half?"
            )
        return Verdict(True, f"{len(self.words)} words, at {len(self.words)} different points.")

    def facts(self, state: Choosing) -> Mapping[str, str]:
        return {"fewest": str(self.fewest), "words": str(len(self.words))}

    def view(self, state: Choosing) -> Board:
        names = self._used(state.choices)
        rows = [
            (
                word,
                Ink(f"({', '.join(map(str, self._vector(word, names)))})", "cool"),
                Ink(twins[0] + f" and {len(twins) - 1} more" * (len(twins) > 1), "bad")
                if twins
                else Ink("✓ none", "good"),
            )
            for word in self.words
            for twins in [self._twins(word, names)]
        ]
        switches = Table((), [(name, self.switch(state, name)) for name in self.selectors], "<<")
        words: list[Block] = [
            Ink(f"({', '.join(names)})", "cool"),
            Table(("", "position", "shares it with"), rows, "<<<"),
        ]
        layout = Row(
            [Panel("Dimensions", [switches, "", self.button()], 22), Panel("The words: 1 for yes, 0 for no", words, 58)]
        )
        return Board(layout, counted(len(names), "dimension"))
