"""Amy, Bob and Clara: three neurons, and how far each is trusted."""

from collections.abc import Mapping

import numpy as np

from notmagic.engine.arrays import Floats

MEMBERS = ("amy", "bob", "clara")
PARTS = ("age", "sex", "bias", "trust")
Weights = Mapping[str, float]  # by names such as "clara.age"

ORIGINAL: Weights = {
    f"{member}.{part}": weight
    for member, row in zip(MEMBERS, [(0, 1, 0), (0, 0, 1), (-0.5, 0.5, 0.5)], strict=True)
    for part, weight in zip(PARTS, (*row, 1 / 3), strict=True)
}


def opinions(weights: Weights, inputs: Floats) -> Floats:
    """Each member's weighted sum for each passenger: (passengers, 3)."""
    table = np.array([[weights[f"{member}.{part}"] for member in MEMBERS] for part in PARTS[:3]])
    sums: Floats = inputs @ table[:2] + table[2]
    return sums


def verdicts(weights: Weights, inputs: Floats) -> Floats:
    """The opinions, each multiplied by its trust and added up: (passengers,)."""
    return opinions(weights, inputs) @ np.array([weights[f"{member}.trust"] for member in MEMBERS])
