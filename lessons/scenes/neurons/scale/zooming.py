"""Guessing how far a real model's parameters would reach as a row of dials, by zooming out along it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from math import log10
from typing import NamedTuple

from numpy.random import Generator

from notmagic.engine.language.blueprint import GPT2
from notmagic.engine.language.tiny import TINY
from notmagic.engine.neurons import committee
from notmagic.lessons.errors import MoveError
from notmagic.lessons.formula import read_number
from notmagic.lessons.kinds.knobs import Selector, split_setting
from notmagic.lessons.scenes.neurons.scale.yardsticks import YARDSTICKS
from notmagic.lessons.showing.controls import Button
from notmagic.lessons.showing.figures import figure, large
from notmagic.lessons.showing.view import Board, Column, Film, Ink, Layout, Line, Mark, Panel, Picture, Series
from notmagic.lessons.step import Settings, Step, Turn, move

DIAL, YEAR, FRAMES = 0.01, 365.25 * 24 * 3600, 24  # metres to a parameter; seconds; in a zoom
METRES = {"cm": 0.01, "m": 1, "km": 1000, "mi": 1609.344}
SPELLINGS = {"cm": "cm|centimet(re|er)s?", "m": "m|met(re|er)s?", "km": "km|kilomet(re|er)s?", "mi": "miles?"}
BASE, TOP, RIGHT = -2.5, 27, 121  # the height of the row, and the picture's edges, in hundredths of the row
WILD = 5  # times out
CLEAR = 0.2  # each thing starts this share of its length along, which is past all that are smaller


class Model(NamedTuple):
    name: str
    parameters: int
    feat: str

    @property
    def metres(self) -> float:
        return self.parameters * DIAL


MODELS = (
    Model("the committee", committee.DESIGN.parameters, "guess who survived"),
    Model("the tiny writer", TINY.parameters, "finish toy sentences, as you will train it to in chapter 4"),
    Model("GPT-2", GPT2.parameters, "write a fluent paragraph, as it did in 2019"),
    Model("a small chatbot", 7_000_000_000, "hold a conversation"),
)


def length(metres: float) -> str:
    unit = "km" if metres >= 1000 else "m" if metres >= 1 else "cm"
    count = metres / METRES[unit]
    return f"{figure(count, 1)} {unit}" if count < 10 else f"{round(count):,} {unit}"


RUNGS = [size * 10.0**power for power in range(-1, 10) for size in (1, 2, 5)]  # where the arrow keys stop


def read_length(text: str) -> float:
    for unit, spelling in SPELLINGS.items():
        if found := re.fullmatch(rf"(.*\d) ?({spelling})", text.lower()):
            metres = read_number(re.sub(r",(?=\d{3}\b)", "", found[1])) * METRES[unit]
            if not RUNGS[0] <= metres <= RUNGS[-1]:
                raise MoveError(f"The row runs from {length(RUNGS[0])} to {length(RUNGS[-1])}.")
            return metres
    raise MoveError("Give a length in cm, m, km or miles, such as 30 km.")


def _compared(metres: float) -> str:
    thing = next((one for one in reversed(YARDSTICKS) if one.metres <= 1.1 * metres), YARDSTICKS[0])
    times = metres / thing.metres
    return f"{figure(times, 1)} times " * (abs(times - 1) >= 0.1) + f"as {thing.way} as {thing.name}"


@dataclass(frozen=True)
class Stretching:
    guesses: tuple[float, ...] = ()
    row: float = 0  # in metres, or 0 while it is as long as the last model's


class ZoomOut(Step[Stretching]):
    costs, spare = "wild guesses", 1

    def __init__(self, options: Settings, rng: Generator) -> None:
        pass

    def start(self) -> Stretching:
        return Stretching()

    def won(self, state: Stretching) -> bool:
        return len(state.guesses) == len(MODELS) - 1

    def _next(self, state: Stretching) -> Model:
        return MODELS[min(len(state.guesses) + 1, len(MODELS) - 1)]

    @move("set NAME OPTION", "stretch the row, as in: set row 30 km")
    def set(self, state: Stretching, text: str) -> Turn[Stretching]:
        return Turn(Stretching(state.guesses, read_length(split_setting(text, ["row"])[1])), run="row")

    @move("guess LENGTH", "stretch the row and guess, in one move")
    def guess(self, state: Stretching, text: str) -> Turn[Stretching]:
        return self.check(Stretching(state.guesses, read_length(text)) if text else state, "")

    @move("check", "guess that the row is this long")
    def check(self, state: Stretching, _: str) -> Turn[Stretching]:
        last, model = MODELS[len(state.guesses)], self._next(state)
        if state.row <= last.metres:
            raise MoveError(f"Stretch the row first: {model.name} has more parameters than {last.name}.")
        ratio = state.row / model.metres
        times = max(ratio, 1 / ratio)
        gap = (
            "close"
            if times < 2
            else f"{figure(times, 1) if times < 10 else large(times)} times too {'long' if ratio > 1 else 'short'}"
        )
        reply = f"Your {length(state.row)} was {gap}. {large(model.parameters)} parameters are enough to {model.feat}."
        return Turn(Stretching((*state.guesses, state.row)), reply, "accent", cost=int(times > WILD))

    def next_move(self, state: Stretching) -> str:
        rung = length(min(RUNGS, key=lambda rung: abs(log10(rung / self._next(state).metres))))
        return "check" if length(state.row) == rung else f"set row {rung}"

    def pointer(self, state: Stretching) -> str:
        return f"A kilometre holds {large(1000 / DIAL)} dials. Divide {self._next(state).parameters:,} by that."

    def facts(self, state: Stretching) -> Mapping[str, str]:
        model, ours, chatbot = self._next(state), MODELS[0], MODELS[-1]
        return {
            "model": model.name,
            "count": large(model.parameters),
            "wild": str(WILD),
            "ours": str(ours.parameters),
            "committees": large(chatbot.parameters / ours.parameters),
            "years": large(chatbot.parameters / YEAR),
        }

    def view(self, state: Stretching) -> Board:
        score, model = f"{len(state.guesses)} of {len(MODELS) - 1}", MODELS[len(state.guesses)]
        if state.row or not state.guesses:
            return Board(self._layout(state, state.row or model.metres, not state.row), score)
        guess = state.guesses[-1]

        def frame(n: int) -> Layout:
            return self._layout(state, guess * (model.metres / guess) ** (n / FRAMES), n == FRAMES)

        return Board(frame(0), score, film=Film(model.name, FRAMES, frame))

    def _layout(self, state: Stretching, metres: float, arrived: bool) -> Layout:
        known = MODELS[: len(state.guesses) + bool(state.row or arrived)]
        model = known[-1]
        said: Line = f"That is {_compared(metres)}."
        if arrived:
            working = f"{model.parameters:,} dials reach {length(model.metres)}"
            said = Ink(f"{working}: {_compared(model.metres)}.", "good")
        now = state.row or MODELS[len(state.guesses)].metres
        stops = Selector("row", tuple(dict.fromkeys(map(length, sorted([*RUNGS, now])))), wraps=False)
        ways = (
            "Stretch the row to ",
            stops.switch(length(now), "check", "guess"),
            "  ",
            Button(name="check", text="That is my guess", press="check", action="guess"),
        )
        picture = _panorama(metres, known)
        return Column(
            [Panel(f"The row for {model.name}" if arrived else "Your row", [picture]), Panel("", [said, ways])]
        )


def _panorama(metres: float, known: tuple[Model, ...]) -> Picture:
    """Everything is in hundredths of the row."""
    dials, scale = round(metres / DIAL), 100 / metres
    row = Series("", (0, 100), (BASE, BASE), "accent")
    if dials <= 50:
        row = Series("", [(n + 0.5) * 100 / dials for n in range(dials)], [BASE] * dials, "accent", "○")
    series, marks = [row], [Mark(one.name, one.metres * scale, BASE, "warm", "▲") for one in reversed(known)]
    for thing in reversed(YARDSTICKS):
        if 1 < (size := thing.metres * scale) < 300:
            lines = [[(size * (CLEAR + x / 100), size * y / 100) for x, y in line] for line in thing.outline]
            series += [Series("", [x for x, _ in line], [y for _, y in line], "cool") for line in lines]
            if seen := [(x, y) for line in lines for x, y in line if x < RIGHT and y < TOP]:
                above = min(max(y for _, y in seen) + 3, TOP - 1)
                marks.append(Mark(thing.name, min(size * (CLEAR + 0.5), RIGHT - 5), above, "plain", ""))
    return Picture((-1, RIGHT), (BASE - 5, TOP), "", series, [one for one in marks if 0.01 < one.x < RIGHT])
