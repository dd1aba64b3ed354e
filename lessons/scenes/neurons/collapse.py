"""The whole committee, copied by one neuron."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.random import Generator

from notmagic.engine.neurons import committee
from notmagic.engine.neurons.committee import MEMBERS, ORIGINAL, PARTS
from notmagic.engine.neurons.titanic import OLDEST, as_inputs, passengers
from notmagic.lessons.kinds.answer import Answer, Answering, Question
from notmagic.lessons.kinds.knobs import Knob, Values, by_name
from notmagic.lessons.kinds.tune import Tune, Tuning
from notmagic.lessons.scenes.neurons.common import pictures
from notmagic.lessons.scenes.neurons.neuron import neuron_line
from notmagic.lessons.showing.figures import figure, fixed, times
from notmagic.lessons.showing.view import Board, Column, Ink, Panel, Plot, Row, Series, Table
from notmagic.lessons.step import Settings

CASES = ((0, 0), (0, 1), (OLDEST, 0), (OLDEST, 1))


class CopyCommittee(Tune):
    measure, places, open_ended = "largest gap", 2, False
    goals = (0.01, 0.01, 0.01)

    def __init__(self, options: Settings, rng: Generator) -> None:
        self.knobs = by_name(Knob("age", -1, 1, 0.01), Knob("sex", -1, 1, 0.05), Knob("bias", -1, 1, 0.05))
        self.first_values = dict.fromkeys(self.knobs, 0.0)
        self.ideal = {part: round(weight, 2) for part, weight in reversed([*committee.collapsed(ORIGINAL).items()])}
        self.inputs = passengers().inputs
        self.verdicts = committee.verdicts(ORIGINAL, self.inputs)

    def loss(self, values: Values) -> float:
        return float(np.abs(committee.one_neuron(values).predict(self.inputs)[:, 0] - self.verdicts).max())

    def facts(self, state: Tuning) -> Mapping[str, str]:
        sizes = {"before": str(len(ORIGINAL)), "after": str(len(self.knobs)), "passengers": f"{len(self.inputs):,}"}
        return {**sizes, **{part: figure(weight) for part, weight in committee.collapsed(ORIGINAL).items()}}

    def view(self, state: Tuning) -> Board:
        inputs = as_inputs(*np.array(CASES).T)
        theirs, yours = committee.verdicts(ORIGINAL, inputs), committee.one_neuron(state.values).predict(inputs)[:, 0]
        rows = [
            (
                pictures.describe(*case),
                Ink(fixed(a), "warm"),
                Ink(fixed(b), "cool"),
                Ink("✓", "good") if abs(a - b) < 0.005 else Ink("✗", "bad"),
            )
            for case, a, b in zip(CASES, theirs, yours, strict=True)
        ]
        series = [
            Series(
                f"{label}, {('men', 'women')[sex]}",
                (0, OLDEST),
                said[sex::2].tolist(),
                "cool" if said is yours else "warm",
                dashed=said is theirs,
            )
            for said, label in ((theirs, "committee"), (yours, "you"))
            for sex in (0, 1)
        ]
        left = [
            Panel("Your one neuron", [neuron_line(self.knobs, state.values)]),
            Panel("Who says what", [Table(("", "committee", "you", ""), rows)]),
            Panel("The committee", [pictures.committee_diagram(ORIGINAL)], extra=True),
        ]
        picture = Panel("The two, at every age", [Plot(series, (0, OLDEST), (0, 1), "age")], 36)
        return Board(Row([Column(left, 44), picture]), self.score(state))


class Collapse(Answer):
    def __init__(self, options: Settings, rng: Generator) -> None:
        table = np.column_stack([rng.choice([-0.4, -0.2, 0.2, 0.4, 0.6], (3, 3)), rng.permutation([1, 0.5, -1])])
        self.weights = dict(zip(ORIGINAL, table.ravel().tolist(), strict=True))
        asks = {
            "age": "Age has three paths to the output. Multiply along each, and add. What is the one weight for age?",
            "sex": "And the one weight for sex?",
            "bias": "Each bias is multiplied by a trust too. What is the one bias?",
        }
        self.questions = [
            Question(
                asks[part],
                weight,
                " + ".join(f"({times(self.weights[f'{m}.{part}'], self.weights[f'{m}.trust'])})" for m in MEMBERS),
                slips=[(table[:, n].sum(), "each must first be multiplied by that member's trust")],
            )
            for n, (part, weight) in enumerate(committee.collapsed(self.weights).items())
        ]

    def panels(self, state: Answering) -> Sequence[Panel | Row]:
        found = [q.shown if n < state.done else "?" for n, q in enumerate(self.questions)]
        rows = [(m.title(), *(figure(self.weights[f"{m}.{part}"]) for part in PARTS)) for m in MEMBERS]
        rows.append(("as one", *found, ""))
        table = Panel("A new committee", [Table(("", *PARTS), rows)], 36)
        return [Row([table, Panel("The same, as wires", [pictures.committee_diagram(self.weights)], 44)])]
