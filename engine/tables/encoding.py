"""From columns to a network's inputs. Every choice here is made from the training rows alone."""

import re
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from notmagic.engine.arrays import Floats, Integers
from notmagic.engine.tables.columns import Numbers, Texts

MOST_VALUES, FURTHEST = 50, 8  # of a text column; and spreads from the middle, past which a number is capped
_UNUSED = {
    r"\d{1,4}[-/.:]\d{1,2}([-/.:]\d{1,4}|$)|\d+ \w{3,9} \d{4}": "dates and times are not used",
    r"[\d.,]+ ?[^\W\d_]{1,6}\d?( |$)": "numbers in mixed units; to use them, keep to one unit",
}
_ID_NAME = re.compile(r"(?i:(^|[\s_.-])(id|no|nr|number|index|key|code|uuid|phone)\.?$)|[a-z](Id|ID)$|^#$")


class Input(NamedTuple):
    """One number for the network, made from one column."""

    column: str
    equals: str | None = None  # 1 if the cell has this text, or for "" if it is a gap
    middle: float = 0  # otherwise (cell - middle) / spread, with 0 for a gap
    spread: float = 1

    @property
    def name(self) -> str:
        return self.column if self.equals is None else f"{self.column}={self.equals or '?'}"

    def of(self, column: Numbers | Texts, rows: Integers) -> Floats:
        if isinstance(column, Texts):
            known = self.equals in column.labels
            return column.codes[rows] == (column.labels.index(self.equals) if known else -2 if self.equals else -1)
        if self.equals is not None:
            return np.isnan(column.values[rows])
        return np.nan_to_num((column.values[rows] - self.middle) / self.spread).clip(-FURTHEST, FURTHEST)


def plan(name: str, column: Numbers | Texts, rows: Integers, keep_ids: bool = False) -> tuple[list[Input], str]:
    """A column's inputs, which are none if it is left out, and what was done to it."""
    gaps = int(column.gaps[rows].sum())
    known = (column.codes if isinstance(column, Texts) else column.values)[rows][~column.gaps[rows]]
    values, uses = np.unique(known, return_counts=True)
    if len(values) + bool(gaps) < 2:
        return [], "left out: the same in every row"
    flag = [Input(name, "")] * (gaps > 0.02 * len(rows))
    if isinstance(column, Texts):
        if len(values) > max(0.5 * len(known), 12) or (len(values) == len(known) > 5):
            example = column.labels[int(values[len(values) // 2])]
            kind = next(
                (kind for pattern, kind in _UNUSED.items() if re.match(pattern, example)),
                "nearly every row differs, like a name or an id",
            )
            return [], f"left out: {kind}"
        commonest = np.argsort(-uses, kind="stable")[:MOST_VALUES]
        kept = sorted(values[n] for n in commonest if uses[n] > 1)
        inputs = [Input(name, column.labels[int(code)]) for code in kept]
        rare = f", and {len(values) - len(kept):,} rare ones ignored" * (len(kept) < len(values))
        return (
            inputs + flag,
            f"text: an input for each of {len(kept)} values{rare}" + f"; {gaps:,} gap{'s' * (gaps > 1)}" * bool(gaps),
        )
    whole, unique = bool((values % 1 == 0).all()), len(values) > 0.95 * len(known) > 5
    if whole and unique and not keep_ids and (_ID_NAME.search(name) or np.ptp(values) < 2 * len(column.values)):
        return [], "left out: a different whole number in each row, like an id"
    middle, spread = float(known.mean()), float(known.std())
    wild = int(np.count_nonzero(np.abs(known - middle) > FURTHEST * spread))
    capped = f"; {wild:,} far from the rest, which may be slips" * bool(wild)
    slips = f"; cells that are not numbers count as gaps ({column.unreadable:,})" * bool(column.unreadable)
    filled = f"; {gaps:,} gap{'s' * (gaps > 1)} filled with it" * bool(gaps)
    return [Input(name, None, middle, spread)] * (
        spread > 0
    ) + flag, f"numbers: rescaled about their average of {middle:.4g}{filled}{slips}{capped}"


def encoded(inputs: list[Input], columns: Mapping[str, Numbers | Texts], rows: Integers) -> Floats:
    table = np.empty((len(inputs), len(rows)), np.float32)
    for n, one in enumerate(inputs):
        table[n] = one.of(columns[one.column], rows)
    return table.T
