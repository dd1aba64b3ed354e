"""The atlas: a map of any words, from the real vectors or from a player's own text."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from notmagic.engine.arrays import Floats
from notmagic.engine.words import placement
from notmagic.engine.words.distance import distances_between
from notmagic.engine.words.spelling import words_of
from notmagic.engine.words.vectors import Neighbour, Vectors, real_vectors
from notmagic.lessons.errors import MoveError
from notmagic.lessons.sandboxes.sandbox import Sandbox
from notmagic.lessons.scenes.words.charts import spread_out, word_map
from notmagic.lessons.showing.controls import Button, Entry
from notmagic.lessons.showing.figures import fixed, percent
from notmagic.lessons.showing.view import Board, Column, Panel, Row, String, Table
from notmagic.lessons.step import Turn, move

MOST_ON_MAP, LISTED, BROUGHT = 30, 8, 4  # the last is how many neighbours join the map with a word


@dataclass(frozen=True)
class Exploring:
    words: tuple[str, ...]  # oldest first
    points: Floats
    title: str
    here: tuple[str, ...]
    near: Sequence[Neighbour]


class Atlas(Sandbox[Exploring]):
    greeting = "Type a word to go there, several to map them, or a sum such as king - man + woman."

    def __init__(self, vectors: Vectors | None = None) -> None:
        self.vectors = vectors or real_vectors()
        # A text's very commonest words are its small ones, so the tour starts a little way down.
        self.first = vectors.words[min(len(vectors.words) // 4, 80)] if vectors else "river"

    def start(self) -> Exploring:
        return self._visit(Exploring((), np.zeros((0, 2)), "", (), ()), self.first)

    def pointer(self, state: Exploring) -> str:
        return f"{self.greeting} Go down to a neighbour and press enter to walk to it."

    def _mapped(
        self, state: Exploring, added: Sequence[str], title: str, here: Sequence[str], near: Sequence[Neighbour]
    ) -> Exploring:
        words = tuple(dict.fromkeys([*(word for word in state.words if word not in added), *added]))[-MOST_ON_MAP:]
        points = spread_out(distances_between(self.vectors.points(words)))
        kept = [word for word in words if word in state.words]
        if len(kept) > 2:  # turned to match the last map, so that the eye can follow
            old, new = (
                table[[names.index(w) for w in kept]] for names, table in ((state.words, state.points), (words, points))
            )
            points = points @ placement.best_turn(new, old)
        return Exploring(words, points, title, tuple(here), near)

    def _visit(self, state: Exploring, word: str) -> Exploring:
        near = self.vectors.neighbours(word, LISTED)
        return self._mapped(state, [*(one.word for one in near[:BROUGHT]), word], f"Near {word}", [word], near)

    @move("go WORDS", "go to a word, map several, or do a sum: king - man + woman")
    def go(self, state: Exploring, text: str) -> Turn[Exploring]:
        terms = re.findall(r"([-+−–]?)\s*([^-+−–]+)", text)
        if len(terms) > 1 and (" " in text or "+" in text):
            return self._sum(state, [(sign in ("", "+"), self.vectors.find(word)) for sign, word in terms])
        words = list(dict.fromkeys(self.vectors.find(word) for word in words_of(text)[: MOST_ON_MAP + 1]))
        if not 0 < len(words) <= MOST_ON_MAP:
            raise MoveError(f"Give from 1 to {MOST_ON_MAP} words.")
        if len(words) == 1:
            return Turn(self._visit(state, words[0]))
        others = sorted(
            (Neighbour(w, self.vectors.distance(words[0], w)) for w in words[1:]), key=lambda one: one.distance
        )
        empty = Exploring((), state.points, "", (), ())
        return Turn(self._mapped(empty, words, f"From {words[0]}", words[:1], others[:LISTED]))

    def _sum(self, state: Exploring, terms: Sequence[tuple[bool, str]]) -> Turn[Exploring]:
        added, taken = ([word for plus, word in terms if plus == side] for side in (True, False))
        if not (near := self.vectors.arithmetic(added, taken, LISTED)):
            raise MoveError("No words are left to be the answer.")
        sums = " ".join(f"{'-+'[plus]} {word}" for plus, word in terms).removeprefix("+ ")
        words = [*added, *taken, *(one.word for one in near[:2])]
        return Turn(
            self._mapped(state, words, "Near the sum", [near[0].word], near), f"{sums} ≈ {near[0].word}", "good"
        )

    @move("clear", "empty the map, but for where you are")
    def clear(self, state: Exploring, _: str) -> Turn[Exploring]:
        return Turn(self._visit(Exploring((), state.points, "", (), ()), state.here[0]))

    def view(self, state: Exploring) -> Board:
        strings = [
            String((state.here[0], word)) for word, _ in state.near[:2] if word in state.words and word != state.here[0]
        ]
        chart = word_map(state.words[::-1], state.points[::-1], dict.fromkeys(state.here, "accent"), strings)
        rows = [
            (Button(name=f"near {n}", text=word[:16], press=f"go {word}", action="walk there"), fixed(distance))
            for n, (word, distance) in enumerate(state.near)
        ]
        side = [
            Panel("", [Entry(name="go", text="type words", verb="go", action="go")]),
            Panel(
                state.title[:24],
                [Table((), rows), "", Button(name="clear", text="Clear the map", press="clear", action="clear")],
            ),
        ]
        bent = placement.distortion(state.points, distances_between(self.vectors.points(state.words)))
        return Board(Row([Column(side, 28), Panel("The map", [chart], 52)]), f"flattening distorts by {percent(bent)}")
