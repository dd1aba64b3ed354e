import io

import pytest

from notmagic.lessons.play.session import Session, solve
from notmagic.tui.plain.console import Console
from notmagic.tui.plain.game import PlainGame
from support.player import LEVELS
from support.terminal import run


@pytest.mark.parametrize("level", LEVELS)
def test_each_level_is_won_in_plain_ascii(course, progress, level, monkeypatch, capsys):
    moves = [line for move in solve(Session(course.level(level), 3)) for line in ("look", move)]
    monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(moves) + "\n"))
    assert PlainGame(course, progress, Console(ascii_only=True)).run(level, 3)
    said = capsys.readouterr().out
    assert "Level won, with 3 of 3 stars" in said
    assert said.isascii()
    assert "{" not in said


def test_a_long_scale_is_told_by_its_ends_and_a_film_by_its_last_frame():
    moves = run("solution", "seven-billion", "--seed", 1).stdout
    said = run("play", "seven-billion", "--seed", 1, stdin=moves).stdout
    assert "[row = 12 cm, from 10 cm to 5,000,000 km]" in said
    assert ("the shapes look like: H; U; L; L." in said, "Training:" in said) == (True, False)


def test_a_new_question_is_read_out_and_so_is_the_whole_of_a_short_list():
    moves = run("solution", "seven-billion", "--seed", 1).stdout.replace("collect", "more examples")
    said = run("play", "seven-billion", "--seed", 1, stdin=moves).stdout
    assert ("Goal: Next, guess how far GPT-2" in said, "Level won" in said) == (True, True)
    moves = "next\n".join(run("solution", "fewer-layers", "--seed", 1).stdout.split("next\n")[:2])
    said = run("play", "fewer-layers", "--seed", 1, stdin=f"{moves}next\nmeasure abc\n").stdout
    assert "AD AE AF BD BE BF CD CE CF" in " ".join(said.rpartition("It could be")[2].split())


def test_a_run_is_told_by_its_curves():
    said = run("play", "sixty-percent", "--seed", 1, stdin=run("solution", "sixty-percent", "--seed", 1).stdout).stdout
    assert ", then " in said.partition("> goto")[2].partition("Goal met")[0]


def test_a_flattened_map_is_not_read_out_as_distances():
    assert "of its nearest" not in run("play", "hot-and-cold", "--seed", 1, stdin="dog\nlook\n").stdout


def test_moves_as_people_put_them():
    moves = run("solution", "train-a-transformer", "--seed", 1).stdout.partition("next\n")[0]
    said = run("play", "train-a-transformer", "--seed", 1, stdin=f"{moves}next\nremove attention\n").stdout
    assert "attention = removed" in said
    assert "Pine, you say" in run("play", "bay-map", "--seed", 1, stdin="answer Pine\n").stdout


def test_a_point_is_told_where_it_lies():
    assert "at in 7.5" in run("play", "sealed-layer", "--seed", 1, stdin="probe 7.5\nlook\n").stdout
