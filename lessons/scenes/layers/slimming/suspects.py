"""Layers that all fit the students so far, and sending for the new student who tells them apart."""

import re
from abc import abstractmethod
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from string import ascii_uppercase

from numpy.random import Generator

from notmagic.lessons.errors import MoveError
from notmagic.lessons.kinds.knobs import Selector, split_setting
from notmagic.lessons.showing.controls import Button
from notmagic.lessons.showing.view import Ink, Piece, Table
from notmagic.lessons.step import Settings, Step, Turn, move

Facts = frozenset[str]  # the columns in which a student has yes, or that a theory takes to matter
FIGURES = ((" o ", "/ \\"), (" o ", "/|\\", "/ \\"), (" o ", "/|\\", " | ", "/ \\"))


@dataclass(frozen=True)
class Enquiry:
    theories: tuple[Facts, ...]  # those that fit everyone measured
    wanted: Facts = frozenset()
    measured: tuple[Facts, ...] = ()


class Suspects(Step[Enquiry]):
    """The truth stays open for as long as it can: a student has whichever height the most theories give.

    So every answer fits the truth that is reached in the end, and luck never stands in for a good question.
    """

    costs = "tries"
    suspects: int
    heights: tuple[int, ...]  # for a student with none of the facts that matter, with one, and so on

    def __init__(self, options: Settings, rng: Generator) -> None:
        self.names = tuple(ascii_uppercase[: self.suspects])
        theories = list(map(frozenset, combinations(self.names, len(self.heights) - 1)))
        self.theories = tuple(theories[n] for n in rng.permutation(len(theories)))

    @abstractmethod
    def finding(self, before: Enquiry, after: Enquiry) -> str: ...

    def start(self) -> Enquiry:
        return Enquiry(self.theories)

    def won(self, state: Enquiry) -> bool:
        return len(state.theories) == 1

    def height(self, theory: Facts, student: Facts) -> int:
        return self.heights[len(theory & student)]

    def surviving(self, theories: Sequence[Facts], student: Facts) -> tuple[Facts, ...]:
        camps: dict[int, list[Facts]] = {}
        for theory in theories:
            camps.setdefault(self.height(theory, student), []).append(theory)
        largest = max(camps.values(), key=len)
        return tuple(largest)

    def _switch(self, name: str) -> Selector:
        return Selector(name.lower(), ("no", "yes"))

    @move("set NAME OPTION", "say whether the next student is to have yes or no in a column")
    def set(self, state: Enquiry, text: str) -> Turn[Enquiry]:
        name, option = split_setting(text, map(str.lower, self.names))
        name = name.upper()
        wanted = state.wanted | {name} if self._switch(name).read(option) == "yes" else state.wanted - {name}
        return Turn(replace(state, wanted=wanted), run=name)

    @move("measure [LETTERS]", "send for the student that is set, or one with yes in just those columns")
    def measure(self, state: Enquiry, text: str) -> Turn[Enquiry]:
        student = self.named(text) if text else state.wanted
        if not student:
            raise MoveError("First set some of the columns to yes.")
        if student in (frozenset(self.names), *state.measured):
            raise MoveError("You have measured a student just like that.")
        after = replace(
            state,
            theories=self.surviving(state.theories, student),
            wanted=frozenset(),
            measured=(*state.measured, student),
        )
        reply = f"Your student is {self.height(after.theories[0], student)} inches. {self.finding(state, after)}"
        return Turn(after, reply, cost=1)

    def named(self, text: str) -> Facts:
        letters = re.sub(r"(?i)\band\b|[\s,+]", "", text)
        return frozenset(map(Selector("A column", self.names).read, letters))

    def best_student(self, state: Enquiry) -> list[str]:
        """The one who leaves the fewest theories, whatever their height."""
        open_ = [name for name in self.names if any(name in theory for theory in state.theories)]
        students = (facts for count in range(1, len(open_) // 2 + 1) for facts in combinations(open_, count))
        return list(min(students, key=lambda facts: len(self.surviving(state.theories, frozenset(facts)))))

    def next_move(self, state: Enquiry) -> str:
        best = self.best_student(state)
        astray = next((name for name in self.names if (name in best) != (name in state.wanted)), "")
        return f"set {astray.lower()} {'yes' if astray in best else 'no'}" if astray else "measure"

    def pointer(self, state: Enquiry) -> str:
        return f"Send for a student with yes in only {', '.join(self.best_student(state))}."

    def line_up(self, state: Enquiry, known: Sequence[str], cut: Collection[str], most: int = 5) -> Table:
        """A column for each student, standing on their facts. The two `known` have none of them, and all.

        Only the last `most` newcomers are in sight.
        """
        students = [frozenset[str](), frozenset(self.names), *state.measured[-most:]]
        ranks = [len(state.theories[0] & student) for student in students]
        tallest = len(FIGURES[len(self.heights) - 1])
        drawn = [("",) * (tallest - len(FIGURES[rank])) + FIGURES[rank] for rank in ranks]
        rows: list[list[Piece]] = [
            ["", *(Ink(f"{one[n]:<3}", "warm", "") for one in drawn), ""] for n in range(tallest)
        ]
        go = Button(name="measure", text="Measure", press="measure", action="measure")
        rows.append(
            ["inches", *(Ink(f"{self.heights[rank]} ", "strong") for rank in ranks), "" if self.won(state) else go]
        )
        rows += [self._column_row(state, name, students, name in cut) for name in self.names]
        numbers = [f"#{n + 1} " for n in range(len(state.measured))][-most:]
        return Table(("", *known, *numbers, "" if self.won(state) else "send for"), rows, "<" * (len(students) + 2))

    def _column_row(self, state: Enquiry, name: str, students: Sequence[Facts], cut: bool) -> list[Piece]:
        marks = [Ink("yes", "dim" if cut else "cool") if name in one else Ink("no", "dim") for one in students]
        if cut:
            return [Ink(f"column {name}", "dim", f"column {name} (cut)"), *marks, Ink("✗ cut", "bad", "")]
        switch = self._switch(name).switch("yes" if name in state.wanted else "no", "measure", "measure")
        return [f"column {name}", *marks, Ink("✓ kept", "good", "") if self.won(state) else switch]
