"""The parts of a view that a player works. Each spells out the moves that it makes."""

from msgspec import Struct

from notmagic.lessons.showing.figures import figure


class Control(Struct, frozen=True, kw_only=True):
    name: str  # stays the same from view to view, so that a face can keep its place
    text: str
    press: str = ""  # the move that enter makes
    action: str = ""  # what to call that move beside the key
    verb: str = ""  # typed text is added to this to make a move

    def nudge(self, across: int, up: int = 0) -> str:
        """The move that some presses of an arrow key make, or "" if they make none."""
        return ""


class Button(Control, frozen=True, kw_only=True):
    """Makes one move."""

    beside: bool = False  # in a long row, which up and down pass over and left and right go along


class Entry(Control, frozen=True, kw_only=True):
    """A place to type. Its text is shown while it is empty."""

    letters: bool = True  # False for a number, which leaves the letter keys free


class Dial(Control, frozen=True, kw_only=True):
    value: float
    low: float
    high: float
    step: float
    setter: str  # the move, less its number

    def move_to(self, value: float) -> str:
        value = min(max(round(value / self.step) * self.step, self.low), self.high)
        return "" if abs(value - self.value) < 1e-9 else f"{self.setter} {figure(value, 6)}"

    def nudge(self, across: int, up: int = 0) -> str:
        return self.move_to(self.value + across * self.step) if across else ""


class Switch(Control, frozen=True, kw_only=True):
    """Holds one of a few named options. Its text is the one that it holds."""

    options: tuple[str, ...]
    wraps: bool = True  # False where the options are in order of size
    shown: str = ""  # in place of the text, where that is too long

    def nudge(self, across: int, up: int = 0) -> str:
        place, count = self.options.index(self.text) + across, len(self.options)
        option = self.options[place % count if self.wraps else min(max(place, 0), count - 1)]
        return "" if option == self.text else f"{self.verb} {option}"


class Pin(Control, frozen=True, kw_only=True):
    """A labelled point that can be moved about a map."""

    x: float
    y: float
    step: float
    limits: tuple[tuple[float, float], tuple[float, float]]
    up_first: bool = False  # the order of the two numbers in its move

    def move_to(self, x: float, y: float) -> str:
        x, y = (
            min(max(round(value / self.step) * self.step, low), high)
            for value, (low, high) in zip((x, y), self.limits, strict=True)
        )
        if abs(x - self.x) + abs(y - self.y) < 1e-9:
            return ""
        first, second = (y, x) if self.up_first else (x, y)
        return f"{self.verb} {figure(first, 6)} {figure(second, 6)}"

    def nudge(self, across: int, up: int = 0) -> str:
        return self.move_to(self.x + across * self.step, self.y + up * self.step)
