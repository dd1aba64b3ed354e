"""Finding a secret word by how far each guess is from it."""

from collections.abc import Mapping
from typing import Annotated

import numpy as np
from msgspec import Meta
from numpy.random import Generator

from notmagic.engine.words.spelling import words_of
from notmagic.engine.words.vectors import real_vectors, themes
from notmagic.lessons.kinds.write import Write, Writing
from notmagic.lessons.showing.figures import counted, fixed
from notmagic.lessons.showing.view import Bar, Board, Column, Ink, Map, Mark, Panel, Row, Table, Tone
from notmagic.lessons.step import Settings

WARMTH: tuple[tuple[int, str, Tone], ...] = (
    (10, "burning", "bad"),
    (100, "hot", "warm"),
    (1000, "warm", "plain"),
    (10**9, "cold", "cool"),
)
ON_THE_MAP = 14


class SecretWord(Write):
    class Options(Settings, frozen=True):
        clue_ranks: list[Annotated[int, Meta(ge=1)]] = []  # free guesses, about this many places from the secret
        word_list: str = ""  # secrets to draw from, in place of the game's own

    costs, prompt = "guesses", "guess a word"

    def __init__(self, options: Options, rng: Generator) -> None:
        self.vectors = vectors = real_vectors()
        own = [vectors.find(word) for word in words_of(options.word_list)]
        self.everyday = sorted({*own, *(word for words in themes().values() for word in words)})
        self.theme = str(rng.choice([name for name in themes() if name != "jobs"]))
        self.secret = str(rng.choice(own or themes()[self.theme]))
        self.theme = "pack's" if own else self.theme
        self.distances = vectors.distances_from(vectors.vector(self.secret))
        self.ranks = np.argsort(np.argsort(self.distances))
        others = [word for word in self.everyday if word != self.secret]
        nearest_to = (min(others, key=lambda word: abs(np.log(self.rank(word) / rank))) for rank in options.clue_ranks)
        self.clues = tuple(dict.fromkeys(nearest_to))
        self.compass = rng.normal(size=(vectors.dimensions, 2))

    def rank(self, word: str) -> int:
        return int(self.ranks[self.vectors.rows[word]])

    def start(self) -> Writing:
        return Writing(self.clues)

    def won(self, state: Writing) -> bool:
        return self.secret in state.entries

    def read(self, text: str) -> str:
        return self.vectors.find(text)

    def warmth(self, word: str) -> Ink:
        return next(Ink(name, tone) for within, name, tone in WARMTH if self.rank(word) <= within)

    def result(self, state: Writing) -> Ink:
        word = state.entries[-1]
        if word == self.secret:
            return Ink(f"{word.capitalize()} it is.", "good")
        distance, warmth = fixed(self.vectors.distance(word, self.secret)), self.warmth(word)
        closer = counted(self.rank(word) - 1, "other word")
        return Ink(f"{word.capitalize()} is {distance} away: {warmth.text}, with {closer} closer.", warmth.tone)

    def idea(self, state: Writing) -> str:
        """The everyday word that best fits the distances on show."""
        untried = [word for word in self.everyday if word not in state.entries]
        if not state.entries:
            return untried[0]
        guesses = self.vectors.points(state.entries)
        shown = np.round(np.linalg.norm(guesses - self.vectors.vector(self.secret), axis=1), 2)
        theirs = np.sqrt(np.maximum(2 - 2 * self.vectors.points(untried) @ guesses.T, 0))
        return untried[int(np.abs(theirs - shown).sum(axis=1).argmin())]

    def pointer(self, state: Writing) -> str:
        return f"It is among the {self.theme} words, starts with {self.secret[0]} and has {len(self.secret)} letters."

    def facts(self, state: Writing) -> Mapping[str, str]:
        near = ", ".join(word for word, _ in self.vectors.neighbours(self.secret, 4))
        return {
            "secret": self.secret,
            "near": near,
            "words": f"{len(self.ranks):,}",
            "dimensions": str(len(self.compass)),
        }

    def _mark(self, word: str) -> Mark:
        """The warmer, the nearer the middle. Words that are alike lie in about the same direction."""
        way = (
            self.vectors.vector(word)
            - self.vectors.vector(self.secret) * (1 - self.vectors.distance(word, self.secret) ** 2 / 2)
        ) @ self.compass
        x, y = way / (np.linalg.norm(way) or 1) * np.log(1 + self.rank(word)) / np.log(len(self.ranks))
        return Mark(word, x, y, self.warmth(word).tone, "●")

    def view(self, state: Writing) -> Board:
        ordered = sorted(state.entries, key=self.rank)
        rows = [
            (
                Ink(word[:12], "accent" if word == state.entries[-1] else "plain"),
                fixed(self.vectors.distance(word, self.secret)),
                f"{self.rank(word):,}",
                Bar(1 - np.log(1 + self.rank(word)) / np.log(len(self.ranks)), self.warmth(word).tone),
            )
            for word in ordered
        ]
        shown = dict.fromkeys([*state.entries[-1:], *ordered[:ON_THE_MAP]])
        middle = Mark(self.secret if self.won(state) else "?", 0, 0, "accent", "★")
        chart = Map(
            (), (-1, 1), (-1, 1), marks=[middle, *(self._mark(w) for w in shown if w != self.secret)], readout=False
        )
        guesses = Panel("Warmest first", [Table(("", "away", "place", ""), rows, follow=0)])
        return Board(
            Row([Column([guesses, Panel("", [self.box()])], 38), Panel("Only nearness to the ★ counts", [chart], 42)])
        )
