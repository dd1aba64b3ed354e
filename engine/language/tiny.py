"""The game's own transformer: starting it, training it, and asking it things."""

from collections.abc import Collection, Sequence
from functools import cache

import numpy as np
from numpy.random import Generator

from notmagic.assets import FOLDER
from notmagic.engine.arrays import Floats, Integers
from notmagic.engine.language.blueprint import Blueprint
from notmagic.engine.language.corpus import STOP, Sentence, as_tokens, vocabulary
from notmagic.engine.language.sampling import odds_from, roll
from notmagic.engine.language.transformer import Memory, Transformer
from notmagic.engine.neurons.optimisers import Adam

TINY = Blueprint(vocabulary=len(vocabulary()), context=16, width=32, layers=2, heads=2)
BATCH = 32


def random_weights(rng: Generator, blueprint: Blueprint = TINY) -> Floats:
    flat = np.zeros(blueprint.parameters, np.float32)
    for name, table in blueprint.tables(flat).items():
        if table.ndim == 2:
            table[:] = rng.normal(0, 0.1, table.shape)
        elif name.endswith("weight"):
            table[:] = 1
    return flat


def built(weights: Floats, removed: Collection[str] = ()) -> Transformer:
    return Transformer(TINY, TINY.tables(weights), removed=removed)


@cache
def trained_weights() -> Floats:
    return np.load(FOLDER / "tiny.npy")


class Student:
    """A copy of some weights, going downhill by chapter 2's method."""

    def __init__(self, weights: Floats, rate: float, off: Collection[str] = (), blueprint: Blueprint = TINY) -> None:
        """`off` may hold "attention" and "neurons", which are removed, and "map", which is frozen."""
        self.weights, self._slopes, self._frozen = weights.copy(), np.zeros_like(weights), "map" in off
        self.model = Transformer(blueprint, blueprint.tables(self.weights), blueprint.tables(self._slopes), off)
        self._optimiser = Adam(self.weights, rate)

    def step(self, tokens: Integers) -> float:
        loss = self.model.learn(tokens, tokens[:, 1:] != 0)
        if self._frozen:
            self.model.slopes["wte.weight"].fill(0)
        self._optimiser.step(self._slopes)
        self._slopes.fill(0)
        return loss

    def study(self, tokens: Integers, steps: int, rng: Generator) -> float:
        """Some steps, each on a random batch. Gives the last loss."""
        losses = [self.step(tokens[rng.integers(len(tokens), size=BATCH)]) for _ in range(steps)]
        return losses[-1]


def next_scores(model: Transformer, starts: Sequence[Sentence]) -> Floats:
    """(starts, vocabulary). The starts may differ in length."""
    tokens = as_tokens(starts)
    ends = np.arange(len(starts)) * tokens.shape[1] + [len(start) for start in starts]
    return model.scores(model.forward(tokens)[:, ends]).T


def steered(model: Transformer, start: Sentence, shares: Floats) -> Floats:
    """The odds of the next word, when the first layer shares out the last word's attention like this."""
    steer = np.append(0, shares)  # none for the start token
    return odds_from(model.scores(model.forward(as_tokens([start]), steer=steer)[:, -1:])[:, 0])


def guesses(model: Transformer, starts: Sequence[Sentence]) -> list[str]:
    return [vocabulary()[best] for best in next_scores(model, starts).argmax(axis=1)]


def continued(
    model: Transformer, starts: Sequence[Sentence], rolls: Floats, temperature: float = 1, top: int | None = None
) -> list[Sentence]:
    """An ending for each of some starts of one length. Each has a row of `rolls`, from 0 to 1, one a word."""
    memory, words = Memory(TINY, len(starts), TINY.context), vocabulary()
    tokens, stopped, picked = as_tokens(starts), np.zeros(len(starts), bool), list[Integers]()
    while memory.length + tokens.shape[1] <= TINY.context and not stopped.all():
        picked.append(roll(odds_from(model.next_scores(tokens, memory), temperature, top), rolls[:, len(picked)]))
        tokens, stopped = picked[-1][:, None], stopped | (picked[-1] == words.index(STOP))
    endings = ([words[n] for n in row] for row in np.transpose(picked).tolist())
    return [tuple(one[: one.index(STOP) + 1] if STOP in one else one) for one in endings]


def likeliest_endings(model: Transformer, starts: Sequence[Sentence]) -> list[Sentence]:
    return continued(model, starts, np.full((len(starts), TINY.context), 0.5), temperature=0)
