"""Finding the two layers that can do together what they cannot do apart."""

from collections.abc import Mapping

import numpy as np
from numpy.random import Generator

from notmagic.engine.layers import students
from notmagic.engine.layers.pipeline import fitted
from notmagic.engine.layers.search import Split, merges, no_worse
from notmagic.engine.layers.table import Features
from notmagic.lessons.kinds.choose import Choices, Choose, Choosing, Verdict
from notmagic.lessons.kinds.knobs import Selector
from notmagic.lessons.showing.figures import figure, fixed
from notmagic.lessons.showing.view import Board, Column, Flow, Ink, Panel, Plot, Row, Series, Stage, Table, Tone
from notmagic.lessons.step import Settings

CLASS_SIZE = 1500
EXTRAS = {"parents": {"short": -1.6, "medium": 0, "tall": 1.6}, "sleep": {"little": -0.6, "plenty": 0.6}}
TONES: tuple[Tone, ...] = ("cool", "warm", "good")


class MergeLayers(Choose):
    """Boys grow for longer than girls. Every other feature adds the same to everyone."""

    commit = "merge them"

    def __init__(self, options: Settings, rng: Generator) -> None:
        pupils = students.made_up_class(rng, 2 * CLASS_SIZE)
        for name, inches in EXTRAS.items():
            pupils = students.with_influence(pupils, name, inches, rng)
        self.split = Split.of(pupils, CLASS_SIZE)
        self.apart = tuple((name,) for name in ("age", *EXTRAS, "gender"))
        self.shapes = {"+".join(pair): shape for pair, shape in merges(self.apart)}
        self.best = {"pair": "age+gender"}
        order = [str(pair) for pair in rng.permutation([pair for pair in self.shapes if pair != self.best["pair"]])]
        order.insert(int(rng.integers(2, len(order))), self.best["pair"])
        self.offer(Selector("pair", tuple(order)))
        self.error = self.split.error(self.apart)

    def _averages(self, pair: Features) -> list[list[float]]:
        """A line for each value of the second feature, along the values of the first."""
        class_ = self.split.training
        lines: list[list[float]] = class_.averages(pair).reshape(len(class_.labels[pair[0]]), -1).T.tolist()
        return lines

    def _gaps(self, choices: Choices) -> tuple[str, str]:
        low, *_, high = self._averages(self.shapes[choices["pair"]][0])
        return fixed(high[0] - low[0], 1), fixed(high[-1] - low[-1], 1)

    def verdict(self, choices: Choices) -> Verdict:
        error, (first, last) = self.split.error(self.shapes[choices["pair"]]), self._gaps(choices)
        miss = f"The miss on new students goes from {fixed(self.error)} to {fixed(error)} in."
        if no_worse(self.error, error):
            return Verdict(False, f"{miss} The gap, {first} then {last}, hardly changes, so adding was enough.")
        return Verdict(True, miss)

    def facts(self, state: Choosing) -> Mapping[str, str]:
        first, last = self._gaps(self.best)
        return {"first": first, "last": last}

    def view(self, state: Choosing) -> Board:
        shape, class_ = self.shapes[state.choices["pair"]], self.split.training
        across, by = pair = shape[0]
        model = fitted(class_, shape if state.solved else self.apart)
        lines, places = self._averages(pair), range(len(class_.labels[across]))
        drawn = class_.averages(pair, model.predict(class_)).reshape(len(places), -1).T.tolist()
        series = [Series("", places, line, "dim", dashed=True, spoken=False) for line in drawn]
        series += [
            Series(name, places, line, tone, spoken=False)
            for name, line, tone in zip(class_.labels[by], lines, TONES, strict=False)
        ]
        span = (np.floor(np.min(lines + drawn)), np.ceil(np.max(lines + drawn)))
        rows = [
            (name, *(figure(height, 1) for height in line)) for name, line in zip(class_.labels[by], lines, strict=True)
        ]
        table = Table((across, *class_.labels[across]), rows[::-1])
        stages = [
            Stage(
                "+".join(layer.features),
                [Ink(f"{len(layer.offsets)} numbers", "dim")],
                bool({*layer.features} & {*pair}),
            )
            for layer in model.layers
        ]
        pick = Panel("Pair", [self.switch(state, "pair"), self.button(), "", "real averages, by " + by, table], 42)
        picture = Panel("Real lines. The model's are dotted", [Plot(series, (0, places[-1]), span)], 38)
        layout = Column([Panel("The model", [Flow(stages, [""] * (len(stages) + 1))]), Row([pick, picture])])
        return Board(layout, f"miss {fixed(model.mean_error(self.split.held_out))} in")
