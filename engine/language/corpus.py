"""The tiny language that the game's own transformer learns. It is made up, so that earlier words decide later ones."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from notmagic.engine.arrays import Integers

Sentence = tuple[str, ...]
START, STOP = "<start>", "."

# What a subject has, and what that then does. The middle word alone never says which.
SUBJECTS = {
    "elephant": ("trunk", "sprays", "water"),
    "tree": ("trunk", "grows", "leaves"),
    "dog": ("bark", "wakes", "people"),
    "car": ("trunk", "holds", "bags"),
    "piano": ("key", "plays", "music"),
    "door": ("key", "opens", "locks"),
    "oak": ("bark", "feels", "rough"),
    "duck": ("bill", "catches", "fish"),
    "shop": ("bill", "costs", "money"),
}
# In each list, earlier choices are commoner.
OPENERS = ("i see the", "here is the", "we found the")
KINDS = ("", "old", "big", "quiet")
PLACES = ("", "by the river", "in the park", "near the school")
SIZES = ("", "long", "strong", "small")

FRENCH = {
    "dog": "chien",
    "tree": "arbre",
    "door": "porte",
    "duck": "canard",
    "car": "voiture",
    "key": "clef",
    "water": "eau",
    "fish": "poisson",
}
HOMES = {"dog": "house", "duck": "pond", "elephant": "zoo", "fish": "sea"}
MANNERS = ("it is {} .", "{} , my friend .")  # two ways to give an answer


def story(opener: str, kind: str, subject: str, place: str, size: str) -> Sentence:
    return tuple(f"{opener} {kind} {subject} {place} and its {size} {' '.join(SUBJECTS[subject])} {STOP}".split())


def facts() -> list[Sentence]:
    french = (f"the french for {word} is {answer} ." for word, answer in FRENCH.items())
    return [
        tuple(text.split()) for text in (*french, *(f"the {who} lives in the {home} ." for who, home in HOMES.items()))
    ]


def questions() -> dict[str, str]:
    french = {f"what is the french for {word} ?": answer for word, answer in FRENCH.items()}
    return french | {f"where does the {who} live ?": home for who, home in HOMES.items()}


def reply(question: str, manner: str) -> str:
    answer = questions()[question]
    return manner.format(f"the {answer}" if answer in HOMES.values() else answer)


def conversation(question: str, manner: str) -> Sentence:
    return tuple(f"{question} {reply(question, manner)}".split())


class Corpus(NamedTuple):
    training: list[Sentence]  # common sentences are in it several times
    unseen: list[Sentence]  # none of these is


def _draw(rng: Generator, count: int) -> list[Sentence]:
    def pick(options: Sequence[str], skew: float) -> list[str]:
        odds = 1 / np.arange(1, len(options) + 1) ** skew
        return rng.choice(options, count, p=odds / odds.sum()).tolist()

    lists = ((OPENERS, 1), (KINDS, 0.7), (list(SUBJECTS), 0.3), (PLACES, 0.3), (SIZES, 0.7))
    return list(map(story, *(pick(*one) for one in lists)))


@cache
def corpus() -> Corpus:
    stories = _draw(np.random.default_rng(0), 1400)
    distinct = list(dict.fromkeys(stories))
    unseen = [one for subject in SUBJECTS for one in [s for s in reversed(distinct) if subject in s][:5]]
    kept_out = set(unseen)
    return Corpus([one for one in stories if one not in kept_out] + facts() * 20, unseen)


@cache
def vocabulary() -> list[str]:
    """It has the words for questions too, though the corpus never uses them."""
    texts = (*OPENERS, *KINDS, *PLACES, *SIZES, "and its", *SUBJECTS, *questions(), *MANNERS)
    words = {*" ".join(texts).split(), *(word for one in (*SUBJECTS.values(), *facts()) for word in one)}
    return [START, *sorted(words - {"{}"})]


@cache
def _numbers() -> dict[str, int]:
    return {word: n for n, word in enumerate(vocabulary())}


def as_tokens(sentences: Sequence[Sequence[str]]) -> Integers:
    """Each begins with the start token, which also pads the short ones."""
    numbers, longest = _numbers(), max(map(len, sentences))
    return np.array([[0, *map(numbers.__getitem__, one), *[0] * (longest - len(one))] for one in sentences])


@cache
def _grammar() -> re.Pattern[str]:
    def one_of(options: Sequence[str]) -> str:
        return f"({'|'.join(f'{option} '.lstrip() for option in options)})"

    middles = (f"{subject} {one_of(PLACES)}and its {one_of(SIZES)}{' '.join(end)}" for subject, end in SUBJECTS.items())
    return re.compile(rf"{one_of(OPENERS)}{one_of(KINDS)}({'|'.join(middles)}) \.")


def makes_sense(sentence: Sentence) -> bool:
    return bool(_grammar().fullmatch(" ".join(sentence))) or sentence in facts()
