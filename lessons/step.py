"""The contract that every step kind keeps: start, apply a move, judge, hint, solve, show."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from msgspec import Struct
from numpy.random import Generator

from notmagic.lessons.errors import MoveError, quoted, suggest
from notmagic.lessons.showing.controls import Entry, Switch
from notmagic.lessons.showing.view import Board, Tone, controls

State = TypeVar("State")
Method = TypeVar("Method", bound=Callable[..., Any])
SESSION_VERBS = ("undo", "hint", "next")


class Settings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """What a level file may say about a step, beyond its prose. A scene adds its own."""


class Turn(NamedTuple, Generic[State]):
    """What a move did."""

    state: State
    reply: str = ""
    tone: Tone = "plain"
    cost: int = 0  # counted against par, and never refunded
    run: str = ""  # turns in a row with the same `run` are one move, for undo and the count
    halts: bool = False  # whatever was running by the clock should stop


class Usage(NamedTuple):
    form: str
    about: str
    method: str


def move(form: str, about: str) -> Callable[[Method], Method]:
    """Marks a method as a move. It is given the state, and the text after the form's first word."""

    def mark(method: Method) -> Method:
        method.__dict__["usage"] = Usage(form, about, method.__name__)
        return method

    return mark


class Step(ABC, Generic[State]):
    """One puzzle, fixed by its settings and a seed. States are values: no method changes one."""

    Options: ClassVar[type[Settings]] = Settings
    open_ended = False  # may play go on after the goal, for more stars?
    costs = ""  # what par counts, such as "tries"
    spare = 0  # how far par is above the cost of the reference solution

    @abstractmethod
    def __init__(self, options: Any, rng: Generator) -> None: ...

    @abstractmethod
    def start(self) -> State: ...

    @abstractmethod
    def won(self, state: State) -> bool: ...

    @abstractmethod
    def view(self, state: State) -> Board: ...

    @abstractmethod
    def pointer(self, state: State) -> str:
        """The second hint: what to do next, worked out from this state."""

    @abstractmethod
    def next_move(self, state: State) -> str | None:
        """What the reference player does here, or None once it has nothing left to gain."""

    def stars(self, state: State) -> int:
        """How good a winning state is, from 1 to 3."""
        return 3

    def star_marks(self) -> tuple[str, ...]:
        """What two and three stars take, where that depends on the state."""
        return ()

    def star_goals(self, earned: int = 0) -> str:
        marks = enumerate(self.star_marks(), 2)
        return ", ".join(f"{mark} for {'★' * stars}" for stars, mark in marks if stars > earned)

    def facts(self, state: State) -> Mapping[str, str]:
        """The values that the level's prose may name in {braces}."""
        return {}

    @classmethod
    @cache
    def verbs(cls) -> dict[str, Usage]:
        methods = (method for base in reversed(cls.__mro__) for method in vars(base).values())
        return {m.usage.form.split()[0]: m.usage for m in methods if hasattr(m, "usage")}

    def apply(self, state: State, text: str) -> Turn[State]:
        verb, _, rest = text.partition(" ")
        if verb.lower() not in self.verbs():
            verb, _, rest = self._spelt_out(state, text).partition(" ")
        usage = self.verbs()[verb.lower()]
        if rest and " " not in usage.form:
            raise MoveError(f"Type {usage.form} on its own.")
        turn: Turn[State] = getattr(self, usage.method)(state, rest)
        return turn

    def _spelt_out(self, state: State, text: str) -> str:
        """The move meant by a line with no verb: `slope 2` sets a dial, and `66` answers a question."""
        first, _, rest = text.partition(" ")
        board = self.view(state)
        shown = controls(board)
        if shortcut := next((one for one in board.shortcuts if text.lower() in (one.key, one.label)), None):
            return shortcut.move
        for control in shown:
            if control.verb and control.name == first.lower() and re.match(r"(= ?)?[-+×÷*/]?[\w.]", rest):
                return f"{control.verb} {rest.lstrip('= ')}"
            ways = {first.lower(), f"{first.lower()}d"}  # `remove attention` sets it to removed
            if isinstance(control, Switch) and control.name == rest.lower() and ways & set(control.options):
                return f"{control.verb} {first}"
            if control.press and control.text.lower() == text.lower():
                return control.press
        advice = suggest(first.lower(), [*self.verbs(), *SESSION_VERBS], cutoff=0.75)
        entry = next((control for control in shown if isinstance(control, Entry)), None)
        if entry and re.match(r"[\w(.-]", first) and not advice.startswith("Did"):
            return f"{entry.verb} {text}"
        raise MoveError(f"{quoted(first)} is not a move here. {advice}")

    def solution(self, state: State, longest: int = 500) -> Iterator[tuple[str, Turn[State]]]:
        """The reference player's moves from this state, each with what it did."""
        for _ in range(longest):
            if (self.won(state) and not self.open_ended) or (text := self.next_move(state)) is None:
                return
            turn = self.apply(state, text)
            state = turn.state
            yield text, turn

    def moves_to_win(self) -> list[str]:
        return [text for text, _ in self.solution(self.start())]
