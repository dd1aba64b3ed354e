"""Layers in a row, each looking at a feature, and back-propagation through them.

A value starts at 0, passes through every layer, and is added to `base` to give the prediction.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from notmagic.engine.arrays import Floats
from notmagic.engine.layers.table import Examples, Features
from notmagic.engine.scores import mean_absolute_error


@dataclass(frozen=True)
class Layer:
    """out = scale × in + offsets[the example's group]"""

    features: Features  # more than one, in a layer that has been merged
    offsets: Floats
    scale: float = 1

    def forward(self, values: Floats, examples: Examples) -> Floats:
        return self.scale * values + self.offsets[examples.groups(self.features)]

    def backward(self, error: float) -> float:
        """A change to the input is multiplied by the scale on its way out, so its blame is too."""
        return self.scale * error

    def nudged(self, group: int, by: float) -> "Layer":
        offsets = self.offsets.copy()
        offsets[group] += by
        return replace(self, offsets=offsets)


@dataclass(frozen=True)
class Pipeline:
    base: float
    layers: tuple[Layer, ...]

    def values(self, examples: Examples) -> list[Floats]:
        """What crosses each boundary, from before the first layer to after the last."""
        values: list[Floats] = [np.zeros(len(examples))]
        for layer in self.layers:
            values.append(layer.forward(values[-1], examples))
        return values

    def predict(self, examples: Examples) -> Floats:
        return self.base + self.values(examples)[-1]

    def mean_error(self, examples: Examples) -> float:
        return mean_absolute_error(self.predict(examples), examples.target)

    def carried_back(self, error: float) -> list[float]:
        """What reaches each boundary, from before the first layer to after the last."""
        errors = [error]
        for layer in reversed(self.layers):
            errors.insert(0, layer.backward(errors[0]))
        return errors

    def effects(self) -> list[float]:
        """How far the prediction moves when each layer adds 1 more."""
        return self.carried_back(1)[1:]

    def errors(self, example: Examples) -> list[float]:
        """For one example, the blame at each boundary. Above 0 means "should be higher"."""
        return self.carried_back(float(example.target[0] - self.predict(example)[0]))

    def taught(self, example: Examples, rate: float) -> "Pipeline":
        """Every layer, nudged a little by the error that reaches it."""
        errors = zip(self.layers, self.errors(example)[1:], strict=True)
        layers = (layer.nudged(example.groups(layer.features)[0], rate * error) for layer, error in errors)
        return Pipeline(self.base, tuple(layers))


def fitted(examples: Examples, shape: Sequence[Features], rounds: int = 8) -> Pipeline:
    """The offsets at which small nudges would settle, found directly.

    Layers that know the same thing would get the same nudges, so it must not matter which of them goes first.
    """
    if len(shape) > 1:
        forwards, backwards = (_taking_turns(examples, order, rounds) for order in (shape, shape[::-1]))
        offsets = [(one + other) / 2 for one, other in zip(forwards, backwards[::-1], strict=True)]
    else:
        offsets = _taking_turns(examples, shape, 1)
    return Pipeline(float(examples.target.mean()), tuple(map(Layer, shape, offsets)))


def _taking_turns(examples: Examples, shape: Sequence[Features], rounds: int) -> list[Floats]:
    """Each layer in turn takes on the average of whatever the others leave unexplained."""
    groups = [examples.groups(features) for features in shape]
    offsets = [np.zeros(examples.group_count(features)) for features in shape]
    sizes = [np.maximum(np.bincount(group, minlength=len(own)), 1) for group, own in zip(groups, offsets, strict=True)]
    unexplained = examples.target - examples.target.mean()
    for _ in range(rounds):
        for group, own, size in zip(groups, offsets, sizes, strict=True):
            change = np.bincount(group, unexplained, len(own)) / size
            own += change
            unexplained -= change[group]
    return offsets
