"""Epochs a second beside scikit-learn's MLP, with the same network, batch, optimiser and threads."""

import time
import warnings

import numpy as np
from sklearn.metrics import log_loss
from sklearn.neural_network import MLPClassifier

from benchmarks.report import report
from notmagic.engine.neurons import patterns
from notmagic.engine.neurons.network import Design
from notmagic.engine.neurons.training import Data, Recipe, Trainer


def ours(inputs, labels, hidden, activation, recipe, epochs, seed):
    rng, started = np.random.default_rng(seed), time.perf_counter()
    network = Design((inputs.shape[1], *hidden, 1), activation, "cross-entropy").started(rng)
    trainer = Trainer(network, Data(inputs, labels[:, None]), recipe, rng)
    for _ in range(epochs):
        trainer.epoch()
    return epochs / (time.perf_counter() - started), network.loss(inputs, labels[:, None])


def theirs(inputs, labels, hidden, activation, recipe, epochs, seed):
    solver = {"adam": "adam", "descent": "sgd"}[recipe.optimiser]
    model = MLPClassifier(
        hidden, activation, solver=solver, alpha=0, batch_size=recipe.batch, learning_rate_init=recipe.rate,
        momentum=0, max_iter=epochs, n_iter_no_change=epochs, random_state=seed,
    )  # fmt: skip
    started = time.perf_counter()
    model.fit(inputs, labels)
    return epochs / (time.perf_counter() - started), log_loss(labels, model.predict_proba(inputs))


def compare(name, target, *job, seeds=5):
    runs = [(*ours(*job, seed), *theirs(*job, seed)) for seed in range(seeds)]
    speed, loss, peer_speed, peer_loss = np.median(runs, axis=0)
    figures = (
        f"{speed:,.0f}/s against {peer_speed:,.1f}: {speed / peer_speed:.1f}x; loss {loss:.4f} against {peer_loss:.4f}"
    )
    report(name, figures, bool(speed >= target * peer_speed))


def main():
    warnings.simplefilter("ignore")
    rng = np.random.default_rng(0)
    spirals = (*patterns.spiral(rng, 250), (8, 8, 8))
    for activation in ("tanh", "relu"):
        for optimiser, rate in (("adam", 0.01), ("descent", 0.1)):
            for batch, epochs in ((10, 200), (250, 1500)):
                name = f"spirals, {activation}, {optimiser}, batch {batch}"
                compare(name, 5, *spirals, activation, Recipe(rate, optimiser, batch), epochs)
    inputs = rng.normal(size=(100_000, 20))
    labels = (np.sin(inputs[:, 0]) + inputs[:, 1] * inputs[:, 2] + rng.normal(0, 0.3, len(inputs)) > 0).astype(int)
    for hidden in ((100,), (64, 64)):
        compare(
            f"100,000 x 20, hidden {hidden}", 2, inputs, labels, hidden, "relu", Recipe(0.001, "adam", 200), 5, seeds=3
        )
