import json

import pytest

from notmagic.lessons.errors import MoveError
from support.player import LEVELS, Player
from support.sessions import finish_step, play, session_at
from support.terminal import run


def bay(course, progress):
    player = Player(course, progress, "bay-map")
    player.press("enter")
    player.type("/place Pine 37.86 -122.2")
    return player


def test_the_cursor_gives_coordinates_and_the_ruler_gives_miles(course, progress):
    player = bay(course, progress)
    assert "lat 37.86, long -122.20" in player.press("c")
    player.press("escape")
    finish_step(player.session)
    player.type("/next")
    assert "ruler 0.0 miles" in player.press("c")
    assert "ruler 5.6 miles" in player.press("up", "up")
    assert player.session.moves == 0


def test_a_zoomed_map_follows_the_pin_in_hand(course, progress):
    player = bay(course, progress)
    text = player.press("z", "z", "z", "z", *["shift+left"] * 5)
    assert "zoom ×5.1" in text
    assert "[Pine]" in text
    assert "Broadway ●" not in text and "● Broadway" not in text


def test_dragging_the_map_pans_it(course, progress):
    player = bay(course, progress)
    player.press("z")
    x, y = player.find("[Pine]")
    player.shell.click(10, 8)
    player.shell.screen.drag(14, 9)
    assert player.find("[Pine]") == (x + 4, y + 1)


def test_the_atlas_walks_and_does_sums(course, progress):
    player = Player(course, progress)
    player.shell.explore("atlas")
    assert "king - man + woman ≈ queen" in player.type("king - man + woman")
    assert "Near queen" in player.press("down", "enter")
    assert "Near the sum" in player.press("u")


def test_every_line_of_the_menu_fits(course, progress):
    player = Player(course, progress)
    player.press("m")
    for _ in range(len(LEVELS) + 3):
        player.press("down")
        assert not player.canvas.clipped


def test_an_unknown_word_costs_no_guess():
    session = session_at("hot-and-cold")
    play(session, "Pianos")
    for text in ("try piano", "try qzqzq"):
        with pytest.raises(MoveError, match=r"tried that|not among"):
            play(session, text)
    assert session.spent == 1


def test_the_first_go_each_day_is_the_same_for_everyone(course, progress):
    player = Player(course, progress)
    player.shell.play("hot-and-cold")
    assert "puzzle of the day" in player.text
    daily = player.session.seed
    player.press("escape", "r", "r")
    assert player.session.seed != daily > 20_000_000


def test_words_from_the_shell(tmp_path):
    assert json.loads(run("words", "analogy", "man", "woman", "King", "--json").stdout)[0]["word"] == "queen"
    assert json.loads(run("words", "distance", "cats", "cat", "--json").stdout) == {"distance": 0}
    (tmp_path / "own.txt").write_text("el gato come pescado. el perro come pescado. un coche corre mucho.")
    assert run("words", "near", "gato", "--text", tmp_path / "own.txt").stdout.split()[1] == "perro"
    assert "Near perro" in run("atlas", "--text", tmp_path / "own.txt", stdin="perro\n").stdout
    refused = run("words", "near", "gato", "--text", tmp_path)
    assert (refused.returncode, refused.stderr.count("\n")) == (2, 1)
