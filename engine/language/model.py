"""A transformer with its tokeniser: text in, and everything that happens to it out."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Protocol

import numpy as np
from numpy.random import Generator

from notmagic.assets import blocked_words
from notmagic.engine.arrays import Floats
from notmagic.engine.errors import NotmagicError, quoted
from notmagic.engine.language import corpus, tiny
from notmagic.engine.language.sampling import odds_from, roll
from notmagic.engine.language.transformer import Memory, Trace, Transformer

_WORD = re.compile(r"[A-Za-z]+")


class Tokeniser(Protocol):
    stop: int  # the token that ends a text

    def encode(self, text: str) -> list[int]: ...

    def spelling(self, token: int) -> bytes:
        """Bytes, since a token may be only part of a character."""


def masked(text: str) -> str:
    """With a star for each letter of any blocked word."""
    return _WORD.sub(lambda word: "*" * len(word[0]) if word[0].lower() in blocked_words() else word[0], text)


@dataclass(frozen=True)
class Reading:
    tokens: Sequence[int]
    dropped: int  # tokens at the start that did not fit in the context
    attention: Floats  # (layers, heads, tokens), from the last token
    scores: Floats  # (layers, vocabulary): the next token's, had the model stopped after each layer


@dataclass(frozen=True, eq=False)
class LanguageModel:
    name: str
    transformer: Transformer
    tokeniser: Tokeniser

    def read(self, tokens: Sequence[int], every_layer: bool = True) -> Reading:
        kept, trace = list(tokens[-self.transformer.blueprint.context :]), Trace()
        self.transformer.forward(np.array([kept]), trace=trace)
        scores = self.transformer.scores(np.column_stack(trace.vectors if every_layer else trace.vectors[-1:])).T
        return Reading(kept, len(tokens) - len(kept), np.array(trace.attention), scores)

    def write(
        self, tokens: Sequence[int], rng: Generator, temperature: float = 1, top: int | None = None
    ) -> Iterator[tuple[int, Floats]]:
        """Each next token, with the scores that it was picked from. When the context fills, its older half goes."""
        plan, text = self.transformer.blueprint, list(tokens)
        memory, unread = Memory(plan, 1, plan.context), text[-plan.context :]
        while True:
            if memory.length + len(unread) > plan.context:
                memory.length, unread = 0, text[-(plan.context // 2) :]
            scores = self.transformer.next_scores(np.array([unread]), memory)[0]
            token = int(roll(odds_from(scores, temperature, top), rng.random()) if temperature else scores.argmax())
            yield token, scores
            text, unread = [*text, token], [token]

    def text(self, tokens: Sequence[int]) -> str:
        return b"".join(map(self.tokeniser.spelling, tokens)).decode("utf-8", "replace")

    def shown(self, tokens: Sequence[int]) -> list[str]:
        """Each token as text, with blocked words masked even where they span several. Half a character is its bytes."""
        pieces = [self.tokeniser.spelling(token).decode("utf-8", "backslashreplace") for token in tokens]
        whole, start = masked("".join(pieces)), 0
        return [whole[start : (start := start + len(piece))] for piece in pieces]

    def likeliest(self, tokens: Sequence[int], odds: Floats, count: int) -> list[tuple[str, float]]:
        count = min(count, len(odds))
        best = np.argpartition(-odds, count - 1)[:count]
        return [(self.shown([*tokens[-6:], token])[-1], float(odds[token])) for token in best[np.argsort(-odds[best])]]


class WholeWords:
    """The tiny model's tokeniser."""

    def __init__(self) -> None:
        self.words = corpus.vocabulary()
        self.stop = self.words.index(corpus.STOP)

    def encode(self, text: str) -> list[int]:
        words = re.findall(r"[^\s.,?]+|[.,?]", text.lower())
        if unknown := next((word for word in words if word not in self.words), None):
            raise NotmagicError(
                f"The tiny model knows only {len(self.words) - 1} words, and {quoted(unknown)} is not one."
            )
        return [0, *map(self.words.index, words)]

    def spelling(self, token: int) -> bytes:
        return f" {self.words[token]}".encode()


@cache
def tiny_model() -> LanguageModel:
    return LanguageModel("tiny", tiny.built(tiny.trained_weights()), WholeWords())
