"""Putting loose layers back in an order that works, with only the two ends to go by."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate
from typing import Annotated

from msgspec import Meta, structs
from numpy.random import Generator

from notmagic.lessons.errors import LevelError, MoveError
from notmagic.lessons.kinds.choose import Choices, Choose, Choosing, Verdict
from notmagic.lessons.kinds.knobs import Selector, split_setting
from notmagic.lessons.showing.figures import figure, listed
from notmagic.lessons.showing.view import Board, Column, Flow, Ink, Line, Panel, Piece, Stage, Table
from notmagic.lessons.step import Settings, Turn

AGES, EMPTY, SLOTS = (14, 15, 18), "empty", ("first", "second", "third", "fourth")
SHIFTS = ("-4", "-6", "-10", "-12", "-20", "+2", "+8", "+10", "+16", "+30", "+40", "+50")
SCALES = ("×2", "×3", "×4", "×6", "÷2", "÷3")
SIGNS = {"×": r"x|\*|times|multiply by", "÷": "/|divided? by", "-": "−|minus|subtract", "+": "plus|add"}


def _applied(value: float, layer: str, backwards: bool = False) -> float:
    if layer == EMPTY:
        return value
    if layer in SHIFTS:
        return value - int(layer) if backwards else value + int(layer)
    return value * int(layer[1:]) if (layer[0] == "×") != backwards else value / int(layer[1:])


def through(layers: Sequence[str], age: float) -> list[float]:
    """What crosses each boundary, from the age to the height."""
    return list(accumulate(layers, _applied, initial=age))


def needed(layers: Sequence[str], height: float) -> list[float]:
    """What would have to cross each boundary, for that height to come out."""
    return list(accumulate(layers[::-1], partial(_applied, backwards=True), initial=height))[::-1]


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
        for sign, words in SIGNS.items():
            text = re.sub(rf"(?i)^({words})", sign, text)
        text = text.replace(" ", "")
        return super().read(f"+{text}" if text.isdigit() else text)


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

    def set(self, state: Choosing, text: str) -> Turn[Choosing]:
        """There is one of each layer, so it leaves wherever it was."""
        slot, option = split_setting(text, self.selectors)
        layer = self.selectors[slot].read(option)
        choices = {name: EMPTY if one == layer else one for name, one in state.choices.items()} | {slot: layer}
        reply = "" if EMPTY in choices.values() else self.verdict(choices).why
        return Turn(replace(state, choices=choices), reply, run=slot)

    def check(self, state: Choosing, _: str = "") -> Turn[Choosing]:
        if EMPTY in state.choices.values():
            raise MoveError("Put a layer in every box first.")
        return super().check(state)

    def facts(self, state: Choosing) -> Mapping[str, str]:
        hidden = through(list(state.choices.values()), AGES[0])[1:-1]
        return {"age": str(AGES[0]), "hidden": listed([figure(value) for value in hidden])}

    def _slot(self, state: Choosing, slot: str) -> Stage:
        now = state.choices[slot]
        free = tuple(one for one in (EMPTY, *self.shelf) if one in (EMPTY, now) or one not in state.choices.values())
        return Stage(
            slot, [structs.replace(self.switch(state, slot), options=free, shown=f"{'?' if now == EMPTY else now:^3}")]
        )

    def view(self, state: Choosing) -> Board:
        layers = list(state.choices.values())
        rows: list[list[Piece]] = []
        for age in AGES:
            said, real = (through(one, age)[-1] for one in (layers, self.machine))
            mark = Ink("✓", "good") if abs(said - real) < 1e-9 else Ink("✗", "bad")
            rows.append([str(age), Ink(figure(said), "cool"), Ink(figure(real), "warm"), mark])
        forwards = [Ink(figure(value, 1), "cool") for value in through(layers, AGES[0])]
        backwards = [Ink(figure(value, 1), "warm") for value in needed(layers, through(self.machine, AGES[0])[-1])]
        flow = Flow([self._slot(state, slot) for slot in self.selectors], forwards, backwards)
        floor: Line = ("On the floor:  ", *(Ink(f"{one}   ", "strong") for one in self.shelf if one not in layers))
        title = f"Age {AGES[0]} goes forwards. Its real height comes back, undoing each box"
        table = Table(("age", "yours", "real", ""), rows, ">")
        return Board(Column([Panel(title, [flow, "", floor]), Panel("Heights", [table, "", self.button()])]))
