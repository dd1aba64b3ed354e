"""Tune: turn knobs to bring a loss under a goal, with the score following every move."""

from abc import abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from notmagic.lessons.errors import LevelError
from notmagic.lessons.kinds.knobs import Knob, Values, read_setting, setting, spoken
from notmagic.lessons.showing.figures import figure, fixed
from notmagic.lessons.showing.view import Ink, Line, Plot, Series
from notmagic.lessons.step import Step, Turn, move

REMEMBERED = 60  # losses kept for the history plot


@dataclass(frozen=True)
class Tuning:
    values: Values
    losses: tuple[float, ...]
    looking: tuple[float, ...] = ()  # whose arithmetic is on show
    nudges: int = 0


class Tune(Step[Tuning]):
    open_ended = True

    knobs: dict[str, Knob]
    first_values: Values
    ideal: Values | None = None  # where the knobs belong, if that can be reasoned out
    goals: tuple[float, float, float]  # the losses to get under for one, two and three stars
    measure = "loss"
    places = 3

    @abstractmethod
    def loss(self, values: Values) -> float: ...

    def remark(self, state: Tuning, name: str) -> str:
        """What to say after the knob `name` is turned."""
        return ""

    def turned(self, values: Values, name: str, value: float) -> Values:
        return {**values, name: value}

    def fair_start(self, draw: Callable[[], Values], margin: float) -> Values:
        """Draws starting values until no one knob, turned all the way along, comes near the goal."""
        for _ in range(200):
            values = draw()
            tries = ((name, value) for name, knob in self.knobs.items() for value in knob.grid(4))
            if all(self.loss(self.turned(values, *one)) > self.goals[0] + margin for one in tries):
                return values
        raise LevelError("the goal is so easy that one knob always reaches it")

    def start(self) -> Tuning:
        return Tuning(self.first_values, (self.loss(self.first_values),))

    def won(self, state: Tuning) -> bool:
        return self.stars(state) > 0

    def stars(self, state: Tuning) -> int:
        # Judged as shown, so that a loss which reads the same as the goal is never under it.
        return sum(round(state.losses[-1], self.places) < round(goal, self.places) for goal in self.goals)

    def star_marks(self) -> tuple[str, ...]:
        return tuple(f"under {self.show(goal)}" for goal in self.goals[1:] if goal != self.goals[0])

    @move("set NAME NUMBER", "turn one knob")
    def set(self, state: Tuning, text: str) -> Turn[Tuning]:
        name, value = read_setting(text, self.knobs)
        values = self.turned(state.values, name, value)
        losses = (*state.losses[1 - REMEMBERED :], self.loss(values))
        state = replace(state, values=values, losses=losses, nudges=state.nudges + 1)
        return Turn(state, self.remark(state, name), run=name)

    def best_turn(self, state: Tuning) -> tuple[str, float, float] | None:
        """The knob, value and loss that a player finds by sweeping each knob and watching the score."""
        if self.ideal is not None:
            name = next((name for name, value in self.ideal.items() if state.values[name] != value), "")
            return (name, self.ideal[name], self.loss({**state.values, name: self.ideal[name]})) if name else None
        for fineness in (1, 0.2):
            loss, name, value = min(
                (self.loss(self.turned(state.values, name, value)), name, value)
                for name, knob in self.knobs.items()
                for value in knob.grid(1 if knob.whole else fineness)
            )
            if loss < state.losses[-1] - 1e-7:
                return name, value, loss
        return None

    def next_move(self, state: Tuning) -> str | None:
        best = self.best_turn(state) if self.stars(state) < 3 else None
        return setting(*best[:2]) if best else None

    def pointer(self, state: Tuning) -> str:
        if (best := self.best_turn(state)) is None:
            return "No one knob helps from here. Undo, or move two of them a long way."
        name, value, loss = best
        way = "up" if value > state.values[name] else "down"
        gain = "" if self.ideal else f": the {self.measure} falls to {self.show(loss)}"
        return f"Turn {spoken(name)} {way}, to about {figure(value)}{gain}."

    def facts(self, state: Tuning) -> Mapping[str, str]:
        names = ("goal", "two_stars", "three_stars", self.measure)
        return dict(zip(names, map(self.show, (*self.goals, state.losses[-1])), strict=True))

    def show(self, loss: float) -> str:
        return fixed(loss, self.places)

    def score(self, state: Tuning) -> str:
        return f"{self.measure} {self.show(state.losses[-1])}"

    def trend(self, state: Tuning) -> Line:
        """The loss, and which way the last nudge sent it."""
        now = Ink(self.show(state.losses[-1]), "strong")
        if len(state.losses) < 2:
            return (now, Ink("  lower is better", "dim"))
        change = state.losses[-1] - state.losses[-2]
        way = (
            Ink("  ▼ last key helped", "good", ", better") if change < 0 else Ink("  ▲ last key hurt", "bad", ", worse")
        )
        return (now, way if abs(change) > 1e-9 else "  no change")

    def history(self, state: Tuning) -> Plot:
        losses = state.losses
        target = self.goals[min(self.stars(state), 2)]
        width = max(len(losses) - 1, 12)
        goal = Series(
            "next star" if 0 < self.stars(state) < 3 else "goal", (0, width), (target, target), "good", dashed=True
        )
        span = (min(target, *losses), max(target * 1.1, *losses[-20:]))
        return Plot([goal, Series(self.measure, range(len(losses)), losses, "cool")], (0, width), span, height=3)
