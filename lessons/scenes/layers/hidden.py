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


class HiddenLayer(GuessRule):
    """Age goes in, perhaps less 14; then the sealed layer; then perhaps a doubling."""

    class Options(Settings, frozen=True):
        first: bool = False  # is there an open layer before the sealed one?
        last: bool = False  # and after it?

    inputs = Knob("age", AGES[0], AGES[-1])
    ends = ("age", "height")
    title = "The model"

    def __init__(self, options: Options, rng: Generator) -> None:
        self.taken, self.factor = AGES[0] * options.first, 1 + options.last
        self.template = Template("slope" if options.first else "shift", KNOBS)
        start = 56 // self.factor - AGES[0] * (not options.first)
        self.first_values = {"add": start, "times": 0}
        self.secret = {"add": start + int(rng.integers(2, 5 if options.last else 8))}
        self.secret |= {"times": int(rng.integers(1, 3)) + (not options.last)} if options.first else {}
        self.out_span = (50, 80)

    def before(self, given: float) -> float:
        return given - self.taken

    def after(self, made: float) -> float:
        return made * self.factor

    def clue(self, given: float) -> str:
        return f"the sealed layer turns {figure(self.before(given))} into {figure(self.truth(given) / self.factor)}"

    def pointer(self, state: Guessing) -> str:
        clue = super().pointer(state)
        if self.taken or not clue.startswith("the"):
            return clue[0].upper() + clue[1:]
        return f"Halve what comes out: {self.clue(self.inputs.low)}. How much does it add?"

    def working(self, state: Guessing, given: float) -> str:
        inner = (
            super().working(state, self.before(given)) if not state.typed else figure(state.typed(self.before(given)))
        )
        return f"{inner}, doubled to {figure(self.guess(state, given))}" if self.factor > 1 else inner

    def machine(self, state: Guessing) -> list[Block]:
        def inside(value: float) -> Ink:
            return Ink(figure(value), "warm") if state.solved else Ink("?", "dim", "a number that you cannot see")

        stages = [Stage("sealed", ["your rule" if state.solved else Ink("▓▓▓▓▓▓▓▓▓", "accent", "its rule is hidden")])]
        values: list[Line] = [("age ", *pieces(self.feeder(state))), ("height ", self.outcome(state))]
        if self.taken:
            stages.insert(0, Stage("open", [Ink(f"- {self.taken}", spoken=f"takes away {self.taken}")]))
            values.insert(1, inside(self.before(state.feed)))
        if self.factor > 1:
            stages.append(Stage("open", [f"× {self.factor}"]))
            values.insert(-1, inside(self.truth(state.feed) / self.factor))
        return [Flow(stages, values)]

    def view(self, state: Guessing) -> Board:
        below = Row([Column([self.rule_panel(state), self.evidence(state)], 44), self.picture(state)])
        return Board(Column([Panel(self.title, self.machine(state)), below]))
