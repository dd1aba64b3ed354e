"""Two layers in a row: gender picks a table, and age reads it."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.random import Generator

from notmagic.engine.layers import students
from notmagic.engine.layers.students import AGES, BY_GENDER, LABELS
from notmagic.engine.scores import mean_absolute_error
from notmagic.lessons.kinds.answer import Answer, Answering, Question
from notmagic.lessons.kinds.knobs import Knob, Values
from notmagic.lessons.kinds.tune import Tune, Tuning
from notmagic.lessons.scenes.layers.heights import height, read_height
from notmagic.lessons.showing.figures import figure, times
from notmagic.lessons.showing.view import (
    Block,
    Board,
    Column,
    Flow,
    Ink,
    Panel,
    Piece,
    Plot,
    Row,
    Series,
    Stage,
    Table,
    Tone,
)
from notmagic.lessons.step import Settings

GENDERS = LABELS["gender"]
TONES: tuple[Tone, Tone] = ("warm", "cool")


class TwoLayers(Answer):
    def __init__(self, options: Settings, rng: Generator) -> None:
        self.arrivals = [(0, int(rng.integers(0, 3))), (1, int(rng.integers(1, 5)))]  # gender, and place in AGES
        self.questions = [self._question(*student) for student in self.arrivals]
        second = self.arrivals[1][1]
        same = f"Two students are both {AGES[second]}: a girl and a boy. How many inches apart do they come out?"
        girl, boy = (row[second] for row in BY_GENDER)
        self.questions.append(Question(same, boy - girl, f"{boy} - {girl}"))

    def _question(self, gender: int, age: int) -> Question:
        slips = [(BY_GENDER[1 - gender][age], f"that is from the {GENDERS[1 - gender]}s' table")]
        ask = f"A {GENDERS[gender]} of {AGES[age]} arrives. What height comes out?"
        method = f"the {GENDERS[gender]}s' table at age {AGES[age]}"
        return Question(ask, BY_GENDER[gender][age], method, 0.25, slips, read=read_height, show=height)

    def panels(self, state: Answering) -> Sequence[Panel | Row]:
        gender, age = self.arrivals[min(state.done, 1)]
        out = Ink(str(BY_GENDER[gender][age]) if state.done > 1 else "?", "strong")
        stages = [Stage("gender layer", ["picks a table"]), Stage("age layer", [f"reads it at {AGES[age]}"])]
        flow = Flow(stages, [f"a {GENDERS[gender]}", Ink(f"{GENDERS[gender]}s' table", TONES[gender]), out])
        rows: list[tuple[Piece, ...]] = [
            (Ink(f"{name}s", tone), *map(str, row)) for name, tone, row in zip(GENDERS, TONES, BY_GENDER, strict=True)
        ]
        tables = Panel("Average heights in inches (made up)", [Table(("", *(f"at {age}" for age in AGES)), rows)])
        return [Panel("The model", [flow]), tables]


class GenderRules(Tune):
    measure, places = "error", 2

    def __init__(self, options: Settings, rng: Generator) -> None:
        self.pupils = students.made_up_class(rng, 40, spread=0.6)
        self.gender, self.years = self.pupils.codes["gender"], self.pupils.codes["age"]
        spans = {"start": (60, 70, 0.25), "growth": (-1, 3, 0.1)}
        self.knobs = {f"{g}.{part}": Knob(f"{g}.{part}", *span) for g in GENDERS for part, span in spans.items()}
        self.first_values = {name: 64 if "start" in name else 0 for name in self.knobs}
        # The middle height at each age gives the least error that any age-only rule can have.
        middles = np.array([np.median(self.pupils.target[self.years == n]) for n in range(len(AGES))])
        age_only = mean_absolute_error(middles[self.years], self.pupils.target)
        lines: dict[str, float] = {}
        for n, name in enumerate(GENDERS):
            growth, start = np.polyfit(self.years[self.gender == n], self.pupils.target[self.gender == n], 1)
            lines |= {f"{name}.start": round(4 * start) / 4, f"{name}.growth": round(growth, 1)}
        self.ideal, best = lines, self.loss(lines)
        self.goals = (age_only, best + 0.4, best + 0.12)

    def loss(self, values: Values) -> float:
        start, growth = (np.array([values[f"{name}.{part}"] for name in GENDERS]) for part in ("start", "growth"))
        return mean_absolute_error(start[self.gender] + growth[self.gender] * self.years, self.pupils.target)

    def remark(self, state: Tuning, name: str) -> str:
        gender = name.split(".")[0]
        start, growth, years = state.values[f"{gender}.start"], state.values[f"{gender}.growth"], len(AGES) - 1
        return f"A {gender} of {AGES[-1]}: {figure(start)} + {times(growth, years)} = {height(start + growth * years)}."

    def facts(self, state: Tuning) -> Mapping[str, str]:
        return {**super().facts(state), "students": str(len(self.pupils))}

    def view(self, state: Tuning) -> Board:
        rules: list[Block] = []
        series = []
        for n, (name, tone) in enumerate(zip(GENDERS, TONES, strict=True)):
            start, growth = (self.knobs[key].dial(state.values[key]) for key in (f"{name}.start", f"{name}.growth"))
            rules.append((Ink(f"{name + ':':<6}", tone), start, " + ", growth, f" × (age - {AGES[0]})"))
            ends = (start.value, start.value + growth.value * (len(AGES) - 1))
            own = self.pupils[np.flatnonzero(self.gender == n)]
            ages = (own.codes["age"] + AGES[0]).tolist()
            series += [
                Series(f"{name}s", (AGES[0], AGES[-1]), ends, tone, dashed=bool(n)),
                Series(f"real {name}s", ages, own.target.tolist(), tone, name[0]),
            ]
        left = [
            Panel("Gender picks a rule; age runs it", rules),
            Panel("Average miss, in inches", [self.trend(state), self.history(state)]),
        ]
        plot = Plot(sorted(series, key=lambda one: one.mark), (AGES[0], AGES[-1]), (61, 72), "age")
        return Board(Row([Column(left, 42), Panel("A made-up class (g, b)", [plot], 38)]), self.score(state))
