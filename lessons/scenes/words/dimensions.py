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
    "seldom": "higher the fewer sentences they share",
    "opposite": "1 for opposites",
    "never": "1 if they never meet",
    "order": "how often they come the other way round (0.5 if never met)",
}


class WeighMeasures(Tune):
    measure, places, open_ended, goals = "mix-ups", 0, False, (1, 1, 1)
    PHRASES = (("hot", "sun"), ("hot", "day"), ("dark", "night"), ("hot", "bread"))
    OPPOSITES = (("black", "white"), ("hot", "cold"))

    def __init__(self, options: Settings, rng: Generator) -> None:
        self.phrases = [("apple", "tree"), *(self.PHRASES[n] for n in rng.choice(len(self.PHRASES), 2, replace=False))]
        self.pairs = [*self.phrases, self.OPPOSITES[rng.integers(2)], ("tree", "apple"), ("apple", "moon")]
        self.gaps = np.array([pairs.measures(*pair) for pair in self.pairs])
        self.knobs = {name: Knob(name, 0, 2, 0.1) for name in MEASURES}
        self.first_values = {**dict.fromkeys(MEASURES, 0), "seldom": 1}
        self.ideal = {**self.first_values, "opposite": 1, "order": 1}

    def _weighed(self, values: Values) -> Floats:
        return self.gaps * [values[name] for name in MEASURES]

    def _too_near(self, values: Values) -> list[bool]:
        totals = length(self._weighed(values))
        return [
            n >= len(self.phrases) and total <= totals[: len(self.phrases)].max() + 1e-9
            for n, total in enumerate(totals)
        ]

    def loss(self, values: Values) -> float:
        return sum(self._too_near(values))

    def remark(self, state: Tuning, name: str) -> str:
        most = int(self.gaps[:, MEASURES.index(name)].argmax())
        gaps = self._weighed(state.values)[most]
        return (
            f"That moves {' '.join(self.pairs[most])} most: "
            f"sqrt({squares(gaps.tolist())}) = {fixed(float(length(gaps)))}."
        )

    def view(self, state: Tuning) -> Board:
        totals, too_near = length(self._weighed(state.values)), self._too_near(state.values)
        rows: list[tuple[Piece, ...]] = [
            (
                " ".join(self.pairs[n]),
                *(
                    Ink(figure(gap), "plain" if state.values[name] else "dim")
                    for name, gap in zip(MEASURES, self.gaps[n], strict=True)
                ),
                Ink(fixed(totals[n]), "strong"),
                Bar(totals[n] / (totals.max() or 1), "cool" if n < len(self.phrases) else "warm"),
                Ink("a phrase", "cool")
                if n < len(self.phrases)
                else Ink("✗ too near", "bad")
                if too_near[n]
                else Ink("✓ no phrase", "good"),
            )
            for n in np.argsort(totals, kind="stable")
        ]
        dials = [(name, knob.dial(state.values[name]), Ink(ABOUT[name], "dim")) for name, knob in self.knobs.items()]
        table = Table(("pair", *MEASURES, "distance", "", ""), rows, "<>>>>><<")
        layout = Column(
            [
                Panel("How much each measure counts", [Table((), dials, "<><")]),
                Panel("Nearest first, by the sentences of a real dictionary", [table]),
            ]
        )
        return Board(layout, f"{state.losses[-1]} too near")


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
                show=lambda share: f"about {figure(share, 1)}" if share <= 1 else figure(share),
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
        note = Ink("order: the share of their sentences that have them the other way round", "dim")
        return [Panel("There and back", [Table(("", *MEASURES, "distance"), rows), "", note])]
