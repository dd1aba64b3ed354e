"""Putting loose layers back in an order that works, with only the two ends to go by."""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import Annotated

from msgspec import Meta
from numpy.random import Generator

from notmagic.lessons.errors import LevelError
from notmagic.lessons.kinds.choose import Choices, Choose, Choosing, Verdict
from notmagic.lessons.kinds.knobs import Selector
from notmagic.lessons.showing.figures import figure, listed
from notmagic.lessons.showing.view import Block, Board, Column, Flow, Ink, Panel, Piece, Stage, Table
from notmagic.lessons.step import Settings

AGES, EMPTY, SLOTS = (14, 15, 18), "empty", ("first", "second", "third", "fourth")
SHIFTS = ("-4", "-6", "-10", "-12", "-20", "+2", "+8", "+10", "+16", "+30", "+40", "+50")
SCALES = ("×2", "×3", "×4", "×6", "÷2", "÷3")


def through(layers: Sequence[str], age: float) -> list[float]:
    """What crosses each boundary, from the age to the height."""

    def after(value: float, layer: str) -> float:
        amount = 0 if layer == EMPTY else int(layer[1:])
        return (
            value / amount
            if layer[0] == "÷"
            else value * amount
            if layer[0] == "×"
            else value + int(layer if amount else 0)
        )

    return list(accumulate(layers, after, initial=age))


def _machine(rng: Generator, count: int) -> list[str]:
    """Shifts and scales take turns, so that their order matters. The heights are whole, and likely."""
    for _ in range(2000):
        pools = [list(map(str, rng.permutation(pool))) for pool in (SHIFTS, SCALES)]
        first = int(rng.integers(2)) if count % 2 == 0 else 0
        layers = [pools[(first + n) % 2].pop() for n in range(count)]
        young, old = (through(layers, age) for age in (AGES[0], AGES[-1]))
        rise = (old[-1] - young[-1]) / (AGES[-1] - AGES[0])
        if rise in (2, 3) and young[-1] >= 56 and old[-1] <= 76 and all(n > 0 and n % 1 == 0 for n in young):
            return layers
    raise LevelError("no layers could be drawn that give likely heights")


class Layer(Selector):
    def read(self, text: str) -> str:
        return super().read(text.replace(" ", "").translate(str.maketrans("x*/−", "××÷-")))


class Assemble(Choose):
    class Options(Settings, frozen=True):
        layers: Annotated[int, Meta(ge=3, le=len(SLOTS))]

    def __init__(self, options: Options, rng: Generator) -> None:
        self.machine = _machine(rng, options.layers)
        spares = [str(rng.choice([one for one in pool if one not in self.machine])) for pool in (SHIFTS, SCALES)]
        self.shelf = sorted([*self.machine, *spares[: 6 - options.layers]], key=(*SHIFTS, *SCALES).index)
        self.best = dict(zip(SLOTS, self.machine, strict=False))
        self.offer(*(Layer(slot, (EMPTY, *self.shelf)) for slot in self.best))

    def verdict(self, choices: Choices) -> Verdict:
        yours, real = ([through(one, age)[-1] for age in AGES[:2]] for one in (list(choices.values()), self.machine))
        if abs((rise := yours[1] - yours[0]) - (real[1] - real[0])) > 1e-9:
            return Verdict(
                False, f"Yours grows by {figure(rise)} a year, and it should by {figure(real[1] - real[0])}."
            )
        if abs(gap := yours[0] - real[0]) > 1e-9:
            way = "high" if gap > 0 else "low"
            return Verdict(False, f"It grows at the right rate, but every height is {figure(abs(gap))} too {way}.")
        return Verdict(True, "Every height agrees.")

    def remark(self, choices: Choices, name: str) -> str:
        return self.verdict(choices).why

    def facts(self, state: Choosing) -> Mapping[str, str]:
        hidden = through(list(state.choices.values()), AGES[0])[1:-1]
        return {"age": str(AGES[0]), "hidden": listed([figure(value) for value in hidden])}

    def view(self, state: Choosing) -> Board:
        layers = list(state.choices.values())
        stages = [Stage(slot, [self.switch(state, slot)]) for slot in self.selectors]
        rows: list[list[Piece]] = []
        for age in AGES:
            (_, *hidden, said), real = through(layers, age), through(self.machine, age)[-1]
            mark = Ink("✓", "good") if abs(said - real) < 1e-9 else Ink("✗", "bad")
            between = [Ink(figure(value), "dim") for value in hidden]
            rows.append([str(age), *between, Ink(figure(said), "cool"), Ink(figure(real), "warm"), mark])
        header = ("age", *(f"after {slot}" for slot in SLOTS[: len(layers) - 1]), "yours", "real", "")
        shelf = tuple(Ink(f"{one}   ", "dim" if one in layers else "strong") for one in self.shelf)
        model: list[Block] = [
            Flow(stages, ["age", *[""] * (len(stages) - 1), "height"]),
            "",
            ("On the floor:  ", *shelf),
        ]
        return Board(
            Column(
                [
                    Panel("Your machine", model),
                    Panel("What passes through it", [Table(header, rows, ">"), "", self.button()]),
                ]
            )
        )
