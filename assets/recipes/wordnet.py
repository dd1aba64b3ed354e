"""Reads Debian's wordnet-base for the other recipes."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

FOLDER = Path("/usr/share/wordnet")


class Meaning(NamedTuple):
    key: str
    words: list[str]
    links: list[list[str]]  # symbol, key, part of speech, and which words it joins
    sentences: list[str]  # its definition and examples


def meanings() -> Iterator[Meaning]:
    for part in ("noun", "verb", "adj", "adv"):
        for line in (FOLDER / f"data.{part}").read_text().splitlines():
            if not line.startswith(" "):
                fields, gloss = line.split(" | ", 1)
                key, _, kind, count, *rest = fields.split()
                size = 2 * int(count, 16)
                words = [re.sub(r"\(.*", "", word).lower() for word in rest[:size:2]]
                links = [rest[size + 1 + 4 * n :][:4] for n in range(int(rest[size]))]
                definition, *examples = gloss.split('; "')
                sentences = [f"{' '.join(words)} {definition}", *examples]
                yield Meaning(key + kind.replace("s", "a"), words, links, sentences)
