"""The Titanic's passengers, as the numbers that a network is given."""

import csv
from dataclasses import dataclass
from functools import cache

import numpy as np

from notmagic.assets import FOLDER
from notmagic.engine.arrays import Floats

OLDEST = 80  # ages are divided by this, so that they run from 0 to 1 as sex does


@dataclass(frozen=True)
class Passengers:
    names: tuple[str, ...]
    age: Floats  # years
    sex: Floats  # 0 male, 1 female
    survived: Floats  # 0 or 1
    inputs: Floats  # (passengers, 2): scaled age and sex

    def survival_by_age(self, sex: int, band: int = 10, fewest: int = 10) -> tuple[list[float], list[float]]:
        """Mean age and share who survived, for each band of ages that holds enough people."""
        groups = ((self.sex == sex) & (self.age // band == n) for n in range(OLDEST // band + 1))
        large = [group for group in groups if group.sum() >= fewest]
        return [self.age[group].mean() for group in large], [self.survived[group].mean() for group in large]


def as_inputs(age: Floats | float, sex: Floats | float) -> Floats:
    return np.column_stack(np.broadcast_arrays(np.divide(age, OLDEST), sex))


@cache
def passengers() -> Passengers:
    """Everyone whose age is known."""
    with (FOLDER / "titanic.csv").open(encoding="utf-8", newline="") as file:
        rows = [row for row in csv.DictReader(file) if row["age"]]
    age = np.array([float(row["age"]) for row in rows])
    sex = np.array([float(row["sex"] == "female") for row in rows])
    survived = np.array([float(row["survived"]) for row in rows])
    return Passengers(tuple(row["name"] for row in rows), age, sex, survived, as_inputs(age, sex))
