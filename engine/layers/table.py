"""Examples to learn from: some features of each, and the number to predict."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from math import prod

import numpy as np

from notmagic.engine.arrays import Floats, Integers

Features = tuple[str, ...]


@dataclass(frozen=True)
class Examples:
    labels: Mapping[str, Sequence[str]]  # for each feature, the values that it can have
    codes: Mapping[str, Integers]  # for each feature, which of those values each example has
    target: Floats

    @classmethod
    def from_columns(cls, columns: Mapping[str, Sequence[object]], target: Sequence[float]) -> "Examples":
        found = {name: np.unique(np.asarray(column), return_inverse=True) for name, column in columns.items()}
        labels = {name: [str(value) for value in values] for name, (values, _) in found.items()}
        return cls(labels, {name: codes for name, (_, codes) in found.items()}, np.asarray(target, dtype=float))

    def __len__(self) -> int:
        return len(self.target)

    def __getitem__(self, rows: slice | Integers) -> "Examples":
        return Examples(self.labels, {name: codes[rows] for name, codes in self.codes.items()}, self.target[rows])

    def with_feature(self, name: str, labels: Sequence[str], codes: Integers) -> "Examples":
        return Examples({**self.labels, name: labels}, {**self.codes, name: codes}, self.target)

    def label(self, feature: str, row: int) -> str:
        return self.labels[feature][self.codes[feature][row]]

    def groups(self, features: Features) -> Integers:
        """A number for each example, shared by those that are alike in all these features."""
        group = np.zeros(len(self), dtype=int)
        for name in features:
            group = group * len(self.labels[name]) + self.codes[name]
        return group

    def group_count(self, features: Features) -> int:
        return prod(len(self.labels[name]) for name in features)

    def group_names(self, features: Features) -> list[str]:
        return [" ".join(labels) for labels in product(*(self.labels[name] for name in features))]

    def averages(self, features: Features, values: Floats | None = None, empty: float = np.nan) -> Floats:
        """The mean of the target, or of `values`, in each group."""
        group, count = self.groups(features), self.group_count(features)
        sizes = np.bincount(group, minlength=count)
        totals = np.bincount(group, self.target if values is None else values, minlength=count)
        return np.where(sizes > 0, totals / np.maximum(sizes, 1), empty)
