"""Amy, Bob and Clara: three neurons and how far each is trusted, as a network whose weights have names."""

from collections.abc import Mapping

import numpy as np

from notmagic.engine.arrays import Floats
from notmagic.engine.neurons.network import Design, Network

MEMBERS = ("amy", "bob", "clara")
PARTS = ("age", "sex", "bias", "trust")
Weights = Mapping[str, float]  # by names such as "clara.age"

DESIGN = Design((2, len(MEMBERS), 1), last_bias=False)
NAMES = [*(f"{m}.{part}" for m in MEMBERS for part in PARTS[:3]), *(f"{m}.trust" for m in MEMBERS)]

ORIGINAL: Weights = {
    f"{member}.{part}": weight
    for member, row in zip(MEMBERS, [(0, 1, 0), (0, 0, 1), (-0.5, 0.5, 0.5)], strict=True)
    for part, weight in zip(PARTS, (*row, 1 / 3), strict=True)
}


def as_network(weights: Weights) -> Network:
    return Network(DESIGN, np.array([weights[name] for name in NAMES], dtype=float))


def named(flat: Floats) -> Weights:
    return dict(zip(NAMES, flat.tolist(), strict=True))


def one_neuron(weights: Weights) -> Network:
    return Network(Design((2, 1)), np.array([weights[part] for part in PARTS[:3]], dtype=float))


def opinions(weights: Weights, inputs: Floats) -> Floats:
    """Each member's weighted sum for each passenger: (passengers, 3)."""
    return as_network(weights).values(inputs)[0]


def verdicts(weights: Weights, inputs: Floats) -> Floats:
    """The opinions, each multiplied by its trust and added up: (passengers,)."""
    return as_network(weights).values(inputs)[1][:, 0]


def collapsed(weights: Weights) -> Weights:
    """The one neuron that gives the same verdicts. A weighted sum of weighted sums is a weighted sum."""
    members, trust = as_network(weights).tables
    return dict(zip(PARTS, (trust @ members)[0].tolist(), strict=False))
