"""The tables that come with the game. They are clean, so no key need wait for pandas to be imported."""

import csv
from functools import cache

import numpy as np

from notmagic.assets import FOLDER
from notmagic.engine.layers import students
from notmagic.engine.tables.columns import Numbers, Sheet, Texts, tidy_text

BUNDLED = ("titanic", "students", "penguins")


@cache
def bundled(name: str) -> Sheet:
    if name != "students":
        with (FOLDER / f"{name}.csv").open(encoding="utf-8", newline="") as file:
            cells = zip(*csv.reader(file), strict=True)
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
    cells = ["" if cell == "NA" else cell for cell in cells]
    try:
        return Numbers(np.array([float(cell or "nan") for cell in cells]))
    except ValueError:
        texts = list(map(tidy_text, cells))
        places = {label: n for n, label in enumerate(sorted(set(texts) - {""}))}
        return Texts(list(places), np.array([places.get(text, -1) for text in texts]))
