"""A table once it has been read: each column is numbers or text."""

import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from notmagic.engine.arrays import Flags, Floats, Integers
from notmagic.engine.tables.numerals import GAPS

SHORT_FORMS = {"y": "yes", "n": "no"}
_NARROW = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}  # NFKC would do this, but also turn 10² into 102


class Numbers(NamedTuple):
    values: Floats  # NaN for a gap
    unreadable: int = 0  # cells that held something else, and count as gaps

    @property
    def gaps(self) -> Flags:
        return np.isnan(self.values)


class Texts(NamedTuple):
    labels: Sequence[str]
    codes: Integers  # -1 for a gap

    @classmethod
    def of(cls, texts: Sequence[str]) -> "Texts":
        """From cells that have been tidied."""
        places = {label: n for n, label in enumerate(sorted(set(texts) - GAPS))}
        return cls(list(places), np.array([places.get(text, -1) for text in texts]))

    @property
    def gaps(self) -> Flags:
        return self.codes < 0


class Sheet(NamedTuple):
    name: str
    columns: dict[str, Numbers | Texts]
    notes: Sequence[str] = ()  # on how it was read
    decimal: str = "."


def tidy_text(text: str) -> str:
    """So that `Male` and `male ` are one value, whatever keyboard typed them."""
    return " ".join(unicodedata.normalize("NFC", text).translate(_NARROW).split()).casefold()
