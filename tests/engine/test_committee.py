import numpy as np
import pytest

from notmagic.engine import scores
from notmagic.engine.neurons import committee
from notmagic.engine.neurons.titanic import passengers

PEOPLE = passengers()
AGE, SEX = PEOPLE.inputs.T
AMY, BOB, CLARA = committee.opinions(committee.ORIGINAL, PEOPLE.inputs).T


def best_fit(*columns):
    inputs = np.column_stack([*columns, np.ones(len(AGE))])
    return inputs @ np.linalg.lstsq(inputs, PEOPLE.survived)[0]


@pytest.mark.parametrize(
    ("predicted", "accuracy", "loss"),
    [
        (np.zeros(len(AGE)), 59.2, 0.4082),
        (np.full(len(AGE), PEOPLE.survived.mean()), 59.2, 0.2416),
        (BOB, 40.8, 0.5918),
        (AMY, 77.9, 0.2208),
        (committee.verdicts(committee.ORIGINAL, PEOPLE.inputs), 77.9, 0.2186),
        (best_fit(AGE, SEX), 77.9, 0.1715),
        (best_fit(AGE, SEX, np.maximum(0, 0.2 - AGE - SEX)), 78.5, 0.1648),
    ],
)
def test_scores_on_the_passengers_of_known_age(predicted, accuracy, loss):
    assert len(predicted) == 1046
    assert round(100 * scores.outcomes(predicted, PEOPLE.survived).accuracy, 1) == accuracy
    assert round(scores.mean_squared_error(predicted, PEOPLE.survived), 4) == loss


def test_twelve_parameters_collapse_to_three():
    assert len(committee.ORIGINAL) == 12
    assert committee.verdicts(committee.ORIGINAL, PEOPLE.inputs) == pytest.approx(0.5 + 0.5 * SEX - AGE / 6)


def test_one_half_counts_as_survives():
    assert scores.outcomes(np.array([0.5, 0.49, 0.9, 0.1]), np.array([1, 0, 0, 1])) == (1, 1, 1, 1)
