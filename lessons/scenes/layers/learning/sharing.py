"""Sharing one cure among three layers. The cheapest shares are the ones that back-propagation finds."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from notmagic.engine.layers.pipeline import Layer, Pipeline
from notmagic.engine.layers.students import LABELS
from notmagic.lessons.kinds.knobs import Knob, Values
from notmagic.lessons.kinds.tune import Tune, Tuning
from notmagic.lessons.scenes.layers.learning.trip import BASE, DEPTH, NAMES, one_student, prediction, trip_flow
from notmagic.lessons.showing.figures import figure, listed, signed, times
from notmagic.lessons.showing.view import Bar, Block, Board, Column, Flow, Ink, Panel, Piece, Stage, Table
from notmagic.lessons.step import Settings, Turn

JIM = one_student(0)


def _changed(model: Pipeline, changes: Values) -> Pipeline:
    layers = zip(NAMES, model.layers, strict=True)
    return Pipeline(BASE, tuple(layer.nudged(JIM.codes[name][0], changes.get(name, 0)) for name, layer in layers))


def _cost(changes: Values) -> float:
    return sum(change**2 for change in changes.values())


class ShareTheCure(Tune):
    """Jim's error is the sum of the squared effects, so the one cure within budget moves each layer by its effect."""

    measure, places, open_ended, goals = "shortfall", 0, False, (1, 1, 1)
    SCALES = ((1, -1.5, 2), (1, 1.5, -2), (1, -1.5, -2))

    def __init__(self, options: Settings, rng: Generator) -> None:
        scales = zip(NAMES, self.SCALES[rng.integers(len(self.SCALES))], strict=True)
        model = Pipeline(BASE, tuple(Layer((name,), np.zeros(len(LABELS[name])), scale) for name, scale in scales))
        self.effects = self.ideal = dict(zip(NAMES, model.effects(), strict=True))
        self.error = self.budget = _cost(self.effects)
        model = _changed(model, {"gender": 2 * -np.sign(self.effects["gender"]), "age": -self.effects["age"]})
        self.model = _changed(model, {"colour": model.errors(JIM)[-1] - self.error})
        self.knobs = {name: Knob(name, -self.error, self.error, whole=True) for name in reversed(NAMES)}
        self.first_values = dict.fromkeys(self.knobs, 0)

    def _left(self, changes: Values) -> float:
        return _changed(self.model, changes).errors(JIM)[-1]

    def loss(self, values: Values) -> float:
        return abs(self._left(values)) + max(_cost(values) - self.budget, 0)

    def set(self, state: Tuning, text: str) -> Turn[Tuning]:
        turn = super().set(state, text)
        return turn._replace(state=replace(turn.state, looking=(*{*state.looking, NAMES.index(turn.run)},)))

    def remark(self, state: Tuning, name: str) -> str:
        if self.won(state):
            return f"Cured, at a cost of {figure(_cost(state.values))}. No cure is cheaper."
        if not self._left(state.values):
            return f"Cured, but it costs {figure(_cost(state.values))}. {self._imbalance(state.values)}"
        later = [figure(layer.scale) for layer in self.model.layers[NAMES.index(name) + 1 :]]
        why = f", as it is multiplied by {listed(later, 'and then')} on the way out" * bool(later)
        return f"Each +1 in the {name} layer moves the model by {signed(self.effects[name])}{why}."

    def _imbalance(self, changes: Values) -> str:
        idle, _, overworked = sorted(NAMES, key=lambda name: changes[name] / self.effects[name])
        return f"The {overworked} layer is doing too much of the work, and the {idle} layer too little."

    def facts(self, state: Tuning) -> Mapping[str, str]:
        effects = listed([signed(self.effects[name]) for name in self.knobs])
        return {"error": figure(self.error), "budget": figure(self.budget), "effects": effects}

    def view(self, state: Tuning) -> Board:
        model, left, cost = _changed(self.model, state.values), self._left(state.values), _cost(state.values)
        effects = {name: signed(self.effects[name]) if n in state.looking else "?" for n, name in enumerate(NAMES)}
        full = max(2 * self.budget, cost)
        rows: list[tuple[Piece, ...]] = [
            (
                name,
                self.knobs[name].dial(by),
                Ink(effects[name], "warm"),
                f"{times(by, self.effects[name])} = {signed(by * self.effects[name])}" if by else "",
                f"{times(abs(by), abs(by))} = {figure(by**2)}" if by else "",
                Bar(by**2 / full),
            )
            for name, by in state.values.items()
        ]
        cured = Ink(f"{figure(self.error - left)} of {figure(self.error)}", "strong" if left else "good")
        spent = Ink(f"{figure(cost)} of {figure(self.budget)}", "bad" if cost > self.budget else "good")
        rows.append((Ink("in all", "strong"), "", "", cured, spent, Bar(cost / full, spent.tone)))
        forwards = trip_flow(model, 0, DEPTH, model)
        stages = [Stage(stage.title, stage.lines) for stage in forwards.stages]
        trip: list[Block] = [
            Flow(stages, forwards.forwards),
            (f"The model says {prediction(model, 0)}. Jim is {figure(JIM.target[0])}. ", Ink("✓" * (not left), "good")),
        ]
        table = Table(("layer", "change", "effect of +1", "inches gained", "cost", ""), rows, "<>>>><")
        layout = Column([Panel(f"Jim's trip, in inches above {BASE}", trip), Panel("Your cure", [table])])
        return Board(layout, f"error {signed(left)}, cost {figure(cost)}")
