"""A made-up school whose forms record neither gender nor age, and whose other facts hide them."""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from notmagic.engine.layers import students
from notmagic.engine.layers.search import Split
from notmagic.engine.layers.table import Examples

CLASS_SIZE, UNSEEN = 180, 3000
LUCK = 0.03  # so small a class moves the miss by up to this share, by chance alone
FEW_KINDS, MANY_KINDS = ("house", "door", "lunch", "choir"), ("locker", "bus", "tutor", "street")
SLEEP = {"little": -0.8, "some": 0, "plenty": 0.8}
LUCKY, GROUPS = (3, 10, 20, 60), 4  # the kinds of each fact that tells nothing; groups to a year


class School(NamedTuple):
    split: Split
    last_year: Examples
    truths: dict[str, str]  # what each fact on the forms really is, in the order that they stand


def school(rng: Generator) -> School:
    few, many = (list(map(str, rng.permutation(names))) for names in (FEW_KINDS, MANY_KINDS))
    (gender, mirror, sleep, *lucky), age = [*few, *many[1:]], many[0]

    def forms(size: int) -> Examples:
        pupils = students.with_influence(students.made_up_class(rng, size), "sleep", SLEEP, rng)
        real, by_age = pupils.codes, pupils.codes["age"].argsort(kind="stable").argsort()
        codes = {gender: real["gender"], mirror: real["gender"], sleep: real["sleep"]}
        codes[age] = GROUPS * real["age"] + by_age % GROUPS
        codes |= {name: rng.permutation(size) % kinds for name, kinds in zip(lucky, LUCKY, strict=True)}
        return Examples({name: list(map(str, np.unique(own))) for name, own in codes.items()}, codes, pupils.target)

    truths = {gender: f"gender, as is {mirror}", mirror: f"gender, as is {gender}", sleep: "sleep: slight, but real"}
    truths[age] = f"age, in {GROUPS} groups a year"
    truths |= {
        name: f"luck: {CLASS_SIZE // kinds} students to a number" for name, kinds in zip(lucky, LUCKY, strict=True)
    }
    order = map(str, rng.permutation(list(truths)))
    return School(Split(forms(CLASS_SIZE), forms(UNSEEN)), forms(CLASS_SIZE), {name: truths[name] for name in order})
