"""Flat maps: how well one agrees with a table of distances, and how to make one that does."""

import numpy as np

from notmagic.engine.arrays import Floats
from notmagic.engine.words.distance import distances_between


def rescaled(points: Floats, wanted: Floats) -> Floats:
    """The map's distances, at whichever zoom brings them closest to the wanted ones."""
    drawn = distances_between(points)
    size = np.vdot(drawn, drawn)
    return drawn * (np.vdot(drawn, wanted) / size) if size else drawn


def distortion(points: Floats, wanted: Floats) -> float:
    """0 for a perfect map, 1 for a useless one.

    Only distances count, so shifting, turning, mirroring or scaling a map changes nothing.
    """
    return float(np.linalg.norm(rescaled(points, wanted) - wanted) / np.linalg.norm(wanted))


def agreement(points: Floats, wanted: Floats) -> float:
    """1 if the pairs that should be further apart are so in proportion, and about 0 for a random map."""
    pairs = np.triu_indices(len(wanted), 1)
    drawn, right = (table[pairs] - table[pairs].mean() for table in (distances_between(points), wanted))
    return float(drawn @ right / max(np.linalg.norm(drawn) * np.linalg.norm(right), 1e-12))


def best_turn(points: Floats, others: Floats) -> Floats:
    """The turn, or mirroring, that lines `points` up best with `others`: multiply them by it."""
    left, _, right = np.linalg.svd((points - points.mean(axis=0)).T @ (others - others.mean(axis=0)))
    return left @ right


def laid_over(points: Floats, others: Floats) -> Floats:
    """`points` shifted, turned, mirrored and scaled to lie as nearly as they can on `others`."""
    ours, theirs = points - points.mean(axis=0), others - others.mean(axis=0)
    size = np.linalg.norm(theirs) / (np.linalg.norm(ours) or 1)
    return size * ours @ best_turn(points, others) + others.mean(axis=0)


def flat_layout(wanted: Floats, rounds: int = 60) -> Floats:
    """(n, n) distances -> (n, 2) points that keep them as well as a flat map can."""
    count = len(wanted)
    # A first guess: the two directions in which the points are most spread out.
    centring = np.eye(count) - 1 / count
    spreads, directions = np.linalg.eigh(-0.5 * centring @ wanted**2 @ centring)
    if count < 2:
        return np.zeros((count, 2))
    points: Floats = directions[:, :-3:-1] * np.sqrt(np.maximum(spreads[:-3:-1], 1e-9))
    # Then every pair pulls or pushes, like a spring, until the map settles.
    for _ in range(rounds):
        stretch = wanted / np.maximum(distances_between(points), 1e-9)
        points = (stretch.sum(axis=1, keepdims=True) * points - stretch @ points) / count
    return points
