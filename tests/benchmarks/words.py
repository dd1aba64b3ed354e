"""The word vectors and the making of a map, beside gensim."""

import os
import sys
import time
from pathlib import Path

import numpy as np
from gensim.models import KeyedVectors
from gensim.test.utils import datapath

from benchmarks.report import p95, report, timed
from notmagic.engine.words.vectors import real_vectors
from support.terminal import NOTMAGIC

ASK = "import sys; from gensim.models import KeyedVectors as K; print(K.load(sys.argv[1]).most_similar('river'))"
LEARN = """
import os, sys
from gensim.models import Word2Vec
from gensim.utils import simple_preprocess
sentences = [simple_preprocess(line) for line in open(sys.argv[1], encoding="utf-8")]
print(Word2Vec(sentences, workers=os.cpu_count()).wv.most_similar("river"))
"""


def write_text(file, count, words):
    """Words as uneven in frequency as a language's, with a long tail of rare ones."""
    rng = np.random.default_rng(0)
    pool = np.array([*words, *(f"{word}{ending}" for ending in ("s", "ish", "ful", "let") for word in words)], object)
    odds = 1 / np.arange(3, len(pool) + 3)
    sentences = rng.choice(pool, (count // 16, 16), p=odds / odds.sum())
    file.write_text("".join(f"{' '.join(sentence).capitalize()}.\n" for sentence in sentences), "utf-8")


def main():
    home, vectors = Path(os.environ["NOTMAGIC_HOME"]), real_vectors()
    peer = KeyedVectors(vectors.table.shape[1])
    peer.add_vectors(vectors.words, vectors.table)
    for test in ("wordsim353.tsv", "simlex999.txt"):
        _, (spearman, _), unknown = peer.evaluate_word_pairs(datapath(test))
        report(test, f"Spearman {spearman:.3f}, {unknown:.0f}% of pairs unknown")

    times = []
    for word in vectors.words[::90]:
        started = time.perf_counter()
        vectors.neighbours(word)
        times.append(1000 * (time.perf_counter() - started))
    report("a neighbour query", f"p95 {p95(times):.2f} ms", p95(times) < 5)

    peer.save(str(home / "vectors.kv"))
    ours = timed(NOTMAGIC, "words", "near", "river", runs=5)[0]
    theirs = timed(sys.executable, "-c", ASK, home / "vectors.kv", runs=5)[0]
    report("words near", f"{ours:.2f} s against {theirs:.2f}: {theirs / ours:.1f}x", theirs >= 2 * ours)

    for count in (20_000, 1_000_000, 10_000_000):
        write_text(home / "text.txt", count, ["river", *vectors.words])
        ours, peak, _ = timed(NOTMAGIC, "words", "near", "river", "--text", home / "text.txt", runs=3)
        theirs = timed(sys.executable, "-c", LEARN, home / "text.txt")[0]
        figures = f"{ours:.2f} s against {theirs:.2f}: {theirs / ours:.1f}x, {peak:.0f} MB"
        report(f"a map from {count:,} words", figures, theirs >= 2 * ours and (peak < 500 or count > 10**6))
