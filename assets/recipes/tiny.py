"""Builds tiny.npy, the game's transformer as already trained: python -m notmagic.assets.recipes.tiny"""

import numpy as np

from notmagic.assets import FOLDER
from notmagic.engine.language import corpus, tiny


def main() -> None:
    rng, tokens = np.random.default_rng(0), corpus.as_tokens(corpus.corpus().training)
    weights = tiny.random_weights(rng)
    for rate, steps in ((0.005, 500), (0.001, 200)):
        student = tiny.Student(weights, rate)
        student.study(tokens, steps, rng)
        weights = student.weights
    np.save(FOLDER / "tiny.npy", weights)


if __name__ == "__main__":
    main()
