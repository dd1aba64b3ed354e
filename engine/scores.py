"""Ways to say, in one number, how good some predictions are."""

from typing import NamedTuple

import numpy as np

from notmagic.engine.arrays import Floats

THRESHOLD = 0.5  # an output of this or more means "yes"


class Outcomes(NamedTuple):
    """The four ways in which a yes-or-no prediction can turn out."""

    right_yes: int
    right_no: int
    wrong_yes: int
    wrong_no: int

    @property
    def accuracy(self) -> float:
        return (self.right_yes + self.right_no) / sum(self)


def mean_squared_error(predicted: Floats, actual: Floats) -> float:
    misses = predicted - actual
    return float(np.vdot(misses, misses) / misses.size)


def says_yes(predicted: Floats) -> Floats:
    # Three thirds add up to a hair under 1 in binary, which must not flip a tie.
    return predicted >= THRESHOLD - 1e-9


def outcomes(predicted: Floats, actual: Floats) -> Outcomes:
    said, was = says_yes(predicted), says_yes(actual)
    cases = (said & was, ~said & ~was, said & ~was, ~said & was)
    return Outcomes(*(int(np.count_nonzero(case)) for case in cases))


def mean_absolute_error(predicted: Floats, actual: Floats) -> float:
    return float(np.abs(predicted - actual).mean())


def cross_entropy(predicted: Floats, actual: Floats) -> float:
    """The average surprise at the truth: -log of the probability that it was given."""
    given = (predicted * actual).sum(axis=1) if actual.shape[1] > 1 else np.where(actual, predicted, 1 - predicted)
    return float(-np.log(np.maximum(given, 1e-7)).mean())
