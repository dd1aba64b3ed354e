import json
import re
import runpy

import numpy as np
import pytest

from notmagic.assets import FOLDER
from notmagic.engine.tables.reading import read_sheet
from notmagic.lessons.sandboxes.lab.bench import PAGES
from notmagic.lessons.sandboxes.lab.lab import Lab
from notmagic.lessons.sandboxes.lab.setup import FOR_TOYS, OWN_FILE, SETTINGS, code_of, from_code
from support.player import Player
from support.terminal import run


@pytest.fixture
def lab(course, progress):
    player = Player(course, progress)
    player.shell.explore("lab")
    return player


def do(player, *moves):
    return [player.type(f"/{move}") for move in moves][-1]


def test_the_spiral_can_be_solved_as_the_hint_says(lab):
    do(lab, "set data spiral", "set layers 3", *(f"set layer{n} 8" for n in (1, 2, 3)))
    assert re.search(r"exam (9[789]|100)\.\d%, baseline 50.0%", do(lab, "step 200"))


@pytest.mark.parametrize("data", [name for name in SETTINGS["data"].options if name != OWN_FILE])
def test_every_page_fits_for_every_kind_of_data(lab, data):
    do(lab, f"set data {data}", "set layers 6", "set layer1 64", "set layer2 16", "step 2")
    for _ in PAGES.options:
        lab.press("v")
        assert not lab.canvas.clipped, lab.text


def test_a_table_is_one_key_away_and_stops_at_its_best(lab):
    lab.press("t", " ")
    while lab.shell.screen.pace():
        lab.shell.screen.tick()
    assert "Practice was best at" in lab.text
    assert "survived is 1" in do(lab, "predict Sex = female, pclass=1, age=30, fare=80")
    assert "has no value 'woman'" in do(lab, "predict sex=woman")


def test_down_passes_over_the_inputs_and_right_goes_along_them(lab):
    assert "←→ along" in lab.press(*["down"] * 4)
    assert "✓x²" in lab.press("right", "right", "enter")
    lab.press("down")
    assert lab.shell.screen.focus.name == "layers"


@pytest.mark.parametrize("key", ["u", "h"])
def test_undo_or_a_hint_stops_a_run_and_space_starts_it_again(lab, key):
    lab.press("right", " ", key)
    assert not lab.shell.screen.pace()
    lab.press(" ")
    lab.shell.screen.tick()
    assert lab.shell.screen.pace()


def test_a_weight_edited_by_hand_is_exported(lab, tmp_path):
    do(lab, "set data slope", "set xy on", "set layers 0", "set w1 2", "set w2 0", "set w3 1", "set w4 0.5")
    assert "out = 2×x + 0×y + 1×xy + 0.5" in do(lab, "set show weights")
    assert "height is 4.500" in do(lab, "predict 1 2")
    do(lab, f"export {tmp_path / 'n.py'}")
    assert runpy.run_path(tmp_path / "n.py")["predict"]({"x": 1, "y": 2}) == 4.5


def test_a_blow_up_is_explained(lab):
    assert "blew up" in do(lab, "set data hills", "set bend none", "set method descent", "set rate 10", "step 10")


def test_a_code_restores_a_set_up_and_a_slip_is_caught(lab):
    setup = {**FOR_TOYS, "data": "three-arms", "l1": "0.01", "sinx": "on", "layer6": "64"}
    assert from_code(code_of(setup).upper()) == setup
    assert "three-arms" in do(lab, f"code {code_of(setup)}")
    assert "not a lab code" in do(lab, f"code {code_of(setup)[1:]}")


def test_train_and_a_plain_lab_from_the_shell():
    result = json.loads(run("train", FOLDER / "titanic.csv", "--target", "Survived", "--json").stdout)
    assert (result["task"], result["rows"], "name" in result["features"]) == ("classification", 1309, False)
    assert result["held_out"] > 0.75 > result["baseline"] > 0.6
    pages = "".join(f"show {page}\n" for page in PAGES.options)
    said = run("lab", FOLDER / "penguins.csv", stdin=f"step 500\n{pages}").stdout
    assert "Predicting species" in said
    assert "Accuracy on the exam" in said
    assert "body_mass_g, helps" in said


@pytest.fixture
def marks(tmp_path):
    rng = np.random.default_rng(0)
    mock, homework = rng.normal(60, 10, 150), rng.normal(4, 1, 150)
    final = mock + 5 * homework + rng.normal(0, 4, 150) - 20
    rows = (
        f"{'ABC'[n % 3]},pupil {n},{mock[n]:.1f},{homework[n]:.1f},{final[n]:.1f},{final[n] > 60}" for n in range(150)
    )
    (tmp_path / "marks.csv").write_text("\n".join(["class,name,mock,homework,final,passed", *rows]))
    return tmp_path / "marks.csv"


def test_the_guessed_target_is_the_last_column_and_arrows_pass_over_names(course, progress, marks):
    player = Player(course, progress)
    player.shell.explore("lab", Lab(read_sheet(marks)))
    assert "Predicting passed" in player.text
    assert "◂mock▸" in player.press("down", "right", "right")


def test_a_column_that_gives_the_answer_is_named_and_can_be_left_out(marks):
    assert "final all but gives the answer" in run("train", marks, "--target", "passed").stdout
    assert "The columns are: class, name" in run("train", marks).stderr
    for seed in range(3):
        said = run("train", marks, "--target", "final", "--without", "PASSED", "--seed", seed, "--json").stdout
        assert [row["feature"] for row in json.loads(said)["ranking"]] == ["mock", "homework", "class"]
