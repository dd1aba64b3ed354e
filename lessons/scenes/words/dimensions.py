"""Several measures of a pair of words, combined into one distance."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.random import Generator

from notmagic.engine.arrays import Floats
from notmagic.engine.words import pairs
from notmagic.engine.words.distance import length
from notmagic.engine.words.pairs import MEASURES
from notmagic.lessons.kinds.answer import Answer, Answering, Question
from notmagic.lessons.kinds.knobs import Knob, Values
from notmagic.lessons.kinds.tune import Tune, Tuning
from notmagic.lessons.showing.figures import figure, fixed, squares
from notmagic.lessons.showing.view import Bar, Board, Column, Ink, Panel, Piece, Row, Table
from notmagic.lessons.step import Settings

ABOUT = {
    "seldom": "0 if they share many sentences, 1 if none",
    "opposite": "1 for opposites",
    "never": "1 if they never meet",
    "order": "0 if usually in this order, 1 if the other way round",
}
Pair = tuple[str, str]


class _Measured(Tune):
    open_ended, places, goals = False, 0, (1, 1, 1)
    pairs: Sequence[Pair]

    def weights(self, values: Values) -> Floats:
        return values.get("all", 1) * np.array([values[name] for name in MEASURES])

    def totals(self, values: Values) -> Floats:
        return length(np.array([pairs.measures(*pair) for pair in self.pairs]), self.weights(values))

    def remark(self, state: Tuning, name: str) -> str:
        pair = max(self.pairs, key=lambda pair: pairs.measures(*pair)[MEASURES.index(name)])
        weighed = pairs.measures(*pair) * self.weights(state.values)
        return f"{' '.join(pair)}, weighed: sqrt({squares(weighed.tolist())}) = {fixed(float(length(weighed)))}."

    def board(self, state: Tuning, notes: Sequence[Piece], score: str) -> Board:
        totals = self.totals(state.values)
        rows: list[tuple[Piece, ...]] = [
            (
                " ".join(self.pairs[n]),
                *map(figure, pairs.measures(*self.pairs[n])),
                Ink(fixed(totals[n]), "strong"),
                Bar(totals[n] / (totals.max() or 1)),
                notes[n],
            )
            for n in np.argsort(totals, kind="stable")
        ]
        dials = [
            (name, knob.dial(state.values[name]), Ink(ABOUT.get(name, "multiplies all four"), "dim"))
            for name, knob in self.knobs.items()
        ]
        table = Table(("pair", *MEASURES, "distance", "", ""), rows, "<>>>>><<")
        return Board(
            Column(
                [
                    Panel("How much each measure counts", [Table((), dials, "<><")]),
                    Panel("Nearest first, by the sentences of a real dictionary", [table]),
                ]
            ),
            score,
        )


class WeighMeasures(_Measured):
    measure = "mix-ups"
    PHRASES = (("hot", "sun"), ("hot", "day"), ("dark", "night"), ("hot", "bread"))
    OPPOSITES = (("black", "white"), ("hot", "cold"))

    def __init__(self, options: Settings, rng: Generator) -> None:
        self.phrases = [("apple", "tree"), *(self.PHRASES[n] for n in rng.choice(len(self.PHRASES), 2, replace=False))]
        self.pairs = [
            *self.phrases,
            self.OPPOSITES[rng.integers(len(self.OPPOSITES))],
            ("tree", "apple"),
            ("apple", "moon"),
        ]
        self.knobs = {name: Knob(name, 0, 2, 0.1) for name in MEASURES}
        self.first_values, self.ideal = {**dict.fromkeys(MEASURES, 0), "seldom": 1}, {"opposite": 1, "order": 1}

    def loss(self, values: Values) -> float:
        phrases, others = np.split(self.totals(values), [len(self.phrases)])
        return int(np.count_nonzero(phrases[:, None] >= others - 1e-9))

    def view(self, state: Tuning) -> Board:
        notes = [Ink("phrase", "good") if pair in self.phrases else Ink("not", "bad") for pair in self.pairs]
        return self.board(state, notes, f"{state.losses[-1]} out of order")


class ChangeUnits(_Measured):
    measure = "places from the top"

    def __init__(self, options: Settings, rng: Generator) -> None:
        self.wanted, culprit = (("cold", "opposite"), ("pepper", "order"))[rng.integers(2)]
        self.pairs = [("hot", other) for other in dict.fromkeys((self.wanted, "cold", "sun", "pepper", "moon"))]
        self.knobs = {"all": Knob("all", 1, 100), **{name: Knob(name, 0, 2, 0.1) for name in MEASURES}}
        self.first_values, self.ideal = dict.fromkeys(self.knobs, 1), {culprit: 0.3}

    def loss(self, values: Values) -> float:
        totals = self.totals(values)
        return int(np.count_nonzero(totals[1:] <= totals[0] + 1e-9))

    def remark(self, state: Tuning, name: str) -> str:
        if name == "all":
            return (
                f"Every distance is {figure(state.values['all'])} times what it was, "
                "and not one pair has changed places."
            )
        return super().remark(state, name)

    def facts(self, state: Tuning) -> Mapping[str, str]:
        return {"wanted": self.wanted}

    def view(self, state: Tuning) -> Board:
        nearest = self.pairs[int(self.totals(state.values).argmin())][1]
        return self.board(state, [""] * len(self.pairs), f"nearest: {nearest}")


class OneWay(Answer):
    def __init__(self, options: Settings, rng: Generator) -> None:
        self.pair = (("apple", "tree"), ("bread", "butter"), ("black", "white"))[rng.integers(3)]
        first, second = self.pair
        together, in_order = pairs.shared_sentences(*self.pair)
        ask = f"{first.capitalize()} and {second} share {together} sentences, and {first} comes first in {in_order}."
        self.questions = [
            Question(
                f"{ask} What is the order measure the other way, from {second} to {first}?",
                pairs.measures(second, first)[-1],
                f"{in_order} / {together}",
                0.06,
                [
                    (
                        pairs.measures(first, second)[-1],
                        f"that is from {first} to {second}, and this way round it differs",
                    )
                ],
                show=lambda share: f"about {figure(share, 1)}",
            )
        ]

    def facts(self, state: Answering) -> Mapping[str, str]:
        there, back = (fixed(float(length(pairs.measures(*pair)))) for pair in (self.pair, self.pair[::-1]))
        return {"first": self.pair[0], "second": self.pair[1], "there": there, "back": back}

    def panels(self, state: Answering) -> Sequence[Panel | Row]:
        rows = [
            [
                "from {} to {}".format(*pair),
                *map(figure, pairs.measures(*pair)),
                fixed(float(length(pairs.measures(*pair)))),
            ]
            for pair in (self.pair, self.pair[::-1])
        ]
        if not state.done:
            rows[1][-2:] = "??"
        note = Ink("order: the share of their sentences in which the second word comes first", "dim")
        return [Panel("There and back", [Table(("", *MEASURES, "distance"), rows), "", note])]
