"""Made-up schools whose forms record neither gender nor age, and whose other facts hide them."""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from notmagic.engine.layers import students
from notmagic.engine.layers.search import Split
from notmagic.engine.layers.table import Examples

CLASS_SIZE, UNSEEN = 180, 3000
LUCK = 0.03  # so small a class moves the miss by up to this share, by chance alone
FEW_GROUPS, MANY_GROUPS = ("house", "door", "lunch", "choir"), ("locker", "bus", "tutor", "street")
SLEEP = {"little": -0.8, "some": 0, "plenty": 0.8}


class Fact(NamedTuple):
    source: str  # gender, age, sleep or luck
    groups: int


class School(NamedTuple):
    split: Split
    facts: dict[str, Fact]  # by their names on the forms, in the order that they stand


def school(rng: Generator, *facts: Fact) -> School:
    """At most four of the facts have up to five groups, and at most four have more."""
    few, many = (list(map(str, rng.permutation(names))) for names in (FEW_GROUPS, MANY_GROUPS))
    named = {(few if facts[n].groups <= 5 else many).pop(): facts[n] for n in rng.permutation(len(facts))}

    def forms(size: int) -> Examples:
        pupils = students.made_up_class(rng, size)
        if any(fact.source == "sleep" for fact in facts):
            pupils = students.with_influence(pupils, "sleep", SLEEP, rng)
        codes = {}
        for name, (source, groups) in named.items():
            real = pupils.codes.get(source, np.zeros(size, int))
            parts = groups // (real.max() + 1)  # each real group is dealt evenly into this many
            codes[name] = parts * real + np.lexsort((rng.random(size), real)).argsort() % parts
        return Examples(
            {name: list(map(str, range(fact.groups))) for name, fact in named.items()}, codes, pupils.target
        )

    return School(Split(forms(CLASS_SIZE), forms(UNSEEN)), named)
