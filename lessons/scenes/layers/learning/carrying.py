"""Carrying each student's error back by hand."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from numpy.random import Generator

from notmagic.engine.layers.pipeline import Pipeline
from notmagic.engine.layers.students import FIVE, FIVE_NAMES
from notmagic.lessons.errors import MoveError
from notmagic.lessons.formula import read_number
from notmagic.lessons.scenes.layers.learning.trip import (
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
from notmagic.lessons.showing.controls import Button, Entry
from notmagic.lessons.showing.figures import added, figure, fixed, signed, times
from notmagic.lessons.showing.view import Board, Column, Flow, Ink, Line, Panel, Row, Stage
from notmagic.lessons.step import Settings, Step, Turn, move


@dataclass(frozen=True)
class Carrying:
    model: Pipeline
    number: int = 0  # which student
    step: int = 0  # of that student's trip


class CarryBack(Step[Carrying]):
    """The first student's blame is worked out in full, the next two in one leap each, and the rest by the game."""

    costs, spare = "slips", 2
    LEAPS = {
        1: NAMES.index("age"),
        2: NAMES.index("gender"),
    }  # the one layer that each of those students is asked about

    def __init__(self, options: Settings, rng: Generator) -> None:
        self.first_model = starting_model(rng)

    def start(self) -> Carrying:
        return Carrying(self.first_model)

    def won(self, state: Carrying) -> bool:
        return state.number == len(FIVE) - 1

    def _due(self, state: Carrying) -> tuple[str, float, str]:
        """The layer whose blame is wanted, that blame, and the sum that gives it."""
        student = one_student(state.number)
        place = self.LEAPS.get(state.number, TRIP - 1 - max(state.step, DEPTH + 1))
        errors = state.model.errors(student)
        if place == DEPTH - 1:
            method = f"{figure(student.target[0])} - {figure(state.model.predict(student)[0])}"
        else:
            start = DEPTH if state.number else place + 2
            scales = (figure(layer.scale) for layer in reversed(state.model.layers[place + 1 : start]))
            method = " × ".join([signed(errors[start]), *scales])
        return NAMES[place], errors[place + 1], method

    def _sending(self, state: Carrying) -> bool:
        return not DEPTH <= state.step < TRIP

    @move("send", "send a student forwards")
    def send(self, state: Carrying, _: str) -> Turn[Carrying]:
        if not self._sending(state):
            raise MoveError(f"The error has to come back first. {self._ask(state)}")
        if state.step < TRIP:
            values, layer = state.model.values(one_student(state.number)), state.model.layers[state.step]
            came, went = float(values[state.step][0]), float(values[state.step + 1][0])
            sums = added([times(layer.scale, came), figure(went - layer.scale * came)])
            return Turn(replace(state, step=state.step + 1), f"The {layer.features[0]} layer: {sums} = {figure(went)}.")
        model, number = state.model.taught(one_student(state.number), RATE), state.number + 1
        if number in self.LEAPS:
            return Turn(Carrying(model, number, DEPTH))
        return Turn(
            Carrying(model, number, TRIP), f"You have the idea. {FIVE_NAMES[number]}'s error comes back by itself."
        )

    @move("error NUMBER", "give the error, or the blame that reaches the next layer")
    def error(self, state: Carrying, text: str) -> Turn[Carrying]:
        if self._sending(state):
            raise MoveError("There is no error to carry yet. Send the student through: send")
        given, (name, blame, method) = read_number(text), self._due(state)
        leeway = 0.011 + 0.1 * abs(blame) * bool(state.number)
        if abs(given - blame) <= leeway:
            return self._nudged(state)
        later = state.model.layers[NAMES.index(name) + 1 :]
        if later and abs(given * later[0].scale ** 2 - blame) <= leeway:
            why = "As in your cure, the more effect a layer has, the more of the work it gets."
            return Turn(state, f"You divided. {why} Work out {method}.", "bad")
        fault = "has the wrong sign, and would widen the miss" if abs(given + blame) <= leeway else "is not it"
        return Turn(state, f"{figure(given)} {fault}. Work out {method}.", "bad", cost=1)

    def _nudged(self, state: Carrying) -> Turn[Carrying]:
        name, blame, method = self._due(state)
        after = replace(state, step=TRIP if state.number else max(state.step, DEPTH + 1) + 1)
        reply = f"✓ {method} {'=' if abs(read_number(method) - round(blame, 2)) < 1e-9 else '≈'} {signed(blame)}."
        if after.step < TRIP:
            nudge = f"The {name} layer's number for {FIVE.label(name, state.number)} moves by a fifth of that"
            return Turn(after, f"{reply} {nudge}: {signed(RATE * blame)}.", "good")
        student = one_student(state.number)
        was, now = (signed(model.errors(student)[-1]) for model in (state.model, state.model.taught(student, RATE)))
        return Turn(
            after,
            f"{reply} With all three layers nudged, {FIVE_NAMES[state.number]}'s error goes from {was} to {now}.",
            "good",
        )

    def next_move(self, state: Carrying) -> str:
        return "send" if self._sending(state) else f"error {figure(self._due(state)[1])}"

    def pointer(self, state: Carrying) -> str:
        if self._sending(state):
            return "Send the student on."
        name, _, method = self._due(state)
        return f"The {name} layer's blame is {method}. You may type the sum itself."

    def facts(self, state: Carrying) -> Mapping[str, str]:
        last = state.model.taught(one_student(state.number), RATE)
        return {
            "base": str(BASE),
            "first": fixed(self.first_model.mean_error(FIVE)),
            "now": fixed(last.mean_error(FIVE)),
        }

    def _ask(self, state: Carrying) -> str:
        name, who = self._due(state)[0], FIVE_NAMES[state.number]
        errors = state.model.errors(one_student(state.number))
        if state.number:
            return f"{who}'s error is {signed(errors[-1])}. Carry it back in one go: roughly what blame reaches {name}?"
        if name == NAMES[-1]:
            facts = f"The model says {prediction(state.model, state.number)}. {who} is {figure(FIVE.target[0])}."
            return f"{facts} What is the error (real - model)?"
        after = NAMES.index(name) + 1
        how = f" Going back through it multiplies by {figure(state.model.layers[after].scale)}." * (after == DEPTH - 1)
        return f"The {NAMES[after]} layer's blame is {signed(errors[after + 1])}.{how} What blame reaches {name}?"

    def view(self, state: Carrying) -> Board:
        place, student = f"{state.number} {state.step}", one_student(state.number)
        nudged = state.model.taught(student, RATE)
        now = Pipeline(BASE, state.model.layers[: TRIP - state.step] + nudged.layers[TRIP - state.step :])
        flow = trip_flow(state.model, state.number, state.step, nudged)
        turn: list[Line] = ["All five have been through."]
        if not self._sending(state):
            turn = [
                self._ask(state),
                Entry(name=place, text="your answer", verb="error", action="answer", letters=False),
            ]
            flow = self._waiting(flow, state)
        elif not self.won(state):
            text = f"Send {FIVE_NAMES[state.number + (state.step == TRIP)]} {'on' if 0 < state.step < TRIP else 'in'}"
            turn = [Button(name=place, text=text, press="send", action="send")]
        misses = misses_table(now, state.number, hidden=not state.number and state.step <= DEPTH)
        nudges = ", and then the nudges: ↑ and ↓" * (state.step > DEPTH)
        trip = Panel(f"{FIVE_NAMES[state.number]}'s trip, in inches above {BASE}{nudges}", [flow])
        layout = Column([trip, Row([Panel("Your turn", turn), Panel("Five students (made up)", [misses])])])
        return Board(layout, f"average miss {fixed(now.mean_error(FIVE))}", focus=place)

    def _waiting(self, flow: Flow, state: Carrying) -> Flow:
        """Lights the layer that is next to be nudged, with a question mark on its way to it."""
        place = NAMES.index(self._due(state)[0])
        known = DEPTH - 1 if state.number else place + 1
        errors = state.model.errors(one_student(state.number))
        backwards = [Ink(signed(e) if n > known else "?", "warm") if n > place else "" for n, e in enumerate(errors)]
        stages = [Stage(stage.title, stage.lines, n == place) for n, stage in enumerate(flow.stages)]
        return Flow(stages, flow.forwards, backwards)
