"""Guess a rule: probe a layer, then give a rule that behaves as it does."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from msgspec import structs

from notmagic.lessons.errors import MoveError
from notmagic.lessons.formula import Formula, read_rule
from notmagic.lessons.kinds.knobs import Knob, Values, read_setting, setting
from notmagic.lessons.kinds.template import Template
from notmagic.lessons.showing.controls import Button, Entry
from notmagic.lessons.showing.figures import figure
from notmagic.lessons.showing.view import Block, Board, Column, Ink, Line, Panel, Plot, Row, Series, Span, Table
from notmagic.lessons.step import Step, Turn, move


@dataclass(frozen=True)
class Guessing:
    feed: float  # what the next probe will send in
    values: Values  # the template's blanks
    seen: tuple[float, ...] = ()  # inputs whose outputs the player knows
    typed: Formula | None = None  # when set, it stands in for the template
    solved: bool = False


class GuessRule(Step[Guessing]):
    costs = "tries"
    spare = 3

    template: Template
    secret: Values  # blanks that win
    inputs: Knob
    out_span: Span
    tolerance = 0.01
    title = "The sealed layer"
    ends = ("in", "out")  # what to call the numbers that can be seen
    first_values: Values = {"add": 0, "times": 1, "bend": 5, "after": 1}

    @abstractmethod
    def machine(self, state: Guessing) -> list[Block]:
        """The thing being probed, with `feeder` in it."""

    def before(self, given: float) -> float:
        """What reaches the rule, where other layers come first."""
        return given

    def after(self, made: float) -> float:
        """What comes out at the end, where other layers follow."""
        return made

    def truth(self, given: float) -> float:
        return self.after(self.template.output(self.secret, self.before(given)))

    def guess(self, state: Guessing, given: float) -> float:
        given = self.before(given)
        return self.after(state.typed(given) if state.typed else self.template.output(state.values, given))

    def test_inputs(self) -> Sequence[float]:
        """Where a rule must agree: whole numbers first, as they make the clearest counter-examples."""
        return sorted(self.inputs.grid(0.25), key=lambda given: given % 1 != 0)

    def start(self) -> Guessing:
        return Guessing(self.inputs.low + 1, {name: self.first_values[name] for name in self.template.blanks})

    def won(self, state: Guessing) -> bool:
        return state.solved

    @move("feed NUMBER", "the same as probe")
    def feed(self, state: Guessing, text: str) -> Turn[Guessing]:
        return self.probe(state, text)

    @move("probe NUMBER", "feed a number in and see what comes out")
    def probe(self, state: Guessing, text: str) -> Turn[Guessing]:
        given = self.inputs.read(text)
        if given in state.seen:
            raise MoveError(f"You know that {self._pair(given)}. Try another number, or work on your rule.")
        state = replace(state, feed=given, seen=(*state.seen, given))
        return Turn(state, f"{self._pair(given)}. Your rule gives {self.working(state, given)}.", cost=1)

    @move("set NAME NUMBER", "fill in a blank of your rule")
    def set(self, state: Guessing, text: str) -> Turn[Guessing]:
        name, value = read_setting(text, {**self.template.blanks, self.inputs.name: self.inputs})
        if name == self.inputs.name:
            return Turn(replace(state, feed=value), run=name)
        state = replace(state, values={**state.values, name: value}, typed=None)
        if not state.seen:
            return Turn(state, run=name)
        given, fitted = state.seen[-1], sum(self._fits(state, given) for given in state.seen)
        reply = f"For {figure(given)}, your rule gives {self.working(state, given)}."
        return Turn(state, f"{reply} It fits {fitted} of the {len(state.seen)} that you know.", run=name)

    @move("check", "test your rule against the layer")
    def check(self, state: Guessing, _: str = "") -> Turn[Guessing]:
        misses = [given for given in self.test_inputs() if not self._fits(state, given)]
        if not misses:
            state = replace(state, solved=True, values=self.secret if state.typed else state.values)
            return Turn(
                state, f"Your rule {'agrees' if self.tolerance < 0.05 else 'is close enough'} on every input.", "good"
            )
        given = next((known for known in state.seen if known in misses), misses[0])
        reply = (
            f"Not yet: when {self.ends[0]} is {figure(given)}, your rule gives "
            f"{self.working(state, given)}, but it should give {figure(self.truth(given))}."
        )
        seen = state.seen if given in state.seen else (*state.seen, given)
        return Turn(replace(state, seen=seen), reply, "bad", cost=int(seen != state.seen))

    @move("rule FORMULA", "type a whole rule and test it, as in: rule 2x + 1")
    def rule(self, state: Guessing, text: str) -> Turn[Guessing]:
        first, _, rest = text.lower().partition(" ")
        if first in ("add", "times") and rest:  # "add 4" is how many people would say it
            text = f"in {'+' if first == 'add' else '*'} {rest}"
        typed = read_rule(text, (self.template.in_name, "in", "input"))
        for given in self.inputs.grid(0.25):
            typed(self.before(given))  # a rule that cannot be worked out is a typo, and costs nothing
        return self.check(replace(state, typed=typed))

    def needed_probes(self, blank: str) -> tuple[float, ...]:
        low, high = self.inputs.low, self.inputs.high
        return {"add": (low,), "times": (low, low + 1)}.get(blank, (high - 1, high))

    def next_move(self, state: Guessing) -> str:
        for name in self._blanks_in_solving_order():
            if missing := [given for given in self.needed_probes(name) if given not in state.seen]:
                return f"probe {figure(missing[0])}"
            if state.values[name] != self.secret[name] or (state.typed and name == "add"):
                return setting(name, self.secret[name])
        return "check"

    def pointer(self, state: Guessing) -> str:
        wrong = [name for name in self._blanks_in_solving_order() if state.values[name] != self.secret[name]]
        if not wrong:
            return "The blanks are right as they stand. Check the rule."
        probes = self.needed_probes(wrong[0])
        if missing := [figure(given) for given in probes if given not in state.seen]:
            return f"Feed it {' and '.join(missing)}: the ends of the range give the most away."
        evidence = " and ".join(map(self.clue, probes))
        advice = {
            "add": "so that is the number after the + sign",
            "times": "so the change between them is the number before the × sign",
            "after": "so the change between them is what each step adds past the bend",
            "bend": "so move the bend until your line runs through them",
        }
        return f"{evidence}, {advice[wrong[0]]}."

    def clue(self, given: float) -> str:
        """What one probe says about the rule itself."""
        return self._pair(given)

    def facts(self, state: Guessing) -> Mapping[str, str]:
        limits = {"low": self.inputs.low, "high": self.inputs.high, "tolerance": self.tolerance}
        return {name: figure(value) for name, value in {**self.secret, **limits}.items()}

    def feeder(self, state: Guessing) -> Line:
        dial = self.inputs.dial(state.feed, press=f"probe {figure(state.feed, 6)}", action="feed it in")
        return structs.replace(dial, verb="probe")

    def outcome(self, state: Guessing) -> Ink:
        """What came out for the number that is waiting to go in, if it has been tried."""
        return Ink(figure(self.truth(state.feed)), "warm") if state.feed in state.seen else Ink("?", "dim")

    def view(self, state: Guessing) -> Board:
        left = [Panel(self.title, self.machine(state)), self.rule_panel(state), self.evidence(state)]
        return Board(Row([Column(left, 44), self.picture(state)]))

    def rule_panel(self, state: Guessing) -> Panel:
        typed = f"in use: {state.typed.text[:22]}" if state.typed else "or type a rule"
        rule: list[Block] = [
            *self.template.lines(state.values, "check", "check"),
            (
                Button(name="check", text="Check", press="check", action="check"),
                "  ",
                Entry(name="rule", text=typed, verb="rule", action="check"),
            ),
        ]
        return Panel("Your rule (blanks not in use)" if state.typed and not state.solved else "Your rule", rule)

    def evidence(self, state: Guessing) -> Panel:
        known = sorted(state.seen)
        rows = [
            (
                figure(given),
                Ink(figure(self.truth(given)), "warm"),
                Ink(figure(self._safe_guess(state, given)), "cool"),
                Ink("✓ fits", "good") if self._fits(state, given) else Ink("✗ differs", "bad"),
            )
            for given in known
        ]
        header = (*self.ends, "you get", "")
        latest = known.index(state.seen[-1]) if known else 0
        return Panel("What you know", [Table(header, rows, ">>><", follow=latest)])

    def picture(self, state: Guessing) -> Panel:
        xs = self.inputs.grid(0.25)
        yours = Series("your rule", xs, [self.guess(state, x) for x in xs], "cool")
        known = Series("known", state.seen, [self.truth(x) for x in state.seen], "warm", "●")
        x_span = (self.inputs.low, self.inputs.high)
        return Panel("Picture", [Plot([yours, known], x_span, self.out_span, *self.ends)], 36)

    def _blanks_in_solving_order(self) -> list[str]:
        return [name for name in ("add", "times", "after", "bend") if name in self.template.blanks]

    def _safe_guess(self, state: Guessing, given: float) -> float:
        try:
            return self.guess(state, given)
        except MoveError:  # a typed rule can fail at an odd input that was probed later
            return float("inf")

    def _fits(self, state: Guessing, given: float) -> bool:
        return abs(self._safe_guess(state, given) - self.truth(given)) <= self.tolerance + 1e-9

    def _pair(self, given: float) -> str:
        return f"{figure(given)} gives {figure(self.truth(given))}"

    def working(self, state: Guessing, given: float) -> str:
        return figure(self.guess(state, given)) if state.typed else self.template.arithmetic(state.values, given)
