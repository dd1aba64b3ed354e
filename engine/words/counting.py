"""Counting which words keep company, and how surprising that is."""

from collections.abc import Iterable, Sequence

import numpy as np

from notmagic.assets import lines
from notmagic.engine.arrays import Floats
from notmagic.engine.words.spelling import words_of


def practice_sentences() -> list[str]:
    """A small corpus, made up for the game."""
    return lines("orchard.txt")


def same_sentence_counts(sentences: Iterable[str], words: Sequence[str]) -> Floats:
    """counts[a, b] is the number of sentences that hold both word a and word b."""
    contents = [set(words_of(sentence)) for sentence in sentences]
    present = np.array([[word in content for word in words] for content in contents], float).reshape(-1, len(words))
    return present.T @ present


def distances_from_counts(counts: Floats) -> Floats:
    """More shared sentences, less distance. The 2 keeps words that never meet a finite way apart."""
    distances: Floats = 1 / np.sqrt(2 + counts)
    np.fill_diagonal(distances, 0)
    return distances


def distances_by_way_of(counts: Floats) -> Floats:
    """Words that seldom meet are as far apart as the shortest chain of companions between them.

    With many words this keeps companions together, where they would be crowded out by all the pairs that never meet.
    """
    distances = np.where(counts > 0, 1 / np.maximum(counts, 1), 1.5)
    np.fill_diagonal(distances, 0)
    for between in range(len(distances)):
        distances = np.minimum(distances, distances[:, between, None] + distances[between])
    return distances


def expected_counts(row_totals: Floats, column_totals: Floats, total: float) -> Floats:
    """How often each pair would meet if words fell at random."""
    return np.outer(row_totals / total, column_totals)


def ppmi(counts: Floats, expected: Floats) -> Floats:
    """Surprise: the log of how many times more often than chance a pair meets, or 0 if it is less."""
    ratio = counts / np.maximum(expected, 1e-12)
    return np.log(np.maximum(ratio, 1, out=ratio), out=ratio)
