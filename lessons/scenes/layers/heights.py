"""Heights as people write them, and the tables that the chapter's scenes share."""

import re
from collections.abc import Sequence

from notmagic.engine.layers.students import CM_PER_INCH, FIVE, FIVE_NAMES
from notmagic.lessons.errors import MoveError
from notmagic.lessons.formula import read_number
from notmagic.lessons.showing.figures import figure
from notmagic.lessons.showing.view import Piece, Table

_NUMBER = r"(\d+(?:[.,]\d+)?)"
_INCHES = r"""(?:"|''|”|″|in|ins|inch|inches)"""
_FEET = re.compile(rf"{_NUMBER} ?(?:'|’|′|ft\.?|foot|feet),? ?(?:{_NUMBER} ?{_INCHES}?)?")
_METRIC = re.compile(rf"{_NUMBER} ?(cm|m)")


def read_height(text: str) -> float:
    """Inches, from `66`, `5'6"`, `5 ft 6`, `168cm` or `1.68 m`."""
    text = text.lower().strip()
    if found := _FEET.fullmatch(text):
        return 12 * read_number(found[1]) + read_number(found[2] or "0")
    if found := _METRIC.fullmatch(text):
        return read_number(found[1].replace(",", ".")) * (100 if found[2] == "m" else 1) / CM_PER_INCH
    inches = read_number(re.sub(rf"(?<=\d) ?{_INCHES}$", "", text))
    if inches < 9 or inches > 120:
        raise MoveError(f"""{figure(inches)} inches is nobody's height. Give the unit: 66, 5'6" or 168cm.""")
    return inches


def feet(inches: float) -> str:
    return "{}'{}\"".format(*divmod(round(inches), 12))


def height(inches: float) -> str:
    return f"{figure(inches)} in ({feet(inches)}, {round(inches * CM_PER_INCH)} cm)"


def five_students(extra: Sequence[tuple[str, Sequence[Piece]]], features: Sequence[str] = tuple(FIVE.labels)) -> Table:
    """The five, with more columns on the right."""
    rows = [
        (name, *(FIVE.label(f, n) for f in features), figure(FIVE.target[n]), *(cells[n] for _, cells in extra))
        for n, name in enumerate(FIVE_NAMES)
    ]
    return Table(("", *features, "height", *(title for title, _ in extra)), rows, "<" * (1 + len(features)))
