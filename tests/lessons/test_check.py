import pytest

from notmagic.lessons.kinds.rule import GuessRule
from notmagic.lessons.levels.catalog import COURSE, Course
from notmagic.lessons.levels.check import check_level
from support.player import LEVELS


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_passes(course, level):
    assert check_level(course, level, range(2)) == []


def problems(folder, level, old="", new=""):
    text = next(COURSE.rglob(f"{level}.toml")).read_text("utf-8")
    assert old in text
    (folder / "course.toml").write_text('[[chapters]]\ntitle = "Broken"\nlevels = ["broken"]')
    (folder / "broken.toml").write_text(text.replace(old, new, 1), "utf-8")
    return "\n".join(check_level(Course(folder), "broken", range(2)))


@pytest.mark.parametrize(
    ("level", "old", "new", "problem"),
    [
        ("four-words", "[85, 91, 95]", "[100, 100, 100]", "step 1: the solution loses"),
        ("twelve-weights", "0.175]", "0.1]", "step 1: the solution misses par"),
        ("sealed-layer", 'scene = "sealed"', 'scene = "sealed"\npar = 0', "step 1: the solution misses par"),
        ("sealed-layer", "{times}", "{slope}", "step 2: won uses {slope}"),
        ("sealed-layer", "only a rule", "{add}", "closing: uses {add}"),
        ("sealed-layer", '"bend" }', '"wiggle" }', "step 3: options: Invalid enum value 'wiggle'"),
        ("sealed-layer", '"rule"', '"rules"', "Did you mean rule?"),
        ("sealed-layer", "title =", "title", "line 1"),
    ],
)
def test_a_broken_level_fails(tmp_path, level, old, new, problem):
    assert problem in problems(tmp_path, level, old, new)


def test_a_level_that_wins_itself_fails(tmp_path, monkeypatch):
    monkeypatch.setattr(GuessRule, "won", lambda self, state: True)
    assert "doing nothing wins" in problems(tmp_path, "sealed-layer")


def test_a_level_that_falls_to_one_key_fails(tmp_path, monkeypatch):
    monkeypatch.setattr(GuessRule, "won", lambda self, state: state.values["add"] > 0)
    assert "one blind nudge wins: set add 1" in problems(tmp_path, "sealed-layer")
