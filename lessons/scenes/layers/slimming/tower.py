"""A model as a tower of layers: tap one to hear whether it is hollow, and pull it out if you dare."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
from numpy.random import Generator

from notmagic.engine.arrays import Floats
from notmagic.engine.layers.pipeline import fitted
from notmagic.engine.layers.search import Shape, cuts, no_worse
from notmagic.lessons.errors import MoveError
from notmagic.lessons.kinds.knobs import Selector
from notmagic.lessons.scenes.layers.slimming.forms import CLASS_SIZE, LUCK, UNSEEN, Fact, school
from notmagic.lessons.showing.controls import Button
from notmagic.lessons.showing.figures import fixed
from notmagic.lessons.showing.view import Board, Column, Ink, Line, Panel, Piece, Shortcut, Table, Tone
from notmagic.lessons.step import Settings, Step, Turn, move

TAP, CRASH = 1, 3  # what each costs
WING, INCHES = 7, 2.2  # a block has WING cells on each side of its name when it moves a height by INCHES
BARS, WIDEST_CHART = "▁▂▃▄▅▆▇█", 60


@dataclass(frozen=True)
class Stack:
    standing: Shape
    tapped: tuple[str, ...] = ()
    needed: tuple[str, ...] = ()
    fallen: bool = False  # did the last move topple it?
    finished: bool = False
    beside: str = ""  # the layer that took the place of the last one pulled


def sway(numbers: Floats) -> float:
    return float(np.abs(numbers).max())


class Tower(Step[Stack]):
    costs = "cost"
    hidden: tuple[Fact, ...]
    last_move: Shortcut
    last_words: str  # on its button

    def __init__(self, options: Settings, rng: Generator) -> None:
        self.split, self.truths = school(rng, *self.hidden)
        self.error, self.numbers = cache(self.split.error), cache(self._numbers)

    @abstractmethod
    def ending(self, state: Stack) -> Board: ...

    def _numbers(self, shape: Shape, crowd: bool = False) -> dict[str, Floats]:
        model = fitted(self.split.held_out if crowd else self.split.training, shape)
        return {layer.features[0]: layer.offsets for layer in model.layers}

    def start(self) -> Stack:
        return Stack(tuple((name,) for name in self.truths))

    def won(self, state: Stack) -> bool:
        return state.finished

    def _layer(self, state: Stack, text: str) -> str:
        return Selector("The layer", tuple(name for (name,) in state.standing)).read(text)

    def _spare(self, state: Stack) -> str:
        now = self.error(state.standing)
        untried = ((name, shape) for (name,), shape in cuts(state.standing) if name not in state.needed)
        return next((name for name, shape in untried if no_worse(self.error(shape), now, LUCK)), "")

    @move("pull LAYER", "take a layer out, and train the rest again")
    def pull(self, state: Stack, text: str) -> Turn[Stack]:
        name = self._layer(state, text)
        if name in state.needed:
            raise MoveError(f"You have seen that it falls without {name}.")
        rest = dict(cuts(state.standing))[name,]
        before, after = self.error(state.standing), self.error(rest)
        miss = f"from {fixed(before)} to {fixed(after)}"
        if not no_worse(after, before, LUCK):
            reply = f"Crash! The miss jumps {miss}: {name} knew something that no other layer does. It goes back in."
            return Turn(replace(state, needed=(*state.needed, name), fallen=True), reply, "bad", cost=CRASH)
        was, now = self.numbers(state.standing), self.numbers(rest)
        reply = f"It stands, and misses by {fixed(after)}."
        if heir := next((one for one in now if sway(now[one]) > 1.6 * sway(was[one]) > 1), ""):
            reply = f"It stands, and look: {heir} has doubled. The two were mirrors, sharing one job."
        elif not no_worse(before, after, LUCK):
            reply = f"It stands, and the miss falls {miss}! What {name} had learned was luck, and did harm."
        (beside,) = rest[min(state.standing.index((name,)), len(rest) - 1)]
        return Turn(replace(state, standing=rest, fallen=False, beside=beside), reply, "good")

    @move("tap LAYER", "see what a layer would learn from far more students")
    def tap(self, state: Stack, text: str) -> Turn[Stack]:
        name = self._layer(state, text)
        reply = f"Solid: with {UNSEEN:,} students, {name} learns much the same."
        if self._hollow(name):
            each = CLASS_SIZE // self.truths[name].groups
            reply = f"Hollow: with {UNSEEN:,} students, {name}'s numbers melt away. Each had come from only {each}."
        cost = TAP * (name not in state.tapped)
        return Turn(replace(state, tapped=(*state.tapped, name), fallen=False), reply, cost=cost)

    def _both_ways(self, name: str) -> tuple[Floats, Floats]:
        """Its numbers from the class and from the crowd, with the groups in the class's order."""
        ours, theirs = (self.numbers(self.start().standing, crowd)[name] for crowd in (False, True))
        return np.sort(ours), theirs[ours.argsort()]

    def _hollow(self, name: str) -> bool:
        return bool(self._both_ways(name)[1].std() < 0.3)

    def next_move(self, state: Stack) -> str:
        return f"pull {name}" if (name := self._spare(state)) else self.last_move.move

    def pointer(self, state: Stack) -> str:
        name = self._spare(state)
        return f"It would stand without {name}." if name else f"No more can be pulled: {self.last_move.move}."

    def facts(self, state: Stack) -> Mapping[str, str]:
        return {"tap": str(TAP), "crash": str(CRASH), "class": str(CLASS_SIZE)}

    def view(self, state: Stack) -> Board:
        if state.finished:
            return self.ending(state)
        rows = [self._row(state, name, n) for n, (name,) in enumerate(state.standing)]
        air: list[list[Piece]] = [[""] * 5] * (len(self.truths) - len(rows))
        tower = Table(("", "", "wider moves a height more", "the inches that it adds", ""), [*air, *rows], "<<<<<")
        last = self.last_move
        finish = Button(name=last.move, text=f"{last.key}: {self.last_words}", press=last.move, action=last.label)
        size = sum(self.truths[name].groups for (name,) in state.standing)
        title = f"{size} numbers, learned from {CLASS_SIZE} students"
        layout = Column([Panel(title, [tower]), Panel("", [*self._chart(state), finish])])
        return Board(
            layout, f"miss {fixed(self.error(state.standing))} in", focus=f"tap {state.beside}", shortcuts=[last]
        )

    def _row(self, state: Stack, name: str, place: int) -> list[Piece]:
        numbers = self.numbers(state.standing)[name]
        hollow = name in state.tapped and self._hollow(name)
        wing = ("░" if hollow else "▆") * min(max(round(sway(numbers) / INCHES * WING), 1), WING)
        block = format(f"{wing} {name:^6} {wing}", f"{'<>'[place % 2] if state.fallen else '^'}{2 * WING + 11}")
        adds = f"{len(numbers)} numbers, up to ±{fixed(sway(numbers), 1)}"
        if len(numbers) <= 5:
            adds = " ".join(f"{number:+z.1f}" for number in numbers)
        heard = (
            "needed" if name in state.needed else "" if name not in state.tapped else "hollow" if hollow else "solid"
        )
        tone: Tone = "bad" if state.fallen else "dim" if hollow else "warm"
        return [
            Button(name=f"tap {name}", text="tap", press=f"tap {name}", action="tap it"),
            Button(name=name, text="pull", press=f"pull {name}", action="pull it"),
            Ink(block, tone, ""),
            adds,
            Ink(heard, "strong"),
        ]

    def _chart(self, state: Stack) -> list[Line]:
        if not state.tapped:
            return [Ink(f"A tap checks one layer's numbers against {UNSEEN:,} other students.", "dim"), ""]
        name = state.tapped[-1]
        ours, theirs = self._both_ways(name)

        def bars(numbers: Floats) -> Ink:
            heights = np.clip(4 + 4 * numbers / max(sway(ours), 1), 0, len(BARS) - 1).astype(int)
            return Ink("".join(BARS[n] * min(WIDEST_CHART // len(ours), 6) for n in heights), "cool", "")

        return [
            (Ink(f"{name + ', ours':<15}", spoken=""), bars(ours)),
            (Ink(f"{f'from {UNSEEN:,}':<15}", spoken=""), bars(theirs)),
        ]
