"""The tiny transformer, trained on screen, whole or with parts taken away."""

from collections.abc import Mapping
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from notmagic.engine.arrays import Floats
from notmagic.engine.language import tiny
from notmagic.engine.language.corpus import SUBJECTS, Sentence, as_tokens, corpus, vocabulary
from notmagic.engine.language.counting import CountingModel
from notmagic.engine.language.sampling import odds_from
from notmagic.engine.language.transformer import Trace
from notmagic.engine.words import placement
from notmagic.engine.words.distance import distances_between
from notmagic.lessons.kinds.choose import Choices
from notmagic.lessons.kinds.knobs import Selector
from notmagic.lessons.kinds.train import Train, Training
from notmagic.lessons.scenes.words.charts import word_map
from notmagic.lessons.showing.figures import fixed, percent
from notmagic.lessons.showing.view import Bar, Block, Column, Ink, Layout, Panel, Row, Table
from notmagic.lessons.step import Settings

PARTS = {"map": ("learned", "frozen"), "attention": ("on", "removed"), "neurons": ("on", "removed")}
MAPPED = ("elephant", "tree", "dog", "old", "big", "river", "park", "long", "small")
GOAL = 0.95


class Snapshot(NamedTuple):
    weights: Floats
    loss: float
    right: float  # the share of unseen sentences


class TinyRun:
    """One training run, taken only as far as it is asked for."""

    def __init__(self, seed: int, off: tuple[str, ...], every: int) -> None:
        self.rng, self.every = np.random.default_rng(seed), every
        self.student = tiny.Student(tiny.random_weights(self.rng), 0.005, off)
        self.tokens = as_tokens(corpus().training)
        self.snapshots = [self._now(float(np.log(len(vocabulary()))))]

    def _now(self, loss: float) -> Snapshot:
        unseen = corpus().unseen
        guesses = tiny.guesses(self.student.model, [one[:-3] for one in unseen])
        right = np.mean([guess == one[-3] for guess, one in zip(guesses, unseen, strict=True)])
        return Snapshot(self.student.weights.astype(np.float16), loss, float(right))

    def at(self, steps: int) -> Snapshot:
        while len(self.snapshots) <= steps // self.every:
            self.snapshots.append(self._now(self.student.study(self.tokens, self.every, self.rng)))
        return self.snapshots[steps // self.every]


class Study(Train):
    class Options(Settings, frozen=True):
        without: int = 0  # how many of its three parts must be switched off

    def __init__(self, options: Options, rng: Generator) -> None:
        self.without, seed = options.without, int(rng.integers(2**32))
        self.selectors = {name: Selector(name, choices) for name, choices in PARTS.items() if self.without}
        self.first_choices = {name: choices[0] for name, choices in PARTS.items()}
        self.best = {"map": "frozen", "attention": "on", "neurons": "removed"} if self.without else {}
        self.run = lru_cache(maxsize=3)(lambda off: TinyRun(seed, off, self.stride))
        unseen, counter = corpus().unseen, CountingModel(corpus().training, 1)
        self.last_word = float(np.mean([counter.guess(one[:-3]) == one[-3] for one in unseen]))
        self.examples = [
            min((s for s in unseen if subject in s), key=len)[:-3] for subject in ("elephant", "tree", "car")
        ]
        self.wager = () if self.without else ("10", "100", "1,000", "10,000")
        self.limit, self.stride, self.pace = (1000, 2, 0.01) if self.without else (300, 1, 0.05)
        self.first_map = cache(lambda: self._flat(self.first_choices, 0))

    def _off(self, choices: Choices) -> tuple[str, ...]:
        return tuple(name for name in PARTS if choices[name] != PARTS[name][0])

    def _now(self, state: Training) -> Snapshot:
        snapshot: Snapshot = self.run(self._off(state.choices)).at(state.at)
        return snapshot

    def won(self, state: Training) -> bool:
        return len(self._off(state.choices)) >= self.without and self._now(state).right >= GOAL

    def remark(self, state: Training) -> str:
        if "attention" in self._off(state.choices) and state.at > 100:
            return (
                "Without attention no word can see another, so it is stuck. "
                "Its loss still falls, as that counts the easy words too."
            )
        enough = self._now(state).right >= GOAL and not self.won(state)
        return "That works. Now switch off more." * enough

    def score(self, state: Training) -> str:
        return f"unseen {percent(self._now(state).right)}"

    def facts(self, state: Training) -> Mapping[str, str]:
        sizes = {"parameters": f"{tiny.TINY.parameters:,}", "unseen": str(len(corpus().unseen)), "steps": str(state.at)}
        return {**sizes, "bet": state.bet, "goal": percent(GOAL), "last_word": percent(self.last_word)}

    def _inside(self, state: Training, start: Sentence, subject: str) -> tuple[str, float, str]:
        """The next word, its odds, and the most attention that any head gives the subject."""
        model, trace = tiny.built(self._now(state).weights.astype(np.float32), self._off(state.choices)), Trace()
        model.forward(as_tokens([start]), trace=trace)
        odds = odds_from(model.scores(trace.vectors[-1][:, None])[:, 0])
        shares = [float(layer[:, 1 + start.index(subject)].max()) for layer in trace.attention]
        return vocabulary()[odds.argmax()], float(odds.max()), f"{subject} {percent(max(shares))}" if shares else ""

    def _flat(self, choices: Choices, at: int) -> Floats:
        table = tiny.TINY.tables(self.run(self._off(choices)).at(at).weights)["wte.weight"]
        points = table[[vocabulary().index(word) for word in MAPPED]].astype(float)
        return placement.flat_layout(distances_between(points), rounds=4)

    def _map(self, state: Training) -> Block:
        return word_map(MAPPED, placement.laid_over(self._flat(state.choices, state.at), self.first_map()))

    def layout(self, state: Training) -> Layout:
        now, rows = self._now(state), []
        for start in self.examples:
            subject = next(word for word in start if word in SUBJECTS)
            word, odds, looked = self._inside(state, start, subject)
            right = word == SUBJECTS[subject][1]
            text = " ".join(start)
            rows.append(
                (
                    text if len(text) < 39 else f"…{text[-38:].partition(' ')[2]}",
                    Ink(f"{word} {percent(odds)} {'✓' if right else '✗'}", "good" if right else "bad"),
                    looked,
                )
            )
        race = [
            ("transformer", percent(now.right), Bar(now.right)),
            ("last word only", percent(self.last_word), Bar(self.last_word, "warm")),
        ]
        switches = Table((), [(name, self.switch(state, name)) for name in self.selectors], "<<")
        left = Panel(
            f"Training: loss {fixed(now.loss)}",
            [self.betting(state) or switches, self.clock(state), Table(("on unseen", "", ""), race)],
            36,
        )
        samples = Panel("Three of the unseen sentences", [Table(("", "its guess", "attends to"), rows, "><<")])
        return Column([Row([left, Panel("Its word map", [self._map(state)], 44)]), samples])
