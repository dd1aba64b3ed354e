"""Train: step, run and rewind a process, and change its settings to try again.

A state is only the settings and a step number. What the process looks like then is worked out from
those, so a run is the same however quickly it was played.
"""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, replace

from msgspec import structs

from notmagic.lessons.errors import MoveError
from notmagic.lessons.kinds.choose import Choices
from notmagic.lessons.kinds.knobs import Knob, Selector, split_setting
from notmagic.lessons.showing.controls import Dial, Switch
from notmagic.lessons.showing.figures import listed
from notmagic.lessons.showing.view import Board, Layout, Line
from notmagic.lessons.step import Step, Turn, move


@dataclass(frozen=True)
class Training:
    choices: Choices
    at: int = 0
    furthest: int = 0  # with these settings
    settled: bool = False  # for scenes in which the player says when to stop
    bet: str = ""
    looking: tuple[float, ...] = ()


class Train(Step[Training]):
    selectors: Mapping[str, Selector] = {}
    first_choices: Choices = {}
    best: Choices = {}  # the settings that the reference player uses
    wager: tuple[str, ...] = ()  # outcomes to bet on, before it may run
    limit: int  # the most steps in a run
    stride = 1  # steps to one key, or one tick of the clock
    pace = 0.05
    unit = "step"

    @abstractmethod
    def layout(self, state: Training) -> Layout: ...

    def score(self, state: Training) -> str:
        return ""

    def remark(self, state: Training) -> str:
        """What to say on arriving at a step."""
        return ""

    def last_step(self, choices: Choices) -> int:
        """Where a run with these settings must end."""
        return self.limit

    def start(self) -> Training:
        return Training(self.first_choices)

    @move("set NAME OPTION", "change a setting, which starts the run again")
    def set(self, state: Training, text: str) -> Turn[Training]:
        if not (self.selectors or self.wager):
            raise MoveError("There is nothing to set here. Try: step")
        name, option = split_setting(text, [*self.selectors, *["bet"] * bool(self.wager)])
        if name == "bet":
            if state.furthest or (state.bet and state.choices != self.first_choices):
                raise MoveError("It has begun, so the bet stands.")
            return Turn(replace(state, bet=Selector("The bet", self.wager).read(option)), run=name)
        choices = {**state.choices, name: self.selectors[name].read(option)}
        again = state.at and choices != state.choices
        return Turn(
            state if choices == state.choices else Training(choices, looking=state.looking, bet=state.bet),
            "Back to the start." if again else "",
            run=name,
        )

    @move("step [COUNT]", "go forward")
    def step(self, state: Training, text: str) -> Turn[Training]:
        count = Knob("The count", 1, self.limit, whole=True).read(text) if text else self.stride
        return self.forward(state, state.at + int(count))

    @move("run", "go on to the goal, or the end")
    def run_on(self, state: Training, _: str) -> Turn[Training]:
        return self.forward(state, self.limit)

    @move("goto NUMBER", "rewind to an earlier step, or run on to a later one")
    def goto(self, state: Training, text: str) -> Turn[Training]:
        target = int(Knob(f"The {self.unit}", 0, self.limit, whole=True).read(text))
        if target > state.at:
            return self.forward(state, target)
        state = replace(state, at=target)
        return Turn(state, self.remark(state), run="rewind")

    def forward(self, state: Training, target: int) -> Turn[Training]:
        """Stops early at the goal, as a player who was watching would."""
        if self.wager and not state.bet:
            raise MoveError(f"First set your bet, to {listed(self.wager, 'or')}.")
        while state.at < target:
            at = min(state.at + self.stride, target, self.last_step(state.choices))
            if at <= state.at:
                return Turn(state, f"{self.remark(state)} This run is over.".strip(), "accent", run="step")
            state = replace(state, at=at, furthest=max(at, state.furthest))
            if self.won(state):
                break
        return Turn(state, self.remark(state), run="step")

    def astray(self, state: Training) -> list[str]:
        return [name for name, option in self.best.items() if state.choices[name] != option]

    def next_move(self, state: Training) -> str | None:
        if self.wager and not state.bet:
            return f"set bet {self.wager[0]}"
        if wrong := self.astray(state):
            return f"set {wrong[0]} {self.best[wrong[0]]}"
        return f"goto {self.limit}" if state.at < self.last_step(state.choices) else None

    def pointer(self, state: Training) -> str:
        if wrong := self.astray(state):
            return f"Set {wrong[0]} to {self.best[wrong[0]]}, and run it."
        if self.wager and not state.bet:
            return "Place any bet: a wrong one costs nothing."
        return "All is ready. Let it run."

    def switch(self, state: Training, name: str) -> Switch:
        return self.selectors[name].switch(state.choices[name], "step", "step")

    def betting(self, state: Training) -> Line:
        options = self.wager if state.bet else ("?", *self.wager)
        return (
            ("your bet ", Selector("bet", options, wraps=False).switch(state.bet or "?", "step", "step"))
            if self.wager
            else ""
        )

    def clock(self, state: Training) -> Line:
        dial: Dial = Knob(self.unit, 0, self.limit, self.stride).dial(state.at, None, "step", "step")
        return (
            f"{self.unit} ",
            structs.replace(dial, setter="goto", verb="goto"),
            f" of {self.last_step(state.choices):,}"
            * (not self.wager or bool(state.furthest)),  # it would hint at the bet
        )

    def view(self, state: Training) -> Board:
        can_run = state.at < self.last_step(state.choices) and not self.won(state)
        return Board(self.layout(state), self.score(state), run="step" * can_run, pace=self.pace)
