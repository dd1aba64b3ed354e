"""Which features are worth keeping? The averages suggest, and the engine's own choice decides."""

from collections.abc import Mapping
from itertools import combinations
from string import ascii_lowercase
from typing import Literal

import numpy as np
from numpy.random import Generator

from notmagic.engine.arrays import Floats
from notmagic.engine.layers import students
from notmagic.engine.layers.search import Shape, Split, choose_features
from notmagic.engine.layers.table import Examples, Features
from notmagic.lessons.errors import LevelError
from notmagic.lessons.kinds.choose import Choices, Choose, Choosing, Verdict
from notmagic.lessons.kinds.knobs import Selector
from notmagic.lessons.showing.figures import figure, fixed, listed
from notmagic.lessons.showing.view import Bar, Block, Board, Column, Ink, Panel, Row, Span, Table
from notmagic.lessons.step import Settings

CLASS_SIZE = 600


def _unnamed(rng: Generator, count: int, paired: bool) -> tuple[Examples, set[str]]:
    """Columns called a, b, c…, and the two of them that the heights were made from."""
    size = 2 * CLASS_SIZE
    kinds = {name: 2 if paired else int(rng.integers(2, 5)) for name in ascii_lowercase[:count]}
    columns = {name: rng.integers(1, kind + 1, size) for name, kind in kinds.items()}
    first, second = map(str, rng.choice(list(columns), 2, replace=False))
    if paired:
        first, second = list(combinations(columns, 2))[rng.integers(2, 6)]  # never among the first to be looked at
        effect = np.where(columns[first] == columns[second], 2.0, -2.0)
    else:
        effect = np.sum(
            [
                rng.permutation(np.linspace(-reach, reach, kinds[name]))[columns[name] - 1]
                for name, reach in ((first, 2.2), (second, 0.7))
            ],
            axis=0,
        )
    heights = 66 + effect + rng.normal(0, 1, size)
    return Examples.from_columns({name: c.tolist() for name, c in columns.items()}, heights.tolist()), {first, second}


class WhichFeatures(Choose):
    class Options(Settings, frozen=True):
        columns: Literal["named", "unnamed", "paired"]

    titles: Mapping[str, str] = {}  # where a feature is shown under another name than its move uses
    bar_span: Span = (62, 70)
    unit, things, caption = " in", "students", f"Average inches for {CLASS_SIZE} made-up students"

    def __init__(self, options: Options, rng: Generator) -> None:
        self.paired = options.columns == "paired"
        for _ in range(50):  # now and then, luck makes a useless column look useful
            if options.columns == "named":
                examples, causes = students.made_up_class(rng, 2 * CLASS_SIZE), {"gender", "age"}
            else:
                examples, causes = _unnamed(rng, 4 if self.paired else 3, self.paired)
            self.split = Split.of(examples, CLASS_SIZE)
            self.useful = {name for layer in choose_features(self.split) for name in layer}
            if self.useful == causes:
                break
        else:
            raise LevelError("no class could be made in which the right features stand out")
        self.lay_out()

    def lay_out(self) -> None:
        self.names = list(self.split.training.labels)
        pairs = Selector("pair", ("none", *map("+".join, combinations(self.names, 2))))
        self.offer(*(Selector(name, ("drop", "keep")) for name in self.names), *[pairs] * self.paired)
        self.best = {name: "keep" if name in self.useful else "drop" for name in self.names}

    def _error(self, kept: set[str]) -> float:
        shape: Shape = (tuple(sorted(kept)),) if self.paired else tuple((name,) for name in sorted(kept))
        return self.split.error(shape)

    def verdict(self, choices: Choices) -> Verdict:
        kept = {name for name in self.names if choices[name] == "keep"}
        error, best = fixed(self._error(kept)), fixed(self._error(self.useful))
        yours = f"On {len(self.split.held_out)} new {self.things}, your model misses by {error}{self.unit}"
        if kept == self.useful:
            return Verdict(True, f"{yours}. With no features it would miss by {fixed(self._error(set()))}.")
        if self.useful - kept:
            return Verdict(False, f"{yours}, and the best by {best}. You have dropped something that matters.")
        spare = min(kept - self.useful)
        return Verdict(False, f"{yours}. Without {spare} it misses by {fixed(self._error(kept - {spare}))}: no worse.")

    def next_move(self, state: Choosing) -> str | None:
        pair = "+".join(sorted(self.useful))
        return f"set pair {pair}" if self.paired and state.choices["pair"] != pair else super().next_move(state)

    def pointer(self, state: Choosing) -> str:
        if not (wrong := self.astray(state)):
            return super().pointer(state)
        features = tuple(sorted(self.useful)) if self.paired else (wrong[0],)
        gap = figure(float(np.ptp(self._averages(features))), 1)
        return f"The averages for {'+'.join(features)} differ by {gap}{self.unit}. Is that more than luck?"

    def facts(self, state: Choosing) -> Mapping[str, str]:
        return {"students": str(CLASS_SIZE), "useful": listed(sorted(self.useful))}

    def _averages(self, features: Features) -> Floats:
        return self.split.training.averages(features, empty=float(self.split.training.target.mean()))

    def _chart(self, features: Features) -> Table:
        examples, (low, high) = self.split.training, self.bar_span
        names = examples.group_names(features)
        if len(features[0]) == 1 and self.unit:
            names = [" ".join(map("=".join, zip(features, name.split(), strict=True))) for name in names]
        # Names and numbers take the same room in every chart, so that their bars share a scale.
        room = max(len(label) for labels in examples.labels.values() for label in (*labels, "a=1"))
        digits = max(len(fixed(end, 1)) for end in self.bar_span)
        bars = [(mean, Bar((mean - low) / (high - low))) for mean in self._averages(features)]
        return Table(
            (), [(name.ljust(room), fixed(m, 1).rjust(digits), bar) for name, (m, bar) in zip(names, bars, strict=True)]
        )

    def view(self, state: Choosing) -> Board:
        charts = [
            Panel(self.titles.get(name, name), [self._chart((name,)), "", self.switch(state, name)])
            for name in self.names
        ]
        note = Ink(f"  {self.caption}. Bars start at {figure(self.bar_span[0])}.", "dim", f" {self.caption}.")
        parts: list[Row | Panel] = [Row(charts), Panel("", [(self.button(), note)])]
        if self.paired:
            pair = state.choices["pair"]
            chart: Block = (
                Ink("Choose a pair with ← →", "dim", "") if pair == "none" else self._chart(tuple(pair.split("+")))
            )
            chooser = ("pair ", self.switch(state, "pair"))
            parts[1] = Row([Panel("Two at once", [chooser, chart], 3), Panel("", [self.button()])])
        return Board(Column(parts))
