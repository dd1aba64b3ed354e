"""From a table and a column to predict, to a problem for a network."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.random import Generator

from notmagic.engine.arrays import Floats, Integers
from notmagic.engine.errors import NotmagicError, quoted
from notmagic.engine.neurons.training import Data
from notmagic.engine.tables.columns import SHORT_FORMS, Numbers, Sheet, Texts, tidy_text
from notmagic.engine.tables.encoding import Input, encoded, plan
from notmagic.engine.tables.numerals import GAPS, as_number
from notmagic.engine.tables.problem import Problem, Target, three_ways
from notmagic.engine.tables.ranking import MOST_ROWS, ranking

FEWEST_ROWS, MOST_CLASSES, MOST_NUMBERED_CLASSES, MOST_CELLS = 20, 100, 10, 100_000_000
SHARES = (0.68, 0.12)  # for training and for practice; the exam has the rest
_LIKELY_TARGETS = ("target", "label", "outcome", "survived", "species", "price", "height", "y")


@dataclass(frozen=True, eq=False)
class TableProblem(Problem):
    sheet: Sheet
    inputs: list[Input]
    treatments: Mapping[str, str]  # what was done to each column
    parts: Sequence[Integers]  # the rows for training, practice and the exam

    @property
    def features(self) -> list[str]:
        used = {one.column for one in self.inputs}
        return [name for name in self.sheet.columns if name in used]

    @cached_property
    def possible_targets(self) -> list[str]:
        return possible_targets(self.sheet)

    @property
    def rows(self) -> int:
        return sum(map(len, self.parts))

    @property
    def rows_left_out(self) -> int:
        return int(self.sheet.columns[self.target.name].gaps.sum())

    @cached_property
    def ranking(self) -> list[tuple[str, float]]:
        columns = {name: self.sheet.columns[name] for name in self.features}
        targets = np.vstack([part.targets[:MOST_ROWS] for part in (self.training, self.practice)])
        return ranking(columns, np.concatenate([part[:MOST_ROWS] for part in self.parts[:2]]), targets)

    def one_row(self, cells: Mapping[str, str]) -> Floats:
        """The inputs for a typed row. A column that is not given is a gap."""
        columns: dict[str, Numbers | Texts] = {}
        for name in self.features:
            text, column = tidy_text(cells.get(name, "")), self.sheet.columns[name]
            if isinstance(column, Texts):
                if (
                    text not in GAPS
                    and (text := text if text in column.labels else SHORT_FORMS.get(text, text)) not in column.labels
                ):
                    raise NotmagicError(
                        f"{name} has no value {quoted(text)}. It has: "
                        f"{', '.join(column.labels[:8])}{', …' * (len(column.labels) > 8)}"
                    )
                columns[name] = Texts([text], np.array([-(text in GAPS)]))
                continue
            number = np.nan if text in GAPS else next((n for m in ".," if (n := as_number(text, m)) is not None), None)
            if number is None:
                raise NotmagicError(f"{name} takes a number, and {quoted(text)} is not one.")
            columns[name] = Numbers(np.array([number]))
        return encoded(self.inputs, columns, np.array([0]))


def find_column(names: Sequence[str], wanted: str) -> str:
    for spelling in (str, tidy_text, lambda name: re.sub(r"[\W_]", "", name.casefold())):
        matches = [name for name in names if spelling(name) == spelling(wanted)]
        if len(matches) > 1:
            raise NotmagicError(f"{quoted(wanted)} could be {' or '.join(matches)}. Give its exact spelling.")
        if matches:
            return matches[0]
    raise NotmagicError(f"There is no column called {quoted(wanted)}. The columns are: {', '.join(names)}.")


def without(sheet: Sheet, unwanted: Sequence[str]) -> Sheet:
    names = [find_column(list(sheet.columns), name) for name in unwanted]
    columns = {name: column for name, column in sheet.columns.items() if name not in names}
    return sheet._replace(columns=columns, notes=[*sheet.notes, *(f"Left out {name}, as asked." for name in names)])


def possible_targets(sheet: Sheet) -> list[str]:
    def usable(column: Numbers | Texts) -> bool:
        rows = np.count_nonzero(~column.gaps)
        if isinstance(column, Numbers):
            return bool(rows >= FEWEST_ROWS and np.nanmin(column.values) < np.nanmax(column.values))
        return bool(rows >= FEWEST_ROWS and 1 < len(column.labels) <= min(MOST_CLASSES, rows / 2))

    return [name for name, column in sheet.columns.items() if usable(column)]


def likely_target(sheet: Sheet) -> str:
    """A column with a telling name, or else the last that can be predicted and is mostly filled in."""
    names = possible_targets(sheet) or list(sheet.columns)
    named = (name for likely in _LIKELY_TARGETS for name in names if name.casefold() == likely)
    return next(named, None) or max(reversed(names), key=lambda name: sheet.columns[name].gaps.mean() < 0.3)


def _truth(name: str, column: Numbers | Texts, task: str | None) -> tuple[Sequence[str], Floats]:
    """The classes, if any, and each row's class or number."""
    if isinstance(column, Texts):
        if task == "regression":
            raise NotmagicError(f"{quoted(name)} holds text, so it cannot be predicted as a number.")
        return column.labels, column.codes
    values = np.unique(column.values[~column.gaps])
    few = len(values) <= 2 or (len(values) <= MOST_NUMBERED_CLASSES and (values % 1 == 0).all())
    if task == "classification" or (few and not task) or len(values) < 2:
        return [f"{value:.12g}" for value in values], np.searchsorted(values, column.values)
    return (), column.values


def prepare(
    sheet: Sheet, wanted: str, rng: Generator, task: str | None = None, shares: tuple[float, float] = SHARES
) -> TableProblem:
    name = find_column(list(sheet.columns), wanted)
    if f"{name} (2)" in sheet.columns:
        raise NotmagicError(f"Two columns are called {quoted(name)}. Rename one.")
    if sheet.columns[name].gaps.all():
        raise NotmagicError(f"The column {quoted(name)} is empty, so there is nothing to predict.")
    classes, truth = _truth(name, sheet.columns[name], task)
    rows = np.flatnonzero(~sheet.columns[name].gaps)
    if len(rows) < FEWEST_ROWS:
        raise NotmagicError(
            f"{sheet.name} has too few rows: {len(rows)} with a value for {name}, and it needs {FEWEST_ROWS}."
        )
    if len(classes) == 1:
        raise NotmagicError(f"{name} has only one class, {quoted(classes[0])}, so there is nothing to predict.")
    if len(classes) > min(MOST_CLASSES, len(rows) / 2):
        raise NotmagicError(
            f"{name} has {len(classes):,} different values in {len(rows):,} rows: "
            f"too many to be classes. The limit is {MOST_CLASSES}, and half the rows."
        )
    # Grouped by where each class first appears, so that renaming a class does not change the split.
    _, firsts, groups = np.unique(
        truth[rows] if classes else np.zeros(len(rows)), return_index=True, return_inverse=True
    )
    parts = [rows[part] for part in three_ways(firsts[groups], shares, rng)]
    taught = truth[parts[0]]
    target = Target(name, classes) if classes else Target(name, (), float(taught.mean()), float(taught.std()) or 1)
    for keep_ids in (False, True):  # a lone column of different whole numbers is more likely a year than an id
        plans = {
            other: plan(other, column, parts[0], keep_ids and len(sheet.columns) == 2)
            for other, column in sheet.columns.items()
            if other != name
        }
        if inputs := [one for other in sorted(plans, key=tidy_text) for one in plans[other][0]]:  # whatever their order
            break
    else:
        raise NotmagicError(f"No column is left to predict {name} from: each is constant, a name or an id.")
    if len(inputs) * len(rows) > MOST_CELLS:
        raise NotmagicError(
            f"{len(rows):,} rows of {len(inputs):,} inputs is over the limit of {MOST_CELLS:,} numbers."
        )
    data = [Data(encoded(inputs, sheet.columns, part), target.encoded(truth[part])) for part in parts]
    treatments = {other: treatment for other, (_, treatment) in plans.items()}
    return TableProblem(
        target, [one.name for one in inputs], data[0], data[1], data[2], sheet, inputs, treatments, parts
    )
