"""Which of a table's columns help, each judged alone by the averages of its groups."""

from collections.abc import Mapping

import numpy as np

from notmagic.engine.arrays import Floats, Integers
from notmagic.engine.layers.search import Split, ranked_features
from notmagic.engine.layers.table import Examples
from notmagic.engine.tables.columns import Numbers, Texts

MOST_ROWS, MOST_TARGETS, FOLDS = 13_000, 10, 5


def ranking(columns: Mapping[str, Numbers | Texts], rows: Integers, targets: Floats) -> list[tuple[str, float]]:
    """Each column with the share of the error that it removes, on rows that its averages were not taken from."""
    rows, targets = rows[:MOST_ROWS], targets[:MOST_ROWS]
    codes = {name: _groups(column, rows) for name, column in columns.items()}
    labels = {name: [""] * (int(own.max()) + 1) for name, own in codes.items()}
    errors, blind, fold = dict.fromkeys(codes, 0.0), 1e-12, len(rows) // FOLDS
    for target in targets.T[np.argsort(-targets.sum(axis=0))[:MOST_TARGETS]].astype(float):
        examples = Examples(labels, codes, target)
        # One fifth of a small table is too few rows to judge by, so each fifth takes a turn.
        for turn in range(FOLDS if len(rows) < 3000 else 1):
            split = Split.of(examples[np.roll(np.arange(len(rows)), turn * fold)], len(rows) - fold)
            errors = {name: errors[name] + error for name, error in ranked_features(split)}
            blind += split.error(())
    return [(name, max(1 - error / blind, 0)) for name, error in sorted(errors.items(), key=lambda item: item[1])]


def _groups(column: Numbers | Texts, rows: Integers) -> Integers:
    """Text groups itself. Numbers go into up to eight bands of equal size, with gaps apart."""
    if isinstance(column, Texts):
        return np.unique(column.codes[rows], return_inverse=True)[1]
    values, bands = column.values[rows], int(np.clip(len(rows) ** 0.5 / 3, 2, 8))
    known = values[~np.isnan(values)]
    edges = np.unique(np.quantile(known, np.arange(1, bands) / bands)) if len(known) else known
    # A value that is common enough to be an edge is a group of its own.
    common = np.isin(values, [edge for edge in edges if np.count_nonzero(known == edge) > len(known) / bands / 2])
    return np.where(np.isnan(values), 0, 1 + 2 * np.searchsorted(edges, values) + common)
