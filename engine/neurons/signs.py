"""A word painted on a sign, for a network to learn: given a spot, is there paint?"""

from collections.abc import Callable
from functools import cache
from itertools import pairwise

import numpy as np
from numpy.random import Generator

from notmagic.engine.arrays import Floats
from notmagic.engine.neurons.network import Design, Network

# Each stroke joins some points, written as two digits: across and up, from 0 to 4.
STROKES = {
    "A": "00 24 40, 11 31", "B": "00 04 34 43 32 41 30 00, 02 32", "C": "44 14 03 01 10 40",
    "D": "00 04 34 43 41 30 00", "E": "44 04 00 40, 02 32", "F": "44 04 00, 02 32",
    "G": "44 14 03 01 10 40 42 32", "H": "00 04, 40 44, 02 42", "I": "20 24, 14 34, 10 30",
    "J": "44 41 30 10 01", "K": "00 04, 44 12 40", "L": "04 00 40", "M": "00 04 22 44 40", "N": "00 04 40 44",
    "O": "14 03 01 10 30 41 43 34 14", "P": "00 04 34 43 32 02", "R": "00 04 34 43 32 02, 22 40",
    "S": "44 14 03 12 32 41 30 00", "T": "04 44, 20 24", "U": "04 01 10 30 41 44", "V": "04 20 44",
    "W": "04 00 22 40 44", "X": "00 44, 04 40", "Y": "04 22 44, 22 20", "Z": "04 44 00 40",
}  # fmt: skip
LETTERS, PITCH, BRUSH = 4, 3.5, 0.36  # to a sign; from one letter to the next; half a stroke's width
SMUDGE = 0.3  # a drawing that differs by this much from every letter is none of them
LETTER = np.array([2.1, 2.8])
CORNER = np.array([LETTERS * PITCH / 2, 2.0])  # the middle of the sign is at 0, 0


def painted(word: str, spots: Floats) -> Floats:
    """1 for each spot that is within a brush of some stroke, and 0 for the rest."""
    starts, ends = np.concatenate([_strokes(letter) + middle(n) for n, letter in enumerate(word)]).transpose(1, 0, 2)
    along, towards = ends - starts, spots[:, None] - starts  # (strokes, 2), (spots, strokes, 2)
    nearest = np.clip((towards * along).sum(axis=2) / np.square(along).sum(axis=1), 0, 1)[..., None] * along
    return np.asarray(np.linalg.norm(towards - nearest, axis=2).min(axis=1) <= BRUSH, float)


def middle(place: int) -> Floats:
    return np.array([(place + 0.5) * PITCH - CORNER[0], 0])


@cache
def _strokes(letter: str) -> Floats:
    """(straight pieces, their two ends, 2), about the letter's middle."""
    pieces = [
        [list(map(int, end)) for end in ends] for line in STROKES[letter].split(",") for ends in pairwise(line.split())
    ]
    return np.asarray((np.array(pieces) / 4 - 0.5) * LETTER)


def scattered(count: int, corner: Floats = CORNER) -> Floats:
    """Spots that cover the sign evenly, however few of the first are taken: each is an irrational step on."""
    return np.asarray((np.outer(np.arange(1, count + 1), [0.7548776662, 0.5698402910]) % 1 * 2 - 1) * corner)


def spread_out(design: Design, rng: Generator) -> Network:
    """Each neuron changes its mind along one straight edge. These start with their edges all over the sign."""
    network = design.started(rng)
    network.tables[0][:] = rng.uniform(-1, 1, design.shapes[0]) * [1.5, 1.5, 6]
    return network


def resemblances(paint: Callable[[Floats], Floats]) -> list[list[str]]:
    """For each place in a drawing of a sign, the letters that could be meant: none, if it is a smudge."""
    spots, letters = _specimens()
    found = []
    for place in range(LETTERS):
        drawn = paint(spots + middle(place))
        gaps = {letter: float(np.abs(drawn - shape).mean()) for letter, shape in letters.items()}
        best = min(gaps.values())
        found.append([letter for letter, gap in gaps.items() if gap <= 1.3 * best and best < SMUDGE])
    return found


@cache
def _specimens() -> tuple[Floats, dict[str, Floats]]:
    spots = scattered(150, LETTER / 2 + BRUSH)
    return spots, {letter: painted(letter, spots + middle(0)) for letter in STROKES}
