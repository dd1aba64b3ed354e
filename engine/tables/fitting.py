"""Training with nobody watching: it stops by itself, by the practice rows. The exam is never looked at."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from notmagic.engine.neurons.network import Network
from notmagic.engine.neurons.training import Data, Recipe, Trainer
from notmagic.engine.tables.problem import Problem

HIDDEN, RATE = (64, 64), 0.003
MOST_EPOCHS, FEW_ROWS = 200, 5000


def usual_recipe(rows: int) -> Recipe:
    """The fewer the rows, the harder the weights are pulled towards 0."""
    return Recipe(RATE, "adam", int(np.clip(rows // 16, 32, 256)), l2=0.5 / rows)


def fit(problem: Problem, rng: Generator, report: Callable[[float], None] = lambda share: None) -> Network:
    rows = len(problem.training.inputs)
    start = problem.target.design(len(problem.input_names), HIDDEN, "relu").started(rng)
    trainer = Trainer(start.copy(), problem.training, usual_recipe(rows), rng)
    patience = int(np.clip(20_000 // rows, 2, 12))
    best, lowest, rates, best_epoch, waited, slowed = start, np.inf, list[float](), 0, 0, 0
    # Each time that it stops improving, it takes smaller steps. The third time, it stops.
    while len(rates) < MOST_EPOCHS and slowed < 3:
        rates.append(RATE * 0.3**slowed)
        trainer.optimiser.set_rate(rates[-1])
        trainer.epoch()
        loss = trainer.network.loss(*problem.practice)
        waited = 0 if loss < 0.997 * lowest - 1e-5 else waited + 1
        if loss < lowest:
            best, lowest, best_epoch = trainer.network.copy(), loss, len(rates)
        if waited >= patience:
            waited, slowed = 0, slowed + 1
        report(1 - (1 - slowed / 3) * 0.97 ** len(rates))
    if rows >= FEW_ROWS:
        return best
    # In a small table every row is precious, so it trains again for as long, on the practice rows too.
    both = Data(*(np.vstack(pair) for pair in zip(problem.training, problem.practice, strict=True)))
    trainer = Trainer(start, both, usual_recipe(rows), rng)
    for rate in [*rates[:best_epoch], *[RATE / 10] * 3]:
        trainer.optimiser.set_rate(rate)
        trainer.epoch()
    return trainer.network
