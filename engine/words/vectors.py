"""Words as points in many dimensions: neighbours, analogies and directions."""

from collections.abc import Collection, Iterable, Sequence
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from notmagic.assets import FOLDER, blocked_words, lines
from notmagic.engine.arrays import Floats
from notmagic.engine.errors import NotmagicError, quoted
from notmagic.engine.words.spelling import tidy_word, words_of

_PLURALS = (("'s", ""), ("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"), ("men", "man"))


class Neighbour(NamedTuple):
    word: str
    distance: float


class Vectors:
    """Only a vector's direction counts, so distances run from 0 to 2, and unrelated words are about 1.4 apart."""

    def __init__(self, words: Sequence[str], table: Floats, home: str = "the game's words") -> None:
        """The words come commonest first."""
        self.words, self.home = words, home
        self.rows = dict(zip(words, range(len(words)), strict=True))
        self.stored, self.dimensions = table, table.shape[1]

    @cached_property
    def table(self) -> Floats:
        """Made only when every word is wanted at once, as it takes longer than a frame."""
        return np.asarray(self.stored, np.float32)

    @cached_property
    def lengths(self) -> Floats:
        return np.maximum(np.sqrt(np.einsum("ij,ij->i", self.table, self.table)), 1e-9)

    def find(self, text: str) -> str:
        """The word as the map spells it: no capitals, and singular if the plural has no place of its own."""
        word = tidy_word(text)
        forms = (word, *(word.removesuffix(ending) + stem for ending, stem in _PLURALS if word.endswith(ending)))
        if word not in blocked_words() and (found := next((form for form in forms if form in self.rows), None)):
            return found
        if len(text.split()) != 1:
            raise NotmagicError("Give one word.")
        close = [] if word in blocked_words() else self.spelt_like(word)
        raise NotmagicError(
            f"{quoted(text)} is not among {self.home}." + f" Did you mean {' or '.join(close)}?" * bool(close)
        )

    def spelt_like(self, word: str) -> list[str]:
        from difflib import get_close_matches  # only a typo pays for this import

        letters = set(word)
        alike = (
            w for w in self.words if abs(len(w) - len(word)) < 3 and w[0] in word[:2] and len(letters ^ set(w)) < 4
        )
        close = get_close_matches(word, list(alike), n=6, cutoff=0.7)
        return sorted(close, key=lambda w: sorted(w) != sorted(word))[:3]  # swapped letters are the likeliest slip

    def vector(self, word: str) -> Floats:
        row = np.asarray(self.stored[self.rows[word]], np.float32)
        return row / (np.linalg.norm(row) or 1)

    def points(self, words: Iterable[str]) -> Floats:
        return np.array([self.vector(word) for word in words])

    def distance(self, first: str, second: str) -> float:
        return float(np.linalg.norm(self.vector(first) - self.vector(second)))

    def distances_from(self, point: Floats) -> Floats:
        """From a point's direction to every word, in one multiplication."""
        agreement = self.table @ (point / max(np.linalg.norm(point), 1e-9)).astype(np.float32) / self.lengths
        return np.sqrt(np.maximum(2 - 2 * agreement, 0))

    def nearest(self, point: Floats, count: int = 10, barred: Collection[str] = ()) -> list[Neighbour]:
        distances = self.distances_from(point)
        most = min(count + len(barred), len(distances))
        rows = np.argpartition(distances, most - 1)[:most]
        found = (Neighbour(self.words[row], float(distances[row])) for row in rows[np.argsort(distances[rows])])
        return [one for one in found if one.word not in barred][:count]

    def neighbours(self, word: str, count: int = 10) -> list[Neighbour]:
        return self.nearest(self.vector(word), count, {word})

    def arithmetic(self, added: Sequence[str], taken: Sequence[str], count: int = 10) -> list[Neighbour]:
        """The given words are barred as answers, since the nearest to a sum is usually one of them."""
        point = self.points(added).sum(axis=0) - self.points(taken).sum(axis=0)
        return self.nearest(point, count, {*added, *taken})

    def analogy(self, a: str, b: str, c: str, count: int = 10) -> list[Neighbour]:
        """a is to b as c is to what?"""
        return self.arithmetic([b, c], [a], count)

    def steps_agree(self, a: str, b: str, c: str, d: str) -> float:
        """1 if the step from a to b points the same way as from c to d, and about 0 if they are unrelated."""
        first, second = self.vector(b) - self.vector(a), self.vector(d) - self.vector(c)
        return float(first @ second / (np.linalg.norm(first) * np.linalg.norm(second) or 1))

    def complete(self, text: str, count: int = 10) -> list[Neighbour]:
        """The nearest-word method: the neighbours of the last word, less any already in the text."""
        if not (words := words_of(text)):
            raise NotmagicError("Give some words to complete.")
        last = self.find(words[-1])
        return self.nearest(self.vector(last), count, {last, *words})

    def odd_one_out(self, words: Sequence[str]) -> str:
        points = self.points(words)
        return words[int(np.argmin(points @ points.mean(axis=0)))]

    def along(self, word: str, start: str, end: str) -> float:
        """How far a word lies from halfway, in the direction from `start` to `end`."""
        axis = self.vector(end) - self.vector(start)
        return float(self.vector(word) @ axis / np.linalg.norm(axis))


@cache
def real_vectors() -> Vectors:
    return Vectors(lines("words.txt"), np.load(FOLDER / "vectors.npy", mmap_mode="r"))


def themes() -> dict[str, list[str]]:
    """Everyday words that puzzles are drawn from."""
    return {name: words for name, *words in map(str.split, lines("themes.txt"))}
