"""Students and their heights in inches: made-up ones, and a real survey."""

from functools import cache

import numpy as np
from numpy.random import Generator

from notmagic.assets import table_rows
from notmagic.engine.arrays import Floats, Integers
from notmagic.engine.layers.table import Examples

CM_PER_INCH = 2.54
AGES = (14, 15, 16, 17, 18)
COLOURS = ("red", "blue", "green", "yellow", "purple")
LABELS = {"gender": ("girl", "boy"), "age": tuple(map(str, AGES)), "colour": COLOURS}

# Made-up average heights, by age.
EVERYONE = (64, 65, 66, 66, 67)
BY_GENDER = ((63, 64, 65, 65, 65), (65, 67, 68, 69, 70))

FIVE_NAMES = ("Jim", "Kyle", "Jane", "Jill", "Joane")
FIVE = Examples(
    LABELS,
    {"gender": np.array([1, 1, 0, 0, 0]), "age": np.array([1, 2, 3, 4, 0]), "colour": np.array([0, 0, 1, 1, 1])},
    np.array([67.0, 68, 65, 65, 63]),
)
FIVE_PREDICTIONS = np.array([66.0, 68, 66, 65, 64])  # from some model, to practise scoring on

SHIRTS = ("XS", "S", "M", "L", "XL")
SHIRT_EDGES = (60.5, 64.5, 68.5, 72.5)  # the heights at which one size gives way to the next


def age_formula(age: float) -> float:
    return 63.98 + 1.18 * (min(age, 16) - 14) + 0.49 * max(age - 16, 0)


def made_up_class(rng: Generator, size: int, spread: float = 1.0) -> Examples:
    """The girls' and boys' tables plus noise. Colour is random, and tells nothing."""
    codes: dict[str, Integers] = {name: rng.permutation(size) % len(labels) for name, labels in LABELS.items()}
    typical = np.array(BY_GENDER)[codes["gender"], codes["age"]]
    return Examples(LABELS, codes, np.round(typical + rng.normal(0, spread, size), 1))


@cache
def _survey() -> Examples:
    # Students who gave the same answers share a row, which has their count.
    table = np.array([(sex == "male", *map(int, rest)) for sex, *rest in table_rows("students.csv")])
    gender, age, cm = np.repeat(table[:, :3], table[:, 3].astype(int), axis=0).T
    codes = {"gender": gender.astype(int), "age": age.astype(int) - AGES[0]}
    return Examples({name: LABELS[name] for name in codes}, codes, cm / CM_PER_INCH)


def surveyed(rng: Generator) -> Examples:
    """Real students in a random order. Their favourite colours are made up."""
    students = _survey()[rng.permutation(len(_survey()))]
    return students.with_feature("colour", COLOURS, rng.integers(len(COLOURS), size=len(students)))


def shirt_sizes(heights: Floats) -> Integers:
    return np.digitize(heights, SHIRT_EDGES)


def shirts_that_fit(predicted: Floats, actual: Floats) -> int:
    return int(np.count_nonzero(shirt_sizes(predicted) == shirt_sizes(actual)))
