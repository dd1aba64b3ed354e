"""Predicting the next word by counting what has followed the last few."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache

from notmagic.engine.language.corpus import START, Sentence


class CountingModel:
    def __init__(self, sentences: Iterable[Sentence], memory: int) -> None:
        self.memory = memory
        self._text = "\n".join(f" {START} {' '.join(sentence)}" for sentence in sentences)
        self._following = cache(self._count)

    def _count(self, remembered: Sentence) -> Counter[str]:
        return Counter(re.findall(rf"{re.escape(' ' + ' '.join(remembered))}(?= (\S+))", self._text))

    def counts(self, start: Sentence) -> Counter[str]:
        """Empty if those words have never been seen together, which gets likelier as memory gets longer."""
        return self._following((START, *start)[-self.memory :])

    def guess(self, start: Sentence) -> str:
        return max(self.counts(start).items(), key=lambda item: item[1], default=("", 0))[0]


def as_odds(counts: Sequence[float], least: float = 0.01) -> list[float]:
    """Counts as probabilities. Each gets a little, since a bet of nothing that lost would be infinitely surprised."""
    total = sum(counts)
    return [least + (1 - least * len(counts)) * (count / total if total else 1 / len(counts)) for count in counts]
