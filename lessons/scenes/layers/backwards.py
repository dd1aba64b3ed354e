"""Learning from the five students: forcing one layer, trying each in turn, and letting back-propagation run."""

from collections.abc import Mapping
from dataclasses import replace
from math import prod

import numpy as np
from numpy.random import Generator

from notmagic.engine.layers.pipeline import Layer, Pipeline
from notmagic.engine.layers.students import FIVE, FIVE_NAMES
from notmagic.lessons.kinds.choose import Choices
from notmagic.lessons.kinds.knobs import Knob, Selector, Values
from notmagic.lessons.kinds.train import Train, Training
from notmagic.lessons.kinds.tune import Tune, Tuning
from notmagic.lessons.scenes.layers.trip import (
    BASE,
    DEPTH,
    NAMES,
    RATE,
    TRIP,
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
    Layout,
    Line,
    Panel,
    Plot,
    Row,
    Series,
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
        self.model = starting_model(rng)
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


class RunBackwards(Train):
    class Options(Settings, frozen=True):
        goal: float

    SHARES, WILD = {"a fiftieth": 1 / 50, "a fifth": RATE, "all": 1.0}, 8  # past a miss of WILD, a run is stopped
    limit, pace = TRIP * len(FIVE) * 24, 0.06
    selectors = {"nudge": Selector("nudge", tuple(SHARES), wraps=False)}
    first_choices, best = {"nudge": "all"}, {"nudge": "a fifth"}

    def __init__(self, options: Options, rng: Generator) -> None:
        self.goal = options.goal
        for _ in range(20):  # from a few starts, the way down is too slow to watch
            self.first_model, self._runs = starting_model(rng), dict[str, tuple[list[Pipeline], list[float]]]()
            if min(self._run(self.best)[1][:-1]) < self.goal - 0.005:
                break

    def _run(self, choices: Choices) -> tuple[list[Pipeline], list[float]]:
        """The model and its average miss after each student's visit, with one to spare for the picture."""
        if (share := choices["nudge"]) not in self._runs:
            models, misses = [self.first_model], [self.first_model.mean_error(FIVE)]
            while len(models) < self.limit // TRIP + 2 and max(misses[:-1], default=0) < self.WILD:
                student = one_student((len(models) - 1) % len(FIVE))
                models.append(models[-1].taught(student, self.SHARES[share]))
                misses.append(models[-1].mean_error(FIVE))
            self._runs[share] = models, misses
        return self._runs[share]

    def last_step(self, choices: Choices) -> int:
        return TRIP * (len(self._run(choices)[0]) - 2)

    def step(self, state: Training, text: str) -> Turn[Training]:
        """Once each student has been watched both ways, a step is a whole trip."""
        return super().step(state, text or (str(TRIP - state.at % TRIP) if state.at >= TRIP * len(FIVE) else ""))

    def _error(self, state: Training) -> float:
        return self._run(state.choices)[1][state.at // TRIP]

    def won(self, state: Training) -> bool:
        return round(self._error(state), 2) < self.goal

    def remark(self, state: Training) -> str:
        if state.at < self.last_step(state.choices) or self.won(state):
            return ""
        if self.SHARES[state.choices["nudge"]] > RATE:
            return "Three layers each cure the whole error, so together they overshoot it. Nudge by less."
        return "It is on its way, but too slowly. Nudge by more."

    def score(self, state: Training) -> str:
        return f"average miss {fixed(self._error(state))}"

    def facts(self, state: Training) -> Mapping[str, str]:
        return {"goal": figure(self.goal), "miss": fixed(self._error(state))}

    def layout(self, state: Training) -> Layout:
        visit = max(state.at - 1, 0) // TRIP
        number, step = visit % len(FIVE), state.at - visit * TRIP
        models, misses = self._run(state.choices)
        flow = trip_flow(models[visit], number, step, models[visit + 1])
        errors, width = misses[: state.at // TRIP + 1], max(20, state.at // TRIP)
        goal = Series("goal", (0, width), (self.goal, self.goal), "good", dashed=True)
        plot = Plot([goal, Series("", range(len(errors)), errors, "cool")], (0, width), (0, max(errors)), height=3)
        table = Panel("Five students (made up)", [misses_table(models[state.at // TRIP], number)])
        way = "the value goes forwards" if step <= DEPTH else "the error comes back"
        trip = Panel(f"{FIVE_NAMES[number]}'s trip: {way}", [flow])
        return Column(
            [
                trip,
                Row(
                    [
                        Panel(
                            "Average miss",
                            [("nudge by ", self.switch(state, "nudge"), " of the error"), self.clock(state), plot],
                        ),
                        table,
                    ]
                ),
            ]
        )
