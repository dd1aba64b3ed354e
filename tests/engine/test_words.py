import textwrap

import numpy as np
import pytest

from notmagic.assets import FOLDER, blocked_words
from notmagic.engine.errors import NotmagicError
from notmagic.engine.words import bay, counting, reading
from notmagic.engine.words.distance import MILES_A_DEGREE, great_circle, length, shrinkage
from notmagic.engine.words.spelling import words_of
from notmagic.engine.words.vectors import real_vectors, themes

SAN_FRANCISCO, OAKLAND, WALNUT_CREEK = (place for _, place in bay.ADDRESSES.values())
VECTORS = real_vectors()


def test_miles_around_the_bay():
    trips = [(SAN_FRANCISCO, OAKLAND), (OAKLAND, WALNUT_CREEK), (SAN_FRANCISCO, WALNUT_CREEK)]
    assert [round(great_circle(*trip), 2) for trip in trips] == [8.19, 16.72, 23.87]
    north, east = np.subtract(WALNUT_CREEK, OAKLAND) * MILES_A_DEGREE
    assert (round(north, 2), round(east, 2), round(east * shrinkage(OAKLAND[0]), 1)) == (9.66, 17.25, 13.6)


def test_the_bay_is_wet_and_the_hills_are_dry():
    assert bay.is_land([-122.7, -122.45, -122.3, -122.0], [37.7]).tolist() == [[False, True, False, True]]


def test_rescaling_every_dimension_keeps_the_order_and_rescaling_one_does_not():
    gaps = np.array([[6.7, 0], [1.1, 30], [2.9, 15]])
    assert length(gaps).argsort().tolist() == length(gaps * 7).argsort().tolist()
    assert length(gaps).argmin() != length(gaps * [20, 1]).argmin()


def test_surprise_is_the_log_of_real_over_chance_and_never_below_zero():
    expected = counting.expected_counts(np.array([10.0]), np.array([90.0, 10]), 100)
    assert counting.ppmi(np.array([[8.0, 4]]), expected)[0] == pytest.approx([0, np.log(4)])


def test_the_vectors_are_small_and_fit_for_a_classroom():
    assert sum((FOLDER / name).stat().st_size for name in ("vectors.npy", "words.txt")) < 5_000_000
    assert len(VECTORS.words) == len(set(VECTORS.words)) > 18_000
    assert not blocked_words() & set(VECTORS.words)
    assert {word for words in themes().values() for word in words} <= set(VECTORS.words)


@pytest.mark.parametrize("words", ["man woman king queen", "france paris japan tokyo", "big bigger small smaller"])
def test_analogies(words):
    *given, answer = words.split()
    assert VECTORS.analogy(*given)[0].word == answer


@pytest.mark.parametrize(
    ("typed", "word"), [("Apples", "apple"), ("CITIES", "city"), ("foxes", "fox"), ("dog's", "dog"), ("news", "news")]
)
def test_capitals_and_plurals_just_work(typed, word):
    assert VECTORS.find(typed) == word


def test_a_misspelling_gets_suggestions():
    with pytest.raises(NotmagicError, match="Did you mean mountain"):
        VECTORS.find("mountian")


def test_words_in_other_scripts_stay_whole():
    assert words_of("नमस्ते दुनिया। Καλημέρα, l’été!") == ["नमस्ते", "दुनिया", "καλημέρα", "l'été"]


TEXT = " ".join(counting.practice_sentences()) + " The café's pie isn't \"naïve\" - it is très bon."


@pytest.mark.parametrize(
    "saved",
    [
        TEXT.encode("utf-16"),
        TEXT.encode("utf-8-sig"),
        TEXT.replace("'", "’").replace('"', "“").encode("cp1252"),
        "\r\n".join(textwrap.wrap(TEXT, 30)).encode(),
        TEXT.replace("é", "e\u0301").encode(),
    ],
)
def test_a_text_as_people_save_it_gives_the_same_map(tmp_path, saved):
    (tmp_path / "book.txt").write_bytes(saved)
    found, clean = reading.vectors_from_file(tmp_path / "book.txt"), reading.vectors_from_text(TEXT)
    assert found.words == clean.words
    assert found.neighbours("café's") == clean.neighbours("café's")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 9, "not plain text"),
        (b"1 2 3", "too few"),
        (b"a " * 3000, "limit"),
    ],
)
def test_a_file_that_cannot_be_mapped_is_refused(tmp_path, monkeypatch, content, cause):
    monkeypatch.setattr(reading, "LARGEST_FILE", 5000)
    (tmp_path / "file").write_bytes(content)
    with pytest.raises(NotmagicError, match=cause):
        reading.vectors_from_file(tmp_path / "file")


def test_words_used_alike_end_up_together_however_the_text_is_cut_into_chunks(monkeypatch):
    rng = np.random.default_rng(0)
    groups = list(themes().values())
    text = " ".join(f"{' '.join(rng.choice(groups[rng.integers(len(groups))], 6))}." for _ in range(3000))
    whole = reading.vectors_from_text(text)
    assert {word for word, _ in whole.neighbours("piano", 5)} <= set(themes()["music"])
    monkeypatch.setattr(reading, "CHUNK", 1000)
    assert reading.vectors_from_text(text).neighbours("piano") == whole.neighbours("piano")


def test_strangers_are_as_far_apart_as_the_chain_between_them():
    counts = np.array([[0.0, 4, 0], [4, 0, 1], [0, 1, 0]])
    assert counting.distances_by_way_of(counts)[0].tolist() == [0, 0.25, 1.25]
