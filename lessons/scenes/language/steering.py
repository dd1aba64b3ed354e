"""Taking over the tiny model's attention, and seeing its next word follow."""

from dataclasses import replace
from functools import lru_cache
from itertools import combinations, product

import numpy as np
from numpy.random import Generator

from notmagic.engine.language import tiny
from notmagic.engine.language.corpus import SUBJECTS, vocabulary
from notmagic.lessons.kinds.knobs import Knob, Values, shared_out
from notmagic.lessons.kinds.tune import Tune, Tuning
from notmagic.lessons.showing.figures import listed, percent
from notmagic.lessons.showing.view import Bar, Board, Column, Ink, Panel, Row, Table
from notmagic.lessons.step import Settings, Turn

START = tuple("i see the elephant near the car by the tree and its trunk".split())
OWNERS = {SUBJECTS[word][1]: word for word in START if word in SUBJECTS}  # sprays: elephant, and so on
SURE, TORN = 0.9, 0.25


class SteerAttention(Tune):
    """`looking` holds the tasks that have been done."""

    measure, places, open_ended, goals = "tasks", 0, False, (1, 1, 1)

    def __init__(self, options: Settings, rng: Generator) -> None:
        model = tiny.built(tiny.trained_weights())
        self.steered = lru_cache(maxsize=1)(lambda shares: tiny.steered(model, START, np.array(shares)).tolist())
        self.knobs = {word: Knob(word, 0, 1, 0.05) for word in (*OWNERS.values(), START[-1])}
        self.first_values = {word: float(word == START[-1]) for word in self.knobs}
        pairs = list(combinations(OWNERS, 2))
        torn = pairs[rng.integers(len(pairs))]
        self.tasks = [*(((word,), SURE) for word in OWNERS if word != torn[0]), (torn, TORN)]

    def turned(self, values: Values, name: str, value: float) -> Values:
        return shared_out(values, name, value)

    def _odds(self, values: Values) -> dict[str, float]:
        shares = tuple(values.get(word, 0) for word in START)
        return dict(zip(vocabulary(), self.steered(shares), strict=True))

    def _met(self, values: Values) -> set[int]:
        odds = self._odds(values)
        return {n for n, (words, least) in enumerate(self.tasks) if all(round(odds[w], 2) >= least for w in words)}

    def loss(self, values: Values) -> float:
        return len(self.tasks) - len(self._met(values))

    def stars(self, state: Tuning) -> int:
        return 3 * (len(state.looking) == len(self.tasks))

    def set(self, state: Tuning, text: str) -> Turn[Tuning]:
        turn = super().set(state, text)
        fresh = sorted(self._met(turn.state.values) - {*state.looking})
        ticks = "".join(f" ✓ {self._task(n).capitalize()}." for n in fresh)
        return turn._replace(state=replace(turn.state, looking=(*state.looking, *fresh)), reply=turn.reply + ticks)

    def _task(self, number: int) -> str:
        words = self.tasks[number][0]
        return f"{('sure of', 'torn between')[len(words) > 1]} {listed(words)}"

    def remark(self, state: Tuning, name: str) -> str:
        odds = self._odds(state.values)
        word = max(odds, key=odds.__getitem__)
        why = f"it takes this for the {OWNERS[word]}'s trunk" if word in OWNERS else "none of the three"
        if len(likely := [one for one in OWNERS if round(odds[one], 2) >= TORN]) > 1:
            return f"It is torn between {listed(likely)}."
        return f'It would write "{word}" ({percent(odds[word])}): {why}.'

    def best_turn(self, state: Tuning) -> tuple[str, float, float] | None:
        """All on the first word's owner; for a torn model, some of that is then given to the second's."""
        task = next(n for n in range(len(self.tasks)) if n not in state.looking)
        first, *second = (OWNERS[word] for word in self.tasks[task][0])
        tries = product(second, self.knobs[first].grid()) if state.values[first] == 1 else ()
        name, value = next((one for one in tries if task in self._met(self.turned(state.values, *one))), (first, 1))
        return name, value, 0

    def pointer(self, state: Tuning) -> str:
        return "Turn {} to {:g}.".format(*self.best_turn(state) or ())

    def view(self, state: Tuning) -> Board:
        odds = self._odds(state.values)
        dials = [(word, self.knobs[word].dial(share, 2), Bar(share)) for word, share in state.values.items()]
        nexts = {word: odds[word] for word in OWNERS}
        nexts["anything else"] = 1 - sum(nexts.values())
        tasks = [
            (
                Ink("✓", "good") if n in state.looking else Ink("○", "dim"),
                self._task(n),
                Ink(f"{percent(least)} or more" + " each" * (len(words) > 1), "dim"),
            )
            for n, (words, least) in enumerate(self.tasks)
        ]
        panels = [
            Panel("Trunk's attention, in the first layer", [Table((), dials)], 42),
            Panel("The next word", [Table((), [(w, percent(p), Bar(p, "warm")) for w, p in nexts.items()])], 38),
        ]
        sentence = Panel("", [(" ".join(START), Ink(" ___", "accent"))])
        layout = Column([sentence, Row(panels), Panel("Make it…", [Table((), tasks, "<<<")])])
        return Board(layout, f"{len(state.looking)} of {len(self.tasks)}")
