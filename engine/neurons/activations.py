"""The bend that a neuron puts in its weighted sum.

Both directions work in place, since making new arrays would take longer than the arithmetic.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from notmagic.engine.arrays import Floats

# numpy is quicker with these than with Python's own numbers, which it must first convert.
ZERO, HALF, ONE = (np.array(value, dtype=np.float32) for value in (0, 0.5, 1))


class Activation(NamedTuple):
    forward: Callable[[Floats], object]  # turns sums into values
    slope: Callable[[Floats, Floats], object]  # writes the slope at each of some values into a second array
    formula: str  # how a person writes it, with {} for the sum


def _sigmoid(sums: Floats) -> None:
    """1 / (1 + e^-sum), by way of tanh, which cannot overflow."""
    np.multiply(sums, HALF, sums)
    np.tanh(sums, sums)
    np.multiply(sums, HALF, sums)
    np.add(sums, HALF, sums)


ACTIVATIONS = {
    "none": Activation(lambda sums: None, lambda values, out: out.fill(1), "{}"),
    "relu": Activation(
        lambda sums: np.maximum(sums, ZERO, out=sums),
        lambda values, out: np.greater(values, ZERO, out),
        "max(0, {})",
    ),
    "tanh": Activation(
        lambda sums: np.tanh(sums, sums),
        lambda values, out: np.subtract(ONE, np.square(values, out), out),
        "tanh({})",
    ),
    "sigmoid": Activation(
        _sigmoid,
        lambda values, out: np.multiply(values, np.subtract(ONE, values, out), out),
        "sigmoid({})",
    ),
}


def softmax(scores: Floats, axis: int = -1) -> Floats:
    """Turns scores into probabilities that add up to 1, in place."""
    scores -= scores.max(axis=axis, keepdims=True)
    np.exp(scores, scores)
    scores /= scores.sum(axis=axis, keepdims=True)
    return scores


def gelu(sums: Floats) -> tuple[Floats, Callable[[Floats], Floats]]:
    """ReLU with its corner rounded off: the sum, times a gate that opens smoothly from 0 to 1.

    Its slope cannot be told from its value, so it also gives the function that carries an error back.
    """
    steep, cubic = (2 / np.pi) ** 0.5, 0.044715
    inner = np.square(sums)
    inner *= steep * cubic
    inner += steep
    inner *= sums
    gate = np.tanh(inner)
    gate *= 0.5
    gate += 0.5
    values = sums * gate

    def back(error: Floats) -> Floats:
        # slope = gate + 2 × sum × gate × (1 - gate) × the slope of `inner`, which is 3 × inner / sum - 2 × steep
        slope = np.multiply(sums, -2 / 3 * steep, sums)
        slope += inner
        closing = np.square(gate, inner)
        slope *= np.subtract(gate, closing, closing)
        slope *= 6
        slope += gate
        error *= slope
        return error

    return values, back
