"""Counting which words share a sentence."""

import re
from collections.abc import Iterable, Sequence

import numpy as np

from notmagic.assets import FOLDER
from notmagic.engine.arrays import Floats


def practice_sentences() -> list[str]:
    """A small corpus, made up for the game."""
    return (FOLDER / "orchard.txt").read_text("utf-8").splitlines()


def words_of(sentence: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", sentence.casefold())


def same_sentence_counts(sentences: Iterable[str], words: Sequence[str]) -> Floats:
    """counts[a, b] is the number of sentences that hold both word a and word b."""
    contents = [set(words_of(sentence)) for sentence in sentences]
    present = np.array([[word in content for word in words] for content in contents], dtype=float)
    return present.T @ present


def distances_from_counts(counts: Floats) -> Floats:
    """More shared sentences, less distance. The 2 keeps words that never meet a finite way apart."""
    distances: Floats = 1 / np.sqrt(2 + counts)
    np.fill_diagonal(distances, 0)
    return distances
