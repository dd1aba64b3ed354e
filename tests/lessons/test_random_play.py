"""Seeded random moves on every step of the course, and random text into everything that reads it."""

import contextlib
import io
import json
import random
import re

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from notmagic.lessons.errors import NotmagicError
from notmagic.lessons.levels.catalog import Course
from notmagic.lessons.levels.check import check_level
from notmagic.lessons.levels.packs import EXAMPLE, new_pack
from notmagic.lessons.play.game import Game
from notmagic.lessons.play.history import History
from notmagic.lessons.play.session import Session
from notmagic.lessons.progress import transfer
from notmagic.lessons.progress.store import Progress
from notmagic.lessons.sandboxes import SANDBOXES
from notmagic.lessons.sandboxes.sandbox import open_sandbox
from notmagic.lessons.showing.view import controls
from notmagic.tui.plain.describe import describe
from support.player import LEVELS
from support.sessions import finish_step

ODD = [
    "",
    "0",
    "-1",
    "1e9",
    "1/0",
    "0.5",
    "3 4",
    "[/]",
    "é 世",
    "apple",
    "the the",
    "up",
    "a",
    "?",
    "x",
    "=",
    "2",
    "- -",
    "cat + dog",
]


def random_move(step, board, rng):
    if rng.random() < 0.25 or not controls(board):
        return f"{rng.choice([verb for verb in step.verbs() if verb != 'export'])} {rng.choice(ODD)}".strip()
    control = rng.choice([one for one in controls(board) if one.press != "export"])
    ways = [
        control.press,
        control.nudge(rng.randint(-9, 9), rng.randint(-9, 9)),
        control.nudge(rng.choice([-999, 999])),
    ]
    ways = [way for way in ways if way and not (way.startswith("goto") and int(way.split()[1]) > 60)]
    return rng.choice([*ways, f"{control.verb or control.name} {rng.choice(ODD)}".strip()])


@pytest.mark.parametrize("name", [*LEVELS, "ice-cream"])
def test_random_moves_never_crash_undo_restores_and_a_replay_agrees(course, name):
    level = (course if name in LEVELS else Course(EXAMPLE)).level(name)
    rng, session, made = random.Random(name), Session(level, 4), []

    def play(text):
        session.play(text)
        made.append(text)

    while not session.finished:
        for _ in range(25):
            before, moves = session.state, session.moves
            with contextlib.suppress(NotmagicError):
                play(random_move(session.step, session.view(), rng))
                assert not re.search(r"\b(nan|inf)\b", str(describe(session.view())))
                session.step.facts(session.state)
                assert session.step.won(session.state) or session.step.pointer(session.state)
                if session.moves > moves and rng.random() < 0.3:
                    play("undo")
                    assert session.state is before
        for move in session.solution():  # wherever that led, the third hint must still get out
            play(move)
        assert session.goal_met, (session.number, made[-30:])
        play("next")
    again = Session(level, 4)
    for text in made:
        again.play(text)
    assert (describe(again.view()), again.awards) == (describe(session.view()), session.awards)


@pytest.mark.parametrize("name", SANDBOXES)
def test_random_moves_never_crash_a_sandbox(name):
    rng, history = random.Random(name), History(open_sandbox(name))
    for _ in range(150):
        with contextlib.suppress(NotmagicError):
            history.obey(
                rng.choice([random_move(history.step, history.step.view(history.state), rng)] * 9 + ["undo"]).strip()
                or "hint"
            )
        assert describe(history.step.view(history.state))


@given(st.sampled_from(["sealed-layer", "four-words", "be-a-neuron", "twelve-weights", "tokens"]), st.data())
def test_any_line_is_a_move_or_gets_one_line_back(course, name, data):
    session = Session(course.level(name), 1)
    text = data.draw(st.sampled_from(["", *session.step.verbs()])) + " " + data.draw(st.text(max_size=20))
    try:
        session.play(text)
    except NotmagicError as error:
        assert str(error).isprintable()
        assert session.moves == session.spent == 0
    finish_step(session)
    assert session.goal_met


VALUES = st.sampled_from(
    ["0", "-5", "1e30", "nan", '""', '"x"', '"/etc/passwd"', "[]", "[0]", '["a", "a", "a"]', "{}", "true", "1979-05-27"]
)


@settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from(["ice-cream", "seaside-words", "course"]), st.data())
def test_a_mangled_pack_is_reported_and_never_crashes(tmp_path_factory, name, data):

    new_pack(pack := tmp_path_factory.mktemp("pack"))
    text = (pack / f"{name}.toml").read_text("utf-8")
    value = data.draw(st.sampled_from(list(re.finditer(r'(?<== )("[^"]*"|\[[^\]]*\]|\d+)', text))))
    (pack / f"{name}.toml").write_text(text[: value.start()] + data.draw(VALUES) + text[value.end() :], "utf-8")
    try:
        course = Course(pack)
        problems = check_level(course, course.ids[0] if name == "course" else name, [0])
    except NotmagicError as error:
        problems = [str(error)]
    assert all(f"{name}.toml" in problem for problem in problems)


JSON = st.recursive(
    st.none() | st.integers(-2, 2**65) | st.floats() | st.text(max_size=8), lambda inner: st.lists(inner, max_size=3)
)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.sampled_from(["level", "edition", "seed", "id", "finished", "touched", "moves"]),
    JSON | st.builds(lambda t: [[0, t, 1]], st.text()),
)
def test_a_mangled_export_is_refused_or_can_be_played_on(course, tmp_path_factory, field, value):
    level = course.level("sealed-layer")
    attempt = {"level": level.id, "edition": level.edition, "seed": 1, "moves": [[0, "probe 2", 1.0]], field: value}
    content = json.dumps({"notmagic_progress": 1, "stars": {level.id: 2}, "attempts": [attempt]}).encode()
    with Progress(tmp_path_factory.mktemp("import") / "progress.db") as progress:
        try:
            transfer.merge_export(progress, transfer.read_export(io.BytesIO(content), "file"))
        except NotmagicError:
            assert (progress.stars(), progress.attempts()) == ({}, [])
        else:
            assert progress.stars() == {level.id: 2}
        assert Game(level, progress).play("probe 7").text.startswith("7 gives")
