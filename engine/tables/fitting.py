"""Training with nobody watching: it stops by itself, by the practice rows. The exam is never looked at."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from notmagic.engine.neurons.network import Network
from notmagic.engine.neurons.training import Data, Recipe, Trainer
from notmagic.engine.scores import mean_squared_error
from notmagic.engine.tables.problem import Problem

HIDDEN, RATES = (64, 64), (0.01, 0.003)
MOST_EPOCHS, FEW_ROWS = 200, 5000
PULL, MEMORY = 7, 0.7


class _Averaging:
    """Trains a network, and keeps an average of its recent weights, which is steadier than the last step's."""

    def __init__(self, start: Network, data: Data, recipe: Recipe, rng: Generator) -> None:
        self.trainer, self.average, self.epochs = Trainer(start.copy(), data, recipe, rng), start.copy(), 0

    def epoch(self, recipe: Recipe) -> Network:
        self.trainer.recipe = recipe
        self.trainer.optimiser.set_rate(recipe.rate)
        self.trainer.epoch()
        kept, self.epochs = min(MEMORY, self.epochs / (self.epochs + 4)), self.epochs + 1
        self.average.weights[:] = kept * self.average.weights + (1 - kept) * self.trainer.network.weights
        return self.average


def fit(problem: Problem, rng: Generator, report: Callable[[float], None] = lambda share: None) -> Network:
    rows, practice = len(problem.training.inputs), problem.practice
    usual = Recipe(RATES[0], "adam", int(np.clip(rows // 16, 32, 128 if rows < 20_000 else 256)))
    patience = int(np.clip(20_000 // rows, 2, 12))
    best = start = problem.target.design(len(problem.input_names), HIDDEN, "relu").started(rng)
    learner, recipes = _Averaging(start, problem.training, usual, rng), list[Recipe]()
    lowest, miss, best_epoch, waited, slowed = np.inf, 0.3, 0, 0, 0
    # When it stops improving, it takes smaller steps. The second time, it stops.
    while len(recipes) < MOST_EPOCHS and slowed < len(RATES):
        # Few rows and large misses mean that much of the pattern is chance, so the weights are pulled towards 0.
        recipes.append(usual._replace(rate=RATES[slowed], l2=PULL * miss / rows))
        network = learner.epoch(recipes[-1])
        loss = network.loss(*practice)
        waited = 0 if loss < 0.997 * lowest - 1e-5 else waited + 1
        if loss < lowest:
            best, lowest, best_epoch = network.copy(), loss, len(recipes)
            miss = min(mean_squared_error(best.predict(practice.inputs[:1000]), practice.targets[:1000]), 1) ** 0.5
        if waited >= patience:
            waited, slowed = 0, slowed + 1
        report(1 - (1 - slowed / len(RATES)) * 0.97 ** len(recipes))
    if rows >= FEW_ROWS:
        return best
    # In a small table every row is precious, so it trains again on the practice rows too, to a little past its best.
    both = Data(*(np.vstack(pair) for pair in zip(problem.training, practice, strict=True)))
    learner = _Averaging(start, both, usual, rng)
    for recipe in recipes[: (best_epoch + len(recipes)) // 2]:
        learner.epoch(recipe)
    return learner.average
