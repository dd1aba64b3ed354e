"""A network of neurons: forwards to a prediction, and backwards to the slope of every weight.

All the weights live in one flat array, so that an optimiser moves them in one stroke. A layer's table
has a row for each neuron, and its last column is the bias: the weight on an input that is always 1.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Literal

import numpy as np
from numpy.random import Generator

from notmagic.engine.arrays import Floats
from notmagic.engine.neurons.activations import ACTIVATIONS, softmax
from notmagic.engine.scores import cross_entropy, mean_squared_error


@dataclass(frozen=True)
class Design:
    sizes: tuple[int, ...]  # inputs, each hidden layer, outputs
    activation: str = "none"  # of the hidden layers
    loss: Literal["squared", "cross-entropy"] = "squared"  # with cross-entropy, outputs are probabilities
    last_bias: bool = True  # the committee's trust has none

    @cached_property
    def shapes(self) -> list[tuple[int, int]]:
        shapes = [(neurons, inputs + 1) for inputs, neurons in pairwise(self.sizes)]
        return shapes if self.last_bias else [*shapes[:-1], (self.sizes[-1], self.sizes[-2])]

    @property
    def parameters(self) -> int:
        return sum(neurons * inputs for neurons, inputs in self.shapes)

    def tables(self, flat: Floats) -> list[Floats]:
        """Each layer's part of a flat array, sharing its memory."""
        tables, start = [], 0
        for neurons, inputs in self.shapes:
            tables.append(flat[start : (start := start + neurons * inputs)].reshape(neurons, inputs))
        return tables

    def started(self, rng: Generator, reach: float | None = None) -> "Network":
        """Random weights within ±reach. Left to itself, the reach keeps values about the same size in each layer."""
        reaches = [reach or (6 / (neurons + inputs)) ** 0.5 for neurons, inputs in self.shapes]
        parts = [rng.uniform(-most, most, n * m) for most, (n, m) in zip(reaches, self.shapes, strict=True)]
        return Network(self, np.concatenate(parts).astype(np.float32))


class Network:
    def __init__(self, design: Design, weights: Floats) -> None:
        self.design, self.weights = design, weights
        self.tables = design.tables(weights)

    def copy(self) -> "Network":
        return Network(self.design, self.weights.copy())

    def fed(self, inputs: Floats) -> Floats:
        """(examples, inputs) -> (examples, inputs + 1), with the 1 that the biases multiply."""
        fed = np.ones((len(inputs), self.tables[0].shape[1]), self.weights.dtype)
        fed[:, : inputs.shape[1]] = inputs
        return fed

    def values(self, inputs: Floats) -> list[Floats]:
        """Every neuron's value: an (examples, neurons) array for each layer."""
        work = Workspace(self, len(inputs))
        work.forward(self.fed(inputs).T)
        return [values.T for values in work.values]

    def predict(self, inputs: Floats, most: int = 4096) -> Floats:
        """(examples, outputs), worked out a few thousand examples at a time to keep memory small."""
        return np.concatenate([self.values(inputs[n : n + most])[-1] for n in range(0, len(inputs), most)])

    def loss(self, inputs: Floats, targets: Floats) -> float:
        measure = mean_squared_error if self.design.loss == "squared" else cross_entropy
        return measure(self.predict(inputs), targets)

    def gradient(self, inputs: Floats, targets: Floats) -> Floats:
        """How fast the loss rises with each weight, in the same order as `weights`."""
        work = Workspace(self, len(inputs))
        work.forward(self.fed(inputs).T)
        return work.backward(targets.T)


class Workspace:
    """Room for a batch of one size to go forwards and backwards, used again for every batch.

    Each array has a row for each neuron and a column for each example.
    """

    def __init__(self, network: Network, examples: int) -> None:
        design, kind = network.design, network.weights.dtype
        self.design, self.tables, self.activation = design, network.tables, ACTIVATIONS[design.activation]
        with_ones = [np.ones((neurons + 1, examples), kind) for neurons in design.sizes[1:]]
        self.values = [values[:-1] for values in with_ones]
        self.passed_on = [values[: table.shape[1]] for values, table in zip(with_ones, self.tables[1:], strict=False)]
        self._hidden = list(zip(self.tables, self.values, self.passed_on, strict=False))

    def forward(self, inputs: Floats) -> None:
        self._inputs, bend = inputs, self.activation.forward
        for table, values, passed_on in self._hidden:
            table.dot(inputs, values)
            bend(values)
            inputs = passed_on
        outputs = self.tables[-1].dot(inputs, self.values[-1])
        if self.design.loss == "cross-entropy":
            softmax(outputs, axis=0) if len(outputs) > 1 else ACTIVATIONS["sigmoid"].forward(outputs)

    def backward(self, targets: Floats) -> Floats:
        gradient, first_slopes, errors, share, steps = self._room_to_go_back
        # For both losses, the error at an output is its miss, shared out over the batch.
        np.multiply(np.subtract(self.values[-1], targets, errors), share, errors)
        slope_at = self.activation.slope
        for slopes, inputs, table, blame, own_blame, values, bends in steps:
            errors.dot(inputs, slopes)  # a weight's slope: its neuron's error × its input
            table.dot(errors, blame)  # the error goes back along the same weights
            slope_at(values, bends)
            errors = np.multiply(own_blame, bends, own_blame)  # and back through the bend
        errors.dot(self._inputs.T, first_slopes)
        return gradient

    @cached_property
    def _room_to_go_back(self) -> tuple[Floats, Floats, Floats, Floats, list[tuple[Floats, ...]]]:
        outputs = self.values[-1]
        gradient = np.zeros(self.design.parameters, outputs.dtype)
        slopes = self.design.tables(gradient)
        steps: list[tuple[Floats, ...]] = []
        for n in reversed(range(1, len(self.tables))):
            inputs, values = self.passed_on[n - 1], self.values[n - 1]
            blame = np.empty_like(inputs)
            steps.append((slopes[n], inputs.T, self.tables[n].T, blame, blame[: len(values)], values, values.copy()))
        share = 2 / outputs.size if self.design.loss == "squared" else 1 / outputs.shape[1]
        return gradient, slopes[0], np.empty_like(outputs), np.array(share, outputs.dtype), steps
