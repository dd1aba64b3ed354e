"""Picking a word by a roll of the die, and loading the die with temperature and top-k."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from textwrap import shorten

import numpy as np
from numpy.random import Generator

from notmagic.engine.language import corpus, tiny
from notmagic.engine.language.model import tiny_model
from notmagic.engine.language.sampling import odds_from, roll
from notmagic.lessons.errors import LevelError
from notmagic.lessons.kinds.answer import Answer, Answering, Question
from notmagic.lessons.kinds.knobs import Knob, Values, by_name
from notmagic.lessons.kinds.tune import Tune, Tuning
from notmagic.lessons.showing.figures import fixed, percent
from notmagic.lessons.showing.view import Bar, Block, Board, Column, Ink, Panel, Row, Table
from notmagic.lessons.step import Settings

START, SAMPLES, EVERY_WORD = "i see the old dog and its", 40, 20


def odds_table(options: Sequence[tuple[str, float]], landed: int | None = None) -> Table:
    ends = np.cumsum([0, *(odds for _, odds in options)])
    rows = [
        (
            word.strip(),
            percent(odds),
            Bar(odds, "accent" if n == landed else "cool"),
            f"{fixed(ends[n])}–{fixed(ends[n + 1])}",
            "◂" * (n == landed),
        )
        for n, (word, odds) in enumerate(options)
    ]
    return Table(("", "odds", "", "rolls", ""), rows)


class RollTheDie(Answer):
    def __init__(self, options: Settings, rng: Generator) -> None:
        model = tiny_model()
        tokens = model.tokeniser.encode(START)
        self.options = model.likeliest(tokens, odds_from(model.read(tokens).scores[-1], top=4), 4)
        odds = np.array([odds for _, odds in self.options])
        self.throws = [
            round(float(odds[:n].sum() + odds[n] * rng.uniform(0.3, 0.7)), 2) for n in (int(rng.integers(2)), 3)
        ]
        words = tuple(word.strip() for word, _ in self.options)
        ends = odds.cumsum()
        self.landings = [int(roll(odds, throw)) for throw in self.throws]
        self.questions = [
            Question(
                f"The die rolls {fixed(throw)}. Which word is written?",
                words[n],
                f"{fixed(throw)} falls in the stretch for {words[n]}",
                slips=[
                    (word, f"its stretch is {fixed(ends[k] - odds[k])} to {fixed(ends[k])}")
                    for k, word in enumerate(words)
                ],
                options=words,
            )
            for throw, n in zip(self.throws, self.landings, strict=True)
        ]
        self.questions.append(
            Question(
                f"In 200 rolls, about how many times would {words[3]} win?",
                200 * odds[3],
                f"200 × {fixed(odds[3])}",
                3,
                show=lambda n: f"about {n:.0f}",
            )
        )

    def panels(self, state: Answering) -> Sequence[Panel | Row]:
        number, width = min(state.done, 1), 74
        edges = np.round(np.cumsum([0, *(odds for _, odds in self.options)]) * width).astype(int)
        bar = tuple(
            Ink(
                f"{'│' + (word.strip() if len(word) <= size else word.strip()[: size - 2] + '…'):─<{size}}"[:size],
                "warm" if n % 2 else "cool",
                "",
            )
            for n, ((word, _), size) in enumerate(zip(self.options, np.diff(edges), strict=True))
        )
        die = Ink("▼".rjust(int(self.throws[number] * width) + 1), "accent", "")
        table = odds_table(self.options, self.landings[1] if state.done > 1 else None)
        return [Panel(f"{START} ___", [table, "", die if state.done else Ink(f"0{'1':>{width - 1}}", spoken=""), bar])]


class LoadTheDie(Tune):
    class Options(Settings, frozen=True):
        temperature: float | None = None  # stuck at this, with top-k to set instead

    measure, places = "wasted", 0

    def __init__(self, options: Options, rng: Generator) -> None:
        self.model, self.stuck = tiny_model(), options.temperature
        knob = Knob("top", 1, EVERY_WORD, whole=True) if self.stuck else Knob("temperature", 0, 3, 0.1)
        self.knobs, self.first_values = by_name(knob), {knob.name: 12 if self.stuck else 0}
        tokens = self.model.tokeniser.encode(START)
        self.tokens, self.scores = tokens, self.model.read(tokens).scores[-1]
        self.samples = lru_cache(maxsize=64)(self._samples)
        for _ in range(20):
            self.rolls = rng.random((SAMPLES, tiny.TINY.context))
            self.samples.cache_clear()
            tries = ({knob.name: value} for value in ((2, 3, 4, 5) if self.stuck else (0.4, 0.5, 0.6, 0.7, 0.8, 0.9)))
            self.ideal = min(tries, key=self.loss)
            best = self.loss(self.ideal)
            self.goals = (best + 5, best + 3, best + 1)
            if self.loss({knob.name: 11 if self.stuck else 0.1}) > best + 8:
                return
        raise LevelError("the die makes too little difference")

    def _samples(self, temperature: float, top: int | None) -> list[corpus.Sentence]:
        return tiny.continued(self.model.transformer, [()] * SAMPLES, self.rolls, temperature, top)

    def _settings(self, values: Values) -> tuple[float, int | None]:
        return (self.stuck, int(values["top"])) if self.stuck else (values["temperature"], None)

    def loss(self, values: Values) -> float:
        return SAMPLES - sum(map(corpus.makes_sense, set(self.samples(*self._settings(values)))))

    def facts(self, state: Tuning) -> Mapping[str, str]:
        return {**super().facts(state), "samples": str(SAMPLES)}

    def view(self, state: Tuning) -> Board:
        settings = self._settings(state.values)
        samples = self.samples(*settings)
        sensible = [one for one in samples if corpus.makes_sense(one)]
        ((name, knob),) = self.knobs.items()
        dial: Block = (
            f"temperature {self.stuck}, keep the top " if self.stuck else "temperature ",
            knob.dial(state.values[name]),
        )
        wasted = (("repeats", len(sensible) - len(set(sensible))), ("nonsense", SAMPLES - len(sensible)))
        odds = self.model.likeliest(self.tokens, odds_from(self.scores, *settings), 3)
        odds = [*odds, ("all others", round(1 - sum(p for _, p in odds), 3))]
        above = [
            Panel("The die", [dial, "", Table((), [(label, str(n), Bar(n / SAMPLES, "warm")) for label, n in wasted])]),
            Panel(f"…{START[9:]} ___", [Table((), [(word.strip(), percent(p), Bar(p)) for word, p in odds if p])]),
        ]
        marks = (
            Ink("✗", "bad")
            if not corpus.makes_sense(one)
            else Ink("=", "warm", "a repeat")
            if one in samples[:n]
            else Ink("✓", "good")
            for n, one in enumerate(samples)
        )
        written = Table(
            (),
            [(mark, shorten(" ".join(one), 72, placeholder=" …")) for mark, one in zip(marks, samples, strict=True)],
            "<<",
            follow=0,
        )
        return Board(
            Column(
                [Row(above), Panel(f"{SAMPLES} sentences (= a repeat, ✗ breaks the language's pattern)", [written])]
            ),
            self.score(state),
        )
