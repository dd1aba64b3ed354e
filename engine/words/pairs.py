"""Four ways to measure a pair of words, from real counts. Each runs from 0 (close) to 1 (far)."""

from functools import cache

import numpy as np

from notmagic.assets import table_rows
from notmagic.engine.arrays import Floats

MEASURES = ("seldom", "opposite", "never", "order")
OFTEN = 40  # shared sentences at which two words count as always together


@cache
def _counts() -> dict[tuple[str, str], tuple[int, ...]]:
    return {(first, second): tuple(map(int, counts)) for first, second, *counts in table_rows("pairs.csv")}


def shared_sentences(first: str, second: str) -> tuple[int, int]:
    """How many hold both words, and how many of those have them in this order."""
    together, in_order, _ = _counts()[first, second]
    return together, in_order


def measures(first: str, second: str) -> Floats:
    together, in_order, opposites = _counts()[first, second]
    seldom = 1 - np.sqrt(min(together / OFTEN, 1))
    out_of_order = 1 - in_order / together if together else 0.5
    return np.round([seldom, opposites, together == 0, out_of_order], 1)
