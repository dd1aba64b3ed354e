"""Pulling layers out of a tower without toppling it, and leaving none for the automatic search."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
from numpy.random import Generator

from notmagic.engine.arrays import Floats
from notmagic.engine.layers.pipeline import fitted
from notmagic.engine.layers.search import Shape, Trial, cuts, no_worse, simplify
from notmagic.lessons.errors import MoveError
from notmagic.lessons.kinds.knobs import Selector
from notmagic.lessons.scenes.layers.forms import CLASS_SIZE, LUCK, school
from notmagic.lessons.showing.controls import Button
from notmagic.lessons.showing.figures import counted, fixed
from notmagic.lessons.showing.view import Block, Board, Column, Film, Ink, Layout, Line, Panel, Plot, Row, Series, Table
from notmagic.lessons.step import Settings, Step, Turn, move

TAPS, FEWEST_PULLS, WIDEST, INCHES = 3, 3, 22, 2.2  # a block is WIDEST cells wide when it moves a height by INCHES


@dataclass(frozen=True)
class Tower:
    standing: Shape
    misses: tuple[float, ...]  # after each pull, the ones that toppled it included
    tapped: tuple[str, ...] = ()
    toppled: tuple[str, ...] = ()
    fallen: bool = False  # did the last move topple it?
    search: tuple[Trial, ...] = ()


class PullLayers(Step[Tower]):
    costs, spare = "slips", 1

    def __init__(self, options: Settings, rng: Generator) -> None:
        self.split, self.last_year, self.truths = school(rng)
        self.error, self.numbers = cache(self.split.error), cache(self._numbers)

    def _numbers(self, shape: Shape, last_year: bool = False) -> dict[str, Floats]:
        model = fitted(self.last_year if last_year else self.split.training, shape)
        return {layer.features[0]: layer.offsets for layer in model.layers}

    def start(self) -> Tower:
        shape = tuple((name,) for name in self.truths)
        return Tower(shape, (self.error(shape),))

    def won(self, state: Tower) -> bool:
        return bool(state.search)

    def _layer(self, state: Tower, text: str) -> str:
        return Selector("The layer", tuple(name for (name,) in state.standing)).read(text)

    def _spare(self, state: Tower) -> list[str]:
        now = self.error(state.standing)
        return [
            name
            for (name,), shape in cuts(state.standing)
            if no_worse(self.error(shape), now, LUCK) and name not in state.toppled
        ]

    @move("pull LAYER", "take a layer out, and train the rest again")
    def pull(self, state: Tower, text: str) -> Turn[Tower]:
        name = self._layer(state, text)
        if name in state.toppled:
            raise MoveError(f"You have seen that it falls without {name}.")
        rest = dict(cuts(state.standing))[name,]
        before, after = self.error(state.standing), self.error(rest)
        state, miss = replace(state, misses=(*state.misses, after)), f"from {fixed(before)} to {fixed(after)}"
        if not no_worse(after, before, LUCK):
            reply = f"Crash! The miss jumps {miss}, so {name} knew something that no other layer does. It goes back in."
            return Turn(replace(state, toppled=(*state.toppled, name), fallen=True), reply, "bad", cost=1)
        was, now = self.numbers(state.standing), self.numbers(rest)
        heir = next((one for one in now if _sway(now[one]) > 1.6 * _sway(was[one]) > 1), "")
        reply = f"It stands, with the miss at {fixed(after)}."
        if not no_worse(before, after, LUCK):
            reply = f"It stands, and the miss falls {miss}: what {name} had learned was luck."
        reply += f" But look: {heir} has grown to take on its work." * bool(heir)
        return Turn(replace(state, standing=rest, fallen=False), reply, "good")

    @move("tap LAYER", "see what a layer would have learned from last year's class")
    def tap(self, state: Tower, text: str) -> Turn[Tower]:
        name = self._layer(state, text)
        if name not in state.tapped and len({*state.tapped}) == TAPS:
            raise MoveError(f"Your {TAPS} taps are used up.")
        ours, theirs = self._two_years(name)
        alike = int(np.sum(ours * theirs > 0))
        reply = f"{name}: {alike} of its {len(ours)} groups lean the same way, taller or shorter, in both years."
        return Turn(replace(state, tapped=(*state.tapped, name), fallen=False), reply)

    def _two_years(self, name: str) -> tuple[Floats, Floats]:
        ours, theirs = (self.numbers(self.start().standing, last_year)[name] for last_year in (False, True))
        return np.sort(ours), theirs[ours.argsort()]

    @move("finish", "hand what is left to the automatic search")
    def finish(self, state: Tower, _: str) -> Turn[Tower]:
        if len(self.truths) - len(state.standing) < FEWEST_PULLS:
            raise MoveError(f"Pull at least {FEWEST_PULLS} yourself first.")
        trials = tuple(simplify(self.split, state.standing, cuts, LUCK))
        return Turn(replace(state, search=trials, fallen=False), cost=sum(trial.kept for trial in trials))

    def next_move(self, state: Tower) -> str:
        return next((f"pull {name}" for name in self._spare(state)), "finish")

    def pointer(self, state: Tower) -> str:
        return next((f"It would stand without {name}." for name in self._spare(state)), "Nothing more can go: finish.")

    def facts(self, state: Tower) -> Mapping[str, str]:
        found = sum(trial.kept for trial in state.search)
        return {"found": f"{found} more" if found else "none left"}

    def view(self, state: Tower) -> Board:
        if state.search:
            film = Film("search", len(state.search) + 1, lambda frame: self._searching(state, frame))
            return Board(film.frame(0), film=film, pace=0.5)
        finish = Button(name="finish", text="Finish: nothing more can go", press="finish", action="finish")
        heading = Ink(f"{'how far it moves a height':>40}  groups", "dim", "")
        blocks = [self._block(state, name, n) for n, name in enumerate(self.truths)]
        tower = Panel("The tower", [heading, *blocks, Ink(" " * 13 + "═" * WIDEST, "dim", ""), "", finish], 53)
        span = (np.floor(5 * min(state.misses)) / 5 - 0.2, np.ceil(5 * max(state.misses)) / 5)
        misses = Series("miss", range(len(state.misses)), state.misses, "cool")
        record = Panel("Miss on new students", [Plot([misses], (0, len(self.truths)), span, height=3, labelled=False)])
        return Board(
            Row([tower, Column([record, self._tapped(state)], 27)]), f"miss {fixed(self.error(state.standing))} in"
        )

    def _block(self, state: Tower, name: str, place: int) -> Line:
        if (name,) not in state.standing:
            return Ink(f"{'':13}{name:^{WIDEST}}".replace(name, "·" * len(name)), "dim", "")
        numbers = self.numbers(state.standing)[name]
        each = CLASS_SIZE // len(numbers)
        wing = "▆" * min(max(round(_sway(numbers) / INCHES * 7), 1), 7)
        block = format(f"{wing} {name:^6} {wing}", f"{'<>'[place % 2] if state.fallen else '^'}{WIDEST}")
        pull = Button(name=name, text="pull", press=f"pull {name}", action="pull it")
        return (
            Ink("needed", "bad") if name in state.toppled else pull,
            " ",
            Button(name=f"tap {name}", text="tap", press=f"tap {name}", action="tap it", beside=True),
            Ink(f" {block}", "bad" if state.fallen else "warm", f" {name}"),
            Ink(f" ±{fixed(_sway(numbers), 1)}", spoken=f" moves a height by up to {fixed(_sway(numbers), 1)} in,"),
            Ink(f"{len(numbers):>3} of {each}", "dim", f" with a number for each of {len(numbers)} groups of {each}"),
        )

    def _tapped(self, state: Tower) -> Panel:
        left = counted(TAPS - len({*state.tapped}), "tap")
        if not state.tapped:
            about = (
                "A tap trains a layer on last year's class too. What is real comes out the same twice. Luck does not."
            )
            return Panel(left, [about, "", ""])
        ours, theirs = self._two_years(state.tapped[-1])
        places, reach = range(len(ours)), max(1, np.ceil(_sway(ours)))
        years = [
            Series("now", places, ours.tolist(), "warm"),
            Series("last year", places, theirs.tolist(), "cool", "•"),
        ]
        blocks: list[Block] = [Plot(years, (0, places[-1]), (-reach, reach), height=7, labelled=False)]
        key = (Ink("── now", "warm", ""), Ink("  • last year", "cool", ""))
        return Panel(f"{state.tapped[-1]} ({left} left)", [*blocks, key])

    def _searching(self, state: Tower, frame: int) -> Layout:
        """The search's trials one at a time, and then what each layer really was."""
        fates = {name: Ink("you pulled it", "good") for name in self.truths if (name,) not in state.standing}
        for trial in state.search[:frame]:
            verdict = "the search pulls it" if trial.kept else "it stays"
            fates[trial.change[0]] = Ink(
                f"without it {fixed(trial.error)}: {verdict}", "bad" if trial.kept else "plain"
            )
        told = frame > len(state.search)
        rows = [(name, fates.get(name, ""), Ink(truth * told, "warm")) for name, truth in self.truths.items()]
        title = (
            f"The search tries to pull each layer from your tower, which misses by {fixed(self.error(state.standing))}"
        )
        return Panel(title, [Table(("layer", "", "what it really was"), rows, "<<<")])


def _sway(numbers: Floats) -> float:
    return float(np.abs(numbers).max())
