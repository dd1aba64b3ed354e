"""Attention: shared out by hand over real word vectors, then by a trained head."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.random import Generator

from notmagic.engine.arrays import Floats
from notmagic.engine.language.corpus import SUBJECTS, corpus
from notmagic.engine.language.model import tiny_model
from notmagic.engine.words.distance import length
from notmagic.engine.words.spelling import tidy_word, words_of
from notmagic.engine.words.vectors import real_vectors
from notmagic.lessons.errors import LevelError
from notmagic.lessons.kinds.answer import Answer, Answering, Question
from notmagic.lessons.kinds.knobs import Knob, Values, shared_out
from notmagic.lessons.kinds.tune import Tune, Tuning
from notmagic.lessons.scenes.words.charts import word_map
from notmagic.lessons.showing.figures import added, fixed, percent
from notmagic.lessons.showing.view import Bar, Board, Column, Ink, Panel, Row, String, Table
from notmagic.lessons.step import Settings


class ShareAttention(Tune):
    class Options(Settings, frozen=True):
        sentence: str
        words: list[str]  # those that may be attended to, with the word that is attending last
        senses: dict[str, str]  # for each meaning, the word that brings it out
        right: str

    measure, places, open_ended = "distance", 2, False

    def __init__(self, options: Options, rng: Generator) -> None:
        vectors, self.options, self.word = real_vectors(), options, options.words[-1]
        clues = list(options.senses.values())
        if options.right not in options.senses or options.senses[options.right] not in options.words or len(clues) != 2:
            raise LevelError("give two senses, one of them the right one, with its word among the words")
        self.known = list(dict.fromkeys([*options.words, *clues]))
        self.points = dict(zip(self.known, vectors.points(map(vectors.find, self.known)), strict=True))
        self.senses = {name: (self.points[self.word] + self.points[clue]) / 2 for name, clue in options.senses.items()}
        self.axes = np.linalg.qr(np.array([self.points[clue] - self.points[self.word] for clue in clues]).T)[0]
        self.knobs = {word: Knob(word, 0, 1, 0.1) for word in options.words}
        self.first_values = {word: float(word == self.word) for word in options.words}
        self.goals = (0.16, 0.16, 0.16)

    def turned(self, values: Values, name: str, value: float) -> Values:
        """A share comes from the word's own, and goes back to it."""
        own = values[self.word] + values[name] - value
        return (
            {**values, name: value, self.word: own}
            if name != self.word and own >= 0
            else shared_out(values, name, value)
        )

    def _blend(self, values: Values) -> Floats:
        return np.sum([share * self.points[word] for word, share in values.items()], axis=0)

    def loss(self, values: Values) -> float:
        return float(length(self._blend(values) - self.senses[self.options.right]))

    def best_turn(self, state: Tuning) -> tuple[str, float, float] | None:
        clue = self.options.senses[self.options.right]
        astray = sum(share for word, share in state.values.items() if word not in (clue, self.word)) > 0.01
        name, value = (self.word, 1) if astray else (clue, 0.5)
        return name, value, self.loss(self.turned(state.values, name, value))

    def score(self, state: Tuning) -> str:
        return ""

    def remark(self, state: Tuning, name: str) -> str:
        terms = added(f"{fixed(share)} × {word}" for word, share in state.values.items() if share > 0.005)
        step = self._blend(state.values) - self.points[self.word]
        unseen = float(length(step - self.axes @ (step @ self.axes)))
        return f"new {self.word} = {terms}" + f". That is {fixed(unseen)} off this flat map, too." * (unseen > 0.05)

    def view(self, state: Tuning) -> Board:
        rows = [(word, self.knobs[word].dial(share, 2), Bar(share)) for word, share in state.values.items()]
        new = f"new {self.word}"
        spots = {new: self._blend(state.values), **self.senses, **self.points}
        chart = word_map(
            list(spots),
            np.array(list(spots.values())) @ self.axes,
            {new: "accent", **dict.fromkeys(self.senses, "warm")},
            [String((self.word, new), "accent")],
        )
        far = [(name, fixed(float(length(spots[new] - point)))) for name, point in self.senses.items()]
        sentence = tuple(
            Ink(f"{word} ", "accent" if tidy_word(word) == self.word else "plain")
            for word in self.options.sentence.split()
        )
        left = Panel(
            f"{self.word.capitalize()}'s attention",
            [sentence, "", Table((), rows), "", Table(("distance to", ""), far)],
            36,
        )
        return Board(Row([left, Column([Panel("Real vectors, flattened; (meanings)", [chart])], 44)]))


class TrainedHead(Answer):
    costs = ""

    def __init__(self, options: Settings, rng: Generator) -> None:
        self.model = model = tiny_model()
        starts = [one[:-3] for one in corpus().unseen]
        subjects = [next(n for n, word in enumerate(start) if word in SUBJECTS) for start in starts]
        picks = [n for n in rng.permutation(len(starts)) if starts[n][-1] == "trunk" and len(starts[n]) < 12][:6]
        readings = {n: model.read(model.tokeniser.encode(" ".join(starts[n]))) for n in picks}
        looks = np.mean([reading.attention[..., subjects[n] + 1] for n, reading in readings.items()], axis=0)
        self.layer, self.head = map(int, np.unravel_index(looks.argmax(), looks.shape))
        pair = [
            picks[0],
            next((n for n in picks if starts[n][subjects[n]] != starts[picks[0]][subjects[picks[0]]]), picks[1]),
        ]
        self.starts, self.readings = [starts[n] for n in pair], [readings[n] for n in pair]
        self.questions = [
            Question(
                f'"{" ".join(start)}". Which word will it look at most?',
                word,
                f"It gives {word} {percent(shares.max())}",
                bet=True,
                read=lambda text: [*words_of(text), text][0],
            )
            for start, reading in zip(self.starts, self.readings, strict=True)
            for shares in [reading.attention[self.layer, self.head]]
            for word in [model.shown(reading.tokens)[shares.argmax()].strip()]
        ]

    def facts(self, state: Answering) -> Mapping[str, str]:
        plan = self.model.transformer.blueprint
        return {"heads": str(plan.layers * plan.heads)}

    def panels(self, state: Answering) -> Sequence[Panel | Row]:
        panels = []
        for n, reading in enumerate(self.readings):
            shares = list(zip(self.model.shown(reading.tokens), reading.attention[self.layer, self.head], strict=True))
            most = sorted(sorted(range(len(shares)), key=lambda k: -shares[k][1])[:8])
            rows = [(shares[k][0].strip(), percent(shares[k][1]), Bar(shares[k][1])) for k in most]
            panels.append(
                Panel(
                    f"Sentence {n + 1}: its eight largest shares",
                    [Table((), rows) if n < state.done else Ink("?", "dim")],
                )
            )
        return [Row(panels)]
