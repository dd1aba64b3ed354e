"""Stories of key presses, on the screens alone."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from notmagic.lessons.showing.controls import Pin
from notmagic.lessons.showing.view import Map, Plot, Series
from notmagic.tui.draw.camera import Camera
from notmagic.tui.draw.canvas import Box, Canvas
from notmagic.tui.draw.map import Projection, draw_map
from notmagic.tui.draw.plot import draw_plot
from notmagic.tui.terminal.palette import styles
from support.player import Player, winning_keys
from support.sessions import session_at


@pytest.fixture
def player(course, progress):
    return Player(course, progress, "sealed-layer")


def test_a_newcomers_first_key_is_a_move(course, progress):
    newcomer = Player(course, progress)
    assert "enter feed it in" in newcomer.text
    assert "1 gives" in newcomer.press("enter")


def test_a_rule_is_found_with_arrows_alone(player):
    player.press("enter", "down", *["right"] * player.session.step.secret["add"])
    assert "enter continue" in player.press("enter")


def test_letters_are_text_in_a_box_and_slash_commands_still_work(player):
    assert "[Check]  ▸ qum" in player.press("up", "q", "u", "m")
    assert "'qum' has no meaning" in player.press("enter")
    assert "Hint 1 of 3" in player.type("/hint")
    assert "Help" in player.press("f1")
    player.press("enter")
    player.type("/quit")
    assert not player.shell.running


def test_the_third_hint_plays_the_solution_and_a_key_pauses_it(player):
    player.press("h", "h", "h")
    player.shell.screen.tick()
    assert "Solution: probe 0" in player.text
    assert "Paused" in player.press("x")
    assert player.shell.screen.pace() is None
    player.press("h")
    while player.shell.screen.pace():
        player.shell.screen.tick()
    assert player.session.goal_met


def test_restart_asks_first_and_skip_moves_on(player, course):
    player.press("enter", "r")
    assert player.session.moves == 1
    player.press("r")
    assert player.session.moves == 0
    assert course.level(course.ids[1]).title in player.press("s", "s")


def test_every_screen_has_help_and_comes_back_from_it(player):
    for key in winning_keys(player.shell):
        player.press(key)
    for keys in ((), ("m",), ("g",), ("m", "enter")):
        before = player.press(*keys)
        assert player.press("?").startswith(" Help")
        assert not player.canvas.clipped
        assert player.press("enter") == before


def test_the_menu_shows_stars_and_what_is_next(player, course):
    for key in winning_keys(player.shell):
        player.press(key)
    menu = player.press("m")
    assert "★★★  The sealed layer" in menu
    assert f"{course.level(course.ids[1]).title} ◂ next" in menu
    assert not player.canvas.clipped
    player.shell.click(*player.find("Four words"))
    assert "apple" in player.text


def test_one_key_changes_the_score_the_sums_the_picture_and_the_history(course, progress):
    player = Player(course, progress, "twelve-weights")
    before = player.press(*["down"] * 6).splitlines()
    after = player.press("shift+right").splitlines()
    for rows, columns in ((slice(1, 2), slice(60, 80)), (slice(14, 20), slice(0, 45)),
                          (slice(6, 13), slice(45, 80)), (slice(17, 20), slice(45, 80))):  # fmt: skip
        assert [row[columns] for row in before[rows]] != [row[columns] for row in after[rows]]


def test_a_slider_is_set_with_the_mouse(player):
    player.press("down")
    x, y = player.find("━ 20")
    player.shell.click(x, y)
    assert player.session.state.values["add"] == 20


WORDS = ("apple", "tree", "elephant", "trunk", "water")


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 2)), min_size=5, max_size=5), st.sampled_from([0, 17]))
def test_labels_never_overlap_even_in_a_heap(points, shift):
    limits = ((0, 20), (0, 12))
    pins = [
        Pin(name=w, text=w, x=x + shift, y=y, step=1, limits=limits) for w, (x, y) in zip(WORDS, points, strict=True)
    ]
    canvas = Canvas(41, 13)
    canvas.focus = "tree"
    draw_map(canvas, Box(0, 0, 41, 13), Map(pins, *limits))
    assert set(canvas.text.split()) >= {"apple", "[tree]", "elephant", "trunk", "water"}


def test_a_map_is_drawn_in_true_proportion():
    view = Projection.through(Camera(), Map([], (0, 20), (0, 12)), Box(0, 0, 150, 37))
    (x0, y0), (x1, y1) = view.cell(0, 0), view.cell(5, 5)
    assert x1 - x0 == 2 * (y0 - y1) == 30


def test_a_plot_survives_infinity():
    canvas = Canvas(30, 8)
    ys = [0, 1, float("inf"), float("nan"), 1e300]
    draw_plot(
        canvas,
        Box(0, 0, 30, 8),
        Plot([Series("loss", range(5), ys), Series("", range(5), ys, mark="o")], (0, 4), (0, 1)),
    )
    assert canvas.text.count("o") >= 2


def test_every_colour_reads_on_black_and_on_white():
    for style in styles("truecolor").values():
        if style.color:
            linear = [((part / 255 + 0.055) / 1.055) ** 2.4 for part in style.color.triplet]
            light = 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05
            assert min(light / 0.05, 1.05 / light) >= 3.5


def test_the_next_step_is_set_up_while_the_player_reads(player):
    for move in list(player.session.solution()):
        player.type(f"/{move}")
    before = player.text
    player.shell.screen.tick()
    assert (player.text, player.shell.screen.pace()) == (before, None)
    player.press("n")
    assert list(player.session.solution()) == list(session_at("sealed-layer", 2, player.session.seed).solution())


def test_words_typed_after_a_win_do_not_undo_it(course, progress):
    player = Player(course, progress, "sealed-layer")
    for move in player.session.solution():
        player.type(f"/{move}")
    player.press(*"cold up down")
    assert (player.session.goal_met, player.session.number) == (True, 0)


def test_the_glossary_counts_a_level_won_out_of_order_as_met(course, progress):
    progress.merge([], {"learning-backwards": 3})
    text = Player(course, progress, "sealed-layer").press("g")
    assert text.index("back-propagation") < text.index("Still to come")


def test_a_film_plays_once_and_a_digit_works_from_an_empty_box(course, progress):
    player = Player(course, progress, "seven-billion")
    assert "Training" in player.text
    assert "What the network draws" in player.watch()
    assert player.shell.screen.pace() is None
    assert "Training" not in player.type("zzzz")
    assert "Training: step 0" in player.press("1")
    assert player.session.state.neurons == 8
