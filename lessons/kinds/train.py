"""Train: step, run and rewind a process, and change its settings to try again.

A state is only the settings and a step number. What the process looks like then is worked out from
those, so a run is the same however quickly it was played.
"""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, replace

from msgspec import structs

from notmagic.lessons.controls import Dial, Switch
from notmagic.lessons.errors import MoveError
from notmagic.lessons.kinds.choose import Choices
from notmagic.lessons.kinds.knobs import Knob, Selector, split_setting
from notmagic.lessons.step import Step, Turn, move
from notmagic.lessons.view import Board, Layout, Line


@dataclass(frozen=True)
class Training:
    choices: Choices
    at: int = 0
    furthest: int = 0  # with these settings
    settled: bool = False  # for scenes in which the player says when to stop
    looking: tuple[float, ...] = ()


class Train(Step[Training]):
    selectors: Mapping[str, Selector] = {}
    first_choices: Choices = {}
    best: Choices = {}  # the settings that the reference player uses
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
        if not self.selectors:
            raise MoveError("There is nothing to set here. Try: step")
        name, option = split_setting(text, self.selectors)
        choices = {**state.choices, name: self.selectors[name].read(option)}
        again = state.at and choices != state.choices
        return Turn(self.reset(state, choices), "Back to the start." if again else "", run=name)

    def reset(self, state: Training, choices: Choices) -> Training:
        return state if choices == state.choices else Training(choices, looking=state.looking)

    @move("step [COUNT]", "go forward")
    def step(self, state: Training, text: str) -> Turn[Training]:
        count = Knob("The count", 1, self.limit, whole=True).read(text) if text else self.stride
        return self.forward(state, state.at + int(count))

    @move("goto NUMBER", "rewind to an earlier step, or run on to a later one")
    def goto(self, state: Training, text: str) -> Turn[Training]:
        target = int(Knob(f"The {self.unit}", 0, self.limit, whole=True).read(text))
        if target > state.at:
            return self.forward(state, target)
        state = replace(state, at=target)
        return Turn(state, self.remark(state), run="rewind")

    def forward(self, state: Training, target: int) -> Turn[Training]:
        """Stops early at the goal, as a player who was watching would."""
        while state.at < target:
            at = min(state.at + self.stride, target, self.last_step(state.choices))
            if at <= state.at:
                return self.halted(state)
            state = replace(state, at=at, furthest=max(at, state.furthest))
            if self.won(state):
                break
        return Turn(state, self.remark(state), run="step")

    def halted(self, state: Training) -> Turn[Training]:
        """The turn for a run that can go no further."""
        return Turn(state, f"{self.remark(state)} This run is over.".strip(), "accent", run="step")

    def astray(self, state: Training) -> list[str]:
        return [name for name, option in self.best.items() if state.choices[name] != option]

    def next_move(self, state: Training) -> str | None:
        if wrong := self.astray(state):
            return f"set {wrong[0]} {self.best[wrong[0]]}"
        return f"goto {self.limit}" if state.at < self.last_step(state.choices) else None

    def pointer(self, state: Training) -> str:
        if wrong := self.astray(state):
            return f"Set {wrong[0]} to {self.best[wrong[0]]}, and run it."
        return "All is ready. Let it run."

    def switch(self, state: Training, name: str) -> Switch:
        return self.selectors[name].switch(state.choices[name], "step", "step")

    def clock(self, state: Training) -> Line:
        dial: Dial = Knob(self.unit, 0, self.limit, self.stride).dial(state.at, None, "step", "step")
        return (
            f"{self.unit} ",
            structs.replace(dial, setter="goto", verb="goto"),
            f" of {self.last_step(state.choices) or self.limit:,}",
        )

    def view(self, state: Training) -> Board:
        can_run = state.at < self.last_step(state.choices) and not self.won(state)
        return Board(self.layout(state), self.score(state), run="step" * can_run, pace=self.pace)
