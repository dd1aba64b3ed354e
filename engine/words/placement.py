"""Flat maps: how well one agrees with a table of distances, and how to make one that does."""

import numpy as np

from notmagic.engine.arrays import Floats


def distances_between(points: Floats) -> Floats:
    """(n, dimensions) -> (n, n) straight-line distances."""
    gaps = points[:, None] - points[None]
    distances: Floats = np.sqrt((gaps * gaps).sum(axis=-1))
    return distances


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


def flat_layout(wanted: Floats, rounds: int = 60) -> Floats:
    """(n, n) distances -> (n, 2) points that keep them as well as a flat map can."""
    count = len(wanted)
    # A first guess: the two directions in which the points are most spread out.
    centring = np.eye(count) - 1 / count
    spreads, directions = np.linalg.eigh(-0.5 * centring @ wanted**2 @ centring)
    points: Floats = directions[:, :-3:-1] * np.sqrt(np.maximum(spreads[:-3:-1], 1e-9))
    # Then every pair pulls or pushes, like a spring, until the map settles.
    for _ in range(rounds):
        stretch = wanted / np.maximum(distances_between(points), 1e-9)
        points = (stretch.sum(axis=1, keepdims=True) * points - stretch @ points) / count
    return points
