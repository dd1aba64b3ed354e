"""Height from age: a rule for the school's table, the nurse's formula, and its predictions."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from numpy.random import Generator

from notmagic.engine.layers.students import AGES, EVERYONE, age_formula
from notmagic.lessons.errors import MoveError
from notmagic.lessons.kinds.answer import Answer, Answering, Question
from notmagic.lessons.kinds.knobs import Knob, by_name
from notmagic.lessons.kinds.rule import Guessing, GuessRule
from notmagic.lessons.kinds.template import Template
from notmagic.lessons.scenes.layers.heights import feet, height, read_height
from notmagic.lessons.showing.figures import figure, times
from notmagic.lessons.showing.view import Block, Board, Column, Ink, Panel, Plot, Row, Series, Table, pieces
from notmagic.lessons.step import Settings, Turn

YOUNGEST, BEND, OLDEST = AGES[0], 16, AGES[-1]
KNOBS = by_name(
    Knob("add", 60, 70, 0.1), Knob("times", -1, 3, 0.1), Knob("bend", YOUNGEST, OLDEST), Knob("after", -1, 3, 0.1)
)
FORMULA = {
    "add": age_formula(YOUNGEST),
    "times": age_formula(BEND) - age_formula(BEND - 1),
    "bend": BEND,
    "after": age_formula(BEND + 1) - age_formula(BEND),
}


class _AgeRule(GuessRule):
    inputs = Knob("age", YOUNGEST, OLDEST)
    ends = ("age", "height")
    out_span = (62, 68)


class AgeRow(_AgeRule):
    tolerance = 0.5
    costs = ""
    first_values = {"add": 63, "times": 0}

    def __init__(self, options: Settings, rng: Generator) -> None:
        self.template = Template("slope", KNOBS, *self.ends, origin=YOUNGEST)
        self.secret = {"add": EVERYONE[0], "times": round((EVERYONE[-1] - EVERYONE[0]) / (OLDEST - YOUNGEST), 1)}

    def truth(self, given: float) -> float:
        return EVERYONE[round(given) - YOUNGEST]

    def test_inputs(self) -> Sequence[float]:
        return AGES

    def start(self) -> Guessing:
        return replace(super().start(), seen=AGES)

    def probe(self, state: Guessing, text: str) -> Turn[Guessing]:
        raise MoveError("There is nothing to feed: the whole table is in front of you.")

    def pointer(self, state: Guessing) -> str:
        growth = f"{EVERYONE[-1] - EVERYONE[0]} inches in {OLDEST - YOUNGEST} years"
        return f"Start at {EVERYONE[0]}, the height at {YOUNGEST}. They grow {growth}: how much is that a year?"

    def machine(self, state: Guessing) -> list[Block]:
        return [Ink(f"Heights are in inches. {height(EVERYONE[2])}", "dim")]

    def view(self, state: Guessing) -> Board:
        table = Panel("Average heights (made up)", [*self.evidence(state).blocks, *self.machine(state)])
        return Board(Row([Column([self.rule_panel(state), table], 46), self.picture(state)]))


class AgeFormula(_AgeRule):
    tolerance = 0.1
    title = "The nurse's layer"
    first_values = {"add": 64, "times": 0.8, "bend": OLDEST, "after": 0.8}

    def __init__(self, options: Settings, rng: Generator) -> None:
        self.template = Template("bend", KNOBS, *self.ends, origin=YOUNGEST)
        self.secret = {name: round(value, 1) for name, value in FORMULA.items()}

    def truth(self, given: float) -> float:
        return age_formula(given)

    def facts(self, state: Guessing) -> Mapping[str, str]:
        return {**super().facts(state), **{name: figure(value) for name, value in FORMULA.items()}}

    def machine(self, state: Guessing) -> list[Block]:
        beside = f" ({feet(self.truth(state.feed))})" if state.feed in state.seen else ""
        box = Ink("▓▓ sealed ▓▓", "accent", "the box")
        return [("age ", *pieces(self.feeder(state)), " ─▶ ", box, " ─▶ ", self.outcome(state), beside)]


class AgePredictions(Answer):
    def __init__(self, options: Settings, rng: Generator) -> None:
        self.teacher = int(rng.choice([46, 56, 66]))
        self.questions = [
            self._question(f"A new student is {YOUNGEST + 1}. How tall does the model say?", YOUNGEST + 1),
            self._question(
                f"The head teacher, who is {self.teacher}, wants a shirt too. How tall does the model say?",
                self.teacher,
            ),
        ]

    def _question(self, ask: str, age: int) -> Question:
        young = f"{figure(FORMULA['add'])} + {times(FORMULA['times'], age - YOUNGEST)}"
        old = f"{figure(age_formula(BEND))} + {times(FORMULA['after'], age - BEND)}"
        slips = [(age_formula(BEND) + FORMULA["times"] * (age - BEND), f"past {BEND}, growth slows")] * (age > BEND)
        method = young if age <= BEND else old
        return Question(ask, age_formula(age), method, 0.5, slips, read=read_height, show=height)

    def facts(self, state: Answering) -> Mapping[str, str]:
        return {"teacher": feet(age_formula(self.teacher)), "youngest": str(YOUNGEST), "oldest": str(OLDEST)}

    def panels(self, state: Answering) -> Sequence[Panel | Row]:
        shown = {name: figure(value) for name, value in FORMULA.items()}
        rules = [
            (f"up to {BEND}", f"{shown['add']} + {shown['times']} × (age - {YOUNGEST})"),
            (f"past {BEND}", f"{figure(age_formula(BEND))} + {shown['after']} × (age - {BEND})"),
        ]
        ages = [YOUNGEST, BEND, self.teacher if self.won(state) else OLDEST]
        heights = [age_formula(age) for age in ages]
        series = [Series("model", ages, heights, "cool"), Series("students", AGES, EVERYONE, "warm", "●")]
        plot = Plot(series, (YOUNGEST, ages[-1]), (62, round(heights[-1]) + 1), "age", "height")
        ways = Ink("""Answer in inches, or like 5'6" or 168cm, or type the sum itself.""", "dim")
        return [Row([Panel("The model", [Table((), rules, "<<"), "", ways], 44), Panel("Picture", [plot], 36)])]
