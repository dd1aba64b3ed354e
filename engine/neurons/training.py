"""Training: many small steps downhill, and a record of them that can be rewound."""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from notmagic.engine.arrays import Floats
from notmagic.engine.neurons.network import Network, Workspace
from notmagic.engine.neurons.optimisers import OPTIMISERS

BLOWN_UP = 1000  # a loss this many times the first one is not coming back


class Data(NamedTuple):
    inputs: Floats  # (examples, inputs)
    targets: Floats  # (examples, outputs)


class Recipe(NamedTuple):
    rate: float
    optimiser: str = "descent"
    batch: int | None = None  # examples to a step; all of them, if None
    l1: float = 0  # these two pull every weight, but no bias, towards 0
    l2: float = 0


class Trainer:
    """Changes a network's weights in place."""

    def __init__(self, network: Network, data: Data, recipe: Recipe, rng: Generator, most: int | None = None) -> None:
        """With `most`, an epoch is cut down to that many examples, drawn at random."""
        self.network, self.recipe, self.rng = network, recipe, rng
        self.optimiser = OPTIMISERS[recipe.optimiser](network.weights, recipe.rate)
        self._inputs, self._targets = network.fed(data.inputs), data.targets.astype(network.weights.dtype)
        count = min(len(self._inputs), most or len(self._inputs))
        size = min(recipe.batch or count, count)
        self._shuffled = (
            (self._inputs[:count].copy(), self._targets[:count].copy()) if size < len(self._inputs) else None
        )
        inputs, targets = self._shuffled or (self._inputs, self._targets)
        rooms = {n: Workspace(network, n) for n in (size, count % size) if n}
        self._batches = [
            (rooms[min(size, count - start)], inputs[start : start + size].T, targets[start : start + size].T)
            for start in range(0, count, size)
        ]
        self._pulled = np.ones_like(network.weights)
        for table, inputs_only in zip(network.design.tables(self._pulled), network.design.sizes, strict=False):
            table[:, inputs_only:] = 0

    def epoch(self) -> None:
        """One pass through every example, in a fresh order."""
        if self._shuffled:
            known, wanted = len(self._inputs), len(self._shuffled[0])
            order = self.rng.permutation(known) if wanted == known else self.rng.integers(known, size=wanted)
            self._inputs.take(order, 0, self._shuffled[0], "clip")
            self._targets.take(order, 0, self._shuffled[1], "clip")
        step, weights, (*_, l1, l2) = self.optimiser.step, self.network.weights, self.recipe
        for work, inputs, targets in self._batches:
            work.forward(inputs)
            gradient = work.backward(targets)
            if l1 or l2:
                gradient += self._pulled * (l1 * np.sign(weights) + l2 * weights)
            step(gradient)


class Moment(NamedTuple):
    network: Network
    loss: float
    held_out_loss: float


class Run:
    """A network as it is after any number of epochs, trained only as far as it is asked for."""

    def __init__(
        self,
        start: Network,
        data: Data,
        held_out: Data,
        recipe: Recipe,
        rng: Generator,
        every: int = 1,
        most: int | None = None,
        watched: int | None = None,
    ):
        """A moment is kept for every `every` epochs. Its losses are on the first `watched` examples."""
        self.data, self.held_out = (Data(part.inputs[:watched], part.targets[:watched]) for part in (data, held_out))
        self.every = every
        self._trainer = Trainer(start.copy(), data, recipe, rng, most)
        self._moments = [self._now()]
        self.blown_up_at: int | None = None

    def _now(self) -> Moment:
        network = self._trainer.network.copy()
        return Moment(network, network.loss(*self.data), network.loss(*self.held_out))

    def history(self, epochs: int) -> list[Moment]:
        """The moments up to then. They stop short if training blew up, so all their numbers are finite."""
        self._train_to(epochs)
        return self._moments[: epochs // self.every + 1]

    def at(self, epochs: int) -> Moment:
        self._train_to(epochs)
        return self._moments[min(epochs // self.every, len(self._moments) - 1)]

    def _train_to(self, epochs: int) -> None:
        while len(self._moments) <= epochs // self.every and self.blown_up_at is None:
            with np.errstate(all="ignore"):
                for _ in range(self.every):
                    self._trainer.epoch()
                moment = self._now()
            sane = np.abs(moment.network.weights).max() < 1e6 and np.isfinite(moment.held_out_loss)
            if sane and moment.loss < BLOWN_UP * max(self._moments[0].loss, 0.1):
                self._moments.append(moment)
            else:
                self.blown_up_at = len(self._moments) * self.every
