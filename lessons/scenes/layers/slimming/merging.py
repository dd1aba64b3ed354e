"""Finding the two layers that can do together what they cannot do apart."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from notmagic.engine.layers.pipeline import fitted
from notmagic.engine.layers.students import AGES, BY_GENDER, LABELS
from notmagic.engine.layers.table import Examples
from notmagic.lessons.errors import MoveError
from notmagic.lessons.kinds.knobs import Selector, split_setting
from notmagic.lessons.scenes.layers.slimming.suspects import Enquiry, Facts, Suspects
from notmagic.lessons.showing.controls import Button
from notmagic.lessons.showing.figures import figure, listed
from notmagic.lessons.showing.view import Board, Ink, Layout, Panel, Piece, Row, Table
from notmagic.lessons.step import Turn, move

PICKS, YOUNG, OLD = ("first", "second"), 0, len(AGES) - 1
GIRLS, BOYS = BY_GENDER


class MergeLayers(Suspects):
    """A young boy and an older girl are the same height, so a student's height tells only how many facts matter."""

    suspects, heights = 6, (GIRLS[YOUNG], BOYS[YOUNG], BOYS[OLD])

    def start(self) -> Enquiry:
        return Enquiry(self.theories, picks=("?", "?"))

    def won(self, state: Enquiry) -> bool:
        return state.solved

    def _picker(self, name: str) -> Selector:
        return Selector(name, ("?", *self.names))

    def set(self, state: Enquiry, text: str) -> Turn[Enquiry]:
        name, option = split_setting(text, (*self.names, *PICKS))
        if name not in PICKS:
            return super().set(state, text)
        picks = dict(zip(PICKS, state.picks, strict=True)) | {name: self._picker(name).read(option)}
        return Turn(replace(state, picks=tuple(picks.values())), run=name)

    def finding(self, before: Enquiry, after: Enquiry) -> str:
        student = after.measured[-1]
        facts = listed([name for name in self.names if name in student])
        count = len(after.theories[0] & student)
        if len(student) == 1:
            return f"So {facts} {'matters' if count else 'does not matter'}."
        return f"So of {facts}, {('none matters', 'just one matters', 'two matter')[count]}."

    @move("merge [FACTS]", "keep only two layers, as one")
    def merge(self, state: Enquiry, text: str) -> Turn[Enquiry]:
        pair = self.named(text) if text else frozenset(state.picks) - {"?"}
        if len(pair) != len(PICKS):
            raise MoveError("Choose two different layers to merge.")
        if state.theories == (pair,):
            return Turn(replace(state, solved=True), "That one layer gets every student right.", "good")
        if pair in state.theories:
            raise MoveError("It could be those, but so could another pair. Measure someone who would settle it.")
        return Turn(state, self._objection(state, pair), "bad", cost=1)

    def _objection(self, state: Enquiry, pair: Facts) -> str:
        says = [(self.height(pair, student), self.height(state.theories[0], student)) for student in state.measured]
        number, (said, real) = next((n, both) for n, both in enumerate(says, 1) if both[0] != both[1])
        return f"With those two, student #{number} would be {said} inches, not {real}."

    def next_move(self, state: Enquiry) -> str:
        if len(state.theories) > 1:
            return super().next_move(state)
        picks = zip(PICKS, state.picks, sorted(state.theories[0]), strict=True)
        return next((f"set {pick} {name}" for pick, now, name in picks if now != name), "merge")

    def pointer(self, state: Enquiry) -> str:
        return (
            super().pointer(state) if state.theories[1:] else f"Only {listed(sorted(state.theories[0]))} fit them all."
        )

    def facts(self, state: Enquiry) -> Mapping[str, str]:
        neither, one, both = self.heights
        inches = {"neither": neither, "one": one, "both": both, "alone": one - neither, "together": both - neither}
        pair = dict(zip(("gender", "age"), sorted(state.theories[0]), strict=True))
        return {**pair, **{name: str(value) for name, value in inches.items()}}

    def view(self, state: Enquiry) -> Board:
        if state.solved:
            return Board(_apart_and_merged())
        first, second = (
            self._picker(name).switch(now, "merge", "merge") for name, now in zip(PICKS, state.picks, strict=True)
        )
        merge = Button(name="merge", text="Merge", press="merge", action="merge")
        table = self.line_up(state, ("short", "tall"), {})
        ways = (self.button(), "    or keep only ", first, " and ", second, " ", merge)
        return Board(Panel("Which two facts matter?", [table, "", ways]))


def _apart_and_merged() -> Layout:
    codes = {"gender": np.array([0, 1, 0, 1]), "age": np.array([YOUNG, YOUNG, OLD, OLD])}
    four = Examples(LABELS, codes, np.array(BY_GENDER, float)[codes["gender"], codes["age"]])

    def panel(title: str, *shape: tuple[str, ...]) -> Panel:
        rows: list[tuple[Piece, ...]] = [
            (
                f"{four.label('gender', n)} of {four.label('age', n)}",
                figure(real),
                figure(said),
                Ink("✓", "good") if abs(said - real) < 0.01 else Ink("✗", "bad"),
            )
            for n, (real, said) in enumerate(zip(four.target, fitted(four, shape).predict(four), strict=True))
        ]
        return Panel(title, [Table(("", "real", "says", ""), rows)])

    return Row(
        [
            panel("Two layers that add, at their best", ("gender",), ("age",)),
            panel("One merged layer", ("gender", "age")),
        ]
    )
