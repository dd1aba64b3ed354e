"""Seeded random keys, clicks and window sizes on every screen, and one key held down."""

import random

import pytest

from notmagic.lessons.sandboxes import SANDBOXES
from notmagic.tui.glyphs import to_ascii
from notmagic.tui.screens.level import LevelScreen
from support.player import EVERY_LEVEL, LEVELS, Player, winning_keys

KEYS = [
    "up",
    "down",
    "left",
    "right",
    "shift+left",
    "shift+up",
    "tab",
    "enter",
    "enter",
    "escape",
    "backspace",
    "pagedown",
    "f1",
    *" 12-=/uhnzxcvbwmg?é世[",
]
SIZES = [(80, 24), (81, 25), (120, 40), (200, 60), (80, 61), (233, 24), (3, 2)]


@pytest.mark.parametrize("name", [*EVERY_LEVEL, *SANDBOXES])
def test_random_input_never_crashes_a_screen(course, progress, name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # the lab may export
    rng, player = random.Random(name), Player(course, progress)
    shell = player.shell
    for _ in range(3):
        shell.explore(name) if name in SANDBOXES else shell.play(name, 2)
        for _ in range(rng.randrange(3) if isinstance(shell.screen, LevelScreen) else 0):
            for move in (
                [*shell.screen.game.session.solution(), "next"] if isinstance(shell.screen, LevelScreen) else ()
            ):
                shell.screen.attempt(move)
        for _ in range(30):
            canvas = shell.draw(*(player.size if rng.random() < 0.8 else rng.choice(SIZES)))
            if rng.random() < 0.3:  # panels copied from the last frame must be as a fresh frame draws them
                canvas.drawn.clear()
                assert shell.draw(canvas.width, canvas.height).tones == canvas.tones
                assert shell.canvas.cells == canvas.cells
            assert {len(row) for row in canvas.cells} == {canvas.width}
            x, y, chance = rng.randrange(canvas.width), rng.randrange(canvas.height), rng.random()
            if chance < 0.65:
                shell.key(rng.choice(KEYS))
            elif chance < 0.85:
                shell.click(x, y)
                shell.screen.drag(x + rng.randint(-20, 20), y + rng.randint(-9, 9))
                shell.screen.release()
            elif chance < 0.95:
                shell.screen.scroll(canvas.hit_at(x, y), rng.choice([-1, 1]))
            elif shell.screen.pace():
                shell.screen.tick()


@pytest.mark.parametrize("level", LEVELS)
def test_no_level_falls_to_one_key(course, progress, level):
    for key in ("enter", "right", "left"):
        player = Player(course, progress, level)
        session = player.session
        for _ in range(80):
            player.shell.key(key)
        assert not session.won, key


@pytest.mark.parametrize("level", LEVELS)
def test_every_step_fits_larger_windows_and_has_an_ascii_form(course, progress, level):
    player, seen = Player(course, progress, level, seed=5), set()
    for key in winning_keys(player.shell):
        player.shell.key(key)
        if (
            isinstance(screen := player.shell.screen, LevelScreen)
            and (place := (player.session.number, player.session.goal_met)) not in seen
        ):
            seen.add(place)
            player.watch()
            for size in ((80, 24), (120, 40), (200, 60)):
                canvas = player.shell.draw(*size)
                assert not canvas.clipped, (size, canvas.text)
            assert to_ascii(canvas.text).count("?") == canvas.text.count("?"), screen.board
