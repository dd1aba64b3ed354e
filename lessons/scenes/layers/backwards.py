"""Learning from the five students: by forcing one layer, and by letting back-propagation run."""

from collections.abc import Mapping

import numpy as np
from numpy.random import Generator

from notmagic.engine.layers.pipeline import Layer, Pipeline
from notmagic.engine.layers.students import FIVE, FIVE_NAMES
from notmagic.lessons.kinds.knobs import Knob, Values
from notmagic.lessons.kinds.train import Train, Training
from notmagic.lessons.kinds.tune import Tune, Tuning
from notmagic.lessons.scenes.layers.trip import (
    BASE,
    DEPTH,
    RATE,
    TRIP,
    misses_table,
    one_student,
    prediction,
    starting_model,
    trip_flow,
)
from notmagic.lessons.showing.figures import figure, fixed
from notmagic.lessons.showing.view import Board, Column, Flow, Ink, Layout, Line, Panel, Plot, Row, Series, Stage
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


class RunBackwards(Train):
    class Options(Settings, frozen=True):
        goal: float

    limit = TRIP * len(FIVE) * 16
    pace = 0.03

    def __init__(self, options: Options, rng: Generator) -> None:
        self.goal = options.goal
        for _ in range(20):  # from a few starts, the way down is too slow to watch
            self.models = [starting_model(rng)]
            self.errors = [self.models[0].mean_error(FIVE)]
            if any(self.won(Training({}, at)) for at in range(0, self.limit, TRIP)):
                break

    def _model(self, visits: int) -> Pipeline:
        while len(self.models) <= visits:
            student = one_student((len(self.models) - 1) % len(FIVE))
            self.models.append(self.models[-1].taught(student, RATE, scale_rate=0.005))
            self.errors.append(self.models[-1].mean_error(FIVE))
        return self.models[visits]

    def _error(self, state: Training) -> float:
        self._model(state.at // TRIP)
        return self.errors[state.at // TRIP]

    def won(self, state: Training) -> bool:
        return round(self._error(state), 2) < self.goal

    def score(self, state: Training) -> str:
        return f"average miss {fixed(self._error(state))}"

    def facts(self, state: Training) -> Mapping[str, str]:
        return {"goal": figure(self.goal), "miss": fixed(self._error(state))}

    def layout(self, state: Training) -> Layout:
        visit = max(state.at - 1, 0) // TRIP
        number, step = visit % len(FIVE), state.at - visit * TRIP
        flow = trip_flow(self._model(visit), number, step, self._model(visit + 1))
        errors, width = self.errors[: state.at // TRIP + 1], max(20, state.at // TRIP)
        goal = Series("goal", (0, width), (self.goal, self.goal), "good", dashed=True)
        plot = Plot([goal, Series("", range(len(errors)), errors, "cool")], (0, width), (0, max(errors)), height=3)
        table = Panel("Five students (made up)", [misses_table(self._model(state.at // TRIP), number)])
        way = "the value goes forwards" if step <= DEPTH else "the error comes back"
        trip = Panel(f"{FIVE_NAMES[number]}'s trip: {way}", [flow])
        return Column([trip, Row([Panel("Average miss", [self.clock(state), plot]), table])])
