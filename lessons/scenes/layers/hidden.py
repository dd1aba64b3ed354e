"""A sealed layer among open ones, with only the two ends in sight."""

from numpy.random import Generator

from notmagic.engine.layers.students import AGES
from notmagic.lessons.kinds.knobs import Knob, by_name
from notmagic.lessons.kinds.rule import Guessing, GuessRule
from notmagic.lessons.kinds.template import Template
from notmagic.lessons.showing.figures import figure
from notmagic.lessons.showing.view import Block, Board, Column, Flow, Ink, Line, Panel, Row, Stage, pieces
from notmagic.lessons.step import Settings

KNOBS = by_name(Knob("add", -40, 80), Knob("times", -5, 5))
TAKEN, FACTOR = AGES[0], 2


class HiddenLayer(GuessRule):
    """Age goes in, less 14; then the sealed layer; then a doubling."""

    inputs = Knob("age", AGES[0], AGES[-1])
    ends, title, spare = ("age", "height"), "The model", 1
    template, first_values, out_span = Template("slope", KNOBS), {"add": 26, "times": 0}, (50, 80)

    def __init__(self, options: Settings, rng: Generator) -> None:
        self.secret = {"add": int(rng.integers(28, 32)), "times": int(rng.integers(1, 3))}

    def before(self, given: float) -> float:
        return given - TAKEN

    def after(self, made: float) -> float:
        return made * FACTOR

    def clue(self, given: float) -> str:
        return f"the sealed layer turns {figure(self.before(given))} into {figure(self.truth(given) / FACTOR)}"

    def pointer(self, state: Guessing) -> str:
        clue = super().pointer(state)
        return clue[0].upper() + clue[1:]

    def working(self, state: Guessing, given: float) -> str:
        inner = figure(state.typed(self.before(given))) if state.typed else super().working(state, self.before(given))
        return f"{inner}, doubled to {figure(self.guess(state, given))}"

    def machine(self, state: Guessing) -> list[Block]:
        sealed = "your rule" if state.solved else Ink("▓▓▓▓▓▓▓▓▓", "accent", "its rule is hidden")
        stages = [
            Stage("open", [Ink(f"- {TAKEN}", spoken=f"takes away {TAKEN}")]),
            Stage("sealed", [sealed]),
            Stage("open", [f"× {FACTOR}"]),
        ]
        made = Ink(figure(self.truth(state.feed) / FACTOR), "warm")
        values: list[Line] = [
            ("age ", *pieces(self.feeder(state))),
            figure(self.before(state.feed)),
            made if state.solved else Ink("?", "dim", "a number that you cannot see"),
            ("height ", self.outcome(state)),
        ]
        return [Flow(stages, values)]

    def view(self, state: Guessing) -> Board:
        below = Row([Column([self.rule_panel(state), self.evidence(state)], 44), self.picture(state)])
        return Board(Column([Panel(self.title, self.machine(state)), below]))
