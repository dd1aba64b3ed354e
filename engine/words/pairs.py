"""Four ways to measure a pair of words, from real counts. Each runs from 0 (close) to 10 (far)."""

from functools import cache

import numpy as np

from notmagic.assets import table_rows
from notmagic.engine.arrays import Floats

MEASURES = ("seldom", "opposite", "backwards", "never")
OFTEN = 40  # shared sentences at which two words count as always together


@cache
def _counts() -> dict[tuple[str, str], tuple[int, ...]]:
    return {(first, second): tuple(map(int, counts)) for first, second, *counts in table_rows("pairs.csv")}


def measures(first: str, second: str) -> Floats:
    together, in_order, opposites = _counts()[first, second]
    seldom = 1 - np.sqrt(min(together / OFTEN, 1))
    backwards = 1 - in_order / together if together else 0
    return np.round(10 * np.array([seldom, opposites, backwards, together == 0]))
