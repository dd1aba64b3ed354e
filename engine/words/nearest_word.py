"""The simplest way to finish a sentence: say whatever is nearest to its last word."""

from collections.abc import Sequence
from itertools import pairwise

from notmagic.engine.words.counting import distances_from_counts, same_sentence_counts
from notmagic.engine.words.spelling import words_of
from notmagic.engine.words.vectors import Neighbour


class NearestWordMethod:
    def __init__(self, sentences: Sequence[str], words: Sequence[str]) -> None:
        self.words = words
        self.counts = same_sentence_counts(sentences, words)
        self.distances = distances_from_counts(self.counts)
        self._adjacent = {pair for sentence in sentences for pair in pairwise(words_of(sentence))}

    def neighbours(self, start: str) -> list[Neighbour]:
        """Every other word, nearest first."""
        last = words_of(start)[-1]
        others = zip(self.words, self.distances[self.words.index(last)].tolist(), strict=True)
        return sorted((Neighbour(*other) for other in others if other[0] != last), key=lambda one: one.distance)

    def ever_follows(self, first: str, second: str) -> bool:
        return (first, second) in self._adjacent
