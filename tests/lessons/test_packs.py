import json

import pytest

from notmagic.lessons.levels.catalog import Course
from notmagic.lessons.levels.check import check_level
from notmagic.lessons.levels.packs import new_pack
from notmagic.lessons.scenes import build_step
from support.player import Player, winning_keys
from support.terminal import run


@pytest.fixture
def pack(tmp_path):
    new_pack(tmp_path / "pack")
    return tmp_path / "pack"


def change(file, old, new):
    text = file.read_text("utf-8")
    assert old in text
    file.write_text(text.replace(old, new, 1), "utf-8")


def test_a_choice_needs_no_reason_and_its_letter_case_does_not_count(pack):
    change(pack / "ice-cream.toml", '"4 × 25 - 20"', '"many"\nchoices = ["Few", "Many"]')
    step = build_step(Course(pack).level("ice-cream").steps[3], 0, 3)
    assert step.apply(step.start(), "answer few").reply == "Not Few: read the question again."
    assert step.apply(step.start(), "answer many").reply.endswith("It is Many.")


def test_a_new_pack_lists_checks_and_plays(tmp_path):
    pack = tmp_path / "mine"
    assert (run("new-pack", pack).returncode, run("new-pack", pack).returncode) == (0, 2)
    assert all(result["ok"] for result in json.loads(run("check", "--pack", pack, "--json").stdout))
    moves = run("solution", "ice-cream", "--pack", pack, "--seed", 2).stdout
    assert run("play", "ice-cream", "--pack", pack, "--seed", 2, stdin=moves).returncode == 0
    assert [row["stars"] for row in json.loads(run("list", "--pack", pack, "--json").stdout)] == [0, 3, 0]


@pytest.mark.parametrize("level", ["ice-cream", "seaside-words"])
def test_the_example_is_won_by_keys_with_nothing_cut_off(pack, progress, level):
    player = Player(Course(pack), progress, level)
    for key in winning_keys(player.shell):
        player.press(key)
        assert not player.canvas.clipped, player.text
    assert "what you have built" in player.text or "next:" in player.text


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ('"sales.csv"', '"../secret.csv"', "ice-cream.toml, step 2: 'secret.csv' is outside"),
        ('"sales.csv"', '"link.csv"', "step 2: 'link.csv' is outside"),
        ('"sales.csv"', '"sale.csv"', "step 2: There is no file called 'sale.csv'"),
        ('target = "sales"', 'target = "sold"', "step 2: There is no column called 'sold'"),
        ('input = "temperature"', 'input = "hat"', "step 3: the column 'hat' must hold numbers"),
        ('hint = "Multiply', 'clue = "Multiply', "step 4: there is no setting called 'clue'"),
        ('target = "sales"', 'targets = "sales"', "Did you mean target?"),
        ('"Plan for tomorrow."', "“Plan for tomorrow.”", "straight quotes"),
        ('goal = "Plan for tomorrow."', "", "step 4: goal is missing"),
        ("high = 6", 'high = "six"', "Expected a whole number, got text in quotes, in high"),
        ('"4 × 25 - 20"', '"90"\nchoices = ["70", "80"]', "'90' is not one of the choices: 70 or 80"),
        ('target = "sales"', 'target = "sales", features = ["hat"]', "no column helps"),
        ("4 × 25 - 20", "__import__(1)", "step 4: question 1"),
        ("{useful}", "{usefull}", "step 2: won uses {usefull}"),
    ],
)
def test_a_mistake_is_named_with_its_file_and_step(pack, old, new, problem):
    (pack.parent / "secret.csv").write_text((pack / "sales.csv").read_text())
    (pack / "link.csv").symlink_to(pack.parent / "secret.csv")
    change(pack / "ice-cream.toml", old, new)
    assert problem in "\n".join(check_level(Course(pack), "ice-cream", [0]))


def test_a_broken_pack_is_refused_before_play_begins(pack):
    change(pack / "seaside-words.toml", '"castle"', '"moat"')
    done = run("play", "--pack", pack)
    assert (done.returncode, "seaside-words.toml, step 1: 'moat'" in done.stderr) == (2, True)


def test_a_pack_needs_no_contents_may_be_saved_by_notepad_and_knows_when_its_table_changes(pack):
    edition = Course(pack).level("ice-cream").edition
    (pack / "course.toml").unlink()
    (pack / "ice-cream.toml").write_text((pack / "ice-cream.toml").read_text("utf-8"), "utf-16", newline="\r\n")
    assert Course(pack).ids == ["ice-cream", "seaside-words"]
    assert Course(pack).level("ice-cream").edition == edition
    change(pack / "sales.csv", "weekday", "weekend")
    assert Course(pack).level("ice-cream").edition != edition
