"""The toy patterns as problems, with inputs derived from the two coordinates."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.random import Generator

from notmagic.engine.arrays import Floats
from notmagic.engine.neurons import patterns
from notmagic.engine.neurons.training import Data
from notmagic.engine.tables.problem import Problem, Target, three_ways

POINTS = 500
# name -> the pattern, and how many classes it has (0 for a surface)
TOYS: dict[str, tuple[patterns.Pattern, int]] = {
    "circle": (patterns.circle, 2),
    "either-or": (patterns.either_or, 2),
    "blobs": (patterns.blobs, 2),
    "spiral": (patterns.spiral, 2),
    "four-blobs": (partial(patterns.blobs, classes=4), 4),
    "three-arms": (partial(patterns.spiral, arms=3), 3),
    "slope": (patterns.slope, 0),
    "hills": (patterns.hills, 0),
}
# name -> how to work it out, and the same in plain Python for an export
DERIVED: dict[str, tuple[Callable[[Floats, Floats], Floats], str]] = {
    "x": (lambda x, y: x, "x"),
    "y": (lambda x, y: y, "y"),
    "xx": (lambda x, y: x * x, "x * x"),
    "yy": (lambda x, y: y * y, "y * y"),
    "xy": (lambda x, y: x * y, "x * y"),
    "sinx": (lambda x, y: np.sin(6 * x), "math.sin(6 * x)"),
    "siny": (lambda x, y: np.sin(6 * y), "math.sin(6 * y)"),
}


def derived(points: Floats, names: Sequence[str]) -> Floats:
    return np.column_stack([DERIVED[name][0](*points.T) for name in names])


@dataclass(frozen=True, eq=False)
class ToyProblem(Problem):
    points: Floats  # of the training rows


def toy_problem(
    name: str, inputs: Sequence[str], noise: float, shares: tuple[float, float], rng: Generator
) -> ToyProblem:
    pattern, classes = TOYS[name]
    points, truth = pattern(rng, POINTS)
    points = points + rng.normal(0, 0.4 * noise, points.shape)
    target = Target("class" if classes else "height", "ABCD"[:classes])
    parts = three_ways(truth if classes else np.zeros(POINTS), shares, rng)
    training, practice, exam = (Data(derived(points[part], inputs), target.encoded(truth[part])) for part in parts)
    return ToyProblem(target, inputs, training, practice, exam, points[parts[0]])
