"""How many real students must be measured before the values settle?"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
from numpy.random import Generator

from notmagic.engine.layers import students
from notmagic.engine.layers.pipeline import Pipeline, fitted
from notmagic.engine.layers.students import AGES, LABELS
from notmagic.engine.layers.table import Examples
from notmagic.lessons.errors import LevelError, MoveError
from notmagic.lessons.kinds.answer import Answer, Answering, Question
from notmagic.lessons.kinds.knobs import Knob
from notmagic.lessons.showing.controls import Button
from notmagic.lessons.showing.figures import counted, fixed
from notmagic.lessons.showing.view import Bar, Board, Column, Ink, Panel, Plot, Row, Series, Table
from notmagic.lessons.step import Settings, Step, Turn, move

SHAPE = (("gender", "age"),)  # one average for each kind of student
UNSEEN, BUDGET, WASTED = 2500, 2000, 100
SETTLING = "Watch two values settle"
BATCHES = (5, 25, 100, 500)


@cache
def _everyone() -> Examples:
    """In one fixed order, so that the unseen students are always the same and misses compare."""
    return students.surveyed(np.random.default_rng(0))


class _School:
    """Students who can be measured, and others who never are."""

    def __init__(self, rng: Generator) -> None:
        everyone = _everyone()
        self.unseen, self.queue = everyone[:UNSEEN], everyone[UNSEEN + rng.permutation(len(everyone) - UNSEEN)]
        self.model = cache(self._model)
        self.error = cache(lambda count: self.model(count).mean_error(self.unseen))

    def typical_error(self, count: int) -> float:
        """The average over several classes of that size, so that no one class's luck decides it."""
        starts = range(0, len(self.queue) - count + 1, count)[:8]
        return float(np.mean([fitted(self.queue[n : n + count], SHAPE).mean_error(self.unseen) for n in starts]))

    def _model(self, count: int) -> Pipeline:
        return fitted(self.queue[:count], SHAPE)


@dataclass(frozen=True)
class Measuring:
    counts: tuple[int, ...]  # how many had been measured after each batch
    handed_in: bool = False
    failed: bool = False  # from then on, the miss is in sight

    @property
    def count(self) -> int:
        return self.counts[-1]


class Survey(Step[Measuring]):
    costs, spare = "cost", 100

    def __init__(self, options: Settings, rng: Generator) -> None:
        for _ in range(100):
            self.school = _School(rng)
            self.goal = round(self.school.error(len(self.school.queue)) + 0.15, 2)
            early, late = (5, 10, 15, 20, 25, 30, 55), (105, 130, 155, 180, 205, 305, 505)
            if not any(map(self._good, early)) and all(map(self._good, late)):
                return
        raise LevelError("no order of students makes a fair puzzle")

    def _good(self, count: int) -> bool:
        return round(self.school.error(count), 2) <= self.goal

    def start(self) -> Measuring:
        return Measuring((BATCHES[0],))

    def won(self, state: Measuring) -> bool:
        return state.handed_in

    @move("measure COUNT", "measure that many more students")
    def measure(self, state: Measuring, text: str) -> Turn[Measuring]:
        if state.count == BUDGET:
            raise MoveError(f"The budget stops at {BUDGET:,} students. Hand the model in: check")
        more = min(int(Knob("A batch", 1, BUDGET, whole=True).read(text)), BUDGET - state.count)
        after = replace(state, counts=(*state.counts, state.count + more))
        before, now = (self.school.model(count) for count in after.counts[-2:])
        moves = np.abs(now.base + now.layers[0].offsets - before.base - before.layers[0].offsets)
        reply = f"{counted(more, 'more student')}. The table's values moved by {fixed(moves.mean())} in, on average."
        return Turn(after, reply, cost=more)

    @move("check", "hand the model in, to be tried on unseen students")
    def check(self, state: Measuring, _: str) -> Turn[Measuring]:
        reply = f"On {UNSEEN:,} unseen students it misses by {fixed(self.school.error(state.count))} in."
        if self._good(state.count):
            return Turn(replace(state, handed_in=True), reply, "good")
        return Turn(replace(state, failed=True), f"{reply} Too early. Now you may watch the miss.", "bad", cost=WASTED)

    def next_move(self, state: Measuring) -> str:
        return "check" if state.count > 100 and self._good(state.count) else "measure 100"

    def pointer(self, state: Measuring) -> str:
        smallest = np.bincount(self.school.queue[: state.count].groups(SHAPE[0]), minlength=2 * len(AGES)).min()
        return f"Your smallest group has {counted(int(smallest), 'student')}. An average needs 10 or 20 to steady it."

    def facts(self, state: Measuring) -> Mapping[str, str]:
        counts = {"measured": state.count, "unseen": UNSEEN, "wasted": WASTED}
        first = fixed(self.school.error(BATCHES[0]))
        return {"goal": fixed(self.goal), "first": first, **{name: f"{count:,}" for name, count in counts.items()}}

    def view(self, state: Measuring) -> Board:
        grid = self.school.queue[: state.count].averages(SHAPE[0]).reshape(2, -1)
        rows = [
            (f"{name}s", *(Ink("?", "dim") if np.isnan(mean) else fixed(mean, 1) for mean in row))
            for name, row in zip(LABELS["gender"], grid, strict=True)
        ]
        buttons = [Button(name=f"measure {n}", text=f"+{n}", press=f"measure {n}", action="measure") for n in BATCHES]
        buttons += [Button(name="check", text="Hand in", press="check", action="hand in")]
        left = [
            Panel(f"Measured: {state.count:,} of {BUDGET:,}", [tuple(p for b in buttons for p in (b, " "))]),
            Panel("Your model: average heights", [Table(("", *(f"at {age}" for age in AGES)), rows)]),
        ]
        settling = [self._settling(state)]
        if not (state.handed_in or state.failed):
            return Board(Row([Column(left, 44), Panel(SETTLING, settling, 36)]))
        errors = Panel("Miss on unseen students", [self._errors(state)], 36)
        layout = Row([Column([*left, Panel(SETTLING, settling)], 44), errors])
        return Board(layout, f"miss {fixed(self.school.error(state.count))}")

    def _along(self, state: Measuring) -> list[int]:
        return sorted({*np.linspace(BATCHES[0], state.count, 24).astype(int).tolist()})

    def _settling(self, state: Measuring) -> Plot:
        width = max(state.count, 50)
        counts = self._along(state)
        models = [self.school.model(count) for count in counts]
        boys, girls = ([m.base + m.layers[0].offsets[group] for m in models] for group in (7, 2))
        lines = [
            Series("boys of 16", counts, boys, "cool", spoken=False),
            Series("girls of 16", counts, girls, "warm", spoken=False),
        ]
        return Plot(lines, (0, width), (min(girls + boys) - 0.5, max(girls + boys) + 0.5), "students")

    def _errors(self, state: Measuring) -> Plot:
        counts, width = self._along(state), max(state.count, 50)
        errors = [self.school.error(count) for count in counts]
        series = [
            Series("goal", (0, width), (self.goal, self.goal), "good", dashed=True),
            Series("miss", counts, errors, "cool"),
            Series("batches", state.counts, list(map(self.school.error, state.counts)), "cool", "●"),
        ]
        return Plot(series, (0, width), (self.goal - 0.2, max(*errors, self.goal + 0.3)), "students")


class AllTheData(Answer):
    costs = ""

    def __init__(self, options: Settings, rng: Generator) -> None:
        self.school = _School(rng)
        self.counts = (10, 100, 1000, 10_000)
        self.errors = [self.school.typical_error(count) for count in self.counts]
        self.questions = [
            Question(f"Guess the miss with {count:,} students.", error, "The real miss", 0.1, bet=True, show=fixed)
            for count, error in zip(self.counts[2:], self.errors[2:], strict=True)
        ]

    def panels(self, state: Answering) -> Sequence[Panel | Row]:
        known = 2 + state.done
        rows = [
            (f"{count:,}", *((fixed(error := self.errors[n]), Bar(error / 4)) if n < known else ("?", "")))
            for n, count in enumerate(self.counts)
        ]
        boys = self.school.unseen.target[self.school.unseen.groups(SHAPE[0]) == 7]
        bands = np.bincount(students.shirt_sizes(boys), minlength=len(students.SHIRTS))
        spread = [(size, str(n), Bar(n / bands.max(), "warm")) for size, n in zip(students.SHIRTS, bands, strict=True)]
        misses = Panel("The usual miss on unseen students", [Table(("measured", "inches", ""), rows, ">")])
        return [Row([misses, Panel("Shirts that real boys of 16 need", [Table((), spread)])])]
