import io
import json
import sqlite3

import pytest
from msgspec import structs

from notmagic.lessons.classroom import report
from notmagic.lessons.errors import ProgressError
from notmagic.lessons.play.game import Game, level_to_play
from notmagic.lessons.play.session import Session, solve
from notmagic.lessons.progress import database, transfer
from notmagic.lessons.progress.records import SavedMove
from notmagic.lessons.progress.store import Progress


@pytest.fixture
def level(course):
    return course.level("sealed-layer")


def win(level, progress, *first):
    game = Game(level, progress, seed=1)
    for move in (*first, *solve(Session(level, 1))):
        game.play(move)


def test_a_level_resumes_with_its_undo_hints_and_tries(level, progress):
    game = Game(level, progress)
    for move in ("probe 2", "hint", "set add 1", "probe 3", "undo"):
        game.play(move)
    with Progress() as reopened:
        resumed = Game(level, reopened).session
    assert (resumed.state, resumed.spent, resumed.hints) == (game.session.state, 2, 1)
    resumed.play("undo")
    assert resumed.state.values == {"add": 0}


def test_the_game_opens_on_the_first_level_then_where_it_was_left(course, level, progress):
    assert level_to_play(course, progress) == "sealed-layer"
    win(level, progress)
    assert level_to_play(course, progress) == course.ids[1]
    Game(course.level("four-words"), progress)
    assert level_to_play(course, progress) == "four-words"


def test_stars_never_go_down(level, progress):
    win(level, progress)
    win(level, progress, "hint")
    assert progress.stars() == {"sealed-layer": 3}


def test_two_games_on_one_level_keep_each_others_moves(level, progress):
    with Progress() as other:
        first, second = Game(level, progress), Game(level, other)
        for game, number in ((first, 1), (second, 2), (first, 3), (second, 4)):
            game.play(f"probe {number}")
    assert Game(level, progress).session.state.seen == (1, 2, 3, 4)


def test_two_games_that_move_in_the_same_instant_each_keep_their_own(level, progress):
    Game(level, progress)
    with Progress() as other:
        for store, attempt, text in ((progress, progress.latest(), "probe 1"), (other, other.latest(), "probe 2")):
            attempt.moves.append(SavedMove(0, text, 0))
            store.save(attempt)
    assert sorted(attempt.moves[0].text for attempt in progress.attempts()) == ["probe 1", "probe 2"]


def test_a_changed_level_restarts_and_keeps_its_stars_but_a_reworded_one_resumes(level, progress):
    win(level, progress)
    Game(level, progress).play("probe 2")
    assert Game(structs.replace(level, title="Reworded"), progress).session.moves == 1
    changed = Game(structs.replace(level, steps=level.steps[1:]), progress)
    assert (changed.session.moves, progress.stars()) == (0, {"sealed-layer": 3})
    assert "has changed" in changed.greeting


def test_a_full_disk_is_reported_and_caught_up_with(level, progress):
    game = Game(level, progress)
    progress._db.execute("PRAGMA max_page_count = 1")
    for n in range(200):
        game.play(f"set add {n % 7}")
    assert "disk is full" in game.warning
    progress._db.execute("PRAGMA max_page_count = 10000")
    game.play("probe 1")
    assert not game.warning
    with Progress() as reopened:
        assert len(reopened.latest().moves) == 201


def test_a_read_only_disk_shows_what_was_saved_and_plays_on(level, monkeypatch):
    with Progress() as earlier:
        win(level, earlier)

    def refuse(file):
        raise sqlite3.OperationalError("attempt to write a readonly database")

    monkeypatch.setattr(database, "_open", refuse)
    with Progress() as progress:
        game = Game(level, progress)
        game.play("probe 1")
        assert "not being saved" in game.warning
        assert progress.stars() == {"sealed-layer": 3}


def test_a_damaged_file_is_set_aside(level, home):
    home.mkdir()
    (home / "progress.db").write_bytes(b"not a database" * 99)
    with Progress() as progress:
        assert "damaged" in Game(level, progress).greeting
        assert not progress.trouble
    assert [file.read_bytes() for file in home.glob("*damaged*.db")] == [b"not a database" * 99]


def test_a_newer_file_is_left_alone(level, home):
    with Progress() as progress:
        progress._db.execute("PRAGMA user_version = 99")
    before = (home / "progress.db").read_bytes()
    with Progress() as progress:
        assert "newer notmagic" in Game(level, progress).warning
    assert (home / "progress.db").read_bytes() == before


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_reset_is_undone_by_importing_its_copy_even_twice(level, progress, encoding):
    win(level, progress)
    Game(level, progress).play("probe 2")
    before = transfer.exported(progress)
    copy = transfer.reset(progress).read_text().encode(encoding)
    assert (progress.stars(), progress.attempts()) == ({}, [])
    for _ in range(2):
        with Progress() as reopened:
            transfer.merge_export(reopened, transfer.read_export(io.BytesIO(copy), "copy"))
    assert transfer.exported(progress) == before


@pytest.mark.parametrize(
    "content", ["", "[" * 100_000, "{}", json.dumps({"notmagic_progress": 1, "stars": {"a": 9}, "attempts": []})]
)
def test_a_bad_import_is_refused(content):
    with pytest.raises(ProgressError, match="not a progress export"):
        transfer.read_export(io.BytesIO(content.encode()), "file")


def test_a_learner_who_has_met_the_goal_is_not_stuck(course, level, progress):
    def told():
        return list(report.summary(course, ["ann"], report.steps_of({"ann": progress.file})))[-1]

    game = Game(level, progress, seed=1)
    game.play("hint")
    assert "sealed-layer, step 1: 1 learner (ann)" in told()
    for move in game.session.solution():
        game.play(move)
    assert told() == "Nobody is stuck."
