"""One set-up made real: its problem, its run, and the plane on which it is pictured."""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from notmagic.engine.arrays import Floats
from notmagic.engine.neurons.network import Network
from notmagic.engine.neurons.training import Data, Run
from notmagic.engine.tables.preparing import TableProblem
from notmagic.engine.tables.problem import Problem
from notmagic.engine.tables.toys import ToyProblem, derived
from notmagic.lessons.sandboxes.lab.setup import Setup, hidden_sizes, recipe_of
from notmagic.lessons.showing.view import Span

PLOTTED = 250
WORK = 10_000_000  # about how many multiplications one tick may take, so that keys still answer at once
KEPT = 10_000_000  # weights held for rewinding


class Plane(NamedTuple):
    axes: tuple[str, str]
    spans: tuple[Span, Span]
    inputs: Callable[[Floats], Floats]  # from points on the plane
    points: Floats  # some training rows
    truth: Floats


class Experiment:
    def __init__(self, problem: Problem, setup: Setup, start: Network | None = None) -> None:
        self.problem, self.setup = problem, setup
        rng, recipe = np.random.default_rng([int(setup["seed"]), 1]), recipe_of(setup)
        design = problem.target.design(len(problem.input_names), hidden_sizes(setup), setup["bend"])
        rows = len(problem.training.inputs)
        # A step costs about this much however small its batch is.
        per_row = design.parameters + 30_000 * len(design.sizes) // min(recipe.batch or rows, rows)
        self.round = min(rows, max(WORK // per_row, min(recipe.batch or 256, 256)))
        self.unit = "epoch" if self.round == rows else "round"
        self.stride = int(np.clip(WORK // (per_row * rows), 1, 2))
        self.limit = int(np.clip(KEPT // design.parameters, 100, 2000)) * self.stride
        self.patience = max(30, 3 * rows // self.round)  # how long to wait for a better practice loss
        self.watched = max(2 * WORK // design.parameters // 4, 300)  # rows that the live figures are taken from
        self.run = Run(
            start or design.started(rng),
            problem.training,
            problem.practice,
            recipe,
            rng,
            self.stride,
            self.round,
            self.watched,
        )

    def sample(self, data: Data) -> Data:
        return Data(data.inputs[: self.watched], data.targets[: self.watched])

    def best_epoch(self, within: int) -> int:
        return self.stride * int(np.argmin([moment.held_out_loss for moment in self.run.history(within)]))

    def has_stalled(self, within: int) -> bool:
        losses = np.array([moment.held_out_loss for moment in self.run.history(within)])
        last_gain = self.stride * int(np.argmax(losses <= losses.min() + 0.002 * losses[0]))
        return within - last_gain > max(self.patience, last_gain // 2)

    @cached_property
    def plane(self) -> Plane:
        problem = self.problem
        truth = problem.target.decoded(problem.training.targets[:PLOTTED])
        if isinstance(problem, ToyProblem):
            spans = ((-1.0, 1.0), (-1.0, 1.0))
            return Plane(
                ("x", "y"), spans, lambda points: derived(points, problem.input_names), problem.points[:PLOTTED], truth
            )
        assert isinstance(problem, TableProblem)
        return _table_plane(problem, truth)


def _table_plane(problem: TableProblem, truth: Floats) -> Plane:
    """The two most useful columns, with every other input held at its average."""
    places = {name: n for n, one in reversed(list(enumerate(problem.inputs))) for name in [one.column]}
    pair = [places[name] for name, _ in (problem.ranking * 2)[:2]]
    known, (across, up) = problem.training.inputs[:PLOTTED], (problem.inputs[n] for n in pair)
    middles, spreads = np.array([across.middle, up.middle]), np.array([across.spread, up.spread])
    typical, points = known.mean(axis=0), known[:, pair] * spreads + middles

    def inputs(points: Floats) -> Floats:
        rows = np.tile(typical, (len(points), 1))
        for axis, n in enumerate(pair):
            value = (points[:, axis] - middles[axis]) / spreads[axis]
            if problem.inputs[n].equals is not None:  # a text column's other values share what is left
                others = [
                    k for k, one in enumerate(problem.inputs) if one.column == problem.inputs[n].column and k != n
                ]
                rows[:, others] = np.outer(1 - value, typical[others] / (typical[others].sum() or 1))
            rows[:, n] = value
        return rows

    (left, low), (right, high) = points.min(axis=0).tolist(), points.max(axis=0).tolist()
    return Plane((across.name, up.name), ((left, right), (low, high)), inputs, points, truth)
