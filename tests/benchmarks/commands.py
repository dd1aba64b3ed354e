"""The commands that have no peer, on a new player's progress and on a large class's."""

import sys

from benchmarks.report import report, timed
from notmagic.lessons.classroom.roster import Login, Roster
from notmagic.lessons.levels.catalog import Course
from notmagic.lessons.progress.database import home
from notmagic.lessons.progress.records import Attempt, SavedMove
from notmagic.lessons.progress.store import Progress
from support.terminal import NOTMAGIC


def fill(file):
    """The whole course, at 150 moves a level."""
    with Progress(file) as progress:
        moves = [SavedMove(n // 50, "set add 3", n) for n in range(150)]
        progress.merge([Attempt(level, 0, 1, moves=moves) for level in Course().ids], dict.fromkeys(Course().ids, 2))


def time_command(*arguments, note=""):
    seconds, peak, _ = timed(NOTMAGIC, *arguments, runs=3)
    report(" ".join(map(str, arguments[:2])) + note, f"{1000 * seconds:.0f} ms, {peak:.0f} MB")


def main():
    report("python, doing nothing", f"{1000 * timed(sys.executable, '-c', '', runs=5)[0]:.0f} ms")
    for arguments in (
        ["--help"],
        ["list"],
        ["solution", "twelve-weights"],
        ["check", "sealed-layer"],
        ["check", "--seeds=1"],
    ):
        time_command(*arguments)
    fill(home() / "progress.db")
    for action in ("export", "import"):
        time_command("progress", action, home() / "export.json", note=", the whole course")
    roster = Roster()
    for count in (1, 100):
        for name in map(str, range(count)):
            roster.enrol(name, Login("outside", ""))
            if not roster.progress_file(name).exists():
                fill(roster.progress_file(name))
        time_command("report", note=f", {count} who have finished")
