"""Words arranged by feel and compared with real vectors, and what a flat map loses."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from notmagic.engine.arrays import Floats
from notmagic.engine.words import placement
from notmagic.engine.words.distance import distances_between
from notmagic.engine.words.spelling import tidy_word
from notmagic.engine.words.vectors import real_vectors, themes
from notmagic.lessons.errors import LevelError
from notmagic.lessons.kinds.answer import Answer, Answering, Question
from notmagic.lessons.kinds.arrange import Arrange
from notmagic.lessons.kinds.place import Placing
from notmagic.lessons.scenes.words.charts import spread_out, word_map
from notmagic.lessons.showing.figures import figure, fixed, percent
from notmagic.lessons.showing.view import Block, Board, Ink, Map, Mark, Panel, Row, String, Table
from notmagic.lessons.step import Settings, Turn, move


def themed_words(rng: Generator, groups: int, each: int) -> list[str]:
    lists = [words for name, words in themes().items() if name != "jobs"]
    chosen = (rng.choice(lists[n], each, replace=False) for n in rng.choice(len(lists), groups, replace=False))
    return [str(word) for word in rng.permutation(np.concatenate(list(chosen)))]


class RealWords(Arrange):
    open_ended, commit = False, "compare"

    def __init__(self, options: Settings, rng: Generator) -> None:
        self.words = themed_words(rng, 3, 3)
        self.wanted = distances_between(real_vectors().points(self.words))
        best = self.match(Placing(self.tidy_map))
        self.goals = (best - 30, best - 18, best - 8)
        self.first_points = self.scatter(rng)

    def flat(self) -> Floats:
        return spread_out(self.wanted)

    def match(self, state: Placing) -> int:
        return round(100 * placement.agreement(self.coordinates(state), self.wanted))

    def won(self, state: Placing) -> bool:
        return state.checked

    def remark(self, before: Placing, after: Placing, name: str) -> str:
        if not self.stars(after):
            return ""
        return f"Enough for {'★' * self.stars(after)}. Compare when you are ready."

    @move("check", "lay the real map over yours")
    def check(self, state: Placing, _: str) -> Turn[Placing]:
        if not self.stars(state):
            return Turn(state, f"Not close enough yet. {self.pointer(state)}", "bad")
        return Turn(replace(state, checked=True))

    def next_move(self, state: Placing) -> str:
        return super().next_move(state) or "check"

    def facts(self, state: Placing) -> Mapping[str, str]:
        vectors = real_vectors()
        return {**super().facts(state), "words": f"{len(vectors.words):,}", "dimensions": str(vectors.dimensions)}

    def view(self, state: Placing) -> Board:
        marks, strings = [], []
        side: list[Block] = [
            Ink("Nothing to count this time. Go by what the words mean.", "dim"),
            "",
            self.star_goals(),
        ]
        if state.checked:
            real = placement.laid_over(self.flat(), self.coordinates(state))
            real = np.clip(real, 0, (self.x_span[1], self.y_span[1]))
            marks = [Mark(f"{word}*", x, y, "warm") for word, (x, y) in zip(self.words, real.tolist(), strict=True)]
            strings = [String((word, f"{word}*")) for word in self.words]
            pairs = sorted((self.wanted[a, b], a, b) for a in range(len(self.words)) for b in range(a))
            rows = [(f"{self.words[a]}–{self.words[b]}"[:17], fixed(far)) for far, a, b in (*pairs[:5], *pairs[-3:])]
            side = [
                Ink("○ word*: the real map", "warm", "By the real vectors:"),
                Table(("nearest", ""), rows[:5]),
                Table(("furthest", ""), rows[5:]),
            ]
        chart = Map(self.pins(state), self.x_span, self.y_span, strings, marks, readout=not state.checked)
        return Board(Row([Panel("Your map", [chart], 52), Panel("", side, 28)]), f"match {self.match(state)}%")


class FlatMapLies(Answer):
    costs = ""

    def __init__(self, options: Settings, rng: Generator) -> None:
        self.vectors = real_vectors()
        for _ in range(200):
            self.words = themed_words(rng, 6, 2)
            self.real = distances_between(self.vectors.points(self.words))
            self.points = placement.flat_layout(self.real)
            self.drawn = placement.rescaled(self.points, self.real)
            seems, really = ((table + 9 * np.eye(len(table))).argmin(axis=1) for table in (self.drawn, self.real))
            _, nearest, second = np.sort(self.drawn, axis=1).T[:3]
            if misled := np.flatnonzero((seems != really) & (nearest < 0.85 * second)).tolist():  # plain to the eye
                break
        else:
            raise LevelError("no words could be drawn whose map misleads")
        self.subject = misled[0]
        word, near, true = (self.words[n] for n in (self.subject, seems[self.subject], really[self.subject]))
        self.near = near
        self.bent = placement.distortion(self.points, self.real)
        self.questions = [
            Question(
                f"On this map {word} looks nearest to {near}. It is not. Which of these is really its nearest?",
                true,
                f"It is {true}",
                bet=True,
                read=tidy_word,
            ),
            Question(
                "Guess: over all the pairs, by what per cent is a distance on this map typically off?",
                100 * self.bent,
                "The typical miss",
                5,
                bet=True,
                show=lambda p: f"{figure(p, 0)}%",
            ),
        ]

    def facts(self, state: Answering) -> Mapping[str, str]:
        return {"distortion": percent(self.bent), "dimensions": str(self.vectors.dimensions)}

    def panels(self, state: Answering) -> Sequence[Panel | Row]:
        word = self.words[self.subject]
        numbers = " ".join(fixed(value) for value in self.vectors.vector(word)[:15])
        side: list[Block] = [f"{word} is really:", Ink(f"{numbers} …", "cool")]
        if state.done:
            order = np.argsort(self.drawn[self.subject])[1:8]
            rows = [
                (self.words[n], fixed(self.drawn[self.subject, n]), fixed(self.real[self.subject, n])) for n in order
            ]
            side = [Table(("to", "map", "real"), rows)]
        chart = word_map(self.words, self.points, {word: "accent"}, [String((word, self.near))])
        return [Row([Panel("The best flat map", [chart], 50), Panel("", side, 30)])]
