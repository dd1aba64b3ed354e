"""Memory over an hour's worth of play: the course again and again, at three keys a second."""

import gc

import psutil

from benchmarks.report import report
from notmagic.lessons.levels.catalog import Course
from notmagic.lessons.progress.store import Progress
from support.player import LEVELS, Player, winning_keys

KEYS_AN_HOUR = 3 * 3600


def main():
    keys, sizes = 0, []
    with Progress() as progress:
        player = Player(Course(), progress)
        gc.freeze()  # as the app does
        while keys < KEYS_AN_HOUR:
            for level in LEVELS:
                player.shell.play(level, len(sizes))
                for key in winning_keys(player.shell):
                    player.press(key)
                    keys += 1
            sizes.append(psutil.Process().memory_info().rss / 1e6)
    report(
        f"after each round, in {keys:,} keys",
        ", ".join(f"{size:.0f}" for size in sizes) + " MB",
        sizes[-1] < 1.1 * sizes[1],
    )
