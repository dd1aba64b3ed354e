"""From scores to odds, and from odds to one token."""

import numpy as np

from notmagic.engine.arrays import Floats, Integers
from notmagic.engine.neurons.activations import softmax


def odds_from(scores: Floats, temperature: float = 1, top: int | None = None) -> Floats:
    """Along the last axis. A low temperature sharpens the odds and a high one levels them. Only the `top` keep any."""
    if top and top < scores.shape[-1]:
        scores = np.where(scores >= np.partition(scores, -top)[..., -top, None], scores, -np.inf)
    return softmax(scores.astype(float) / max(temperature, 1e-6))


def roll(odds: Floats, throws: Floats | float) -> Integers:
    """Lays the odds end to end from 0 to 1, and gives the token on which each throw lands."""
    ends = odds.cumsum(axis=-1)
    return (ends <= np.asarray(throws)[..., None] * ends[..., -1:]).sum(axis=-1)


def surprise(probability: float) -> float:
    """In bits: 0 for a certainty, 1 for a coin toss, and 1 more for each halving."""
    return float(-np.log2(probability))
