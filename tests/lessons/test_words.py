import re
from math import dist

import pytest

from notmagic.engine.words.distance import great_circle
from notmagic.lessons.errors import MoveError
from support.sessions import finish_step, play, session_at, shown


@pytest.mark.parametrize("seed", range(6))
def test_only_one_place_is_the_right_distance_from_all_three_landmarks(seed):
    step = session_at("how-far", 1, seed).step
    places = [(x, y) for x in range(21) for y in range(13)]
    fits = [p for p in places if all(dist(p, step.marks[name]) == wanted for name, wanted in step.wanted.items())]
    assert fits == [step.spot]
    assert set(step.marks.values()) <= set(places)


def test_a_degree_of_longitude_shrinks():
    session = session_at("how-far", 2)
    assert play(session, "9.66", "17.25").endswith("17.25 × 0.79 = 13.6.")
    assert (play(session, "16.7").endswith("= 16.68."), session.spent) == (True, 0)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize(("level", "number"), [("more-dimensions", 3), ("how-far", 3), ("how-far", 4)])
def test_no_one_slider_wins(level, number, seed):
    step = session_at(level, number, seed).step
    moves = (f"set {name} {value}" for name, knob in step.knobs.items() for value in knob.grid())
    assert not any(step.won(step.apply(step.start(), move).state) for move in moves)


def fly_to_the_nearest(session):
    places, here, left = session.step.places, session.step.depot, set(session.step.towns)
    while left:
        here = min(left, key=lambda town: great_circle(places[here], places[town]))
        yield play(session, f"fly to {here.lower()}")
        left.remove(here)


@pytest.mark.parametrize("seed", range(12))
def test_the_nearest_town_each_time_gets_round_once_and_then_fails(seed):
    session = session_at("bay-map", 2, seed)
    assert not any("nearer" in reply for reply in fly_to_the_nearest(session))
    assert (session.goal_met, session.award.stars) == (True, 3)
    play(session, "next")
    assert any("battery dies" in reply for reply in fly_to_the_nearest(session))


def test_a_detour_names_the_nearer_town_and_its_pin_outlasts_a_recharge():
    session = session_at("bay-map", 2)
    _, nearest, *_, last = session.step.fitting[0]
    assert f"{last} is at" not in shown(session)
    assert f"{nearest} was nearer" in play(session, f"fly {last}")
    assert next(session.solution()) == "recharge"
    play(session, "recharge")
    assert (f"{last} is at" in shown(session), session.spent) == (True, 1)


def test_a_pin_that_misses_is_told_where_it_fell():
    session = session_at("bay-map")
    reply = play(session, "answer pine", "place pine 37.8 -122.36", "check")
    assert reply == "Splash! That is 3.3 miles off. Pine belongs further west."
    assert "8.2 miles from you" in play(session, "place pine 37.8 -122.42", "check")


def test_the_address_that_was_guessed_is_pinned_first():
    session = session_at("bay-map")
    play(session, "answer oak")
    assert next(session.solution()).startswith("place Oak")


def test_a_sentence_counts_each_time_that_it_is_written():
    session = session_at("count-sentences", 2)
    play(session, "the lion met a fish")
    before = shown(session)
    play(session, "the lion met a fish")
    assert (shown(session) != before, session.spent) == (True, 2)


def test_every_dimension_at_once_parts_the_words_but_is_too_many():
    session = session_at("more-dimensions", 1)
    assert "at one point" in play(session, "check")
    assert "takes 6 dimensions" in play(session, *(f"set {name} on" for name in session.step.selectors), "check")


def test_stretching_every_dimension_keeps_the_neighbours_and_stretching_one_does_not():
    session = session_at("more-dimensions", 3)

    def nearest(move):
        play(session, move)
        return re.findall(r"nearest . (\w+)", shown(session))

    assert nearest("everything 1") == nearest("everything 10") != nearest("length 20")


def test_fifteen_questions_could_part_every_word():
    assert (
        play(session_at("more-dimensions", 2), "16", "900")
        == "You said 900. Each doubles the room, so for 18,500 the number needed = 15."
    )


def test_a_plural_counts_for_its_word():
    assert "oven–fish" in play(session_at("count-sentences", 2), "fishes and ovens in gardens")


def test_a_step_that_did_nothing_confirms_no_analogy():
    session = session_at("word-arithmetic", 2)
    assert "was near up already" in play(session, "pizza sock up down")
    assert "✓" in play(session, "cow calf sheep lamb")
    assert session.view().score == "1 of 3"


def test_the_example_is_not_an_analogy_of_your_own():
    with pytest.raises(MoveError, match="the example"):
        play(session_at("word-arithmetic", 2), "dog puppy cat kitten")


@pytest.mark.parametrize("seed", range(6))
def test_even_bets_lose_and_the_longest_memory_meets_a_new_start(seed):
    session = session_at("next-word", 1, seed)
    assert "never met this exact start" in " ".join(play(session, "bet") for _ in range(5))
    assert not session.goal_met


def test_attention_that_is_taken_back_returns_to_the_word_itself():
    session = session_at("attention")
    before = shown(session)
    play(session, "set tree 1", "set tree 0")
    assert shown(session) == before


@pytest.mark.parametrize(("owner", "ending"), [("elephant", "sprays"), ("car", "holds"), ("tree", "grows")])
def test_the_next_word_follows_the_attention(owner, ending):
    assert f'It would write "{ending}"' in play(session_at("attention", 4), f"set {owner} 1")


def test_by_count_nearly_every_word_clings_to_the_and_against_chance_none_does():
    session = session_at("count-sentences", 3)
    before = shown(session)
    finish_step(session)
    assert (before.count("is tied to the"), shown(session).count("is tied to the")) == (8, 0)


def test_a_three_way_tie_is_pointed_out():
    session = session_at("count-sentences", 2)
    assert "tie" not in play(session, "lion fish tree")
    assert "A tie for the top" in play(session, "lion fish tree")


@pytest.mark.parametrize("seed", range(8))
def test_the_partner_that_stands_out_is_the_one_that_the_map_ties_it_to(seed):
    session = session_at("count-sentences", 3, seed)
    finish_step(session)
    assert "{word} is tied to {partner}".format(**session.step.facts(session.state)) in shown(session)


def test_attention_says_when_a_blend_leaves_the_flat_map():
    session = session_at("attention", 2)
    assert "off this flat map" not in play(session, "elephant 0.3")
    assert "off this flat map" in play(session, "cracked 0.5")
