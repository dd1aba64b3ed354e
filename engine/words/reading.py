"""A map of words from anyone's text: count the neighbours, keep the surprise, squeeze it to fewer dimensions."""

import re
from collections.abc import Callable
from itertools import chain
from pathlib import Path

import numpy as np

from notmagic.assets import blocked_words
from notmagic.engine.arrays import Floats, Integers
from notmagic.engine.errors import NotmagicError
from notmagic.engine.files import read_text
from notmagic.engine.words.counting import expected_counts, ppmi
from notmagic.engine.words.spelling import words_of
from notmagic.engine.words.vectors import Vectors

LARGEST_FILE = 200_000_000
MOST_WORDS, MOST_CONTEXTS, DIMENSIONS = 20_000, 2000, 100
REACH = 5  # words on each side that count as company
FEWEST_WORDS, LONGEST_WORD, CHUNK = 3, 40, 1 << 20
_SENTENCE_END, _SPACE = re.compile(r"[.!?…।۔؟։።]\W*$"), re.compile(r"\s")
Report = Callable[[float], None]  # is told the share of the work that is done


class _Lexicon(dict[str, tuple[int, ...]]):
    """From whatever stands between two spaces to the numbers of its words. 0 ends a sentence."""

    def __init__(self) -> None:
        self.numbers = {"": 0}

    def __missing__(self, piece: str) -> tuple[int, ...]:
        words = [word for word in words_of(piece[:1000]) if len(word) <= LONGEST_WORD]
        words += [""] if _SENTENCE_END.search(piece[-8:]) else []
        self[piece] = found = tuple(self.numbers.setdefault(word, len(self.numbers)) for word in words)
        return found


def _numbered(text: str, report: Report) -> tuple[list[str], Integers]:
    """A line break is only a space, so wrapping a text changes nothing."""
    lexicon, parts, start = _Lexicon(), [np.zeros(0, np.int32)], 0
    while start < len(text):
        space = _SPACE.search(text, start + CHUNK)
        end = space.end() if space else len(text)
        parts.append(np.fromiter(chain.from_iterable(map(lexicon.__getitem__, text[start:end].split())), np.int32))
        report(0.4 * (start := end) / len(text))
    return list(lexicon.numbers), np.concatenate(parts)


def _company(ranks: Integers, ends: Floats, size: int, report: Report) -> Floats:
    """counts[word, context], with nearer words counting for more. A rank of `size` is a word left out."""
    contexts = min(size, MOST_CONTEXTS)
    counts = np.zeros((size + 1, contexts + 1), np.float32)
    for start in range(0, len(ranks), CHUNK):
        words, sentence = (
            ranks[start : start + CHUNK + REACH],
            ends[start : start + CHUNK + REACH].cumsum(dtype=np.int32),
        )
        rows, columns = words * (contexts + 1), np.minimum(words, contexts)
        for gap in range(1, REACH + 1):
            left = np.flatnonzero((sentence[gap:] == sentence[:-gap])[:CHUNK])
            for word, context in ((left, left + gap), (left + gap, left)):
                np.add.at(counts.reshape(-1), rows[word] + columns[context], np.float32(REACH + 1 - gap))
        report(0.4 + 0.4 * min((start + CHUNK) / len(ranks), 1))
    return counts[:size, :contexts]


def _surprise(counts: Floats) -> Floats:
    """In place, a block at a time. Rare contexts are made to seem commoner, or each would be a shock."""
    words, contexts = counts.sum(axis=1), counts.sum(axis=0) ** 0.75
    for start in range(0, len(counts), 128):
        rows = slice(start, start + 128)
        counts[rows] = ppmi(counts[rows], expected_counts(words[rows], contexts, max(contexts.sum(), 1)))
    return counts


def _squeezed(table: Floats) -> Floats:
    """The directions in which the rows differ most, found by passing random ones through the table."""
    if table.shape[1] <= DIMENSIONS:
        return table
    axes = np.random.default_rng(0).standard_normal((table.shape[1], DIMENSIONS + 10), np.float32)
    for _ in range(2):
        axes = np.linalg.qr(table.T @ (table @ axes))[0]
    rough = table @ axes
    spreads, turn = np.linalg.eigh(rough.T @ rough)
    return rough @ (turn / np.maximum(spreads, 1e-6) ** 0.25)[:, -DIMENSIONS:]


def vectors_from_text(text: str, name: str = "the text", report: Report = lambda share: None) -> Vectors:
    spellings, numbers = _numbered(text, report)
    uses = np.bincount(numbers, minlength=len(spellings))
    fewest = 1 if len(numbers) < 2000 else 2 if len(numbers) < 100_000 else 3
    common = np.argsort(-uses, kind="stable")[: np.count_nonzero(uses >= fewest)]
    kept = [n for n in common[: 2 * MOST_WORDS].tolist() if n and spellings[n] not in blocked_words()][:MOST_WORDS]
    rank = np.full(len(spellings), len(kept), np.int32)
    rank[kept] = np.arange(len(kept))
    table = _surprise(_company(rank[numbers], numbers == 0, len(kept), report))
    placed = np.flatnonzero(table.any(axis=1))
    if len(placed) < FEWEST_WORDS:
        raise NotmagicError(f"{name} has too few words for a map. It needs sentences, with spaces between the words.")
    home = f"the {len(placed):,} commonest words of {name}" if fewest > 1 else f"the words of {name}"
    vectors = Vectors([spellings[kept[row]] for row in placed], _squeezed(table)[placed], home)
    report(1)
    return vectors


def vectors_from_file(file: Path, report: Report = lambda share: None) -> Vectors:
    return vectors_from_text(read_text(file, LARGEST_FILE), file.name, report)
