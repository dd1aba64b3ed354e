"""Answer: work out some values, one after another. A miss is told why."""

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from notmagic.lessons.formula import read_number
from notmagic.lessons.kinds.knobs import Selector
from notmagic.lessons.showing.controls import Button, Entry
from notmagic.lessons.showing.figures import figure
from notmagic.lessons.showing.view import Block, Board, Column, Ink, Panel, Piece, Row
from notmagic.lessons.step import Step, Turn, move


class Question(NamedTuple):
    ask: str
    value: float | str
    method: str  # the sum to do, or where to look, without its result
    tolerance: float = 0.011
    slips: Sequence[tuple[float | str, str]] = ()  # likely wrong answers, and what each one means
    options: tuple[str, ...] = ()  # for an answer that is a word
    bet: bool = False  # a guess to commit to, where any answer goes on
    read: Callable[[str], float | str] = read_number
    show: Callable[[float], str] = figure

    @property
    def shown(self) -> str:
        return self.said(self.value)

    def said(self, value: float | str) -> str:
        return value if isinstance(value, str) else self.show(value)

    @property
    def working(self) -> str:
        return self.method if isinstance(self.value, str) else f"{self.method} = {self.shown}"

    def matches(self, given: float | str, value: float | str) -> bool:
        if isinstance(given, str) or isinstance(value, str):
            return given == value
        return abs(given - value) <= self.tolerance


@dataclass(frozen=True)
class Answering:
    given: tuple[float | str, ...] = ()  # the answers accepted so far
    looking: tuple[float, ...] = ()  # for scenes with something to explore

    @property
    def done(self) -> int:
        return len(self.given)


class Answer(Step[Answering]):
    costs = "slips"
    spare = 1

    questions: Sequence[Question]

    @abstractmethod
    def panels(self, state: Answering) -> Sequence[Panel | Row]:
        """What there is to work from, above the question."""

    def start(self) -> Answering:
        return Answering()

    def won(self, state: Answering) -> bool:
        return state.done == len(self.questions)

    @move("answer VALUE", "answer the question; a sum such as 3 × 4 will do")
    def answer(self, state: Answering, text: str) -> Turn[Answering]:
        question = self.questions[state.done]
        given = Selector("The answer", question.options).read(text) if question.options else question.read(text)
        accepted = replace(state, given=(*state.given, given))
        which = f"Question {state.done + 1}: " if not self.won(accepted) else ""
        if question.matches(given, question.value):
            return Turn(accepted, f"✓ {which}{question.working}.", "good")
        said = question.said(given)
        if question.bet:
            return Turn(accepted, f"{which}You said {said}. {question.working}.", "accent")
        return Turn(state, self._reason(question, given, said), "bad", cost=1)

    def _reason(self, question: Question, given: float | str, said: str) -> str:
        if slip := next((why for value, why in question.slips if question.matches(given, value)), ""):
            return f"Not {said}: {slip}."
        if isinstance(given, str) or isinstance(question.value, str):
            return f"Not {said}. {question.method}."
        said = said.capitalize()
        if question.matches(-given, question.value):
            return f"{said} is the right size, with the wrong sign. Work out {question.method}."
        return f"{said} is too {'high' if given > question.value else 'low'}. Work out {question.method}."

    def next_move(self, state: Answering) -> str:
        value = self.questions[state.done].value
        return f"answer {value if isinstance(value, str) else figure(value, 3)}"

    def pointer(self, state: Answering) -> str:
        question = self.questions[state.done]
        if question.bet:
            return "This one is a guess: any answer will do."
        if isinstance(question.value, str):
            return f"{question.method}."
        return f"Work out {question.method}. You may type the sum itself."

    def facts(self, state: Answering) -> Mapping[str, str]:
        return {f"answer_{n}": question.shown for n, question in enumerate(self.questions, 1)}

    def view(self, state: Answering) -> Board:
        number = min(state.done + 1, len(self.questions))
        title = f"Question {number} of {len(self.questions)}" if len(self.questions) > 1 else "Question"
        asked = Panel(title, [self._asking(state)])
        return Board(Column([*self.panels(state), asked]), focus=f"answer {state.done}")

    def _asking(self, state: Answering) -> Block:
        if self.won(state):
            last = self.questions[-1]
            said = last.said(state.given[-1])
            guessed = f"You said {said}. It is " * (last.bet and said != last.shown)
            return (f"{last.ask} {guessed}", Ink(last.shown, "good"))
        question, name = self.questions[state.done], f"answer {state.done}"
        ways: list[Piece] = [
            Entry(
                name=name, text="your answer", verb="answer", action="answer", letters=isinstance(question.value, str)
            )
        ]
        if question.options:
            ways = [
                Button(name=f"{name} {option}" if n else name, text=option, press=f"answer {option}", action="answer")
                for n, option in enumerate(question.options)
            ]
        return (question.ask, *(piece for way in ways for piece in (" ", way)))
