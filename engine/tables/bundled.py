"""The tables that come with the game."""

from functools import cache

import numpy as np

from notmagic.assets import FOLDER
from notmagic.engine.layers import students
from notmagic.engine.tables.columns import Numbers, Sheet, Texts

BUNDLED = ("titanic", "students", "penguins")


@cache
def bundled(name: str) -> Sheet:
    if name != "students":
        from notmagic.engine.tables.reading import read_sheet  # pandas takes too long to import for nothing

        return read_sheet(FOLDER / f"{name}.csv")
    pupils = students.surveyed(np.random.default_rng(0))
    columns: dict[str, Numbers | Texts] = {
        "gender": Texts(pupils.labels["gender"], pupils.codes["gender"]),
        "age": Numbers(pupils.codes["age"] + float(students.AGES[0])),
        "colour": Texts(pupils.labels["colour"], pupils.codes["colour"]),
        "height": Numbers(pupils.target),
    }
    return Sheet(name, columns, ["Heights are in inches. Favourite colours are made up."])
