"""Choose: set some switches, commit to them, and hear what comes of it."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from notmagic.lessons.errors import MoveError
from notmagic.lessons.kinds.knobs import Selector, split_setting
from notmagic.lessons.showing.controls import Button, Switch
from notmagic.lessons.step import Step, Turn, move

Choices = Mapping[str, str]


class Verdict(NamedTuple):
    good: bool
    why: str


@dataclass(frozen=True)
class Choosing:
    choices: Choices
    tried: tuple[Choices, ...] = ()
    solved: bool = False

    @property
    def checked(self) -> bool:
        return self.choices in self.tried


class Choose(Step[Choosing]):
    costs = "slips"
    spare = 1
    commit = "check"  # what committing is called on screen

    selectors: Mapping[str, Selector]
    first_choices: Choices
    best: Choices  # the switches that matter, as the reference player sets them

    @abstractmethod
    def verdict(self, choices: Choices) -> Verdict: ...

    def remark(self, choices: Choices, name: str) -> str:
        """What to say once the switch `name` has moved."""
        return ""

    def offer(self, *selectors: Selector, **first: str) -> None:
        """Each switch starts at its first option, unless it is named."""
        self.selectors = {selector.name: selector for selector in selectors}
        self.first_choices = {selector.name: selector.options[0] for selector in selectors} | first

    def start(self) -> Choosing:
        return Choosing(self.first_choices)

    def won(self, state: Choosing) -> bool:
        return state.solved

    @move("set NAME OPTION", "move one switch")
    def set(self, state: Choosing, text: str) -> Turn[Choosing]:
        name, option = split_setting(text, self.selectors)
        choices = {**state.choices, name: self.selectors[name].read(option)}
        return Turn(replace(state, choices=choices), self.remark(choices, name), run=name)

    @move("check", "commit to the switches as they stand")
    def check(self, state: Choosing, _: str = "") -> Turn[Choosing]:
        good, why = self.verdict(state.choices)
        if state.checked:
            raise MoveError(f"You have tried that. {why}")
        state = replace(state, tried=(*state.tried, state.choices), solved=good)
        return Turn(state, why, "good" if good else "bad", cost=int(not good))

    def aim(self, state: Choosing) -> Choices:
        return self.best

    def astray(self, state: Choosing) -> list[str]:
        return [name for name, option in self.aim(state).items() if state.choices[name] != option]

    def next_move(self, state: Choosing) -> str | None:
        if wrong := self.astray(state):
            return f"set {wrong[0]} {self.aim(state)[wrong[0]]}"
        return None if state.checked else "check"

    def pointer(self, state: Choosing) -> str:
        if wrong := self.astray(state):
            return f"Try {wrong[0]} at {self.aim(state)[wrong[0]]}."
        return f"The switches are right as they stand: {self.commit}."

    def switch(self, state: Choosing, name: str) -> Switch:
        return self.selectors[name].switch(state.choices[name], "check", self.commit)

    def button(self) -> Button:
        return Button(name="check", text=self.commit.capitalize(), press="check", action=self.commit)
