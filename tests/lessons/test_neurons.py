import re

import pytest
from numpy.random import default_rng

from notmagic.lessons.errors import MoveError
from notmagic.lessons.scenes.neurons.scale.signs import Reading
from notmagic.lessons.scenes.neurons.unseen import Overfit
from support.player import Player
from support.sessions import finish_step, play, session_at, shown


def test_any_passenger_or_your_own_age_and_sex_can_be_followed():
    session = session_at("twelve-weights")
    assert "a woman of 44, who survived" in play(session, "passenger margaret brown")
    play(session, "age 30", "sex male")
    assert "A man of 30 (yours)" in shown(session)
    assert "×0.38" in shown(session)


def test_trust_always_adds_up_to_one():
    session = session_at("committee", 2)
    for move in ("set amy 1", "set amy 0.3", "set bob 0"):
        play(session, move)
        assert sum(session.state.values.values()) == pytest.approx(1)


@pytest.mark.parametrize(("level", "setting"), [("downhill", "set size 30"), ("sixty-percent", "set rate 10")])
def test_a_blow_up_is_explained_and_rewound(level, setting):
    session = session_at(level, 2)
    assert "blew up" in play(session, setting, "step 6")
    assert session.state.at == 0
    assert "nan" not in shown(session)


@pytest.mark.parametrize("seed", range(5))
def test_the_salesmans_settings_really_fail(seed):
    session = session_at("sixty-percent", 2, seed)
    play(session, "step 30")
    assert session.view().score == "exam 59.2%"


def test_no_number_of_straight_neurons_solves_either_or():
    session = session_at("bend", 2)
    assert "stuck" in play(session, "set bet yes", "set neurons 16", "goto 300")
    assert not session.goal_met


@pytest.mark.parametrize("seed", range(3))
def test_training_to_the_end_fails_the_exam(seed):
    session = session_at("unseen-passengers", 2, seed)
    play(session, "set class on", "set family on", "set fare on", "set neurons 32", "goto 1500", "exam")
    assert not session.goal_met
    finish_step(session)
    assert (session.goal_met, session.award.stars) == (True, 2)


def test_a_live_run_pauses_rewinds_and_resumes_where_it_was(course, progress):
    player = Player(course, progress, "sixty-percent")
    for move in ("answer 0", "answer 59", "next"):
        player.type(f"/{move}")
    player.press(" ")
    for _ in range(12):
        assert player.shell.screen.pace()
        player.shell.screen.tick()
    before = player.press(" ", "down", "down", "left", "left")
    assert (player.shell.screen.pace(), player.session.state.at) == (None, 10)
    assert Player(course, progress).press("down", "down").splitlines()[:20] == before.splitlines()[:20]


@pytest.mark.parametrize("seed", range(4))
def test_the_committee_draws_smudges_and_the_reference_network_draws_the_word(seed):
    session = session_at("seven-billion", 1, seed)
    assert "12 parameters" in shown(session)
    assert shown(session).count("a smudge") == 4
    play(session, *list(session.solution())[:-1])
    shapes = re.search(r"look like: (.*)\.", shown(session))[1].split("; ")
    assert sum(letter in re.findall("[A-Z]", seen) for letter, seen in zip(session.step.word, shapes, strict=True)) >= 3


def test_with_few_examples_more_neurons_only_memorise():
    step = session_at("seven-billion", 2).step
    (studied, starved), (_, cramped), (_, fed) = (step.right(Reading(*n)) for n in ((100, 60), (8, 1000), (40, 500)))
    assert studied == 1
    assert max(starved, cramped) < 0.8 < fed - 0.05


def test_a_wrong_word_gives_the_letters_that_are_in_place():
    session = session_at("seven-billion")
    word = session.step.word
    assert f"The {word[0]} is right" in play(session, f"guess {word[0].lower()}qqq")
    assert f"{word[0]} _ _ _" in shown(session)
    with pytest.raises(MoveError, match="4 letters"):
        play(session, "guess titanic")
    assert session.spent == 1


def test_zooming_out_gives_the_chatbots_figures():
    session = session_at("seven-billion", 3)
    with pytest.raises(MoveError, match="Stretch the row first"):
        play(session, "check")
    assert "1.5 km" in (play(session, "row 1500 m") + shown(session))
    assert "28 times too short" in play(session, "row 10m", "check")
    assert "28,480 dials reach 285 m: as long as the Titanic" in shown(session)
    assert ("1,240 km was close" in play(session, "guess 1,240 kilometres"), session.spent) == (True, 1)
    finish_step(session)
    assert "70,000 km: 5.5 times as wide as the Earth" in shown(session)
    assert re.search("583 million committees.* 222 years", "".join(ink.text for ink in session.story(True)))


def test_the_lamp_is_won_by_seeing_that_three_is_the_most():
    session = session_at("bend")
    assert "can do better" in play(session, "stop")
    play(session, "a 0.6", "b 0.6")
    assert not session.goal_met
    play(session, "stop")
    assert session.goal_met


def test_a_neuron_that_speaks_for_grown_men_is_not_one_for_boys():
    session = session_at("bend", 3)
    play(session, "set sex -0.2", "set age -0.25")
    assert not session.goal_met


def test_every_listed_draw_of_passengers_overfits(course):
    options = course.level("unseen-passengers").steps[0].options
    steps = {
        draw: Overfit(Overfit.Options(goal=options["goal"], draws=[draw]), default_rng(0)) for draw in options["draws"]
    }
    assert [draw for draw, step in steps.items() if not step.fair()] == []
