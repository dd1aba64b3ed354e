"""One student's trip through three layers, forwards and back."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from notmagic.engine.layers.pipeline import Layer, Pipeline
from notmagic.engine.layers.students import FIVE, LABELS
from notmagic.engine.layers.table import Examples
from notmagic.lessons.scenes.layers.heights import five_students
from notmagic.lessons.showing.figures import added, figure, fixed, signed
from notmagic.lessons.showing.view import Flow, Ink, Line, Stage, Table

BASE, RATE = 66, 1 / 5
NAMES = ("gender", "age", "colour")
SCALES = ((1, -2, 0.5), (1, 2, -0.5))  # each set flips the sign once
DEPTH = len(NAMES)
TRIP = 2 * DEPTH + 1  # one student's steps: forwards through each layer, the error, then back through each


def starting_model(rng: Generator) -> Pipeline:
    """Offsets in halves, for easy sums, that leave every student plainly off."""
    scales = dict(zip(NAMES, SCALES[rng.integers(len(SCALES))], strict=True))
    while True:
        layers = (Layer((name,), rng.integers(-2, 3, len(LABELS[name])) / 2, scale) for name, scale in scales.items())
        model = Pipeline(BASE, tuple(layers))
        misses = FIVE.target - model.predict(FIVE)
        if np.abs(misses).min() >= 1 and misses[0] in (-4, -2, 2, 4):
            return model


def one_student(number: int) -> Examples:
    return FIVE[number : number + 1]


def misses_table(model: Pipeline, lit: int, features: Sequence[str] = (), hidden: bool = False) -> Table:
    """`hidden` leaves the lit student's error for the player to work out."""
    predicted = model.predict(FIVE)
    errors = [Ink(signed(miss), "good" if abs(miss) < 0.25 else "bad") for miss in FIVE.target - predicted]
    errors[lit] = Ink("?", "dim") if hidden else errors[lit]
    marks = ["◂" * (n == lit) for n in range(len(FIVE))]
    return five_students([("model", [fixed(p) for p in predicted]), ("error", errors), ("", marks)], features)


def _short(value: float) -> str:
    return figure(value, 2 if abs(value) < 9.99 else 0)


def trip_flow(model: Pipeline, number: int, step: int, nudged: Pipeline) -> Flow:
    """One student's trip as far as `step`. Layers that the error has passed show their nudge."""
    student = one_student(number)
    values, errors = [float(value[0]) for value in model.values(student)], model.errors(student)
    reached = TRIP - step  # the earliest boundary that the error has come back to, less one
    stages = []
    for n, name in enumerate(NAMES):
        layer, group = model.layers[n], student.codes[name][0]
        change = nudged.layers[n].offsets[group] - layer.offsets[group]
        moved = Ink(
            f" {'↑' if change > 0 else '↓'}{figure(abs(change), 2 if abs(change) > 0.01 else 3)}" * (n >= reached),
            "warm",
        )
        rule = added([f"×{_short(layer.scale)}", _short(layer.offsets[group])])
        lit = n == step - 1 if step <= DEPTH else n == reached
        stages.append(Stage(name, [f"{rule:<12}", (Ink(student.label(name, 0), "dim"), moved)], lit))
    forwards: list[Line] = [Ink(_short(value), "cool") if n <= step else "" for n, value in enumerate(values)]
    backwards: list[Line] = [
        Ink("+" * (e > 0) + _short(e), "warm") if n >= max(reached, 1) else "" for n, e in enumerate(errors)
    ]
    return Flow(stages, forwards, backwards)


def prediction(model: Pipeline, number: int) -> str:
    out = float(model.values(one_student(number))[-1][0])
    return f"{added([str(BASE), figure(out)])} = {figure(BASE + out)}"
