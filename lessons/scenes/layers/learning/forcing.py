"""Curing Jim's error through one layer, and what that does to the others."""

from collections.abc import Mapping

import numpy as np
from numpy.random import Generator

from notmagic.engine.layers.pipeline import Layer, Pipeline
from notmagic.engine.layers.students import FIVE
from notmagic.lessons.kinds.knobs import Knob, Values
from notmagic.lessons.kinds.tune import Tune, Tuning
from notmagic.lessons.scenes.layers.learning.trip import (
    BASE,
    misses_table,
    one_student,
    prediction,
)
from notmagic.lessons.showing.figures import figure, fixed
from notmagic.lessons.showing.view import (
    Board,
    Column,
    Flow,
    Ink,
    Line,
    Panel,
    Stage,
)
from notmagic.lessons.step import Settings


class OneStudent(Tune):
    """Forcing one layer to fit one student."""

    measure, places, open_ended = "miss", 2, False
    goals = (0.01, 0.01, 0.01)

    def __init__(self, options: Settings, rng: Generator) -> None:
        self.gap = int(rng.integers(2, 4))
        ages = np.array([-1, 1 - self.gap, 2, 1, 1.0]) + np.array([0, -2, -2, 0, 0])
        self.ages = Layer(("age",), ages)
        self.knobs = {"girl": Knob("girl", -6, 6, 0.5), "boy": Knob("boy", -6, 6, 0.5)}
        self.first_values = {"girl": -2, "boy": 2}

    def _model(self, values: Values) -> Pipeline:
        return Pipeline(BASE, (Layer(("gender",), np.array([values["girl"], values["boy"]], float)), self.ages))

    def loss(self, values: Values) -> float:
        return self._model(values).mean_error(one_student(0))

    def score(self, state: Tuning) -> str:
        return f"average miss {fixed(self._model(state.values).mean_error(FIVE))}"

    def remark(self, state: Tuning, name: str) -> str:
        return f"Jim: {prediction(self._model(state.values), 0)}, and he is really {figure(FIVE.target[0])}."

    def facts(self, state: Tuning) -> Mapping[str, str]:
        return {"gap": str(self.gap)}

    def view(self, state: Tuning) -> Board:
        model = self._model(state.values)
        dials: list[Line] = [
            (f"{name + ':':<6}add ", self.knobs[name].dial(state.values[name])) for name in ("boy", "girl")
        ]
        values = [Ink(figure(float(value[0])), "cool") for value in model.values(one_student(0))]
        age = Stage("age", [f"add {figure(self.ages.offsets[1])}", Ink(f"for {FIVE.label('age', 0)}", "dim")])
        flow = Flow([Stage("gender", dials), age], [*values[:2], Ink(prediction(model, 0), "cool")])
        table = Panel("Five students (made up)", [misses_table(model, 0, ("gender", "age"))])
        return Board(Column([Panel(f"Jim's trip, in inches above {BASE}", [flow]), table]), self.score(state))
