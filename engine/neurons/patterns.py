"""Made-up points in a square from -1 to 1, for networks to sort or to trace."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from notmagic.engine.arrays import Floats

Pattern = Callable[[Generator, int], tuple[Floats, Floats]]  # points (count, 2), and a class or value for each


def _polar(radius: Floats, angle: Floats) -> Floats:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def circle(rng: Generator, count: int) -> tuple[Floats, Floats]:
    inside = np.arange(count) % 2
    radius = np.where(inside, rng.uniform(0, 0.45, count), rng.uniform(0.65, 0.92, count))
    return _polar(radius, rng.uniform(0, 2 * np.pi, count)), inside


def either_or(rng: Generator, count: int) -> tuple[Floats, Floats]:
    sides = np.column_stack([np.arange(count) % 2, np.arange(count) // 2 % 2])
    return (2 * sides - 1) * rng.uniform(0.12, 0.92, (count, 2)), sides.sum(axis=1) % 2


def blobs(rng: Generator, count: int, classes: int = 2) -> tuple[Floats, Floats]:
    which = np.arange(count) % classes
    return _polar(np.full(count, 0.55), np.pi / 4 + 2 * np.pi * which / classes) + rng.normal(
        0, 0.13, (count, 2)
    ), which


def spiral(rng: Generator, count: int, arms: int = 2) -> tuple[Floats, Floats]:
    arm, along = np.arange(count) % arms, np.linspace(0.05, 1, count)
    return _polar(0.92 * along, 2 * np.pi * (3 / arms * along + arm / arms)), arm


def slope(rng: Generator, count: int) -> tuple[Floats, Floats]:
    points = rng.uniform(-1, 1, (count, 2))
    return points, points.mean(axis=1)


def hills(rng: Generator, count: int) -> tuple[Floats, Floats]:
    points = rng.uniform(-1, 1, (count, 2))
    return points, np.cos(1.5 * np.pi * points[:, 0]) * np.sin(np.pi * points[:, 1])
