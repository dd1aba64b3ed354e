"""Something for a network to learn, in three parts: to train on, to choose when to stop, and to score."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from notmagic.engine.arrays import Floats, Integers
from notmagic.engine.neurons.network import Design, Network
from notmagic.engine.neurons.training import Data
from notmagic.engine.scores import mean_absolute_error, says_yes


class Target(NamedTuple):
    name: str
    classes: Sequence[str] = ()  # none, for a number
    middle: float = 0  # a network learns (number - middle) / spread
    spread: float = 1

    def encoded(self, truth: Floats) -> Floats:
        if len(self.classes) > 2:
            return np.eye(len(self.classes), dtype=np.float32)[truth.astype(int)]
        return ((truth - self.middle) / self.spread)[:, None].astype(np.float32)

    def decoded(self, outputs: Floats) -> Floats:
        """The number of a class, or the number itself."""
        if not self.classes:
            return outputs[:, 0].astype(float) * self.spread + self.middle
        return outputs.argmax(axis=1) if len(self.classes) > 2 else says_yes(outputs[:, 0]).astype(int)

    def design(self, inputs: int, hidden: Sequence[int], activation: str) -> Design:
        outputs = len(self.classes) if len(self.classes) > 2 else 1
        return Design((inputs, *hidden, outputs), activation, "cross-entropy" if self.classes else "squared")

    def score(self, predicted: Floats, truth: Floats) -> float:
        """Accuracy, or the mean absolute error."""
        return float(np.mean(predicted == truth)) if self.classes else mean_absolute_error(predicted, truth)


@dataclass(frozen=True, eq=False)
class Problem:
    target: Target
    input_names: Sequence[str]
    training: Data
    practice: Data
    exam: Data

    def score(self, network: Network, data: Data) -> float:
        return self.target.score(self.target.decoded(network.predict(data.inputs)), self.target.decoded(data.targets))

    def baseline(self, data: Data) -> float:
        """The score for always saying the training rows' commonest class, or their average."""
        known, truth = (self.target.decoded(part.targets) for part in (self.training, data))
        guess = np.bincount(known).argmax() if self.target.classes else known.mean()
        return self.target.score(np.full(len(truth), guess), truth)

    def confusion(self, network: Network, data: Data) -> Integers:
        """counts[what it really is, what the network said]"""
        count, decoded = len(self.target.classes), self.target.decoded
        pairs = decoded(data.targets) * count + decoded(network.predict(data.inputs))
        return np.bincount(pairs, minlength=count * count).reshape(count, count)


def three_ways(groups: Floats, shares: tuple[float, float], rng: np.random.Generator) -> list[Integers]:
    """Rows for training, practice and the exam, with each group spread evenly over the three."""
    order = rng.permutation(len(groups))
    order = order[np.argsort(groups[order], kind="stable")]
    along = (np.arange(len(order)) * 0.6180339887 + rng.random()) % 1  # steps of the golden ratio never bunch up
    places = np.argsort(along, kind="stable")
    cuts = [round(len(order) * shares[0]), round(len(order) * sum(shares))]
    return [rng.permutation(order[part]) for part in np.split(places, cuts)]
