"""From starting the process to the last line of the first frame, on a real pseudo-terminal."""

import compileall
import statistics
import sys
import time
from pathlib import Path

from benchmarks.report import report
from notmagic.lessons.sandboxes import SANDBOXES
from support.player import playable_levels
from support.terminal import Terminal

EMPTY_APP = Path(__file__).with_name("empty_app.py")


def first_frame(terminal):
    with terminal:
        while b"quit" not in terminal.output:
            assert terminal.read(20), terminal.text
        return 1000 * (time.perf_counter() - terminal.started)


def main(*levels):
    for folder in ("tui", "lessons", "engine"):  # as an install does
        compileall.compile_dir(Path(__file__).parents[2] / folder, quiet=1)
    for level in levels or (*playable_levels(), *SANDBOXES):
        pairs = [
            (
                first_frame(Terminal(level) if level in SANDBOXES else Terminal("play", level, "--seed", seed)),
                first_frame(Terminal(EMPTY_APP, program=sys.executable)),
            )
            for seed in range(7)
        ]
        ours, floor = map(statistics.median, zip(*pairs, strict=True))
        ratio = statistics.median(
            game / empty for game, empty in pairs
        )  # the machine's speed drifts, but little within a pair
        report(level, f"{ours:.0f} ms, empty app {floor:.0f} ms: {ratio:.2f}x", ratio <= 1.5)
