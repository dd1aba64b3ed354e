"""Merging two layers into one table, once they have shown what they cannot do apart."""

from collections.abc import Mapping
from dataclasses import replace

from numpy.random import Generator

from notmagic.engine.layers.students import BY_GENDER
from notmagic.lessons.errors import MoveError
from notmagic.lessons.kinds.knobs import Knob, Values, read_setting, setting
from notmagic.lessons.kinds.tune import Tuning
from notmagic.lessons.showing.controls import Button
from notmagic.lessons.showing.figures import added, figure
from notmagic.lessons.showing.view import Board, Column, Flow, Ink, Line, Panel, Piece, Stage, Table
from notmagic.lessons.step import Settings, Step, Turn, move

(BASE, *_, OLDER_GIRL), (YOUNG_BOY, *_, OLDER_BOY) = BY_GENDER
STUDENTS = {  # each one's facts, and height
    "a young girl": ((), BASE),
    "a young boy": (("boy",), YOUNG_BOY),
    "an older girl": (("older",), OLDER_GIRL),
    "an older boy": (("boy", "older"), OLDER_BOY),
}
MOST = 9  # inches that a number may add


class MergeLayers(Step[Tuning]):
    """Apart, an older boy gets both layers' numbers. Merged, he has one of his own, called `both`."""

    def __init__(self, options: Settings, rng: Generator) -> None:
        pass

    def _terms(self, values: Values, facts: tuple[str, ...]) -> list[float]:
        return [BASE, *(values[name] for name in (("both",) if facts[1:] and "both" in values else facts))]

    def _wrong(self, values: Values) -> list[str]:
        return [who for who, (facts, real) in STUDENTS.items() if sum(self._terms(values, facts)) != real]

    def start(self) -> Tuning:
        return Tuning({"boy": 0, "older": 0}, ())

    def won(self, state: Tuning) -> bool:
        return not self._wrong(state.values)

    @move("set NAME NUMBER", "change one of the model's numbers")
    def set(self, state: Tuning, text: str) -> Turn[Tuning]:
        name, value = read_setting(text, {name: Knob(name, 0, MOST) for name in state.values})
        values = {**state.values, name: value}
        stuck = "both" not in values and len(self._wrong(values)) == 1
        reply = "Three fit. Can you get the fourth without losing one? If you are sure that you cannot, merge."
        return Turn(replace(state, values=values), reply * stuck, run=name)

    @move("merge", "turn the two layers into one table")
    def merge(self, state: Tuning, _: str) -> Turn[Tuning]:
        if "both" in state.values:
            raise MoveError("They are merged already.")
        if len(self._wrong(state.values)) > 1:
            raise MoveError("First see how well they can do apart: get three of the four to fit.")
        values = {**state.values, "both": sum(state.values.values())}
        return Turn(replace(state, values=values), "One layer sees both facts at once, so each student has a number.")

    def next_move(self, state: Tuning) -> str:
        ideal = {"boy": YOUNG_BOY - BASE, "older": OLDER_GIRL - BASE, "both": OLDER_BOY - BASE}
        return next((setting(name, ideal[name]) for name, now in state.values.items() if now != ideal[name]), "merge")

    def pointer(self, state: Tuning) -> str:
        _, *rest = self.next_move(state).split()
        return "Set {} to {}.".format(*rest) if rest else "No two numbers can fit all three, so merge the layers."

    def facts(self, state: Tuning) -> Mapping[str, str]:
        return {"girls": str(OLDER_GIRL - BASE), "boys": str(OLDER_BOY - YOUNG_BOY)}

    def view(self, state: Tuning) -> Board:
        values, wrong = state.values, self._wrong(state.values)
        action = "merge" * (len(wrong) == 1 and "both" not in values)
        dials = {name: Knob(name, 0, MOST).dial(value, None, action, action) for name, value in values.items()}
        stages = [
            Stage("gender", ["girl: add  0", ("boy:  add ", dials["boy"])]),
            Stage("age", ["young: add  0", ("older: add ", dials["older"])]),
        ]
        if "both" in values:
            girls: Line = ("girl: young, add  0", Ink("   ", spoken="; "), "older, add ", dials["older"])
            stages = [
                Stage(
                    "gender and age",
                    [girls, ("boy:  young, add ", dials["boy"], Ink("  ", spoken="; "), "older, add ", dials["both"])],
                )
            ]
        button = Button(name="merge", text="Merge the layers", press="merge", action="merge") if action else ""
        rows: list[tuple[Piece, ...]] = []
        for who, (facts, real) in STUDENTS.items():
            said = sum(terms := self._terms(values, facts))
            verdict = (
                Ink("✓ fits", "good") if said == real else Ink(f"✗ too {'tall' if said > real else 'short'}", "bad")
            )
            working = f"{added(map(figure, terms))} = " * bool(facts) + figure(said)
            rows.append((who, Ink(str(real), "warm"), Ink(working, "cool"), verdict))
        model = Panel("The model", [Flow(stages, [str(BASE), *[""] * (len(stages) - 1), "height"]), button])
        table = Panel("Average heights (made up)", [Table(("", "should be", "the model says", ""), rows, "<>><")])
        return Board(
            Column([model, table]), f"{len(rows) - len(wrong)} of {len(rows)} fit", "both" * ("both" in values)
        )
