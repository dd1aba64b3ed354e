"""The parts of a transformer. Each gives its result, and a function that carries an error back through it.

Arrays have a row for each dimension and a column for each token. A part's weights come with a place to
write their slopes.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from notmagic.engine.arrays import Floats
from notmagic.engine.neurons.activations import gelu, softmax

Back = Callable[[Floats], Floats]


class Weights(NamedTuple):
    table: Floats
    bias: Floats  # (outputs, 1)
    table_slopes: Floats
    bias_slopes: Floats


@lru_cache(maxsize=32)
def filled(size: int, value: float, kind: np.dtype[np.floating]) -> Floats:
    """Multiplying by this adds up or averages, several times faster than `sum` does."""
    return np.full(size, value, kind)


def linear(x: Floats, weights: Weights) -> tuple[Floats, Back]:
    """A layer of neurons with no bend, run on every token."""
    y = weights.table.T @ x
    y += weights.bias

    def back(error: Floats) -> Floats:
        np.matmul(x, error.T, out=weights.table_slopes)
        np.matmul(error, filled(x.shape[1], 1, x.dtype), out=weights.bias_slopes)
        return weights.table @ error

    return y, back


def normalise(x: Floats, weights: Weights) -> tuple[Floats, Back]:
    """Gives each token's numbers an average of 0 and a spread of 1, then a learned size and shift."""
    average, gain = filled(len(x), 1 / len(x), x.dtype), weights.table[:, None]
    plain = x - average @ x
    shrink = 1 / np.sqrt(average @ np.square(plain) + 1e-5)
    plain *= shrink
    y = plain * gain
    y += weights.bias

    def back(error: Floats) -> Floats:
        ones, along, shares = filled(x.shape[1], 1, x.dtype), error * plain, weights.table / len(x)
        np.matmul(along, ones, out=weights.table_slopes)
        np.matmul(error, ones, out=weights.bias_slopes)
        # Whatever only shifts or stretches a token's numbers is undone by this part, so it takes no blame.
        undone = np.multiply(plain, shares @ along, out=along)
        undone += shares @ error
        error *= gain
        error -= undone
        error *= shrink
        return error

    return y, back


def neurons(x: Floats, wide: Weights, narrow: Weights) -> tuple[Floats, Back]:
    """Chapter 2's network, with one hidden layer, run on each token by itself."""
    sums, back_in = linear(x, wide)
    values, back_bend = gelu(sums)
    y, back_out = linear(values, narrow)
    return y, lambda error: back_in(back_bend(back_out(error)))


@lru_cache(maxsize=4)
def _no_peeking(keys: int, queries: int, kind: np.dtype[np.floating]) -> Floats:
    later = np.arange(keys)[:, None] > np.arange(keys - queries, keys)
    return np.where(later, -1e9, 0).astype(kind)[:, None, None, :]


def attend(
    questions: Floats, labels: Floats, contents: Floats, steer: Floats | None = None
) -> tuple[Floats, Floats, Callable[[Floats], Floats]]:
    """Each token asks a question, matches it with every earlier token's label, and takes a blend of their contents.

    Those are usually called queries, keys and values. Each is (heads, texts, dimensions, tokens). The
    shares of attention are (token looked at, heads, texts, token looking). `steer` replaces the last token's.
    """
    heads, texts, size, count = questions.shape
    kind, scale = questions.dtype, size**-0.5

    def by_head(shares: Floats) -> Floats:
        return shares.transpose(1, 2, 0, 3)

    shares = np.empty((labels.shape[-1], heads, texts, count), kind)
    np.matmul(labels.swapaxes(2, 3), questions, out=by_head(shares))
    shares *= scale
    shares += _no_peeking(len(shares), count, kind)
    softmax(shares, axis=0)
    if steer is not None:
        shares[..., -1] = steer[:, None, None]
    blend = np.empty((heads, size, texts, count), kind)
    np.matmul(contents, by_head(shares), out=blend.swapaxes(1, 2))

    def back(error: Floats) -> Floats:
        error = error.reshape(blend.shape).swapaxes(1, 2)
        blame, matches = np.empty((3, *blend.shape), kind), np.empty_like(shares)
        for_questions, for_labels, for_contents = blame.swapaxes(2, 3)
        np.matmul(error, by_head(shares).swapaxes(2, 3), out=for_contents)
        np.matmul(contents.swapaxes(2, 3), error, out=by_head(matches))
        # The shares add up to 1, so a token gains only by being more useful than the blend as a whole.
        matches -= (matches * shares).sum(axis=0)
        matches *= shares
        matches *= scale
        np.matmul(labels, by_head(matches), out=for_questions)
        np.matmul(questions, by_head(matches).swapaxes(2, 3), out=for_labels)
        return blame.reshape(3 * heads * size, -1)

    return blend.reshape(heads * size, -1), shares, back
