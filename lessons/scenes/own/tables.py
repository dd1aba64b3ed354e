"""Choosing features and fitting a line, on a teacher's own table."""

from collections.abc import Mapping

import numpy as np
from numpy.random import Generator

from notmagic.engine.layers.search import Split, choose_features
from notmagic.engine.layers.table import Examples
from notmagic.engine.scores import mean_absolute_error
from notmagic.engine.tables.columns import Numbers, Sheet, Texts
from notmagic.engine.tables.preparing import find_column
from notmagic.engine.tables.reading import sheet_from_text
from notmagic.lessons.errors import LevelError, quoted
from notmagic.lessons.kinds.choose import Choosing
from notmagic.lessons.kinds.knobs import Knob, Values, by_name
from notmagic.lessons.kinds.tune import Tune, Tuning
from notmagic.lessons.scenes.layers.features import WhichFeatures
from notmagic.lessons.showing.figures import figure, listed
from notmagic.lessons.showing.view import Board, Column, Panel, Plot, Row, Series
from notmagic.lessons.step import Settings

MOST_FEATURES, MOST_GROUPS, FEWEST_ROWS = 4, 6, 40
LONGEST_LABEL = 8


def _numbers(sheet: Sheet, wanted: str) -> tuple[str, Numbers]:
    name = find_column(list(sheet.columns), wanted)
    if not isinstance(column := sheet.columns[name], Numbers):
        raise LevelError(f"the column {quoted(name)} must hold numbers")
    return name, column


def _grouped(name: str, column: Numbers | Texts) -> list[str]:
    """Numbers with many values become low, middle and high."""
    if isinstance(column, Texts):
        if len(column.labels) > MOST_GROUPS:
            raise LevelError(
                f"the column {quoted(name)} has over {MOST_GROUPS} values. Name those to offer in features"
            )
        return [[*column.labels, "?"][code][:LONGEST_LABEL] for code in column.codes]
    if len(np.unique(column.values)) <= MOST_GROUPS:
        return ["?" if np.isnan(value) else figure(value) for value in column.values]
    thirds = np.digitize(column.values, np.nanquantile(column.values, (1 / 3, 2 / 3)))
    return [("1 low", "2 mid", "3 high", "?")[n] for n in np.where(column.gaps, 3, thirds)]


class OwnFeatures(WhichFeatures):
    class Options(Settings, frozen=True):
        table: str
        target: str
        features: list[str] = []  # the columns to offer; all the others, if left out

    def __init__(self, options: Options, rng: Generator) -> None:
        sheet = sheet_from_text(options.table, "the table")
        name, target = _numbers(sheet, options.target)
        offered = [find_column(list(sheet.columns), one) for one in options.features or sheet.columns]
        self.titles = {"_".join(one.lower().replace("=", " ").split()): one for one in offered if one != name}
        columns = {key: _grouped(one, sheet.columns[one]) for key, one in self.titles.items()}
        rows = np.random.default_rng(0).permutation(np.flatnonzero(~target.gaps))  # the same verdict on every seed
        if len(columns) > MOST_FEATURES or len(rows) < FEWEST_ROWS:
            raise LevelError(
                f"the table needs at least {FEWEST_ROWS} rows, "
                f"and at most {MOST_FEATURES} other columns named in features"
            )
        self.paired, self.rows, self.unit, self.things = False, len(rows), "", "rows"
        self.split = Split.of(Examples.from_columns(columns, target.values.tolist())[rows], len(rows) // 2)
        self.useful = {feature for layer in choose_features(self.split) for feature in layer}
        if not self.useful:
            raise LevelError(f"no column helps to predict {name}")
        low, high = np.quantile(target.values[rows], (0.02, 0.98))
        self.bar_span, self.caption = (float(low), float(high) + 1e-9), f"Average {name[:20]}"
        self.lay_out()

    def facts(self, state: Choosing) -> Mapping[str, str]:
        return {"useful": listed([self.titles[name] for name in sorted(self.useful)]), "rows": str(self.rows)}


class OwnLine(Tune):
    class Options(Settings, frozen=True):
        table: str
        input: str
        target: str

    measure = "error"

    def __init__(self, options: Options, rng: Generator) -> None:
        sheet = sheet_from_text(options.table, "the table")
        (self.x_name, xs), (self.y_name, ys) = (_numbers(sheet, name) for name in (options.input, options.target))
        known = ~(xs.gaps | ys.gaps)
        self.xs, self.ys = xs.values[known], ys.values[known]
        if len(self.xs) < 5 or not np.ptp(self.xs) or np.ptp(self.ys) < 0.01:
            raise LevelError("the two columns need at least 5 rows, and must not be constant")
        step = 10.0 ** np.floor(np.log10(np.ptp(self.ys) / 20))
        self.places = int(np.clip(1 - np.log10(step), 0, 4))
        low, high = (
            step * np.round(end / step) for end in (self.ys.min() - np.ptp(self.ys), self.ys.max() + np.ptp(self.ys))
        )
        self.knobs = by_name(Knob("left", low, high, step), Knob("right", low, high, step))
        ends = np.polyval(np.polyfit(self.xs, self.ys, 1), (self.xs.min(), self.xs.max())).clip(low, high)
        self.ideal = {name: round(step * round(end / step), 6) for name, end in zip(self.knobs, ends, strict=True)}
        self.first_values = dict.fromkeys(self.knobs, step * round(self.ys.min() / step))
        best, first = self.loss(self.ideal), self.loss(self.first_values)
        slack = [max(share * (first - best), 2 * 10.0**-self.places) for share in (0.2, 0.08, 0.02)]
        self.goals = (best + slack[0], best + slack[1], best + slack[2])

    def loss(self, values: Values) -> float:
        line = np.interp(self.xs, (self.xs.min(), self.xs.max()), (values["left"], values["right"]))
        return mean_absolute_error(line, self.ys)

    def view(self, state: Tuning) -> Board:
        x_span, y_span = ((float(part.min()), float(part.max())) for part in (self.xs, self.ys))
        dots = Series("real", self.xs[:300].tolist(), self.ys[:300].tolist(), "warm", "●")
        line = Series("yours", x_span, [state.values[name] for name in self.knobs], "cool")
        dials = [(f"at the {name}: ", knob.dial(state.values[name])) for name, knob in self.knobs.items()]
        left = [Panel("The ends of your line", dials), Panel("Error", [self.trend(state), self.history(state)])]
        picture = Panel(self.y_name[:40], [Plot([dots, line], x_span, y_span, self.x_name[:24])], 46)
        return Board(Row([Column(left, 34), picture]), self.score(state))
