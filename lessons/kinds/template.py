"""The fill-in-the-blanks rule: a straight line, perhaps with a bend in it."""

from dataclasses import dataclass
from typing import Literal

from notmagic.lessons.kinds.knobs import Knob, Values
from notmagic.lessons.showing.figures import added, figure, times
from notmagic.lessons.showing.view import Line

Shape = Literal["shift", "slope", "bend"]
BLANKS = {"shift": ("add",), "slope": ("add", "times"), "bend": ("add", "times", "bend", "after")}


@dataclass(frozen=True)
class Template:
    """out = times × (in - origin) + add, up to the bend; from there out changes by `after` a step."""

    shape: Shape
    knobs: dict[str, Knob]
    in_name: str = "in"
    out_name: str = "out"
    origin: float = 0

    @property
    def blanks(self) -> dict[str, Knob]:
        return {name: self.knobs[name] for name in BLANKS[self.shape]}

    def output(self, values: Values, given: float) -> float:
        straight, beyond = self._split(values, given)
        return values.get("times", 1) * straight + values["add"] + values.get("after", 0) * beyond

    def arithmetic(self, values: Values, given: float) -> str:
        straight, beyond = self._split(values, given)
        terms = [times(values["times"], straight) if "times" in values else figure(straight)]
        working = f"{added([*terms, figure(values['add'])])} = {figure(self.output(values, given - beyond))}"
        if not beyond:
            return working
        steps = f"{figure(beyond)} step{'s' * (beyond != 1)} of {figure(values['after'])}"
        return f"{working} at the bend, and after {steps}, {figure(self.output(values, given))}"

    def lines(self, values: Values, press: str = "", action: str = "") -> list[Line]:
        dial = {name: knob.dial(values[name], None, press, action) for name, knob in self.blanks.items()}
        given = f"({self.in_name} - {figure(self.origin)})" if self.origin else self.in_name
        if self.shape == "shift":
            return [(f"{self.out_name} = {given} + ", dial["add"])]
        straight: Line = (f"{self.out_name} = ", dial["times"], f" × {given} + ", dial["add"])
        if self.shape == "slope":
            return [straight]
        return [straight, (f"when {self.in_name} > ", dial["bend"], ", each step adds ", dial["after"])]

    def _split(self, values: Values, given: float) -> tuple[float, float]:
        turn = min(given, values.get("bend", given))
        return turn - self.origin, given - turn
