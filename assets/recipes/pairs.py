"""Builds pairs.csv: python -m notmagic.assets.recipes.pairs (needs Debian's wordnet-base)"""

import re
from itertools import permutations

from notmagic.assets.recipes.sources import write_table
from notmagic.assets.recipes.wordnet import meanings

WORDS = "hot cold fire ice sun day night moon light dark apple tree salt pepper bread butter black white snow".split()


def main() -> None:
    every = {meaning.key: meaning for meaning in meanings()}
    opposites = {
        (meaning.words[int(ends[:2], 16) - 1], every[key + kind].words[int(ends[2:], 16) - 1])
        for meaning in every.values()
        for symbol, key, kind, ends in meaning.links
        if symbol == "!"
    }
    sentences = [
        [w.removesuffix("s") for w in re.findall("[a-z]+", text.lower())]
        for m in every.values()
        for text in m.sentences
    ]
    holding = {word: {n for n, sentence in enumerate(sentences) if word in sentence} for word in WORDS}
    rows = (
        (
            a,
            b,
            len(shared),
            sum(sentences[n].index(a) < sentences[n].index(b) for n in shared),
            int((a, b) in opposites),
        )
        for a, b in permutations(WORDS, 2)
        for shared in [holding[a] & holding[b]]
    )
    write_table("pairs.csv", ["first", "second", "same_sentence", "in_this_order", "opposites"], rows)


if __name__ == "__main__":
    main()
