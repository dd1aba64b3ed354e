"""Bundled data. CREDITS.md says where each file comes from."""

import codecs
import csv
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent


def table_rows(name: str) -> list[list[str]]:
    """A table's rows, without its heading."""
    with (FOLDER / name).open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file))[1:]


def lines(name: str) -> list[str]:
    return (FOLDER / name).read_text("utf-8").splitlines()


@cache
def blocked_words() -> frozenset[str]:
    """Slurs and sexual terms, which the game never offers."""
    return frozenset(codecs.decode((FOLDER / "blocked.txt").read_text("utf-8"), "rot13").split())
