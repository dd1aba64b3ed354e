import json
import os
import resource

import pytest

from support.player import EVERY_LEVEL
from support.terminal import run


def test_a_solution_piped_into_plain_mode_wins_and_is_listed():
    moves = run("solution", "twelve-weights", "--seed", 7).stdout
    played = run("play", "twelve-weights", "--plain", "--seed", 7, stdin="\ufeff" + moves.replace("\n", "\r\n"))
    assert (played.returncode, played.stderr) == (0, "")
    levels = {row["id"]: row for row in json.loads(run("list", "--json").stdout)}
    assert list(levels) == EVERY_LEVEL
    assert levels["twelve-weights"] == {"id": "twelve-weights", "chapter": 2, "title": "Twelve weights", "stars": 3}


def test_a_level_not_won_exits_1():
    played = run("play", "sealed-layer", stdin="probe 1\nrule 1/0\n" + "(" * 100_000 + "\n\x1b[2J\n")
    assert played.returncode == 1
    assert "divides by zero" in played.stdout
    assert "limit is" in played.stdout
    assert "\x1b" not in played.stdout


def test_plain_mode_has_hints_help_a_menu_and_a_glossary():
    said = run("--plain", "--ascii", stdin="help\nglossary layer\nmenu\nplay four-words\nhint\nhint\nhint\n").stdout
    for expected in ("probe NUMBER", "layer: A rule", "0 of 3 stars", "apple is at", "Solution: place", "Goal met"):
        assert expected in said
    assert said.isascii()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("play seeled-layer", "Did you mean sealed-layer?"),
        ("solution nope", "no level called 'nope'"),
        ("check nope", "no level called 'nope'"),
        ("play --seed -1", "--seed"),
        ("check --seeds 0", "--seeds"),
        ("dance", "invalid choice"),
        ("progress", "required"),
        ("progress import missing.json", "No such file"),
        ("progress export no/such/folder.json", "Cannot write"),
    ],
)
def test_bad_input_exits_2_with_one_line(arguments, cause):
    result = run(*arguments.split())
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert cause in result.stderr


def test_check_reports_as_json():
    result = run("check", "sealed-layer", "--json")
    assert (result.returncode, json.loads(result.stdout)) == (0, [{"id": "sealed-layer", "ok": True, "problems": []}])


def test_progress_survives_export_reset_and_import(tmp_path):
    run("play", "four-words", "--seed", 0, stdin=run("solution", "four-words").stdout)
    before = run("list").stdout
    assert run("progress", "export", tmp_path / "saved.json").returncode == 0
    run("progress", "reset")
    assert run("list").stdout != before
    run("progress", "import", tmp_path / "saved.json")
    assert run("list").stdout == before


def test_export_does_not_overwrite_another_file(tmp_path):
    (tmp_path / "essay.txt").write_text("mine")
    assert run("progress", "export", tmp_path / "essay.txt").returncode == 2
    assert (tmp_path / "essay.txt").read_text() == "mine"


def test_a_disk_that_takes_nothing_lets_play_go_on():
    def no_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))

    played = run("play", "four-words", "--seed", 0, stdin=run("solution", "four-words").stdout, preexec_fn=no_room)
    assert played.returncode == 0
    assert "Progress is not being saved" in played.stdout


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        ("--help", {"numpy", "pandas", "textual"}),
        ("--version", {"numpy", "pandas", "textual"}),
        ("list", {"numpy", "pandas", "textual"}),
        ("play twelve-weights", {"pandas", "textual", "lark"}),
        ("check --seeds 1", {"pandas", "textual"}),
    ],
)
def test_commands_import_only_what_they_need(arguments, unwanted):
    timings = run(*arguments.split(), env={**os.environ, "PYTHONPROFILEIMPORTTIME": "1"}).stderr
    imported = {line.rpartition("|")[2].strip() for line in timings.splitlines()}
    assert "argparse" in imported
    assert not imported & unwanted
