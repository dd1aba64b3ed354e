import numpy as np
import pytest

from notmagic.engine import scores
from notmagic.engine.neurons import committee, patterns
from notmagic.engine.neurons.activations import ACTIVATIONS
from notmagic.engine.neurons.network import Design, Network
from notmagic.engine.neurons.optimisers import Adam
from notmagic.engine.neurons.titanic import passengers
from notmagic.engine.neurons.training import Data, Recipe, Run, Trainer


@pytest.mark.parametrize("activation", ACTIVATIONS)
@pytest.mark.parametrize("last_bias", [True, False])
@pytest.mark.parametrize(
    ("loss", "outputs"), [("squared", 1), ("squared", 2), ("cross-entropy", 1), ("cross-entropy", 3)]
)
@pytest.mark.parametrize("hidden", [(), (4, 3)])
def test_gradients_match_finite_differences(activation, last_bias, loss, outputs, hidden):
    rng = np.random.default_rng(0)
    design = Design((3, *hidden, outputs), activation, loss, last_bias)
    weights = rng.normal(size=design.parameters)
    data = Data(rng.normal(size=(7, 3)), np.eye(3)[rng.integers(3, size=7), :outputs])
    nudges = 1e-6 * np.eye(len(weights))
    rises = [Network(design, weights + n).loss(*data) - Network(design, weights - n).loss(*data) for n in nudges]
    assert Network(design, weights).gradient(*data) == pytest.approx(np.array(rises) / 2e-6, abs=1e-6)


def test_adam_matches_its_published_form():
    rng = np.random.default_rng(0)
    weights = rng.normal(size=5)
    expected, mean, square = weights.copy(), 0, 0
    adam = Adam(weights, 0.01)
    for step in range(1, 300):
        gradient = rng.normal(size=5)
        mean, square = 0.9 * mean + 0.1 * gradient, 0.999 * square + 0.001 * gradient**2
        expected -= 0.01 * (mean / (1 - 0.9**step)) / (np.sqrt(square / (1 - 0.999**step)) + 1e-8)
        adam.step(gradient)
    assert weights == pytest.approx(expected, abs=1e-6)


def spiral_run(recipe):
    rng = np.random.default_rng(0)
    points, arms = patterns.spiral(rng, 255)
    data = Data(points, arms[:, None])
    return Run(Design((2, 8, 8, 8, 1), "tanh", "cross-entropy").started(rng), data, data, recipe, rng, every=10)


def test_mini_batches_solve_the_spiral_and_a_run_does_not_depend_on_how_it_is_asked_for():
    at_once, bit_by_bit = (spiral_run(Recipe(0.01, "adam", 10)) for _ in range(2))
    for epoch in (10, 70, 30, 300):
        bit_by_bit.at(epoch)
    assert at_once.at(300).loss < 0.05
    assert np.array_equal(at_once.at(300).network.weights, bit_by_bit.at(300).network.weights)


def test_a_run_that_blows_up_keeps_only_finite_moments():
    data, rng = passengers().data(), np.random.default_rng(0)
    run = Run(committee.DESIGN.started(rng), data, data, Recipe(10), rng)
    assert all(np.isfinite(moment.loss) for moment in run.history(100))
    assert run.blown_up_at < 10


def test_a_penalty_shrinks_weights_and_spares_biases():
    rng = np.random.default_rng(0)
    network = Design((2, 1)).started(rng)
    inputs = rng.normal(size=(50, 2))
    trainer = Trainer(network, Data(inputs, 3 + inputs[:, :1]), Recipe(0.01, l2=50), rng)
    for _ in range(500):
        trainer.epoch()
    assert network.weights == pytest.approx([0, 0, 3], abs=0.2)


def test_the_exam_mirrors_the_ship():
    people = passengers()
    assert (len(people.training), len(set(people.exam))) == (700, 346)
    assert people.survived[people.exam].mean() == pytest.approx(people.survived.mean(), abs=0.002)


def test_hasty_training_nearly_always_says_that_nobody_survives():
    people = passengers()
    training, exam = people.data(people.training), people.data(people.exam)

    def accuracy(seed, rate, steps):
        rng = np.random.default_rng(seed)
        network = Run(committee.DESIGN.started(rng, 0.5), training, exam, Recipe(rate), rng).at(steps).network
        return round(scores.outcomes(network.predict(exam.inputs), exam.targets).accuracy, 2)

    assert [accuracy(seed, 0.01, 30) for seed in range(20)].count(0.59) >= 17
    assert [accuracy(seed, 0.1, 100) for seed in range(20)].count(0.78) >= 19


def test_the_committee_collapses():
    assert committee.DESIGN.parameters == 12
    assert committee.collapsed(committee.ORIGINAL) == pytest.approx({"age": -1 / 6, "sex": 0.5, "bias": 0.5})
