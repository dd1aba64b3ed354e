"""A level's prose: {names} are filled in, *stars* mark a new term, and <keys|typed> differs in plain mode."""

import re
from collections.abc import Collection, Mapping

from notmagic.lessons.showing.view import Ink, Tone

_PLACEHOLDER = re.compile(r"\{([^{}]*)\}")


def placeholders(template: str) -> set[str]:
    return set(_PLACEHOLDER.findall(template))


def filled(template: str, facts: Mapping[str, str]) -> str:
    return "".join(ink.text for ink in inked(template, facts))


def inked(template: str, facts: Mapping[str, str], tone: Tone = "plain") -> tuple[Ink, ...]:
    # Split before filling in, so that a star in a player's own text stays a star.
    parts = re.split(r"(\*[^*]+\*|<[^<>|]*\|[^<>|]*>)", " ".join(template.split()))
    inks = []
    for n, part in enumerate(parts):
        text = _PLACEHOLDER.sub(lambda name: facts.get(name[1], name[0]), part[1:-1] if n % 2 else part)
        if n % 2 and part.startswith("<"):
            inks.append(Ink(text.partition("|")[0], tone, text.partition("|")[2]))
        elif text:
            inks.append(Ink(text, "accent" if n % 2 else tone))
    return tuple(inks)


def diagram(lit: Collection[str]) -> tuple[Ink, ...]:
    """The three parts of a language model, with those being played in brackets."""
    parts = {"vectors": "text to vectors", "transformer": "transformer moves them", "next": "odds of next word"}
    inks = (Ink(f"[{text}]", "warm", "") if part in lit else Ink(text, "dim", "") for part, text in parts.items())
    playing = ", then ".join(text for part, text in parts.items() if part in lit)
    spoken = Ink("", spoken=f"Of the model's three parts, this is: {playing}.")
    return (*tuple(piece for ink in inks for piece in (Ink(" ──▶ ", "dim", ""), ink))[1:], spoken)
