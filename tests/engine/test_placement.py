import numpy as np
import pytest

from notmagic.engine.words import counting, placement
from notmagic.engine.words.distance import distances_between

POINTS = np.random.default_rng(0).normal(size=(6, 2))
WANTED = distances_between(np.random.default_rng(1).normal(size=(6, 5)))


@pytest.mark.parametrize("change", [[[3, 0], [0, 3]], [[-1, 0], [0, 1]], [[0.6, -0.8], [0.8, 0.6]]])
def test_a_map_scores_the_same_scaled_mirrored_turned_or_shifted(change):
    moved = POINTS @ np.array(change) + [7, -2]
    assert placement.distortion(moved, WANTED) == pytest.approx(placement.distortion(POINTS, WANTED))


def test_a_heap_of_points_is_the_worst_map():
    assert placement.distortion(np.zeros((6, 2)), WANTED) == 1


def test_distances_that_came_from_a_flat_map_are_laid_out_exactly():
    wanted = distances_between(POINTS)
    assert placement.distortion(placement.flat_layout(wanted), wanted) < 1e-6


def test_the_practice_sentences_chain_apple_to_elephant():
    counts = counting.same_sentence_counts(counting.practice_sentences(), ["apple", "tree", "trunk", "elephant"])
    assert counts[np.triu_indices(4, 1)].tolist() == [12, 2, 0, 9, 2, 8]
