import pytest

from notmagic.lessons.errors import MoveError
from support.sessions import finish_step, play, session_at


def test_a_rule_wins_in_any_spelling():
    for spelling in ("{times}x + {add}", "y = {add} + in × {times}", "({times}(2in) + 2*{add}) / 2"):
        session = session_at("sealed-layer", step=2)
        play(session, "rule " + spelling.format(**session.step.secret))
        assert session.goal_met


def test_a_miss_gives_a_counter_example_and_costs_a_try():
    session = session_at("sealed-layer")
    add = session.step.secret["add"]
    assert f"when in is 0, your rule gives 20, but it should give {add}" in play(session, "rule x + 20")
    assert session.spent == 1


def test_a_rule_that_is_right_only_on_whole_numbers_misses():
    session = session_at("sealed-layer")
    add = session.step.secret["add"]
    assert "4.25" in play(session, f"rule if x > 4 and x < 5 then 0 else x + {add}")


@pytest.mark.parametrize("move", ["rule 1/0", "rule 1/(x-3)", "rule " + "(" * 10_000, "prob 3", "probe 99", "set ad 1"])
def test_a_typo_costs_nothing(move):
    session = session_at("sealed-layer")
    with pytest.raises(MoveError):
        session.play(move)
    assert (session.moves, session.spent, session.state) == (0, 0, session.step.start())


def test_a_run_of_nudges_is_one_move_and_one_undo():
    session = session_at("twelve-weights")
    start = session.state
    play(session, "set amy.age 0.1", "set amy.age 0.15", "set amy.age 0.2", "set bob.age 0")
    assert session.moves == 2
    play(session, "undo", "undo")
    assert session.state == start


def test_undo_refunds_no_probe():
    session = session_at("sealed-layer")
    play(session, "probe 3", "undo")
    assert (session.state.seen, session.spent) == ((), 1)


@pytest.mark.parametrize(("hints", "stars"), [(0, 3), (1, 2), (2, 2), (3, 1)])
def test_hints_cost_stars(hints, stars):
    session = session_at("twelve-weights")
    replies = [session.play("hint") for _ in range(hints)]
    assert [reply.solving for reply in replies] == [False, False, True][:hints]
    finish_step(session)
    assert session.stars == stars


def test_the_second_hint_follows_the_state():
    session = session_at("sealed-layer")
    assert "Feed it 0" in play(session, "hint", "hint")
    session = session_at("sealed-layer")
    assert f"0 gives {session.step.secret['add']}" in play(session, "probe 0", "hint", "hint")


def test_going_over_par_costs_stars():
    session = session_at("sealed-layer")
    play(session, *(f"probe {n}" for n in range(session.par + 1)))
    finish_step(session)
    assert session.stars == 2


def test_the_original_committee_does_not_beat_itself():
    session = session_at("twelve-weights")
    rows = {"amy": (0, 1, 0), "bob": (0, 0, 1), "clara": (-0.5, 0.5, 0.5)}
    for member, row in rows.items():
        for part, value in zip(("age", "sex", "bias", "trust"), (*row, "1/3"), strict=True):
            play(session, f"set {member}.{part} {value}")
    assert (session.view().score, session.goal_met) == ("loss 0.219", False)


def test_seeds_give_fresh_puzzles():
    for level in ("twelve-weights", "four-words"):
        assert session_at(level, seed=1).state == session_at(level, seed=1).state != session_at(level, seed=2).state


def test_the_same_wrong_answer_twice_running_is_one_slip():
    session = session_at("t-shirts")
    play(session, "7", "7")
    assert session.spent == 1
    play(session, "8")
    assert session.spent == 2
