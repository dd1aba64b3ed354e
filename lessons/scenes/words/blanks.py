"""Finishing a sentence with the nearest word, and the two ways in which that fails."""

from collections.abc import Mapping, Sequence
from functools import cache

import numpy as np
from numpy.random import Generator

from notmagic.engine.arrays import Floats
from notmagic.engine.words import placement
from notmagic.engine.words.counting import practice_sentences
from notmagic.engine.words.nearest_word import NearestWordMethod
from notmagic.engine.words.spelling import tidy_word, words_of
from notmagic.lessons.errors import MoveError
from notmagic.lessons.kinds.answer import Answer, Answering, Question
from notmagic.lessons.kinds.write import Write, Writing
from notmagic.lessons.scenes.words.charts import word_map
from notmagic.lessons.scenes.words.tallies import NOUNS
from notmagic.lessons.showing.figures import figure, listed
from notmagic.lessons.showing.view import Bar, Board, Column, Ink, Line, Panel, Row, String, Table, Tone
from notmagic.lessons.step import Settings


@cache
def _method() -> NearestWordMethod:
    return NearestWordMethod(practice_sentences(), NOUNS)


@cache
def _ties() -> tuple[list[String], Floats]:
    """Each word's string to its nearest, and a layout that goes by those strings, so that none cross."""
    strings = [String((word, _method().neighbours(word)[0].word)) for word in NOUNS]
    steps = 3 * _method().distances / _method().distances.max() + 1
    for first, second in (map(NOUNS.index, string.ends) for string in strings):
        steps[first, second] = steps[second, first] = 1
    np.fill_diagonal(steps, 0)
    for via in range(len(NOUNS)):
        steps = np.minimum(steps, steps[:, via, None] + steps[via])
    points = placement.flat_layout(steps, rounds=30)
    return strings, points / np.ptp(points, axis=0) * (2.1, 1)


def _chart(tones: Mapping[str, Tone]) -> Panel:
    return Panel("Each word is tied to its nearest", [word_map(NOUNS, _ties()[1], tones, _ties()[0])], 50)


class NearestWord(Answer):
    START, UNIT = "I want to grow an apple", 25  # distances are in units that put its nearest word at 25
    OTHERS = ("We all went to the zoo", "Put it in the hot oven", "We walked beside the river", "Have some more pie")

    def __init__(self, options: Settings, rng: Generator) -> None:
        self.starts = [self.START, str(rng.choice(self.OTHERS))]
        self.scale = self.UNIT / _method().neighbours(self.START)[0].distance
        self.questions = [self._question(start) for start in self.starts]

    def _question(self, start: str) -> Question:
        nearest, *rest = _method().neighbours(start)
        slips = [(one.word, f"it is at {figure(self.scale * one.distance, 0)}, and another is nearer") for one in rest]
        method = f"The smallest distance is {figure(self.scale * nearest.distance, 0)}"
        return Question(
            f'"{start} ___". Which word does the method choose?', nearest.word, method, slips=slips, read=tidy_word
        )

    def panels(self, state: Answering) -> Sequence[Panel | Row]:
        start = self.starts[min(state.done, 1)]
        last, near = words_of(start)[-1], _method().neighbours(start)[:8]
        how: list[Line] = [
            Ink(f"{start} ___", "strong"),
            "",
            ("1  Keep only the last word: ", Ink(last, "accent")),
            "2  Look up how far it is from every other.",
            "3  Write the nearest.",
        ]
        rows = [
            (word, figure(self.scale * d, 0), Bar(d / near[-1].distance))
            for word, d in (near if self.won(state) else sorted(near))
        ]
        return [
            Row(
                [
                    Panel(f"Distance from {last}", [Table((), rows)], 30),
                    _chart({last: "accent"}) if self.won(state) else Panel("The method", how, 50),
                ]
            )
        ]


class _Blanks(Write):
    prompt = "start a sentence, ending on a word from the map"

    def read(self, text: str) -> str:
        words = [w.removesuffix("s") if w.removesuffix("s") in NOUNS else w for w in words_of(text)]
        if not words or words[-1] not in NOUNS:
            raise MoveError(f"End on a word that the method knows: {listed(NOUNS, 'or')}.")
        return " ".join(words)

    def ending(self, start: str) -> str:
        return _method().neighbours(start)[0].word

    def result(self, state: Writing) -> Ink:
        return Ink(f'"{state.entries[-1][-100:]} {self.ending(state.entries[-1]).upper()}."')

    def board(self, state: Writing, wanted: Sequence[tuple[str, bool]]) -> Board:
        goals = [(Ink("✓", "good") if done else Ink("○", "dim"), text) for text, done in wanted]
        log = [
            (start if len(start) < 17 else f"…{start[-16:].partition(' ')[2]}", Ink(self.ending(start), "warm"))
            for start in state.entries
        ]
        last = state.entries[-1] if state.entries else ""
        tones: dict[str, Tone] = {last.split()[-1]: "accent", self.ending(last): "warm"} if last else {}
        left = [
            Panel("Wanted", [Table((), goals, "<<")]),
            Panel("It wrote", [Table((), log, "><", follow=max(len(log) - 1, 0))]),
        ]
        return Board(
            Column(
                [
                    Row([Column(left, 30), _chart(tones)]),
                    Panel("", [self.box()]),
                ]
            )
        )


class BreakIt(_Blanks):
    spare = 5

    def __init__(self, options: Settings, rng: Generator) -> None:
        # For each ending, a word that leads to it though it never follows that word in the sentences.
        self.leads = {self.ending(word): word for word in NOUNS if not _method().ever_follows(word, self.ending(word))}
        self.wanted = [str(word) for word in rng.choice(sorted(self.leads), 3, replace=False)]

    def _missing(self, state: Writing) -> list[str]:
        return [word for word in self.wanted if word not in map(self.ending, state.entries)]

    def won(self, state: Writing) -> bool:
        return not self._missing(state)

    def idea(self, state: Writing) -> str:
        return f"Yesterday I saw the {self.leads[self._missing(state)[0]]}"

    def pointer(self, state: Writing) -> str:
        word = self._missing(state)[0]
        return f"{word.capitalize()} is the nearest word to {self.leads[word]}, so end on that."

    def view(self, state: Writing) -> Board:
        return self.board(state, [(f"make it write {word}", word not in self._missing(state)) for word in self.wanted])


class SameLastWord(_Blanks):
    spare, LAST = 3, "trunk"
    IDEAS = {"elephant": "The thirsty elephant filled its trunk", "apple": "The apple fell and hit the trunk"}

    def __init__(self, options: Settings, rng: Generator) -> None:
        self.prompt = f"start a sentence, ending on {self.LAST}"

    def _missing(self, state: Writing) -> list[str]:
        about = [set(start.split()) & set(self.IDEAS) for start in state.entries if start.endswith(self.LAST)]
        return [topic for topic in self.IDEAS if {topic} not in about]

    def won(self, state: Writing) -> bool:
        return not self._missing(state)

    def idea(self, state: Writing) -> str:
        return self.IDEAS[self._missing(state)[0]]

    def pointer(self, state: Writing) -> str:
        return f'Try something like "{self.idea(state)}".'

    def facts(self, state: Writing) -> Mapping[str, str]:
        return {"last": self.LAST, "ending": self.ending(self.LAST)}

    def view(self, state: Writing) -> Board:
        return self.board(
            state, [(f"… {topic} … {self.LAST}", topic not in self._missing(state)) for topic in self.IDEAS]
        )
