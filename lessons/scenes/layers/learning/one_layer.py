"""Curing Jim's error through one layer: what that does to the others, and how far each layer must move."""

from collections.abc import Mapping
from dataclasses import replace
from math import prod

import numpy as np
from numpy.random import Generator

from notmagic.engine.layers.pipeline import Layer, Pipeline
from notmagic.engine.layers.students import FIVE
from notmagic.lessons.kinds.knobs import Knob, Values
from notmagic.lessons.kinds.tune import Tune, Tuning
from notmagic.lessons.scenes.layers.learning.trip import (
    BASE,
    DEPTH,
    NAMES,
    SCALES,
    misses_table,
    one_student,
    prediction,
    starting_model,
    trip_flow,
)
from notmagic.lessons.showing.figures import figure, fixed, signed
from notmagic.lessons.showing.view import (
    Block,
    Board,
    Column,
    Flow,
    Ink,
    Line,
    Panel,
    Stage,
    Table,
)
from notmagic.lessons.step import Settings, Turn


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


class Wiggle(Tune):
    """Three cures for one error, each through one layer, to feel what the later multipliers do to a change."""

    measure, places, open_ended = "cures to go", 0, False
    goals = (1, 1, 1)

    def __init__(self, options: Settings, rng: Generator) -> None:
        self.model = starting_model(rng, SCALES[:1])  # the gentlest: one halving, then one flip
        self.error = self.model.errors(one_student(0))[-1]
        self.knobs = {name: Knob(name, -10, 10) for name in reversed(NAMES)}
        self.first_values = dict.fromkeys(self.knobs, 0)
        self.ideal = {name: self.error / prod(self._later_scales(name)) for name in self.knobs}

    def _later_scales(self, name: str) -> list[float]:
        return [layer.scale for layer in self.model.layers[NAMES.index(name) + 1 :]]

    def _changed(self, name: str, by: float) -> Pipeline:
        layers = (one.nudged(FIVE.codes[name][0], by) if name in one.features else one for one in self.model.layers)
        return Pipeline(BASE, tuple(layers))

    def _left(self, name: str, by: float) -> float:
        return self._changed(name, by).errors(one_student(0))[-1]

    def loss(self, values: Values) -> float:
        return sum(abs(self._left(name, by)) > 1e-9 for name, by in values.items())

    def set(self, state: Tuning, text: str) -> Turn[Tuning]:
        turn = super().set(state, text)
        return turn._replace(state=replace(turn.state, looking=(NAMES.index(turn.run),)))

    def remark(self, state: Tuning, name: str) -> str:
        effect = signed(prod(self._later_scales(name)))
        return f"Each +1 in the {name} layer moves the prediction by {effect}."

    def facts(self, state: Tuning) -> Mapping[str, str]:
        return {"error": signed(self.error), "height": figure(FIVE.target[0])}

    def view(self, state: Tuning) -> Board:
        rows = [
            (
                f"the {name} layer",
                self.knobs[name].dial(by),
                " × ".join(map(figure, [by, *self._later_scales(name)])),
                f"= {signed(self.error - left)}",
                Ink(signed(left), "bad") if left else Ink("0 ✓", "good"),
            )
            for name, by in state.values.items()
            for left in [self._left(name, by)]
        ]
        name = NAMES[int(state.looking[0]) if state.looking else -1]
        model = self._changed(name, state.values[name])
        flow = trip_flow(model, 0, DEPTH, model)
        stages = [Stage(stage.title, stage.lines, stage.title == name) for stage in flow.stages]
        trip: list[Block] = [
            Flow(stages, flow.forwards),
            f"The model says {prediction(model, 0)}. Jim is {figure(FIVE.target[0])}.",
        ]
        cures = Table(("change only", "by", "what comes out changes by", "", "error left"), rows, "<>><>")
        layout = Column([Panel(f"Jim's trip, with only {name} changed", trip), Panel("Three cures", [cures])])
        return Board(layout, f"{len(rows) - state.losses[-1]} of {len(rows)} cures")
