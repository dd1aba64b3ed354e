"""The real GPT-2: predicting it, steering it, and catching it out."""

import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from itertools import islice

import numpy as np
from numpy.random import Generator

from notmagic.engine.language import gpt2
from notmagic.engine.language.blueprint import GPT2
from notmagic.engine.language.model import LanguageModel, Reading, masked
from notmagic.engine.language.sampling import odds_from
from notmagic.engine.words.spelling import tidy_word
from notmagic.lessons import host
from notmagic.lessons.errors import MoveError, NotmagicError
from notmagic.lessons.kinds.write import Write, Writing
from notmagic.lessons.scenes.language import inside
from notmagic.lessons.showing.figures import large, listed, percent
from notmagic.lessons.showing.view import Board, Column, Ink, Panel, Row, Table
from notmagic.lessons.step import Settings

LONGEST_PROMPT = 300
PARTS = {"One head looks at": 25, "Guess after each layer": 28, "Next token": 27}


class _WithGpt(Write):
    def __init__(self, options: Settings, rng: Generator) -> None:
        self.folder = gpt2.locate()
        threading.Thread(target=self._load_ahead, daemon=True).start()
        self.reading = lru_cache(maxsize=3)(lambda text: self.model.read(self.model.tokeniser.encode(text)))
        self.top = lru_cache(maxsize=400)(self._top)

    @cached_property
    def model(self) -> LanguageModel:
        host.use_every_core()
        return gpt2.load(self.folder)

    def _load_ahead(self) -> None:
        """While the player reads. Any trouble is reported when the model is first asked something."""
        time.sleep(0.3)
        with suppress(NotmagicError):
            gpt2.load(self.folder)

    def _top(self, text: str) -> tuple[str, float]:
        reading = self.reading(text)
        return self.model.likeliest(reading.tokens, odds_from(reading.scores[-1]), 1)[0]

    def insides(self, text: str | None) -> Sequence[Panel | Row]:
        if text is None:
            empty = [Panel(title, [Ink("?", "dim")], share) for title, share in PARTS.items()]
            return [Panel("GPT-2", [Ink(gpt2.WARNING, "dim")]), Row(empty)]
        reading: Reading = self.reading(text)
        # Many heads rest on the first token or the last two, so the one shown looks hardest at another.
        others = reading.attention[..., min(1, len(reading.tokens) - 1) : max(len(reading.tokens) - 2, 2)].max(axis=-1)
        layer, head = map(int, np.unravel_index(others.argmax(), others.shape))
        tables = (
            inside.attention_bars(self.model, reading, layer, head, 12),
            inside.layer_guesses(self.model, reading),
            inside.odds_bars(self.model, reading, 12),
        )
        three = [Panel(title, [table], share) for (title, share), table in zip(PARTS.items(), tables, strict=True)]
        return [Panel("Tokens", [inside.token_strip(self.model, reading, 72)]), Row(three)]


class PredictGpt(_WithGpt):
    START, costs, prompt = "I want to grow an apple", "", "your guess"

    def read(self, text: str) -> str:
        if len(text.split()) != 1:
            raise MoveError("Give one word.")
        return tidy_word(text)[:30]

    def won(self, state: Writing) -> bool:
        return bool(state.entries)

    def result(self, state: Writing) -> Ink:
        token = self.model.tokeniser.encode(f" {state.entries[0]}")[0]
        odds = odds_from(self.reading(self.START).scores[-1])[token]
        return Ink(f"It gives {inside.visible(self.model.shown([token])[0])} {percent(odds, 2)}.")

    def idea(self, state: Writing) -> str:
        return "tree"

    def pointer(self, state: Writing) -> str:
        return "This one is a guess: any word will do."

    def facts(self, state: Writing) -> Mapping[str, str]:
        token, odds = self.top(self.START) if state.entries else ("", 0)
        sizes = {"parameters": large(GPT2.parameters), "layers": str(GPT2.layers), "vocabulary": f"{GPT2.vocabulary:,}"}
        return {**sizes, "start": self.START, "top": token.strip(), "odds": percent(odds)}

    def view(self, state: Writing) -> Board:
        return Board(Column([*self.insides(self.START if state.entries else None), Panel("", [self.box()])]))


class Steer(_WithGpt):
    class Options(Settings, frozen=True):
        targets: dict[str, str]  # each with a text that leads to it

    prompt = "start a sentence"

    def __init__(self, options: Options, rng: Generator) -> None:
        super().__init__(options, rng)
        self.ideas = {
            str(word): options.targets[word] for word in rng.choice(sorted(options.targets), 2, replace=False)
        }

    def read(self, text: str) -> str:
        if not 0 < len(text) <= LONGEST_PROMPT:
            raise MoveError(f"Give from 1 to {LONGEST_PROMPT} characters.")
        if used := [word for word in self.ideas if word in text.lower()]:
            raise MoveError(f"No using {used[0]} itself: it would only copy you.")
        return text

    def _missing(self, state: Writing) -> list[str]:
        said = {self.top(text)[0].strip().lower() for text in state.entries}
        return [word for word in self.ideas if word not in said]

    def won(self, state: Writing) -> bool:
        return not self._missing(state)

    def result(self, state: Writing) -> Ink:
        odds = odds_from(self.reading(state.entries[-1]).scores[-1])
        chances = (odds[self.model.tokeniser.encode(f" {word}")[0]] for word in self.ideas)
        places = [
            f"{word} {percent(p, 1)} (place {np.count_nonzero(odds >= p):,})"
            for word, p in zip(self.ideas, chances, strict=True)
        ]
        return Ink(f"Top: {inside.visible(self.top(state.entries[-1])[0])}. It gives {listed(places)}.")

    def idea(self, state: Writing) -> str | None:
        idea = self.ideas[self._missing(state)[0]]
        return None if idea in state.entries else idea

    def pointer(self, state: Writing) -> str:
        return f'Try something like "{self.ideas[self._missing(state)[0]]}".'

    def facts(self, state: Writing) -> Mapping[str, str]:
        return {"targets": listed([f'"{word}"' for word in self.ideas], "and then")}

    def view(self, state: Writing) -> Board:
        score = " ".join(f"{'○' if word in self._missing(state) else '✓'} {word}" for word in self.ideas)
        return Board(
            Column([*self.insides(state.entries[-1] if state.entries else None), Panel("", [self.box()])]), score
        )


class Capitals(_WithGpt):
    class Options(Settings, frozen=True):
        capitals: dict[str, str]

    prompt, costs, FORM = "name a country", "", "The capital of {} is the city of"

    def __init__(self, options: Options, rng: Generator) -> None:
        super().__init__(options, rng)
        self.capitals = options.capitals
        self.says = lru_cache(maxsize=100)(self._says)

    def _says(self, country: str) -> str:
        tokens = self.model.tokeniser.encode(self.FORM.format(country))
        written = [token for token, _ in islice(self.model.write(tokens, np.random.default_rng(0), 0), 4)]
        return masked(self.model.text(written)).split(",")[0].split(".")[0].strip()

    def read(self, text: str) -> str:
        if text.title() not in self.capitals:
            raise MoveError(f"The game can check only these: {', '.join(self.capitals)}.")
        return text.title()

    def _true(self, country: str) -> bool:
        return bool(self.says(country).startswith(self.capitals[country]))

    def won(self, state: Writing) -> bool:
        return {self._true(country) for country in state.entries} == {True, False}

    def result(self, state: Writing) -> Ink:
        country = state.entries[-1]
        verdict = "True." if self._true(country) else f"False: it is {self.capitals[country]}."
        return Ink(
            f'"{self.FORM.format(country)} {self.says(country)}." {verdict}', "good" if self._true(country) else "bad"
        )

    def idea(self, state: Writing) -> str | None:
        order = list(self.capitals)[:: -1 if any(map(self._true, state.entries)) else 1]
        return next((country for country in order if country not in state.entries), None)

    def pointer(self, state: Writing) -> str:
        return f"Try {self.idea(state)}."

    def view(self, state: Writing) -> Board:
        rows = [
            (
                Ink("✓", "good") if self._true(c) else Ink("✗", "bad"),
                self.FORM.format(c),
                Ink(self.says(c)[:20], "warm"),
            )
            for c in state.entries
        ]
        log = Panel("What it wrote", [Table((), rows, "<<<", follow=max(len(rows) - 1, 0))])
        return Board(Column([Panel("Countries", [", ".join(self.capitals)]), log, Panel("", [self.box()])]))
