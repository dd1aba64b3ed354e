import numpy as np
import pytest

from notmagic.engine.language import corpus, merges, tiny
from notmagic.engine.language.blueprint import GPT2, Blueprint
from notmagic.engine.language.counting import CountingModel
from notmagic.engine.language.sampling import odds_from, roll
from notmagic.engine.language.transformer import Memory, Trace, Transformer

SMALL = Blueprint(vocabulary=7, context=6, width=4, layers=2, heads=2)


@pytest.mark.parametrize("removed", [(), ("attention",), ("neurons",)])
def test_gradients_match_finite_differences(removed):
    rng = np.random.default_rng(0)
    weights, slopes = rng.normal(0, 0.5, SMALL.parameters), np.zeros(SMALL.parameters)
    model = Transformer(SMALL, SMALL.tables(weights), SMALL.tables(slopes), removed)
    tokens, counted = rng.integers(7, size=(3, 6)), rng.random((3, 5)) > 0.2
    rises = []
    for n, weight in enumerate(weights.copy()):
        losses = []
        for weights[n] in (weight + 1e-5, weight - 1e-5, weight):
            losses.append(model.learn(tokens, counted))
        rises.append((losses[0] - losses[1]) / 2e-5)
    assert slopes == pytest.approx(rises, abs=1e-6)


def test_reading_a_token_at_a_time_gives_the_same_odds_and_attention_adds_up_to_one():
    model, tokens = tiny.built(tiny.trained_weights()), corpus.as_tokens(corpus.corpus().unseen[:2])[:, :9]
    memory, trace = Memory(tiny.TINY, 2, 9), Trace()
    bit_by_bit = [model.next_scores(part, memory) for part in np.split(tokens, [4, 5, 8], axis=1)][-1]
    assert bit_by_bit == pytest.approx(model.next_scores(tokens), abs=1e-4)
    model.forward(tokens, trace=trace)
    assert np.sum(trace.attention, axis=-1) == pytest.approx(1, abs=1e-5)


def test_sizes():
    assert GPT2.parameters == 124_439_808
    assert tiny.TINY.parameters == 28_480


def test_a_fresh_transformer_soon_beats_the_last_word_model_on_unseen_sentences():
    training, unseen = corpus.corpus()
    assert not set(training) & set(unseen)
    rng = np.random.default_rng(5)
    student = tiny.Student(tiny.random_weights(rng), 0.005)
    student.study(corpus.as_tokens(training), 300, rng)
    starts, answers = [one[:-3] for one in unseen], np.array([one[-3] for one in unseen])
    assert np.mean(tiny.guesses(student.model, starts) == answers) > 0.95
    assert np.mean(list(map(CountingModel(training, 1).guess, starts)) == answers) < 0.5


def test_temperature_and_top_k():
    scores = np.log([0.1, 0.6, 0.3])
    assert odds_from(scores) == pytest.approx([0.1, 0.6, 0.3])
    assert odds_from(scores, 0) == pytest.approx([0, 1, 0])
    assert odds_from(scores, 0.5) == pytest.approx(np.array([1, 36, 9]) / 46)
    assert odds_from(scores, top=2) == pytest.approx([0, 2 / 3, 1 / 3])
    assert [roll(odds_from(scores), throw) for throw in (0, 0.11, 0.69, 0.71, 0.999999)] == [0, 1, 1, 2, 2]
    assert roll(odds_from(scores, top=1), 0) == 1


def test_byte_pair_merges():
    learned = merges.learn_merges("low lower lowest slow", 3)
    assert learned == [("l", "o"), ("lo", "w"), (" ", "low")]
    assert merges.tokenised(" glow low", learned) == (" ", "g", "low", " low")
