"""Learning from the five students: by force, by carrying the error back, and by letting that run."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from notmagic.engine.layers.pipeline import Layer, Pipeline
from notmagic.engine.layers.students import FIVE, FIVE_NAMES, LABELS
from notmagic.engine.layers.table import Examples
from notmagic.lessons.controls import Button, Entry
from notmagic.lessons.errors import MoveError
from notmagic.lessons.figures import added, figure, fixed, signed, times
from notmagic.lessons.formula import read_number
from notmagic.lessons.kinds.knobs import Knob, Values
from notmagic.lessons.kinds.train import Train, Training
from notmagic.lessons.kinds.tune import Tune, Tuning
from notmagic.lessons.scenes.layers.heights import five_students
from notmagic.lessons.step import Settings, Step, Turn, move
from notmagic.lessons.view import Board, Column, Flow, Ink, Layout, Line, Panel, Plot, Row, Series, Stage, Table

BASE, RATE = 66, 1 / 5
SCALES = {"gender": 1, "age": -2, "colour": 0.5}
DEPTH = len(SCALES)
TRIP = 2 * DEPTH + 1  # one student's steps: forwards through each layer, the error, then back through each


def _model(rng: Generator) -> Pipeline:
    """Offsets in halves, for easy sums, that leave every student plainly off."""
    while True:
        layers = (Layer((name,), rng.integers(-2, 3, len(LABELS[name])) / 2, scale) for name, scale in SCALES.items())
        model = Pipeline(BASE, tuple(layers))
        misses = FIVE.target - model.predict(FIVE)
        if np.abs(misses).min() >= 1 and misses[0] in (-4, -2, 2, 4):
            return model


def _student(number: int) -> Examples:
    return FIVE[number : number + 1]


def misses_table(model: Pipeline, lit: int | None, features: Sequence[str] = ()) -> Table:
    predicted = model.predict(FIVE)
    errors = [Ink(signed(miss), "good" if abs(miss) < 0.25 else "bad") for miss in FIVE.target - predicted]
    marks = ["◂" * (n == lit) for n in range(len(FIVE))]
    return five_students([("model", [fixed(p) for p in predicted]), ("error", errors), ("", marks)], features)


def trip_flow(model: Pipeline, number: int, step: int, nudged: Pipeline) -> Flow:
    """One student's trip as far as `step`. Layers that the error has passed are shown nudged."""
    student = _student(number)
    values, errors = [float(value[0]) for value in model.values(student)], model.errors(student)
    reached = TRIP - step  # the earliest boundary that the error has come back to, less one
    stages = []
    for n, name in enumerate(SCALES):
        layer = (nudged if n >= reached else model).layers[n]
        rule = added([f"× {figure(layer.scale)}", figure(layer.offsets[student.codes[name][0]])])
        lit = n == step - 1 if step <= DEPTH else n == reached
        stages.append(
            Stage(name, [f"{rule:<13}", Ink(student.label(name, 0) + " nudged" * (n >= reached), "dim")], lit)
        )
    forwards: list[Line] = [Ink(figure(value), "cool") if n <= step else "" for n, value in enumerate(values)]
    backwards: list[Line] = [Ink(signed(e), "warm") if n >= max(reached, 1) else "" for n, e in enumerate(errors)]
    return Flow(stages, forwards, backwards)


def _prediction(model: Pipeline, number: int) -> str:
    out = float(model.values(_student(number))[-1][0])
    return f"{added([str(BASE), figure(out)])} = {figure(BASE + out)}"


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
        return self._model(values).mean_error(_student(0))

    def score(self, state: Tuning) -> str:
        return f"average miss {fixed(self._model(state.values).mean_error(FIVE))}"

    def remark(self, state: Tuning, name: str) -> str:
        return f"Jim: {_prediction(self._model(state.values), 0)}, and he is really {figure(FIVE.target[0])}."

    def facts(self, state: Tuning) -> Mapping[str, str]:
        return {"gap": str(self.gap)}

    def view(self, state: Tuning) -> Board:
        model = self._model(state.values)
        dials: list[Line] = [
            (f"{name + ':':<6}add ", self.knobs[name].dial(state.values[name])) for name in ("boy", "girl")
        ]
        values = [Ink(figure(float(value[0])), "cool") for value in model.values(_student(0))]
        age = Stage("age", [f"add {figure(self.ages.offsets[1])}", Ink(f"for {FIVE.label('age', 0)}", "dim")])
        flow = Flow([Stage("gender", dials), age], [*values[:2], Ink(_prediction(model, 0), "cool")])
        table = Panel("Five students (made up)", [misses_table(model, 0, ("gender", "age"))])
        return Board(Column([Panel(f"Jim's trip, in inches above {BASE}", [flow]), table]), self.score(state))


@dataclass(frozen=True)
class Carrying:
    model: Pipeline
    number: int = 0  # which student
    step: int = 0  # of that student's trip


class CarryBack(Step[Carrying]):
    """The first student's errors are worked out in full. For the others, the direction is enough."""

    costs, spare = "slips", 2

    def __init__(self, options: Settings, rng: Generator) -> None:
        self.first_model = _model(rng)

    def start(self) -> Carrying:
        return Carrying(self.first_model)

    def won(self, state: Carrying) -> bool:
        return state.number == len(FIVE) - 1 and state.step == TRIP

    def _due(self, state: Carrying) -> tuple[str, float, str]:
        """The layer whose error is wanted, that error, and the sum that gives it."""
        student, place = _student(state.number), TRIP - 1 - max(state.step, DEPTH + 1)
        errors, names = state.model.errors(student), list(SCALES)
        if place == DEPTH - 1:
            method = f"{figure(student.target[0])} - {figure(state.model.predict(student)[0])}"
        else:
            method = f"{signed(errors[place + 2])} × {figure(SCALES[names[place + 1]])}"
        return names[place], errors[place + 1], method

    def _sending(self, state: Carrying) -> bool:
        return not DEPTH <= state.step < TRIP

    @move("send", "send a student forwards")
    def send(self, state: Carrying, _: str) -> Turn[Carrying]:
        if not self._sending(state):
            raise MoveError(f"The error has to come back first. {self._ask(state)}")
        if state.step == TRIP:
            model = state.model.taught(_student(state.number), RATE)
            state = Carrying(model, state.number + 1, DEPTH - 1)
        state = replace(state, step=state.step + 1)
        values, layer = state.model.values(_student(state.number)), state.model.layers[state.step - 1]
        came, went = float(values[state.step - 1][0]), float(values[state.step][0])
        sums = added([times(layer.scale, came), figure(went - layer.scale * came)])
        return Turn(state, f"The {layer.features[0]} layer: {sums} = {figure(went)}.")

    @move("error NUMBER", "give the error that reaches the next layer")
    def error(self, state: Carrying, text: str) -> Turn[Carrying]:
        given = read_number(text)
        _, error, method = self._wanted(state)
        if abs(given - error) > 0.011:
            fault = "has the wrong sign" if abs(given + error) < 0.011 else "is not it"
            return Turn(state, f"{figure(given)} {fault}. Work out {method}.", "bad", cost=1)
        return self._nudged(state)

    @move("nudge up|down", "say which way the next layer's number should move")
    def nudge(self, state: Carrying, text: str) -> Turn[Carrying]:
        if text.lower() not in ("up", "down"):
            raise MoveError("Nudge up, or nudge down.")
        name, error, method = self._wanted(state)
        if (text.lower() == "up") != (error > 0):
            flip = " Times a minus, the sign flips." if name == "gender" else ""
            return Turn(
                state, f"That would widen the miss: the error here is {method} = {signed(error)}.{flip}", "bad", 1
            )
        return self._nudged(state)

    def _wanted(self, state: Carrying) -> tuple[str, float, str]:
        if self._sending(state):
            raise MoveError("There is no error to carry yet. Send the student through: send")
        return self._due(state)

    def _nudged(self, state: Carrying) -> Turn[Carrying]:
        name, error, method = self._due(state)
        label, step = FIVE.label(name, state.number), max(state.step, DEPTH + 1) + 1
        reply = (
            f"✓ {method} {'≈' if state.number else '='} {signed(error)}. "
            f"The number for {label} moves by a fifth of that: {signed(RATE * error)}."
        )
        return Turn(replace(state, step=step), reply, "good")

    def next_move(self, state: Carrying) -> str:
        if self._sending(state):
            return "send"
        error = self._due(state)[1]
        return f"nudge {'up' if error > 0 else 'down'}" if state.number else f"error {figure(error)}"

    def pointer(self, state: Carrying) -> str:
        if self._sending(state):
            return "Send the student on."
        name, _, method = self._due(state)
        return f"The error that reaches the {name} layer is {method}. Above 0 means up."

    def facts(self, state: Carrying) -> Mapping[str, str]:
        last = state.model.taught(_student(state.number), RATE)
        return {
            "base": str(BASE),
            "first": fixed(self.first_model.mean_error(FIVE)),
            "now": fixed(last.mean_error(FIVE)),
        }

    def _ask(self, state: Carrying) -> str:
        name, who = self._due(state)[0], FIVE_NAMES[state.number]
        if name == "colour":
            real = figure(FIVE.target[state.number])
            facts = f"The model says {_prediction(state.model, state.number)}. {who} is {real}."
            return f"{facts} " + (
                f"Nudge {FIVE.label(name, state.number)} which way?"
                if state.number
                else "What is the error (real - model)?"
            )
        through = list(SCALES)[list(SCALES).index(name) + 1]
        scale = figure(SCALES[through])
        crossing = f"The {through} layer multiplies any change by {scale}, so the error going back is × {scale} too."
        return f"{crossing} " + (
            f"Nudge {FIVE.label(name, state.number)} which way?" if state.number else f"What reaches {name}?"
        )

    def view(self, state: Carrying) -> Board:
        place, student = f"{state.number} {state.step}", _student(state.number)
        nudged = state.model.taught(student, RATE)
        now = Pipeline(BASE, state.model.layers[: TRIP - state.step] + nudged.layers[TRIP - state.step :])
        turn: list[Line] = ["All five have been through."]
        if not self._sending(state):
            ways = [
                Button(name=f"{place} {way}".removesuffix(" up"), text=way, press=f"nudge {way}", action="nudge")
                for way in ("up", "down")
            ]
            entry = Entry(name=place, text="your answer", verb="error", action="answer", letters=False)
            turn = [self._ask(state), (ways[0], " ", ways[1]) if state.number else entry]
        elif not self.won(state):
            who = FIVE_NAMES[state.number + (state.step == TRIP)]
            turn = [
                Button(
                    name=place,
                    text=f"Send {who} {'on' if 0 < state.step < TRIP else 'in'}",
                    press="send",
                    action="send",
                )
            ]
        flow = trip_flow(state.model, state.number, state.step, nudged)
        if state.step == DEPTH + 2 or not self._sending(state):
            flow = self._waiting(flow, state)
        table = Panel("Five students (made up)", [misses_table(now, state.number)])
        trip = Panel(f"{FIVE_NAMES[state.number]}'s trip, in inches above {BASE}", [flow])
        layout = Column([trip, Row([Panel("Your turn", turn), table])])
        return Board(layout, f"average miss {fixed(now.mean_error(FIVE))}", focus=place)

    def _waiting(self, flow: Flow, state: Carrying) -> Flow:
        """Lights the layer that is next to be nudged, with a question mark on its way to it."""
        place = list(SCALES).index(self._due(state)[0])
        errors = state.model.errors(_student(state.number))
        backwards = [
            Ink(signed(e) if n > place + 1 else "?", "warm") if n > place else "" for n, e in enumerate(errors)
        ]
        stages = [Stage(stage.title, stage.lines, n == place) for n, stage in enumerate(flow.stages)]
        return Flow(stages, flow.forwards, backwards)


class RunBackwards(Train):
    class Options(Settings, frozen=True):
        goal: float

    limit = TRIP * len(FIVE) * 16
    pace = 0.03

    def __init__(self, options: Options, rng: Generator) -> None:
        self.goal = options.goal
        for _ in range(20):  # from a few starts, the way down is too slow to watch
            self.models = [_model(rng)]
            self.errors = [self.models[0].mean_error(FIVE)]
            if any(self.won(Training({}, at)) for at in range(0, self.limit, TRIP)):
                break

    def _model(self, visits: int) -> Pipeline:
        while len(self.models) <= visits:
            student = _student((len(self.models) - 1) % len(FIVE))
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
