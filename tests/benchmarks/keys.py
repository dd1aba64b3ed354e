"""From a key to the last byte of the frame that it causes, while each level is played to its end."""

import itertools
import os
import time
from pathlib import Path

import psutil

from benchmarks.report import p95, report
from notmagic.lessons.catalog import Course
from notmagic.lessons.progress.store import Progress
from support.player import LEVELS, Player, winning_keys
from support.terminal import Terminal

SEED = 11


def script(level):
    with Progress(Path(os.environ["NOTMAGIC_HOME"]) / "rehearsal.db") as progress:
        player = Player(Course(), progress, level, SEED)
        for key in itertools.islice(winning_keys(player.shell), 250):
            player.press(key)
            yield "\x1b[27u" if key == "escape" else key


def time_keys(terminal, keys, quiet=0.02):
    """Milliseconds and bytes for each key that changed the screen."""
    for key in keys:
        size, sent = len(terminal.output), time.perf_counter()
        terminal.press(key)
        done = None
        while terminal.read(quiet if done else 0.5):
            done = time.perf_counter()
        if done:
            yield 1000 * (done - sent), len(terminal.output) - size


def settle(terminal):
    terminal.wait_for("quit")
    while terminal.read(0.4):
        pass


def main(*levels):
    for level in levels or LEVELS:
        keys = list(script(level))
        for size in ((80, 24), (200, 60)):
            with Terminal("play", level, "--seed", SEED, size=size) as terminal:
                settle(terminal)
                times, sizes = zip(*time_keys(terminal, keys), strict=True)
                pandas = any("pandas" in part.path for part in psutil.Process(terminal.child.pid).memory_maps())
            figures = f"p95 {p95(times):.1f} ms, worst {max(times):.0f}, {sum(sizes) // len(sizes)} bytes a key"
            report(
                f"{level} at {size[0]}x{size[1]}", figures + pandas * ", pandas loaded", p95(times) < 16 and not pandas
            )
    with Terminal() as terminal:
        settle(terminal)
        time.sleep(1)
        game = psutil.Process(terminal.child.pid)
        before = sum(game.cpu_times()[:2])
        time.sleep(5)
        used = sum(game.cpu_times()[:2]) - before
        report("idle for 5 s", f"{1000 * used:.0f} ms of CPU", used < 0.02)
