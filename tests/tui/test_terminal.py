"""The installed command on a real pseudo-terminal."""

import os
import pty
import re
import signal
import subprocess
import sys
import time

import psutil

from support.player import Player
from support.sessions import session_at
from support.terminal import NOTMAGIC, Terminal, run


def test_a_level_is_won_and_the_game_quits_cleanly():
    with Terminal("play", "four-words", "--seed", 3) as terminal:
        terminal.wait_for("Four words")
        for move in run("solution", "four-words", "--seed", 3).stdout.splitlines():
            terminal.press("/", move, "enter")
        terminal.wait_for("Level won, with 3 of 3 stars")
        terminal.press("q")
        assert terminal.wait_for_exit() == 0


def test_kill_9_loses_nothing_that_was_on_screen():
    expected = session_at("sealed-layer").play("probe 7").text[:10]
    with Terminal("play", "--seed", 1) as terminal:
        terminal.wait_for("The sealed layer")
        terminal.press("7", "enter")
        terminal.wait_for(expected)
        terminal.child.kill(9)
    with Terminal() as terminal:
        terminal.wait_for("Welcome back")
        assert "tries 1" in terminal.text


def test_a_byte_that_is_not_utf8_is_survived_and_ctrl_c_quits():
    with Terminal() as terminal:
        terminal.wait_for("The sealed layer")
        terminal.child.send(b"\xff\xc3\r")
        terminal.wait_for("1 gives")
        terminal.press("\x03")
        assert terminal.wait_for_exit() == 0


def test_the_game_exits_when_its_terminal_goes_without_a_hang_up_signal():
    ours, theirs = pty.openpty()
    environment = {**os.environ, "TERM": "xterm"}
    game = subprocess.Popen([NOTMAGIC], stdin=theirs, stdout=theirs, stderr=theirs, env=environment)
    os.close(theirs)
    seen = b""
    while b"sealed" not in seen:
        seen += os.read(ours, 4096)
    os.close(ours)
    assert game.wait(timeout=5) == 129


def test_an_idle_screen_sleeps():
    with Terminal() as terminal:
        terminal.wait_for("The sealed layer")
        time.sleep(1)
        game = psutil.Process(terminal.child.pid)
        before = sum(game.cpu_times()[:2])
        time.sleep(0.5)
        assert sum(game.cpu_times()[:2]) - before < 0.015


def test_a_locale_that_is_not_utf8_gets_ascii():
    with Terminal("play", "twelve-weights", LC_ALL="C") as terminal:
        terminal.wait_for("quit")
        assert terminal.output.isascii()


def test_no_color_gets_no_colour_and_the_choice_still_shows():
    with Terminal(NO_COLOR="1") as terminal:
        terminal.wait_for("◂1▸")
        assert not re.search(rb"[\[;](38;|3[0-7][;m])", terminal.output)


def test_on_sixteen_colours_no_richer_colour_is_sent_and_the_background_is_the_terminals_own():
    with Terminal("play", "twelve-weights", TERM="xterm", COLORTERM="") as terminal:
        terminal.wait_for("quit")
        assert not re.search(rb"[\[;][34]8;[25];|[\[;](4[0-7]|10[0-7])[;m]", terminal.output)
        assert "◂" in terminal.text
        assert not re.search(rb"[\[;](30|37|90|97)[;m]", terminal.output)  # black or white would vanish on one theme


def test_the_screen_follows_a_resize():
    with Terminal(COLUMNS="80", LINES="24") as terminal:
        terminal.wait_for("quit")
        terminal.resize(120, 40)
        terminal.wait_for("glossary")
        assert "quit" in terminal.text.splitlines()[39]


def test_rewriting_only_the_changed_cells_leaves_the_right_screen(course, progress):
    player = Player(course, progress, "four-words", 3)
    with Terminal("play", "four-words", "--seed", 3) as terminal:
        terminal.wait_for("quit")
        for key in ["right", "up", "tab", "left", "z", "?", "?", *"/a漢字é", "left", "left", "b", "enter", "u"]:
            terminal.press(key)
            for line in player.press(key).splitlines():
                terminal.wait_for(line)


def test_keys_typed_before_the_first_frame_count():
    with Terminal("play", "--seed", 1) as terminal:
        terminal.press("7", "enter")
        terminal.wait_for("tries 1")


def test_escape_alone_closes_a_box():
    with Terminal() as terminal:
        terminal.wait_for("quit")
        terminal.press("/")
        terminal.wait_for("F1 help")
        terminal.press("\x1b")
        terminal.wait_for("q quit")


def test_keys_work_after_the_game_is_stopped_and_continued():
    with Terminal() as terminal:
        terminal.wait_for("quit")
        terminal.press("right")
        terminal.wait_for("◂2▸")
        game = psutil.Process(terminal.child.pid)
        game.send_signal(signal.SIGTSTP)
        while game.status() not in (psutil.STATUS_STOPPED, psutil.STATUS_ZOMBIE):
            terminal.read(0.05)
        terminal.screen.reset()
        game.send_signal(signal.SIGCONT)
        terminal.wait_for("The sealed layer")
        terminal.press("enter")
        terminal.wait_for("2 gives")


def test_a_learners_first_frame_is_sent_once_and_again_after_a_resize_to_the_same_size():
    with Terminal("learner", "ada") as terminal:
        terminal.wait_for("quit")
        while terminal.read(0.3):
            pass
        assert terminal.output.count(b"Find the rule") == 1
        terminal.screen.reset()
        terminal.child.kill(signal.SIGWINCH)
        terminal.wait_for("Find the rule")


def test_a_fault_in_a_move_gives_the_terminal_back():
    broken = (
        "from notmagic.tui import cli; from notmagic.tui.screens.shell import Shell; Shell.key = None; exit(cli.main())"
    )
    with Terminal("-c", broken, program=sys.executable) as terminal:
        terminal.wait_for("quit")
        terminal.press("enter")
        assert terminal.wait_for_exit() == 1
        assert b"\x1b[?1049l" in terminal.child.before
