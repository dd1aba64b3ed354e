"""All twelve of the committee's weights, scored on every passenger: alone, then against gradient descent."""

from collections.abc import Mapping

import numpy as np
from msgspec import structs
from numpy.random import Generator

from notmagic.engine import scores
from notmagic.engine.neurons import committee
from notmagic.engine.neurons.titanic import OLDEST, as_inputs, passengers
from notmagic.engine.neurons.training import Recipe, Run
from notmagic.lessons.kinds.knobs import Knob, Values, spoken
from notmagic.lessons.kinds.tune import Tuning
from notmagic.lessons.scenes.neurons.common.following import TuneCommittee
from notmagic.lessons.scenes.neurons.common.voices import speech
from notmagic.lessons.showing.figures import counted, fixed
from notmagic.lessons.showing.view import Board, Column, Ink, Panel, Piece, Row, Series, Table
from notmagic.lessons.step import Settings


class TwelveWeights(TuneCommittee):
    class Options(Settings, frozen=True):
        stars: tuple[float, float]
        goal: float | None = None  # the original committee's loss, unless given

    def __init__(self, options: Options, rng: Generator) -> None:
        self.people = passengers()
        self.knobs = {name: Knob(name, -1, 1, 0.05) for name in committee.ORIGINAL}
        self.goals = (options.goal or self.loss(committee.ORIGINAL), *options.stars)
        self.first_values = self.fair_start(lambda: self._random_weights(rng), margin=0.01)
        self.first_passenger = int(rng.integers(len(self.people.names)))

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

    def facts(self, state: Tuning) -> Mapping[str, str]:
        sizes = {"passengers": f"{len(self.people.names):,}", "weights": str(len(self.knobs))}
        return {**super().facts(state), **sizes}

    def table(self, cells: Mapping[str, Piece]) -> Table:
        rows = [[m.title(), *(cells[f"{m}.{part}"] for part in committee.PARTS)] for m in committee.MEMBERS]
        return Table(("", *committee.PARTS), rows)

    def dials(self, state: Tuning) -> Table:
        return self.table({name: knob.dial(state.values[name], 2) for name, knob in self.knobs.items()})

    def view(self, state: Tuning) -> Board:
        return self.committee_board(state, state.values, "Weights", self.dials(state))


class Race(TwelveWeights):
    """Each of the player's nudges gives gradient descent one step from the same start."""

    RATE, LONGEST = 0.3, 500

    def __init__(self, options: TwelveWeights.Options, rng: Generator) -> None:
        super().__init__(options, rng)
        self.data = self.people.data()
        self.rival = Run(committee.as_network(self.first_values), self.data, self.data, Recipe(self.RATE), rng)

    def facts(self, state: Tuning) -> Mapping[str, str]:
        needed = next(n for n in range(self.LONGEST) if round(self.rival.at(n).loss, 3) < self.goals[0])
        return {
            **super().facts(state),
            "yours": counted(state.nudges, "nudge"),
            "rival": counted(needed, "step"),
        }

    def score(self, state: Tuning) -> str:
        return f"you {self.show(state.losses[-1])}, it {self.show(self.rival.at(min(state.nudges, self.LONGEST)).loss)}"

    def view(self, state: Tuning) -> Board:
        slopes = committee.named(committee.as_network(state.values).gradient(*self.data))
        steepest = max(slopes, key=lambda name: abs(slopes[name]))
        cells = {
            name: Ink(
                f"{'←' if slope > 0 else '→'} {fixed(slope):>5}",
                "accent" if name == steepest else "plain",
                fixed(slope),
            )
            for name, slope in slopes.items()
        }
        rival = [moment.loss for moment in self.rival.history(min(state.nudges, self.LONGEST))][-len(state.losses) :]
        plot = self.history(state)
        goal, yours = plot.series
        series = [goal, structs.replace(yours, label="you"), Series("it", range(len(rival)), rival, "warm")]
        plot = structs.replace(plot, series=series, y_span=(min(plot.y_span[0], *rival), plot.y_span[1]))
        left = [
            Panel("Your weights", [self.dials(state)]),
            Panel(
                "Slopes, and arrows that point downhill",
                [
                    self.table(cells),
                    Ink(f"Steepest: {spoken(steepest)}{' weight' * steepest.endswith(('age', 'sex'))}", "accent"),
                ],
                spoken="Slopes. Downhill is the opposite way to each",
            ),
        ]
        return Board(Row([Column(left, 45), Panel("Loss", [self.trend(state), plot], 35)]), self.score(state))
