"""One neuron: working out what it says, then giving it an opinion."""

from collections.abc import Mapping, Sequence
from typing import Literal

import numpy as np
from numpy.random import Generator

from notmagic.engine import scores
from notmagic.engine.arrays import Floats
from notmagic.engine.neurons import committee
from notmagic.engine.neurons.committee import MEMBERS, ORIGINAL, PARTS
from notmagic.engine.neurons.titanic import OLDEST, as_inputs, passengers
from notmagic.lessons.kinds.answer import Answer, Answering, Question
from notmagic.lessons.kinds.knobs import Knob, Values
from notmagic.lessons.kinds.tune import Tune, Tuning
from notmagic.lessons.scenes.neurons.common import pictures
from notmagic.lessons.scenes.neurons.common.following import Person
from notmagic.lessons.scenes.neurons.common.voices import verdict_speech
from notmagic.lessons.showing.figures import figure, fixed
from notmagic.lessons.showing.view import Board, Column, Ink, Line, Panel, Piece, Plot, Row, Series, Table
from notmagic.lessons.step import Settings


def easy_passenger(rng: Generator, sex: int) -> Person:
    """Someone whose age makes for short sums."""
    people = passengers()
    return Person.listed(int(rng.choice(np.flatnonzero(np.isin(people.age, (16, 32, 48)) & (people.sex == sex)))))


def neuron_line(knobs: Mapping[str, Knob], values: Values) -> Line:
    age, sex, bias = (knobs[part].dial(values[part], 2) for part in PARTS[:3])
    return (age, " × age + ", sex, " × sex + ", bias)


class BeANeuron(Answer):
    def __init__(self, options: Settings, rng: Generator) -> None:
        self.who = who = easy_passenger(rng, int(rng.integers(2)))
        self.said = committee.opinions(ORIGINAL, who.inputs[None])[0]
        unscaled = committee.opinions(ORIGINAL, np.array([[who.age, who.sex]]))[0]
        ask = f"Inputs should run from 0 to 1, and the oldest aboard was {OLDEST}. What is this age, divided by that?"
        self.questions = [Question(ask, who.inputs[0], f"{figure(who.age)} / {OLDEST}")]
        self.questions += [
            Question(
                f"Be {member.title()}: multiply each input by its weight, and add the bias. What do you say?",
                self.said[n],
                pictures.neuron_sum(ORIGINAL, member, who.inputs),
                slips=[(unscaled[n], f"use the scaled age, {figure(who.inputs[0])}, not the years")],
            )
            for n, member in enumerate(MEMBERS)
        ]

    def facts(self, state: Answering) -> Mapping[str, str]:
        return {"who": str(self.who)}

    def panels(self, state: Answering) -> Sequence[Panel | Row]:
        who = self.who
        scaled = Ink(figure(who.inputs[0]), "cool") if state.done else Ink("?", "dim")
        inputs = [
            ("age", f"{figure(who.age)} years", scaled),
            ("sex", "male is 0, female is 1", Ink(figure(who.sex), "cool")),
        ]
        rows: list[list[Piece]] = [
            [
                Ink(member.title(), "accent" if state.done == n + 1 else "plain"),
                *(figure(ORIGINAL[f"{member}.{part}"]) for part in PARTS[:3]),
                *(
                    (Ink(figure(self.said[n]), "cool"), verdict_speech(member, self.said[n]).partition(" ")[2])
                    if state.done > n + 1
                    else ("?", "")
                ),
            ]
            for n, member in enumerate(MEMBERS)
        ]
        neurons = Table(("", "age weight", "sex weight", "bias", "says", ""), rows, "<>>>><")
        return [
            Panel(who.name[:70], [Table((), inputs, "<<")]),
            Panel("Each has three numbers of their own", [neurons]),
        ]


class Opinion(Tune):
    class Options(Settings, frozen=True):
        opinion: Literal["numbers", "children"]

    measure, places, open_ended = "wrong", 0, False
    goals = (1, 1, 1)

    def __init__(self, options: Options, rng: Generator) -> None:
        self.exact = options.opinion == "numbers"
        self.knobs = {part: Knob(part, -1, 1, 0.1) for part in PARTS[:3]}
        self.first_values = dict.fromkeys(self.knobs, 0.0)
        if self.exact:
            age, sex, bias = rng.choice([-0.4, -0.2]), rng.choice([0.3, 0.4]), rng.choice([0.5, 0.6])
            self.ideal = {"bias": float(bias), "sex": float(sex), "age": float(age)}
            self.cases = [(0, 0), (0, 1), (OLDEST, 0), (OLDEST // 2, 1)]
        else:
            self.edge = int(rng.choice([16, 24, 32]))
            self.ideal = {"age": -1, "bias": round(0.5 + self.edge / OLDEST, 1), "sex": 0}
            self.cases = [(age, sex) for age in (self.edge - 6, self.edge + 6) for sex in (0, 1)]
        self.inputs = as_inputs(*np.array(self.cases).T)
        self.wanted = self._says(self.ideal)

    def _says(self, values: Values) -> Floats:
        return committee.one_neuron(values).predict(self.inputs)[:, 0]

    def _right(self, values: Values) -> Floats:
        says = self._says(values)
        return (
            np.abs(says - self.wanted) < 0.005 if self.exact else scores.says_yes(says) == scores.says_yes(self.wanted)
        )

    def loss(self, values: Values) -> float:
        return int(np.count_nonzero(~self._right(values)))

    def score(self, state: Tuning) -> str:
        return f"{len(self.cases) - state.losses[-1]} of {len(self.cases)} right"

    def facts(self, state: Tuning) -> Mapping[str, str]:
        return {"young": str(self.cases[0][0]), "old": str(self.cases[2][0])}

    def view(self, state: Tuning) -> Board:
        says, right = self._says(state.values), self._right(state.values)
        rows = [
            (
                pictures.describe(*case),
                pictures.neuron_sum(state.values, "", self.inputs[n]) + " =",
                Ink(fixed(says[n]), "strong"),
                fixed(self.wanted[n]) if self.exact else "0.5 or more" if self.wanted[n] >= 0.5 else "under 0.5",
                Ink("✓", "good") if right[n] else Ink("✗", "bad"),
            )
            for n, case in enumerate(self.cases)
        ]
        ends = committee.one_neuron(state.values).predict(as_inputs(np.array([0, OLDEST] * 2), np.array([1, 1, 0, 0])))
        lines = [
            Series("women", (0, OLDEST), ends[:2, 0].tolist(), "warm"),
            Series("men", (0, OLDEST), ends[2:, 0].tolist(), "cool", dashed=True),
        ]
        above = [
            Panel("Your neuron", [neuron_line(self.knobs, state.values)], 42),
            Panel("What it says", [Plot(lines, (0, OLDEST), (0, 1), "age")], 38),
        ]
        cases = Panel("Four cases", [Table(("", "your neuron", "says", "should say", ""), rows, "<>><")])
        return Board(Column([Row(above), cases]), self.score(state))
