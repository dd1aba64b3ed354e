"""Byte-pair encoding: make tokens by gluing together, again and again, the commonest pair of neighbours."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise

Pair = tuple[str, str]
Tokens = tuple[str, ...]


def merged(tokens: Sequence[str], pair: Pair) -> Tokens:
    result: list[str] = []
    for token in tokens:
        if result and (result[-1], token) == pair:
            result[-1] += token
        else:
            result.append(token)
    return tuple(result)


def pair_counts(tokens: Sequence[str]) -> Counter[Pair]:
    """As in real tokenisers, a space may begin a token but never follows anything in one."""
    return Counter(pair for pair in pairwise(tokens) if not pair[1].startswith(" "))


def learn_merges(text: str, most: int) -> list[Pair]:
    words: Counter[Tokens] = Counter(tuple(f" {word}") for word in text.split())
    counts: Counter[Pair] = Counter()

    def tally(word: Tokens, times: int) -> None:
        for pair in pairwise(word):
            counts[pair] += times

    for word, times in words.items():
        tally(word, times)
    merges: list[Pair] = []
    while len(merges) < most and counts and counts[pair := max(counts, key=counts.__getitem__)] > 1:
        merges.append(pair)
        for word in [word for word in words if pair[0] in word and pair in pairwise(word)]:
            times = words.pop(word)
            tally(word, -times)
            tally(word := merged(word, pair), times)
            words[word] += times
    return merges


def tokenised(text: str, merges: Iterable[Pair]) -> Tokens:
    tokens = tuple(text)
    for pair in merges:
        tokens = merged(tokens, pair)
    return tokens
