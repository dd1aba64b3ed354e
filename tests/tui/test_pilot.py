"""The whole Textual app, worked through its Pilot."""

import pytest
from textual import events

from notmagic.tui.screens.shell import Shell
from notmagic.tui.terminal.app import GameApp
from support.player import LEVELS, winning_keys


def open_app(course, progress, level):
    shell = Shell(course, progress)
    shell.start(level, 1)
    return GameApp(shell)


def on_screen(app):
    return "\n".join(app.surface.render_line(y).text for y in range(app.size.height))


@pytest.mark.parametrize("level", LEVELS)
async def test_each_level_is_won_by_keys_with_nothing_cut_off(course, progress, level, monkeypatch):
    # Keys are handled as they arrive, so Pilot's wait for a quiet processor after each would only be slow.
    monkeypatch.setattr("textual.app.wait_for_idle", _no_wait)
    app = open_app(course, progress, level)
    async with app.run_test(size=(80, 24)) as pilot:
        for key in winning_keys(app.shell):
            await pilot.press("space" if key == " " else key)
            assert not app.shell.canvas.clipped, on_screen(app)
        assert "Level won, with 3 of 3 stars" in on_screen(app)
    assert progress.stars() == {level: 3}


async def _no_wait(*_):
    return


async def test_a_word_is_dragged_by_its_label(course, progress):
    app = open_app(course, progress, "four-words")
    async with app.run_test(size=(80, 24)) as pilot:
        session = app.shell.screen.game.session
        x, y = session.state.points["tree"]
        label = next(hit.box for hit in app.shell.canvas.hits if hit.control and hit.control.name == "tree")
        await pilot.mouse_down(offset=(label.x, label.y))
        app.post_message(events.MouseMove(None, label.x + 4, label.y - 1, 4, -1, 1, False, False, False))
        await pilot.pause()
        assert (session.state.points["tree"], session.moves) == ((x + 2, y + 1), 1)


async def test_markup_and_escape_codes_stay_text(course, progress):
    app = open_app(course, progress, "sealed-layer")
    async with app.run_test(size=(80, 24)) as pilot:
        await pilot.press("/")
        app.post_message(events.Paste("[/] [CLS] w[i] \x1b[31m漢字"))
        await pilot.pause()
        assert "[/] [CLS] w[i] [31m漢字" in on_screen(app)
        await pilot.press("enter")
        assert "'[/]' is not a move" in on_screen(app)


async def test_a_tiny_window_says_so_and_keeps_the_game(course, progress):
    app = open_app(course, progress, "sealed-layer")
    async with app.run_test(size=(80, 24)) as pilot:
        await pilot.press("enter")
        before = on_screen(app)
        await pilot.resize_terminal(3, 2)
        await pilot.resize_terminal(40, 10)
        await pilot.press("right")
        assert "too small" in on_screen(app)
        await pilot.resize_terminal(80, 24)
        assert on_screen(app) == before
