"""All twelve of the committee's weights, scored on every passenger."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
from msgspec import structs
from numpy.random import Generator

from notmagic.engine import scores
from notmagic.engine.neurons import committee
from notmagic.engine.neurons.titanic import OLDEST, as_inputs, passengers
from notmagic.lessons.figures import figure
from notmagic.lessons.kinds.knobs import Knob, Values
from notmagic.lessons.kinds.tune import Tune, Tuning
from notmagic.lessons.scenes.neurons import pictures
from notmagic.lessons.scenes.neurons.voices import speech
from notmagic.lessons.step import Settings, Turn, move
from notmagic.lessons.view import Block, Board, Column, Ink, Panel, Piece, Row, Table


class TwelveWeights(Tune):
    class Options(Settings, frozen=True):
        stars: tuple[float, float]

    def __init__(self, options: Options, rng: Generator) -> None:
        self.people = passengers()
        self.knobs = {name: Knob(name, -1, 1, 0.05) for name in committee.ORIGINAL}
        self.chooser = Knob("passenger", 1, len(self.people.names), whole=True)
        self.goals = (self.loss(committee.ORIGINAL), *options.stars)
        self.first_values = self.fair_start(lambda: self._random_weights(rng), margin=0.01)
        self.first_example = int(rng.integers(len(self.people.names)))

    def _random_weights(self, rng: Generator) -> Values:
        """Trust starts well above zero and both lines start in the picture, so the first key shows."""
        corners = as_inputs(np.array([0, 0, OLDEST, OLDEST]), np.array([0, 1, 0, 1]))
        while True:
            table = np.column_stack([rng.integers(-12, 13, (3, 3)), rng.integers(7, 13, 3)]) / 20
            weights = dict(zip(self.knobs, table.ravel().tolist(), strict=True))
            if np.ptp([0, 1, *committee.verdicts(weights, corners)]) == 1:
                return weights

    def loss(self, values: Values) -> float:
        return scores.mean_squared_error(committee.verdicts(values, self.people.inputs), self.people.survived)

    def remark(self, state: Tuning, name: str) -> str:
        return speech(state.values, name)

    @move("passenger NUMBER", "follow the sums for another passenger")
    def passenger(self, state: Tuning, text: str) -> Turn[Tuning]:
        number = int(self.chooser.read(text)) - 1
        reply = f"{self.people.names[number]}: {pictures.fate(number)}."
        return Turn(replace(state, example=number), reply, run="passenger")

    def facts(self, state: Tuning) -> Mapping[str, str]:
        sizes = {"passengers": f"{len(self.people.names):,}", "weights": str(len(self.knobs))}
        return {**super().facts(state), **sizes}

    def view(self, state: Tuning) -> Board:
        weights = state.values
        rows: list[list[Piece]] = [
            [member.title(), *(self.knobs[n].dial(weights[n], 2) for n in weights if n.startswith(member))]
            for member in committee.MEMBERS
        ]
        outputs = committee.verdicts(weights, self.people.inputs)
        left = [
            Panel("Weights", [Table(("", *committee.PARTS), rows), *pictures.tally(outputs, self.people.survived)]),
            Panel(pictures.fate(state.example).capitalize(), self._sums(state, outputs[state.example])),
        ]
        right = [
            pictures.survival_picture(lambda inputs: committee.verdicts(weights, inputs)),
            Panel("Loss", [self.trend(state), self.history(state)]),
        ]
        return Board(Row([Column(left, 45), Column(right, 35)]), self.score(state))

    def _sums(self, state: Tuning, output: float) -> list[Block]:
        number, inputs = state.example, self.people.inputs[state.example]
        chooser = structs.replace(self.chooser.dial(number + 1), setter="passenger", verb="passenger")
        scaled = f" age {figure(self.people.age[number], 1)}/{OLDEST} = {figure(inputs[0])}, sex {inputs[1]:.0f}"
        return [
            ("no. ", chooser, Ink(scaled, "dim")),
            *pictures.committee_sums(state.values, inputs),
            pictures.verdict_line(output, self.people.survived[number]),
        ]
