"""Reading a hidden sign through a network that has studied it, as the network and its data grow."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
from numpy.random import Generator

from notmagic.engine import scores
from notmagic.engine.arrays import Floats
from notmagic.engine.neurons import signs
from notmagic.engine.neurons.network import Design, Network
from notmagic.engine.neurons.training import Data, Recipe, Run
from notmagic.lessons.errors import MoveError
from notmagic.lessons.scenes.neurons.common.regions import ground
from notmagic.lessons.showing.controls import Button, Entry
from notmagic.lessons.showing.figures import listed, percent
from notmagic.lessons.showing.view import Board, Column, Film, Ink, Layout, Line, Panel, Picture, Shortcut
from notmagic.lessons.step import Settings, Step, Turn, move

WORDS = "SHIP FISH WAVE DECK COLD SALT TIDE FLAG LIFE HULL EAST WEST CITY TAXI EXIT FILM HILL KITE LEAF WOLF".split()
NEURONS, EXAMPLES = (3, 8, 16, 26, 40, 64, 100), (30, 60, 120, 250, 500, 1000)
FRAMES, STRIDE, EXAM = 36, 50, 800
SHADES = [(Ink(glyph, "cool"), "") for glyph in " ·░▒▓█"]


def design(neurons: int) -> Design:
    return Design((2, neurons, 1), "tanh", "cross-entropy", last_bias=False)


@dataclass(frozen=True)
class Reading:
    neurons: int
    examples: int
    guesses: tuple[str, ...] = ()
    before: "Reading | None" = None  # as it was until the last purchase


class ReadTheSign(Step[Reading]):
    """Only the network sees the sign. The player sees what it answers for every spot."""

    costs = "tries"
    enough = Reading(40, 1000)  # where the reference player can read it

    def __init__(self, options: Settings, rng: Generator) -> None:
        self.word, self.seed = str(rng.choice(WORDS)), int(rng.integers(2**32))
        spots = signs.scattered(EXAM + EXAMPLES[-1])
        paint = signs.painted(self.word, spots)[:, None]
        self.exam, self.lessons = Data(spots[:EXAM], paint[:EXAM]), Data(spots[EXAM:], paint[EXAM:])
        self.run = cache(self._run)

    def _run(self, neurons: int, examples: int) -> Run:
        rng = np.random.default_rng(self.seed)
        studied = Data(*(part[:examples] for part in self.lessons))
        return Run(signs.spread_out(design(neurons), rng), studied, self.exam, Recipe(0.04, "adam"), rng, STRIDE)

    def network(self, state: Reading, frame: int = FRAMES) -> Network:
        """Training jolts now and then, so this is the best that it has been."""
        moments = self.run(state.neurons, state.examples).history(frame * STRIDE)
        return min(moments, key=lambda moment: moment.loss).network

    def right(self, state: Reading) -> list[float]:
        """On the spots that it studied, and on others."""
        network, run = self.network(state), self.run(state.neurons, state.examples)
        return [scores.outcomes(network.predict(spots), paint).accuracy for spots, paint in (run.data, run.held_out)]

    def start(self) -> Reading:
        return Reading(NEURONS[0], EXAMPLES[-1])

    def won(self, state: Reading) -> bool:
        return self.word in state.guesses

    @move("grow", "train a network with more neurons")
    def grow(self, state: Reading, _: str) -> Turn[Reading]:
        return Turn(replace(state, neurons=_after(state.neurons, NEURONS, "neurons"), before=state), cost=1)

    @move("guess WORD", "say what the sign says")
    def guess(self, state: Reading, text: str) -> Turn[Reading]:
        word = text.strip(" .!?'\"").upper()
        if len(word) != signs.LETTERS or not (word.isascii() and word.isalpha()):
            raise MoveError(f"The sign has {signs.LETTERS} letters, from A to Z.")
        if word in state.guesses:
            raise MoveError(f"You have tried {word}.")
        state = replace(state, guesses=(*state.guesses, word))
        if self.won(state):
            return Turn(state, f"{word} it is.", "good")
        kept = [letter for letter, real in zip(word, self.word, strict=True) if letter == real]
        found = f"The {listed(kept)} {'are' if kept[1:] else 'is'} right." if kept else "No letter is in its place."
        return Turn(state, f"Not {word}. {found}", "bad", cost=1)

    def next_move(self, state: Reading) -> str:
        return "grow" if state.neurons < self.enough.neurons else f"guess {self.word}"

    def pointer(self, state: Reading) -> str:
        lacking = {"grow": "neurons", "collect": "examples"}.get(self.next_move(state))
        return f"It needs more {lacking}." if lacking else f"The word runs from {self.word[0]} to {self.word[-1]}."

    def facts(self, state: Reading) -> Mapping[str, str]:
        return {"parameters": str(design(state.neurons).parameters), "letters": str(signs.LETTERS)}

    def offers(self, state: Reading) -> list[Shortcut]:
        return [Shortcut("1", "more neurons", "grow")]

    def marks(self, state: Reading) -> str:
        return f"{percent(self.right(state)[1])} of spots right"

    def remark(self, state: Reading, done: bool) -> Line:
        size = Ink(f"{design(state.neurons).parameters} parameters", "strong")
        return (f"{state.neurons} neurons × (2 weights + bias + trust) = ", size)

    def view(self, state: Reading) -> Board:
        name = self.word if self.won(state) else f"{state.neurons} {state.examples}"
        film = Film(name, FRAMES, lambda frame: self._layout(state, frame))
        size = f"{design(state.neurons).parameters} parameters"
        return Board(film.frame(0), size, focus="guess", shortcuts=self.offers(state), film=film, pace=0.03)

    def _layout(self, state: Reading, frame: int) -> Layout:
        """The network as it trains or, once the word is found, its drawing fading into the sign."""
        won = self.won(state)
        trained = frame == FRAMES and not won
        network = self.network(state, FRAMES if won else frame)

        def paint(spots: Floats) -> Floats:
            drawn = network.predict(spots)[:, 0]
            return drawn + (signs.painted(self.word, spots) - drawn) * frame / FRAMES if won else drawn

        right, top = signs.CORNER.tolist()
        title, spoken = "The real sign" if won else f"Training: step {frame * STRIDE}", ""
        if trained:
            title, spoken = f"What the network draws: {self.marks(state)}", _spelt(signs.resemblances(paint))
        shading = ground(lambda spots: paint(spots) * (len(SHADES) - 0.01), SHADES)
        picture = Panel(title, [Picture((-right, right), (-top, top), spoken, ground=shading)])
        return Column([picture, Panel("", [self.remark(state, trained), self._ways(state)])])

    def _ways(self, state: Reading) -> Line:
        buttons = [
            piece
            for one in self.offers(state)
            for piece in (Button(name=one.move, text=f"{one.key}: {one.label}", press=one.move, action="buy"), " ")
        ]
        known = " ".join(
            letter if any(guess[n] == letter for guess in state.guesses) else "_" for n, letter in enumerate(self.word)
        )
        box = Entry(name="guess", text="type the word", verb="guess", action="guess")
        return (*buttons, Ink(f" {known} ", "warm"), " ", box)


class FeedTheSign(ReadTheSign):
    """Now the examples cost too, and the two scores tell which of the two is lacking."""

    spare, enough = 1, Reading(40, 500)

    def __init__(self, options: Settings, rng: Generator) -> None:
        super().__init__(options, rng)
        self.first = (Reading(16, 60), Reading(26, 30), Reading(8, 120))[rng.integers(3)]

    def start(self) -> Reading:
        return self.first

    @move("collect", "train on more examples")
    def collect(self, state: Reading, _: str) -> Turn[Reading]:
        return Turn(replace(state, examples=_after(state.examples, EXAMPLES, "examples"), before=state), cost=1)

    def next_move(self, state: Reading) -> str:
        return "collect" if state.examples < self.enough.examples else super().next_move(state)

    def offers(self, state: Reading) -> list[Shortcut]:
        return [*super().offers(state), Shortcut("2", "more examples", "collect")]

    def marks(self, state: Reading) -> str:
        studied, unseen = map(percent, self.right(state))
        return f"{studied} right on its {state.examples:,} examples, {unseen} elsewhere"

    def remark(self, state: Reading, done: bool) -> Line:
        if not (done and state.before):
            return super().remark(state, done)
        (studied, now), (_, was) = self.right(state), self.right(state.before)
        gain = f"{percent(was)} → {percent(now)}."
        if round(100 * now) - round(100 * was) >= 3:
            return Ink(f"That helped: {gain}", "good")
        lack = "It fits its examples far better than the rest." if studied - now > 1 - studied else ""
        return Ink(f"Little help: {gain} {lack or 'It cannot fit even its examples.'}", "warm")


def _after(now: int, ladder: tuple[int, ...], what: str) -> int:
    if now == ladder[-1]:
        raise MoveError(f"{now:,} {what} is the most to be had.")
    return ladder[ladder.index(now) + 1]


def _spelt(resemblances: list[list[str]]) -> str:
    told = (listed(letters, "or") or "a smudge" for letters in resemblances)
    return f"From the left, the shapes look like: {'; '.join(told)}."
