import random
import re
from itertools import combinations, product

import pytest

from notmagic.engine.layers.students import BY_GENDER
from notmagic.lessons.errors import MoveError
from notmagic.lessons.scenes.layers.assembling import needed, through
from notmagic.lessons.scenes.layers.heights import read_height
from notmagic.lessons.scenes.layers.learning.trip import NAMES, one_student
from support.player import Player
from support.sessions import finish_step, play, session_at, shown


@pytest.mark.parametrize(
    "text", ["66", "5'6\"", "5 ft 6", "168cm", "5’ 6”", "1,68 m", "66 in", "5 feet 6 inches", "60+6"]
)
def test_heights_as_people_write_them(text):
    assert read_height(text) == pytest.approx(66, abs=0.15)


@pytest.mark.parametrize("text", ["168", "5.6"])
def test_a_height_without_its_unit_is_not_guessed(text):
    with pytest.raises(MoveError, match="Give the unit"):
        read_height(text)


def test_no_straight_line_matches_the_age_formula():
    session = session_at("age-layer", 2)
    assert "Not yet" in play(session, "rule 64.2 + 0.85(age - 14)")
    play(session, "rule if age <= 16 then 63.98 + 1.18(age-14) else 66.34 + 0.49(age-16)")
    assert session.goal_met


def test_a_typed_rule_is_for_the_sealed_layer_alone():
    session = session_at("hidden-layer")
    play(session, "rule {times}x + {add}".format(**session.step.secret))
    assert session.goal_met


def test_forcing_jim_to_fit_breaks_kyle():
    session = session_at("learning-backwards")
    assert "Kyle, gender boy, age 16, height 68, model 68.00, error 0" in shown(session)
    finish_step(session)
    assert "Kyle, gender boy, age 16, height 68, model 70.00, error -2" in shown(session)


def test_a_blame_with_the_wrong_sign_is_explained_and_a_rough_one_will_do():
    session = session_at("learning-backwards", 3)
    *before, leap = list(session.solution())[:8]
    play(session, *before)
    blame = float(leap.split()[1])
    assert "would widen the miss" in play(session, f"error {-blame}")
    assert (play(session, f"error {1.05 * blame}")[0], session.spent) == ("✓", 1)


@pytest.mark.parametrize("seed", range(8))
def test_only_a_student_who_breaks_the_mirror_shows_which_layer_to_keep(seed):
    session = session_at("fewer-layers", 1, seed)
    assert "each miss by 0.73" in "".join(ink.text for ink in session.story(False))
    assert "settles nothing" in play(session, "measure a")
    with pytest.raises(MoveError, match="would be a guess"):
        play(session, "remove colour")
    by_gender, by_colour, real = map(float, re.findall(r"\d+(?:\.\d)?", play(session, next(session.solution()))))
    assert abs(by_gender - real) < abs(by_colour - real)
    assert "came nearer" in play(session, "remove gender")
    assert not session.goal_met


def test_misses_do_not_cancel():
    session = session_at("t-shirts")
    assert "does not make up for" in play(session, "1", "answer -1")


def test_a_win_outlasts_playing_on():
    session = session_at("gender-layer", 2)
    finish_step(session)
    play(session, "set girl.start 70", "set boy.start 60")
    assert (session.goal_met, session.award.stars) == (True, 3)


def test_sweeping_through_the_goal_does_not_win():
    session = session_at("temperature", 2)
    met = [(play(session, f"set temperature {n / 10}"), session.goal_met)[1] for n in range(1, 31)]
    assert (any(met), met[-1]) == (True, False)


def test_a_rule_that_the_evidence_already_refutes_costs_nothing():
    session = session_at("sealed-layer")
    play(session, "feed 2", "check", "x + 100", "add 1", "check")
    assert session.spent == 1


def test_a_change_is_multiplied_by_the_layers_after_it():
    session = session_at("learning-backwards", 2)
    _, age, colour = (layer.scale for layer in session.step.model.layers)
    assert f"moves the model by {age * colour:+g}," in play(session, "set gender 3")


@pytest.mark.parametrize("seed", range(4))
def test_the_only_cure_within_budget_is_in_proportion_to_the_blame(seed):
    step = session_at("learning-backwards", 2, seed).step
    cures = [way for way in product(range(-4, 5), repeat=3) if not step.loss(dict(zip(NAMES, way, strict=True)))]
    *blames, error = step.model.errors(one_student(0))[1:]
    assert cures == [(*(blame / error for blame in blames), 1)]


def test_a_cure_by_one_layer_is_told_which_to_relieve():
    reply = play(session_at("learning-backwards", 2), "set colour 14")
    assert "costs 196. The colour layer is doing too much" in reply


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize(("share", "fault"), [("all", "overshoot"), ("a fiftieth", "too slowly")])
def test_only_a_middling_nudge_learns_and_every_moment_fits(course, progress, seed, share, fault):
    player = Player(course, progress, "learning-backwards", seed)
    for _ in range(3):
        finish_step(player.session)
        player.type("/next")
    player.type(f"/set nudge {share}")
    player.press(" ")
    while player.shell.screen.pace():
        player.shell.screen.tick()
        assert not player.canvas.clipped, player.text
    assert (fault in player.shell.screen.reply.text, player.session.goal_met) == (True, False)


def test_dividing_by_the_multiplier_is_explained_at_no_cost():
    session = session_at("learning-backwards", 3)
    *_, first, second = list(session.solution())[:5]
    play(session, "send", "send", "send", first)
    assert "You divided" in play(session, f"error {4 * float(second.split()[1])}")
    assert session.spent == 0


@pytest.mark.parametrize("seed", range(4))
def test_halving_takes_three_students_and_one_at_a_time_takes_seven(seed):
    halving, plodding = (session_at("fewer-layers", 2, seed) for _ in range(2))
    finish_step(halving)
    while not plodding.goal_met:
        play(plodding, f"measure {min(plodding.state.theories[0])}")
    assert (halving.spent, halving.par, plodding.spent) == (3, 3, 7)


@pytest.mark.parametrize("seed", range(8))
def test_the_search_keeps_the_layer_that_the_player_kept(seed):
    session = session_at("fewer-layers", 2, seed)
    finish_step(session)
    assert re.findall(r"cut (\w), miss \S+ put back", shown(session)) == [*session.state.theories[0]]


@pytest.mark.parametrize("step", [2, 3])
@pytest.mark.parametrize("seed", range(4))
def test_every_height_that_was_given_fits_the_truth_in_the_end(step, seed):
    session, rng, told = session_at("fewer-layers", step, seed), random.Random(seed), {}
    while len(session.state.theories) > 1:
        student = frozenset(rng.sample(session.step.names, 3))
        if student not in told:
            told[student] = int(re.search(r"\d+", play(session, f"measure {', '.join(student)}"))[0])
    assert told == {student: session.step.height(session.state.theories[0], student) for student in told}


def test_a_height_tells_how_many_of_the_pair_say_yes():
    session = session_at("fewer-layers", 3)
    assert "65 inches. So of A and B, just one matters, which rules out 7 pairs" in play(session, "measure a and b")
    with pytest.raises(MoveError, match="just like that"):
        play(session, "measure BA")
    finish_step(session)
    assert (session.spent, session.par, BY_GENDER[0][-1]) == (4, 4, session.step.heights[1])


def test_two_layers_fit_three_students_at_most_and_merging_changes_no_prediction():
    session = session_at("fewer-layers", 4)
    with pytest.raises(MoveError, match="three of the four"):
        play(session, "merge")
    for boy, older in product(range(10), repeat=2):
        play(session, f"boy {boy}", f"older {older}")
        assert not session.goal_met
    play(session, "boy 2", "older 2")
    assert "63 + 2 + 2 = 67" in shown(session)
    play(session, "merge")
    assert "63 + 4 = 67" in shown(session)


@pytest.mark.parametrize("seed", range(6))
def test_a_narrow_gap_fools_a_small_sample_and_a_wrong_call_says_so(seed):
    session = session_at("more-data", 1, seed)
    while not session.state.match:
        play(session, next(session.solution()))
    match, spent = session.step.matches[1], session.spent
    seen = "same" if abs(match.gap(2)) < 0.95 else "red" if match.gap(2) > 0 else "blue"
    assert "luck of the draw" in play(session, f"call {seen}")
    assert session.spent == spent + 50
    assert all(abs(one.gap()) <= 0.4 or abs(one.gap()) >= 1.5 for one in session.step.matches)


def test_a_close_guess_is_still_shown_as_the_players_own():
    session = session_at("more-data", 3)
    near = round(session.step.questions[1].value + 0.05, 2)
    play(session, "answer 3", f"answer {near}")
    assert f"You said {near:.2f}. It is" in shown(session)


@pytest.mark.parametrize("seed", range(6))
def test_a_machine_is_judged_by_its_two_ends_and_has_one_of_each_layer(seed):
    session = session_at("hidden-layer", 3, seed)
    with pytest.raises(MoveError, match="every box"):
        play(session, "check")
    layer = session.step.machine[0]
    play(session, f"second {layer}", f"third {layer}")
    assert list(session.state.choices.values()) == ["empty", "empty", layer, "empty"]
    *sets, _ = session.solution()
    assert (
        play(session, *(move.replace("×", "x").replace("÷", "divide by ") for move in sets)) == "Every height agrees."
    )
    layers = ["-10", "×6", "÷2", "+50"]
    assert through(layers, 14) == needed(layers, 62) == [14, 4, 24, 12, 62]


@pytest.mark.parametrize("seed", range(6))
def test_a_small_survey_comes_near_the_floor_that_the_next_step_shows(seed):
    survey = session_at("more-data", 2, seed)
    finish_step(survey)
    floor = session_at("more-data", 3, seed).step.errors[-1]
    assert floor - 0.02 < survey.step.school.error(survey.state.count) < floor + 0.16


def test_a_failed_hand_in_costs_what_was_said_and_shows_the_miss_from_then_on():
    session = session_at("more-data", 2)
    assert ("costs 100" in "".join(ink.text for ink in session.story(False)), session.view().score) == (True, "")
    play(session, "check", "measure 25")
    assert (session.spent, session.view().score[:4]) == (125, "miss")


@pytest.mark.parametrize("step", [2, 3])
def test_many_newcomers_still_fit_the_smallest_window(course, progress, step):
    player = Player(course, progress, "fewer-layers")
    while player.session.number < step - 1:
        player.type(f"/{next(player.session.solution(), 'next')}")
    for names in (*player.session.step.names, *map("".join, combinations(player.session.step.names, 2))):
        if not player.session.goal_met:
            player.type(f"/measure {names}")
            player.watch()
            assert not player.canvas.clipped, player.text
    assert player.session.goal_met
