"""Letting the data decide which features and layers a model needs.

Every choice is judged on held-out examples, since on its own examples a larger model always looks better.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from notmagic.engine.layers.pipeline import fitted
from notmagic.engine.layers.table import Examples, Features

Shape = tuple[Features, ...]  # the features of each layer
LUCK = 0.01  # an error that differs by less than this share is taken to be the same


class Split(NamedTuple):
    training: Examples
    held_out: Examples

    @classmethod
    def of(cls, examples: Examples, training: int) -> "Split":
        return cls(examples[:training], examples[training:])

    def error(self, shape: Sequence[Features]) -> float:
        return fitted(self.training, shape).mean_error(self.held_out)


def no_worse(error: float, than: float) -> bool:
    return error <= than * (1 + LUCK)


def ranked_features(split: Split) -> list[tuple[str, float]]:
    """Each feature with the error of a model that knows only that, best first."""
    errors = {name: split.error([(name,)]) for name in split.training.labels}
    return sorted(errors.items(), key=lambda item: item[1])


def choose_features(split: Split) -> Shape:
    """Adds whichever feature helps most or, if none does, tries them in pairs. Then drops any that was luck."""
    shape: Shape = ()
    while True:
        unused = [name for name in split.training.labels if not any(name in layer for layer in shape)]
        alone = [(*shape, (name,)) for name in unused]
        paired = [(*shape, pair) for pair in combinations(unused, 2)]
        paired += [(*_without(shape, layer), (*layer, name)) for layer in shape for name in unused]
        winners = (min(trials, key=split.error) for trials in (alone, paired) if trials)
        better = next((one for one in winners if not no_worse(split.error(shape), split.error(one))), None)
        if better is None:
            break
        shape = better
    return tuple(trial.layer for trial in prune(split, shape) if not trial.spare)


def _without(shape: Shape, *layers: Features) -> Shape:
    return tuple(layer for layer in shape if layer not in layers)


class Trial(NamedTuple):
    layer: Features
    error: float  # without it
    spare: bool


def prune(split: Split, shape: Shape) -> Iterator[Trial]:
    """Tries the model without each layer in turn, and keeps every cut that is no worse."""
    best = split.error(shape)
    for layer in shape:
        error = split.error(_without(shape, layer))
        spare = no_worse(error, best)
        yield Trial(layer, error, spare)
        if spare:
            shape, best = _without(shape, layer), min(best, error)
