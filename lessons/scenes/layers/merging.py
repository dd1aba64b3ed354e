"""Merging two layers into one table, once they have shown what they cannot do apart."""

from collections.abc import Mapping
from dataclasses import replace

from numpy.random import Generator

from notmagic.engine.layers.students import AGES, BY_GENDER, LABELS
from notmagic.lessons.errors import MoveError
from notmagic.lessons.kinds.knobs import Knob, Values, read_setting, setting
from notmagic.lessons.kinds.tune import Tuning
from notmagic.lessons.showing.controls import Button
from notmagic.lessons.showing.figures import added, figure
from notmagic.lessons.showing.view import Board, Column, Flow, Ink, Line, Panel, Piece, Stage, Table
from notmagic.lessons.step import Settings, Step, Turn, move

GENDERS = LABELS["gender"]


class MergeLayers(Step[Tuning]):
    """Apart, the values are a height for each gender and a growth. Merged, each kind of student has its own."""

    def __init__(self, options: Settings, rng: Generator) -> None:
        self.young, self.old = ((14, 18), (14, 17), (15, 18))[rng.integers(3)]
        self.real = {
            (gender, age): heights[AGES.index(age)]
            for gender, heights in zip(GENDERS, BY_GENDER, strict=True)
            for age in (self.young, self.old)
        }

    def _merged(self, values: Values) -> bool:
        return "growth" not in values

    def _knobs(self, values: Values) -> dict[str, Knob]:
        return {name: Knob(name, 0, 8) if name == "growth" else Knob(name, 58, 76) for name in values}

    def _terms(self, values: Values, gender: str, age: int) -> list[float]:
        return (
            [values[f"{gender}{age}"]]
            if self._merged(values)
            else [values[gender], values["growth"] * (age == self.old)]
        )

    def _wrong(self, values: Values) -> list[tuple[str, int]]:
        return [who for who, height in self.real.items() if sum(self._terms(values, *who)) != height]

    def _growth(self, gender: str) -> int:
        return self.real[gender, self.old] - self.real[gender, self.young]

    def start(self) -> Tuning:
        return Tuning({"girl": 66, "boy": 66, "growth": 0}, ())

    def won(self, state: Tuning) -> bool:
        return not self._wrong(state.values)

    @move("set NAME NUMBER", "change one of the model's numbers")
    def set(self, state: Tuning, text: str) -> Turn[Tuning]:
        name, value = read_setting(text, self._knobs(state.values))
        values = {**state.values, name: value}
        stuck = not self._merged(values) and len(self._wrong(values)) == 1
        reply = "Three fit. Can you get the fourth without losing one? When you are sure that you cannot, merge."
        return Turn(replace(state, values=values), reply * stuck, run=name)

    @move("merge", "turn the two layers into one table")
    def merge(self, state: Tuning, _: str) -> Turn[Tuning]:
        if self._merged(state.values):
            raise MoveError("They are merged already.")
        if len(self._wrong(state.values)) > 1:
            raise MoveError("First see how well they can do apart: get three of the four to fit.")
        values = {f"{gender}{age}": sum(self._terms(state.values, gender, age)) for gender, age in self.real}
        return Turn(
            replace(state, values=values),
            "Each sum is now a number of its own, in one layer. No prediction has changed.",
        )

    def next_move(self, state: Tuning) -> str:
        wrong = self._wrong(state.values)
        if self._merged(state.values):
            return setting("{}{}".format(*wrong[0]), self.real[wrong[0]])
        ideal = {gender: self.real[gender, self.young] for gender in GENDERS} | {"growth": self._growth("girl")}
        return (
            "merge"
            if len(wrong) == 1
            else next(setting(*one) for one in ideal.items() if one not in state.values.items())
        )

    def pointer(self, state: Tuning) -> str:
        verb, *rest = self.next_move(state).split()
        return "Set {} to {}.".format(*rest) if rest else f"One growth cannot suit both, so {verb} the layers."

    def facts(self, state: Tuning) -> Mapping[str, str]:
        return {f"{gender}s": str(self._growth(gender)) for gender in GENDERS}

    def view(self, state: Tuning) -> Board:
        values, wrong = state.values, self._wrong(state.values)
        action = "merge" * (len(wrong) == 1 and not self._merged(values))
        dials = {name: knob.dial(values[name], None, action, action) for name, knob in self._knobs(values).items()}
        button: Line = ""
        if self._merged(values):
            cells: list[Line] = [
                (
                    f"{gender + ':':<6}at {self.young} ",
                    dials[f"{gender}{self.young}"],
                    f"  at {self.old} ",
                    dials[f"{gender}{self.old}"],
                )
                for gender in GENDERS
            ]
            stages = [Stage("gender and age", cells)]
        else:
            ages: list[Line] = [f"at {self.young}: add  0", (f"at {self.old}: add ", dials["growth"])]
            stages = [Stage("gender", [(f"{name + ':':<6}", dials[name]) for name in GENDERS]), Stage("age", ages)]
            if action:
                button = Button(name="merge", text="Merge the layers", press="merge", action="merge")
        rows: list[tuple[Piece, ...]] = [
            (
                f"{gender}s of {age}",
                f"{added(map(figure, terms))} =" * (len(terms) > 1),
                Ink(figure(sum(terms)), "cool"),
                Ink(str(height), "warm"),
                Ink("✗", "bad") if (gender, age) in wrong else Ink("✓", "good"),
            )
            for (gender, age), height in self.real.items()
            for terms in [self._terms(values, gender, age)]
        ]
        model = Panel("The model", [Flow(stages, ["", *[""] * (len(stages) - 1), "height"]), button])
        table = Panel("Average heights (made up)", [Table(("", "", "model", "real", ""), rows)])
        return Board(Column([model, table]), f"{len(rows) - len(wrong)} of {len(rows)} fit", focus=next(iter(dials)))
