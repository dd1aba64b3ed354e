"""The Titanic's passengers, as the numbers that a network is given."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from notmagic.assets import table_rows
from notmagic.engine.arrays import Floats, Integers
from notmagic.engine.neurons.training import Data

OLDEST = 80  # ages are divided by this, so that they run from 0 to 1 as sex does
EXAM_SIZE = 346


@dataclass(frozen=True)
class Passengers:
    names: tuple[str, ...]
    age: Floats  # years
    sex: Floats  # 0 male, 1 female
    survived: Floats  # 0 or 1
    inputs: Floats  # (passengers, 2): scaled age and sex
    records: Sequence[Sequence[str]]  # class, brothers, sisters and spouses aboard, parents and children aboard, fare

    @cached_property
    def features(self) -> dict[str, Floats]:
        """Each scaled to run from about 0 to 1."""
        ticket_class, siblings, parents, fare = np.array([[float(v or 0) for v in row] for row in self.records]).T
        more = {"class": (ticket_class - 1) / 2, "family": (siblings + parents) / 10, "fare": np.log1p(fare) / 6}
        return {"age": self.inputs[:, 0], "sex": self.sex, **more}

    @cached_property
    def exam(self) -> Integers:
        """A fixed third, taken at even steps along a sorted list so that it mirrors the whole ship."""
        order = np.lexsort((self.age, self.features["class"], self.sex, self.survived))
        return order[((np.arange(EXAM_SIZE) + 0.5) * len(order) / EXAM_SIZE).astype(int)]

    @cached_property
    def training(self) -> Integers:
        return np.delete(np.arange(len(self.names)), self.exam)

    def data(self, rows: Integers | slice = slice(None), features: Sequence[str] = ("age", "sex")) -> Data:
        return Data(np.column_stack([self.features[name][rows] for name in features]), self.survived[rows, None])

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
    rows = [row for row in table_rows("titanic.csv") if row[3]]
    names, survived, sexes, ages, *_ = zip(*rows, strict=True)
    age, sex = np.array(ages, dtype=float), (np.array(sexes) == "female").astype(float)
    return Passengers(names, age, sex, np.array(survived, dtype=float), as_inputs(age, sex), [r[4:8] for r in rows])
