"""From a key to the last byte of the frame that it causes, in each level and sandbox."""

import itertools
import os
import time
from pathlib import Path

import psutil

from benchmarks.report import p95, report
from notmagic.lessons.levels.catalog import Course
from notmagic.lessons.progress.store import Progress
from support.player import Player, playable_levels, winning_keys
from support.terminal import Terminal

SEED, SIZES = 11, ((80, 24), (200, 60))
SPIRAL = "/set data spiral\r/set layers 3\r/set layer1 8\r/set layer2 8\r/set layer3 8\r"
SANDBOX_KEYS = {
    "lab": [
        *SPIRAL,
        *["down"] * 3,
        *["right", "left"] * 5,
        *"vvvvvv",
        *["/step\r"] * 30,
        "t",
        *"vvvvvv",
        *["/step\r"] * 30,
    ],
    "atlas": [*"piano\rking - man + woman\r", "down", *["enter", "down"] * 7, *"zzxx"],
    "prompt": [*"i see the old car\r", "down", *["enter"] * 20, "down", *["right"] * 9],
}


def script(level):
    with Progress(Path(os.environ["NOTMAGIC_HOME"]) / "rehearsal.db") as progress:
        player = Player(Course(), progress, level, SEED)
        for key in itertools.islice(winning_keys(player.shell), 250):
            player.shell.key(key)
            yield "\x1b[27u" if key == "escape" else key


def time_keys(terminal, keys, quiet=0.012):
    """Milliseconds and bytes for each key that changed the screen."""
    for key in keys:
        if len(key) > 1 and key.startswith("/"):  # only the enter that makes the move is timed
            list(time_keys(terminal, key[:-1]))
            key = "\r"
        if key == "n":  # a player reads what they have won before going on
            time.sleep(0.4)
        size, sent = len(terminal.output), time.perf_counter()
        terminal.press(key)
        done = None
        while terminal.read(quiet if done else 3 if key in ("enter", "\r", "n", "t") else 0.2):
            done = time.perf_counter()
        if done:
            yield 1000 * (done - sent), len(terminal.output) - size


def settle(terminal):
    terminal.wait_for("quit")
    while terminal.read(0.4):
        pass


def while_running(terminal):
    """The run redraws all the time, so a key is timed to its own mark on the screen."""
    terminal.press(" /")
    for letter in "QWZJKXVY" * 5:
        time.sleep(0.023)
        while terminal.read(0):
            pass
        size, sent = len(terminal.output), time.perf_counter()
        terminal.press(letter)
        while letter.encode() not in terminal.output[size:]:
            assert terminal.read(3)
        yield 1000 * (time.perf_counter() - sent)
        terminal.press("\x7f")


def measure(name, command, keys):
    for size in SIZES:
        with Terminal(*command, size=size) as terminal:
            settle(terminal)
            times, sizes = zip(*time_keys(terminal, keys), strict=True)
            pandas = any("pandas" in part.path for part in psutil.Process(terminal.child.pid).memory_maps())
        figures = f"p95 {p95(times):.1f} ms, worst {max(times):.0f}, {sum(sizes) // len(sizes)} bytes a key"
        report(
            f"{name} at {size[0]}x{size[1]}",
            figures + pandas * ", pandas loaded",
            p95(times) < 16 and not pandas,
        )


def main(*names):
    for name in names or (*playable_levels(), *SANDBOX_KEYS):
        if name in SANDBOX_KEYS:
            measure(name, [name], SANDBOX_KEYS[name])
        elif name != "live":
            measure(name, ["play", name, "--seed", SEED], list(script(name)))
    if names and "live" not in names:
        return
    runs = {
        "the lab": (["lab"], SPIRAL),
        "the transformer": (["play", "train-a-transformer", "--seed", SEED], "/set bet 10\r"),
    }
    for (name, (command, keys)), size in itertools.product(runs.items(), SIZES):
        with Terminal(*command, size=size) as terminal:
            settle(terminal)
            list(time_keys(terminal, keys))
            worst = p95(list(while_running(terminal)))
        report(f"while {name} trains, at {size[0]}x{size[1]}", f"p95 {worst:.1f} ms", worst < 16)
    with Terminal() as terminal:
        settle(terminal)
        time.sleep(1)
        game = psutil.Process(terminal.child.pid)
        before = sum(game.cpu_times()[:2])
        time.sleep(5)
        used = sum(game.cpu_times()[:2]) - before
        report("idle for 5 s", f"{1000 * used:.0f} ms of CPU", used < 0.02)
