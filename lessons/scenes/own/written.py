"""A rule and some questions, as a teacher writes them."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta
from numpy.random import Generator

from notmagic.lessons.errors import LevelError, MoveError, quoted
from notmagic.lessons.formula import read_number
from notmagic.lessons.kinds.answer import Answer, Answering, Question
from notmagic.lessons.kinds.knobs import Knob, by_name
from notmagic.lessons.kinds.rule import Guessing, GuessRule
from notmagic.lessons.kinds.template import Template
from notmagic.lessons.showing.figures import figure, listed
from notmagic.lessons.showing.view import Block, Ink, Panel, Row, pieces
from notmagic.lessons.step import Settings

Word = Annotated[str, Meta(pattern=r"^[a-z]{1,8}\Z")]
Size = Annotated[float, Meta(ge=-1000, le=1000)]
Sizes = Annotated[list[Size], Meta(min_length=1)]


class OwnRule(GuessRule):
    class Options(Settings, frozen=True):
        add: Sizes  # one of these is drawn, and one of `times`
        times: Sizes
        input: Word = "in"
        output: Word = "out"
        low: Annotated[int, Meta(ge=-100, le=100)] = 0
        high: Annotated[int, Meta(ge=-100, le=100)] = 10
        step: Annotated[float, Meta(ge=0.01, le=100)] = 1  # of the two blanks

    def __init__(self, options: Options, rng: Generator) -> None:
        if options.high - options.low < 2 or options.input in ("add", "times"):
            raise LevelError("high must be at least 2 above low, and the input cannot be called add or times")
        self.secret = {"add": float(rng.choice(options.add)), "times": float(rng.choice(options.times))}
        reach = 10 * (max(map(abs, (*options.add, *options.times))) // 10 + 1)
        knobs = by_name(*(Knob(name, -reach, reach, options.step) for name in self.secret))
        self.ends, self.inputs = (options.input, options.output), Knob(options.input, options.low, options.high)
        self.template = Template("slope", knobs, *self.ends)
        outputs = [
            times * x + add for times in options.times for add in options.add for x in (options.low, options.high)
        ]
        self.out_span = (min(0, *outputs), max(1, *outputs))

    def machine(self, state: Guessing) -> list[Block]:
        return [
            (
                f"{self.ends[0]} ",
                *pieces(self.feeder(state)),
                " ─▶ ",
                Ink("▓▓▓", "accent"),
                f" ─▶ {self.ends[1]} ",
                self.outcome(state),
            )
        ]


class _Asked(Settings, frozen=True):
    ask: Annotated[str, Meta(max_length=220)]
    answer: str | float  # a sum, which is shown as the working; or one of `choices`
    choices: Annotated[list[Annotated[str, Meta(pattern=r"^\S+( \S+)*\Z")]], Meta(max_length=6)] = []
    why: str = ""
    tolerance: Annotated[float, Meta(ge=0.001)] = 0.011


class OwnQuestions(Answer):
    class Options(Settings, frozen=True):
        questions: Annotated[list[_Asked], Meta(min_length=1, max_length=20)]
        notes: Annotated[list[str], Meta(max_length=9)] = []  # lines to show above

    def __init__(self, options: Options, rng: Generator) -> None:
        self.notes = options.notes
        self.questions = [self._question(n, asked) for n, asked in enumerate(options.questions, 1)]

    def _question(self, number: int, asked: _Asked) -> Question:
        if asked.choices:
            given = asked.answer if isinstance(asked.answer, str) else figure(asked.answer, 6)
            answer = next((choice for choice in asked.choices if choice.casefold() == given.strip().casefold()), None)
            if answer is None:
                choices = listed(asked.choices, "or")
                raise LevelError(f"question {number}: the answer {quoted(given)} is not one of the choices: {choices}")
            slips = [(choice, "read the question again") for choice in asked.choices if not asked.why]
            why = asked.why.rstrip(".") or f"It is {answer}"
            return Question(asked.ask, answer, why, slips=slips, options=tuple(asked.choices))
        try:
            method = asked.answer if isinstance(asked.answer, str) else "the answer"
            return Question(asked.ask, read_number(str(asked.answer)), method, asked.tolerance)
        except MoveError as error:
            raise LevelError(f"question {number}: {error}") from None

    def panels(self, state: Answering) -> Sequence[Panel | Row]:
        done = [Ink(f"✓ {question.ask} {question.shown}", "dim") for question in self.questions[: state.done][-1:]]
        return [Panel("", [*self.notes, *done])]
