"""Following one person's sums: any real passenger, or an age and sex of the player's own."""

from dataclasses import replace
from typing import Any, NamedTuple

from msgspec import structs

from notmagic.engine.arrays import Floats
from notmagic.engine.neurons import committee
from notmagic.engine.neurons.titanic import OLDEST, as_inputs, passengers
from notmagic.lessons.errors import MoveError, quoted
from notmagic.lessons.kinds.knobs import Knob, Selector
from notmagic.lessons.kinds.tune import Tune, Tuning
from notmagic.lessons.scenes.neurons.common import pictures
from notmagic.lessons.showing.figures import figure
from notmagic.lessons.showing.view import Board, Column, Ink, Line, Panel, Row, Table
from notmagic.lessons.step import Turn, move

AGE, SEX = Knob("age", 0, OLDEST), Selector("sex", ("male", "female"))


class Person(NamedTuple):
    age: float
    sex: float
    number: int | None = None  # on the passenger list

    @classmethod
    def listed(cls, number: int) -> "Person":
        return cls(passengers().age[number], passengers().sex[number], number)

    @property
    def inputs(self) -> Floats:
        inputs: Floats = as_inputs(self.age, self.sex)[0]
        return inputs

    @property
    def survived(self) -> float | None:
        return None if self.number is None else float(passengers().survived[self.number])

    @property
    def name(self) -> str:
        return "" if self.number is None else passengers().names[self.number]

    def __str__(self) -> str:
        fate = {None: " (yours)", 0: ", who died", 1: ", who survived"}[
            None if self.survived is None else int(self.survived)
        ]
        return pictures.describe(self.age, self.sex) + fate


class Following:
    """Moves for a step whose state has `looking`: a passenger's number, or an age and a sex."""

    first_passenger = 0

    def person(self, state: Any) -> Person:
        if len(state.looking) == 2:
            return Person(*state.looking)
        return Person.listed(int(state.looking[0]) if state.looking else self.first_passenger)

    @move("passenger NUMBER|NAME", "follow the sums for a real passenger")
    def passenger(self, state: Any, text: str) -> Turn[Any]:
        names = passengers().names
        if any(map(str.isalpha, text)):
            words = text.lower().replace(",", " ").split()
            number = next((n for n, name in enumerate(names) if all(word in name.lower() for word in words)), None)
            if number is None:
                raise MoveError(f"No passenger of known age is called {quoted(text)}.")
        else:
            number = int(Knob("The list", 1, len(names), whole=True).read(text)) - 1
        return Turn(replace(state, looking=(number,)), f"{names[number]}: {Person.listed(number)}.", run="passenger")

    @move("age YEARS", "follow the sums for someone of any age")
    def age(self, state: Any, text: str) -> Turn[Any]:
        return Turn(replace(state, looking=(AGE.read(text), self.person(state).sex)), run="passenger")

    @move("sex male|female", "and of either sex")
    def sex(self, state: Any, text: str) -> Turn[Any]:
        sex = SEX.options.index(SEX.read(text))
        return Turn(replace(state, looking=(self.person(state).age, sex)), run="passenger")

    def chooser(self, state: Any) -> Line:
        who = self.person(state)
        number = Knob("passenger", 1, len(passengers().names)).dial((who.number or 0) + 1)
        listed = structs.replace(number, setter="passenger", verb="passenger", text=number.text if who.name else "-")
        age = structs.replace(AGE.dial(who.age), setter="age", verb="age", text=figure(who.age, 1))
        sex = structs.replace(SEX.switch(SEX.options[int(who.sex)]), verb="sex")
        return ("no.", listed, " age", age, Ink(f"/{OLDEST} ", "dim"), sex, Ink(f"={who.sex:.0f}", "dim"))

    def sums_panel(self, state: Any, weights: committee.Weights) -> Panel:
        who = self.person(state)
        verdict = pictures.verdict_line(committee.verdicts(weights, who.inputs[None])[0], who.survived)
        return Panel(
            str(who).capitalize(), [self.chooser(state), *pictures.committee_sums(weights, who.inputs), verdict]
        )

    def network_panel(self, state: Any, weights: committee.Weights) -> Panel:
        return Panel("The network", [pictures.committee_diagram(weights, self.person(state).inputs)], extra=True)


class TuneCommittee(Following, Tune):
    def committee_board(self, state: Tuning, weights: committee.Weights, title: str, dials: Table) -> Board:
        people = passengers()
        tally = pictures.tally(committee.verdicts(weights, people.inputs), people.survived)
        left = [Panel(title, [dials, *tally]), self.network_panel(state, weights), self.sums_panel(state, weights)]
        right = [
            pictures.survival_picture(lambda inputs: committee.verdicts(weights, inputs)),
            Panel("Loss", [self.trend(state), self.history(state)]),
        ]
        return Board(Row([Column(left, 45), Column(right, 35)]), self.score(state))
