"""How far apart two things are: on the Earth, and in any number of dimensions."""

import numpy as np

from notmagic.engine.arrays import Floats

EARTH_RADIUS = 3958.8  # miles
MILES_A_DEGREE = 69
Place = tuple[float, float]  # latitude and longitude, in degrees


def length(gaps: Floats) -> Floats:
    """Pythagoras, along the last axis: square each gap, add them up, take the root."""
    return np.sqrt(np.square(gaps).sum(axis=-1))


def distances_between(points: Floats) -> Floats:
    """(n, dimensions) -> (n, n) straight-line distances."""
    return length(points[:, None] - points[None])


def shrinkage(latitude: float) -> float:
    """A degree of longitude as a share of a degree of latitude. The lines meet at the poles."""
    return float(np.cos(np.radians(latitude)))


def great_circle(first: Place, second: Place) -> float:
    """Miles over the Earth's surface."""
    north, east = np.radians(np.subtract(second, first))
    half_chord = np.sqrt(np.sin(north / 2) ** 2 + shrinkage(first[0]) * shrinkage(second[0]) * np.sin(east / 2) ** 2)
    return float(2 * EARTH_RADIUS * np.arcsin(min(half_chord, 1)))
