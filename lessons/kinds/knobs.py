"""Named numbers that the move `set NAME VALUE` changes."""

import re
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from notmagic.lessons.errors import MoveError, quoted, suggest
from notmagic.lessons.formula import read_number
from notmagic.lessons.showing.controls import Dial, Switch
from notmagic.lessons.showing.figures import figure, fixed, listed

Values = Mapping[str, float]


def spoken(name: str) -> str:
    """clara.age -> Clara's age"""
    return name.replace(".", "'s ").capitalize() if "." in name else name


class Knob(NamedTuple):
    name: str
    low: float
    high: float
    step: float = 1
    whole: bool = False  # refuse values between the steps

    def grid(self, every: float = 1) -> list[float]:
        gap = self.step * every
        return [round(self.low + n * gap, 6) for n in range(int((self.high - self.low) / gap + 1e-6) + 1)]

    def read(self, text: str) -> float:
        value = read_number(text)
        if not self.low <= value <= self.high:
            raise MoveError(f"{spoken(self.name)} runs from {figure(self.low, 4)} to {figure(self.high, 4)}.")
        if self.whole and value != round(value):
            raise MoveError(f"{self.name} takes whole numbers.")
        return value

    def dial(self, value: float, places: int | None = None, press: str = "", action: str = "") -> Dial:
        return Dial(
            name=self.name,
            text=figure(value, 4) if places is None else fixed(value, places),
            value=value,
            low=self.low,
            high=self.high,
            step=self.step,
            setter=f"set {self.name}",
            verb=f"set {self.name}",
            press=press,
            action=action,
        )


class Selector(NamedTuple):
    """A knob whose positions have names."""

    name: str
    options: tuple[str, ...]
    wraps: bool = True

    def read(self, text: str) -> str:
        wanted = text.lower()
        exact = [
            option
            for option in self.options
            if option.lower() in (wanted, wanted.replace(",", ".")) or option.replace(",", "") == wanted
        ]
        found = exact or [option for option in self.options if wanted and option.lower().startswith(wanted)]
        found = found or [option for option in self.options if f" {wanted} " in f" {option.lower()} "]
        if len(found) != 1:
            raise MoveError(f"{self.name} can be {listed(self.options[:20], 'or')}.")
        return found[0]

    def switch(self, value: str, press: str = "", action: str = "") -> Switch:
        verb = f"set {self.name}"
        return Switch(
            name=self.name, text=value, options=self.options, wraps=self.wraps, verb=verb, press=press, action=action
        )


def split_setting(text: str, names: Iterable[str]) -> tuple[str, str]:
    """The name and the value in `slope 2`, `slope = 2` or `slope to 2`."""
    known = list(names)
    name, value = [*re.split(r"\s*=\s*|\s+to\s+|\s+", text, maxsplit=1), ""][:2]
    if name.lower() not in known:
        problem = f"There is nothing called {quoted(name)} to set." if name else "Set what?"
        raise MoveError(f"{problem} {suggest(name.lower(), known)}")
    return name.lower(), value


def read_setting(text: str, knobs: Mapping[str, Knob]) -> tuple[str, float]:
    name, value = split_setting(text, knobs)
    return name, knobs[name].read(value)


def shared_out(values: Values, name: str, value: float, kept: Collection[str] = ()) -> Values:
    """For shares that add up to 1: the others give way in proportion, sparing those `kept` if they can."""
    spared = {other: values[other] for other in kept if other != name}
    room = 1 - sum(spared.values())
    if spared and len(spared) + 1 < len(values) and value <= room > 0:
        free = {other: share for other, share in values.items() if other not in spared}
        return {**values, **{other: room * share for other, share in shared_out(free, name, value / room).items()}}
    rest = sum(share for other, share in values.items() if other != name)
    others = {n: (1 - value) * (share / rest if rest > 1e-9 else 1 / (len(values) - 1)) for n, share in values.items()}
    return {**others, name: value}


def by_name(*knobs: Knob) -> dict[str, Knob]:
    return {knob.name: knob for knob in knobs}


def setting(name: str, value: float) -> str:
    return f"set {name} {figure(value, 6)}"
