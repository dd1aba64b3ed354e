"""The tables that come with the game. They are clean, so no key need wait for pandas to be imported."""

import csv
from functools import cache

import numpy as np

from notmagic.assets import lines
from notmagic.engine.layers import students
from notmagic.engine.tables.columns import Numbers, Sheet, Texts, tidy_text
from notmagic.engine.tables.numerals import GAPS

BUNDLED = ("titanic", "students", "penguins")


@cache
def bundled(name: str) -> Sheet:
    if name != "students":
        cells = zip(*csv.reader(lines(f"{name}.csv")), strict=True)
        return Sheet(f"{name}.csv", {heading: _column(column) for heading, *column in cells})
    pupils = students.surveyed(np.random.default_rng(0))
    columns: dict[str, Numbers | Texts] = {
        "gender": Texts(pupils.labels["gender"], pupils.codes["gender"]),
        "age": Numbers(pupils.codes["age"] + float(students.AGES[0])),
        "colour": Texts(pupils.labels["colour"], pupils.codes["colour"]),
        "height": Numbers(pupils.target),
    }
    return Sheet(name, columns, ["Heights are in inches. Favourite colours are made up."])


def _column(cells: list[str]) -> Numbers | Texts:
    texts = list(map(tidy_text, cells))
    try:
        return Numbers(np.array([np.nan if text in GAPS else float(text) for text in texts]))
    except ValueError:
        return Texts.of(texts)
