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


def _by_direction(state: Carrying) -> bool:
    """The first student and the last are asked for numbers."""
    return 0 < state.number < len(FIVE) - 1


class CarryBack(Step[Carrying]):
    """The first student's blame is worked out in full, and the second's by direction. The rest make one leap each."""

    costs, spare = "slips", 2

    def __init__(self, options: Settings, rng: Generator) -> None:
        self.first_model = starting_model(rng)
        self.leaps = [None, None, 1, 0, 0]  # the one layer that a student is asked about

    def start(self) -> Carrying:
        return Carrying(self.first_model)

    def won(self, state: Carrying) -> bool:
        return state.number == len(FIVE) - 1 and state.step == TRIP

    def _due(self, state: Carrying) -> tuple[str, float, str]:
        """The layer whose error is wanted, that error, and the sum that gives it."""
        student, leap = one_student(state.number), self.leaps[state.number]
        place = TRIP - 1 - max(state.step, DEPTH + 1) if leap is None else leap
        errors = state.model.errors(student)
        if place == DEPTH - 1:
            method = f"{figure(student.target[0])} - {figure(state.model.predict(student)[0])}"
        else:
            start = place + 2 if leap is None else DEPTH
            scales = (figure(layer.scale) for layer in reversed(state.model.layers[place + 1 : start]))
            method = " × ".join([signed(errors[start]), *scales])
        return NAMES[place], errors[place + 1], method

    def _sending(self, state: Carrying) -> bool:
        return not DEPTH <= state.step < TRIP

    @move("send", "send a student forwards")
    def send(self, state: Carrying, _: str) -> Turn[Carrying]:
        if not self._sending(state):
            raise MoveError(f"The error has to come back first. {self._ask(state)}")
        if state.step == TRIP:
            model = state.model.taught(one_student(state.number), RATE)
            state = Carrying(model, state.number + 1, DEPTH - 1)
        state = replace(state, step=state.step + 1)
        values, layer = state.model.values(one_student(state.number)), state.model.layers[state.step - 1]
        came, went = float(values[state.step - 1][0]), float(values[state.step][0])
        sums = added([times(layer.scale, came), figure(went - layer.scale * came)])
        return Turn(state, f"The {layer.features[0]} layer: {sums} = {figure(went)}.")

    @move("error NUMBER", "give the error, or the blame that reaches the next layer")
    def error(self, state: Carrying, text: str) -> Turn[Carrying]:
        given = read_number(text)
        name, error, method = self._wanted(state)
        if abs(given - error) > 0.011:
            later = state.model.layers[NAMES.index(name) + 1 :]
            if later and abs(given * later[0].scale ** 2 - error) < 0.011:
                why = "As in your cure, the more effect a layer has, the more of the work it gets."
                return Turn(state, f"You divided. {why} Work out {method}.", "bad")
            fault = "has the wrong sign" if abs(given + error) < 0.011 else "is not it"
            return Turn(state, f"{figure(given)} {fault}. Work out {method}.", "bad", cost=1)
        return self._nudged(state)

    @move("nudge up|down", "say which way the next layer's number should move")
    def nudge(self, state: Carrying, text: str) -> Turn[Carrying]:
        if text.lower() not in ("up", "down"):
            raise MoveError("Nudge up, or nudge down.")
        _, error, method = self._wanted(state)
        if (text.lower() == "up") != (error > 0):
            flip = " Each time that it is multiplied by a minus, the sign flips." * ("× -" in method)
            return Turn(
                state, f"That would widen the miss: the blame here is {method} = {signed(error)}.{flip}", "bad", 1
            )
        return self._nudged(state)

    def _wanted(self, state: Carrying) -> tuple[str, float, str]:
        if self._sending(state):
            raise MoveError("There is no error to carry yet. Send the student through: send")
        return self._due(state)

    def _nudged(self, state: Carrying) -> Turn[Carrying]:
        name, error, method = self._due(state)
        label, step = FIVE.label(name, state.number), max(state.step, DEPTH + 1) + 1
        exact = all(abs(one - round(one, 2)) < 1e-9 for one in state.model.errors(one_student(state.number)))
        leapt = self.leaps[state.number] is not None
        reply = (
            f"✓ {method} {'=' if exact else '≈'} "
            f"{signed(error)}. "
            f"The {name} layer's number for {label} moves by a fifth of that: {signed(RATE * error)}."
        )
        return Turn(
            replace(state, step=TRIP if leapt else step), reply + " The other two move as well." * leapt, "good"
        )

    def next_move(self, state: Carrying) -> str:
        if self._sending(state):
            return "send"
        error = self._due(state)[1]
        return f"nudge {'up' if error > 0 else 'down'}" if _by_direction(state) else f"error {figure(error)}"

    def pointer(self, state: Carrying) -> str:
        if self._sending(state):
            return "Send the student on."
        name, _, method = self._due(state)
        return f"The {name} layer's blame is {method}. Above 0 means up."

    def facts(self, state: Carrying) -> Mapping[str, str]:
        last = state.model.taught(one_student(state.number), RATE)
        return {
            "base": str(BASE),
            "first": fixed(self.first_model.mean_error(FIVE)),
            "now": fixed(last.mean_error(FIVE)),
        }

    def _ask(self, state: Carrying) -> str:
        name, who = self._due(state)[0], FIVE_NAMES[state.number]
        question = f"Which way for the {name} number?" if _by_direction(state) else f"What blame reaches {name}?"
        facts = f"The model says {prediction(state.model, state.number)}. {who} is {figure(FIVE.target[state.number])}."
        if self.leaps[state.number] is not None:
            return f"{facts} Carry the error back to {name} in one go. {question}"
        if name == NAMES[-1]:
            return f"{facts} {question if state.number else 'What is the error (real - model)?'}"
        through = state.model.layers[NAMES.index(name) + 1]
        scale, blame = (
            figure(through.scale),
            signed(state.model.errors(one_student(state.number))[NAMES.index(name) + 2]),
        )
        crossing = f"The {through.features[0]} layer's blame is {blame}. Going back through it multiplies by {scale}."
        return f"{crossing} {question}"

    def view(self, state: Carrying) -> Board:
        place, student = f"{state.number} {state.step}", one_student(state.number)
        nudged = state.model.taught(student, RATE)
        now = Pipeline(BASE, state.model.layers[: TRIP - state.step] + nudged.layers[TRIP - state.step :])
        turn: list[Line] = ["All five have been through."]
        if not self._sending(state):
            ways = [
                Button(name=f"{place} {way}".removesuffix(" up"), text=way, press=f"nudge {way}", action="nudge")
                for way in ("up", "down")
            ]
            entry = Entry(name=place, text="your answer", verb="error", action="answer", letters=False)
            turn = [self._ask(state), (ways[0], " ", ways[1]) if _by_direction(state) else entry]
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
        if not self._sending(state):
            flow = self._waiting(flow, state)
        table = Panel(
            "Five students (made up)",
            [misses_table(now, state.number, hidden=not state.number and state.step <= DEPTH)],
        )
        trip = Panel(f"{FIVE_NAMES[state.number]}'s trip, in inches above {BASE}", [flow])
        layout = Column([trip, Row([Panel("Your turn", turn), table])])
        return Board(layout, f"average miss {fixed(now.mean_error(FIVE))}", focus=place)

    def _waiting(self, flow: Flow, state: Carrying) -> Flow:
        """Lights the layer that is next to be nudged, with a question mark on its way to it."""
        place = NAMES.index(self._due(state)[0])
        known = place + 1 if self.leaps[state.number] is None else DEPTH
        errors = state.model.errors(one_student(state.number))
        backwards = [Ink(signed(e) if n > known else "?", "warm") if n > place else "" for n, e in enumerate(errors)]
        stages = [Stage(stage.title, stage.lines, n == place) for n, stage in enumerate(flow.stages)]
        return Flow(stages, flow.forwards, backwards)
