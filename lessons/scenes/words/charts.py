"""The maps that the chapter's scenes share."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache

import numpy as np

from notmagic.engine.arrays import Floats
from notmagic.engine.words import bay, distance, placement
from notmagic.lessons.showing.view import Ground, Ink, Map, Mark, Point, String, Terrain, Tone


def _miles(first: Point, second: Point) -> float:
    return distance.great_circle(first[::-1], second[::-1])


@lru_cache(maxsize=4)
def _water(xs: tuple[float, ...], ys: tuple[float, ...]) -> list[list[int]]:
    ripples = (np.arange(len(xs)) + np.arange(len(ys))[:, None]) % 2
    return np.where(bay.is_land(xs, ys), 0, 1 + ripples).tolist()


@cache
def bay_terrain(ruler: bool = True) -> Terrain:
    shades = [(Ink(" "), "on land"), (Ink("~", "cool"), "in the water"), (Ink(" "), "in the water")]
    water = Ground(lambda xs, ys: _water(tuple(xs), tuple(ys)), shades)
    shores = [tuple((x, y) for x, y in ring.tolist()) for ring in bay.shores()]
    return Terrain(shores, water, distance.shrinkage(37.8), _miles if ruler else None)


def word_map(
    words: Sequence[str], points: Floats, tones: Mapping[str, Tone] = {}, strings: Sequence[String] = ()
) -> Map:
    """Words with a tone of their own stand out, and are labelled first."""
    marks = [
        Mark(word, x, y, tones.get(word, "plain"), "●" if word in tones else "○")
        for word, (x, y) in zip(words, points.tolist(), strict=True)
    ]
    margin = 0.06 * np.ptp(points, axis=0).max() or 1
    (west, south), (east, north) = points.min(axis=0) - margin, points.max(axis=0) + margin
    marks.sort(key=lambda mark: mark.name not in tones)
    return Map((), (west, east), (south, north), strings, marks, readout=False)


def spread_out(distances: Floats) -> Floats:
    """In many dimensions nearly all distances are alike, so their differences are stretched to show clusters."""
    return placement.flat_layout(distances**3 / max(distances.max(), 1e-9) ** 2, rounds=30)
