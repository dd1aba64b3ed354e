"""How a class is getting on, from each learner's saved moves."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import pandas as pd

from notmagic.lessons.errors import NotmagicError
from notmagic.lessons.levels.catalog import Course
from notmagic.lessons.play.session import Session
from notmagic.lessons.progress.records import Attempt
from notmagic.lessons.progress.store import Progress
from notmagic.lessons.showing.figures import counted

AWAY = 120  # seconds between moves, past which the learner is taken to have been away
STUCK = 180  # seconds on an unfinished step, past which they are stuck, as they are after any hint
_STEP_COLUMNS = ["learner", "level", "stars", "step", "here", "hints", "seconds", "moves", "attempt"]


def _steps(learner: str, file: Path) -> Iterator[tuple[object, ...]]:
    """A row for each step of each attempt. `here` marks where an unfinished level was left."""
    with Progress(file) as progress:
        stars, attempts = progress.stars(), progress.attempts()
    latest = {attempt.level: attempt for attempt in attempts}
    for attempt in (attempt for attempt in attempts if not attempt.level.startswith("review.")):
        moves = attempt.moves
        last = moves[-1].step + (moves[-1].text.lower() == "next" and not attempt.finished) if moves else 0
        gaps = [
            min(max(move.at - before.at, 0), AWAY) for before, move in zip([*moves[:1], *moves], moves, strict=False)
        ]
        for step in range(min(last, 100) + 1):
            own = [(move, gap) for move, gap in zip(moves, gaps, strict=True) if move.step == step]
            here = step == last and attempt is latest[attempt.level] and attempt.level not in stars
            hints = sum(move.text.lower() == "hint" for move, _ in own)
            yield (
                learner,
                attempt.level,
                stars.get(attempt.level, 0),
                step + 1,
                here,
                hints,
                sum(gap for _, gap in own),
                len(own),
                attempt if here else None,
            )


def steps_of(files: Mapping[str, Path]) -> pd.DataFrame:
    rows = [row for learner, file in files.items() if file.exists() for row in _steps(learner, file)]
    return pd.DataFrame(rows, columns=_STEP_COLUMNS).astype({"here": bool, "hints": int, "seconds": float})


def by_level(steps: pd.DataFrame, course: Course) -> pd.DataFrame:
    """A row for each level that each learner has opened."""
    steps = steps.assign(step=steps.step * steps.here)
    totals = {"stars": "max", "hints": "sum", "seconds": "sum", "moves": "sum", "step": "max"}
    table = steps.groupby(["learner", "level"], as_index=False).agg(totals).rename(columns={"step": "at_step"})
    places = table.level.map({level: n for n, level in enumerate(course.ids)})
    titles = table.level.map(lambda level: course.level(level).title if level in course.ids else "")
    table = table.assign(seconds=table.seconds.round().astype(int), title=titles, place=places)
    return table.sort_values(["learner", "place"]).drop(columns="place")


def _goal_met(attempt: Attempt, course: Course) -> bool:
    """Has the learner solved their step, and only not gone on?"""
    with suppress(NotmagicError):
        if attempt.edition == (level := course.level(attempt.level)).edition:
            session = Session(level, attempt.seed)
            for move in attempt.moves:
                session.play(move.text)
            return session.goal_met
    return False


def sticking_points(steps: pd.DataFrame, course: Course) -> pd.DataFrame:
    """The steps on which learners are stuck now, those with the most first."""
    each = steps.groupby(["level", "step", "learner"], as_index=False).agg(
        {"here": "max", "hints": "sum", "seconds": "sum", "attempt": "last"}
    )
    stuck = each[each.here & ((each.hints > 0) | (each.seconds > STUCK))]
    stuck = stuck.loc[[not _goal_met(attempt, course) for attempt in stuck.attempt]]
    table = stuck.groupby(["level", "step"], as_index=False).agg({"learner": list, "hints": "sum", "seconds": "median"})
    return table.assign(count=table.learner.map(len)).sort_values(["count", "hints"], ascending=False)


def as_csv(table: pd.DataFrame) -> str:
    """A cell that a spreadsheet would run as a formula gets an apostrophe in front."""
    safe = {
        name: table[name].astype(str).str.replace(r"^(?=[=+\-@])", "'", regex=True)
        for name in ("learner", "level", "title")
    }
    # Quoted, so that a spreadsheet which parts cells at semicolons cannot find a formula inside a name.
    return table.assign(**safe).to_csv(index=False, lineterminator="\n", quoting=2)


def summary(course: Course, learners: Sequence[str], steps: pd.DataFrame) -> Iterator[str]:
    levels = by_level(steps, course)
    others = sorted(set(levels.level) - set(course.ids))
    groups = [(chapter.title, chapter.levels) for chapter in course.chapters] + [("Not in this course", others)] * bool(
        others
    )
    widths = [max(len(ids), min(len(title), 20)) for title, ids in groups]
    room = max(map(len, ["learner", *learners]))
    titles = " ".join(f"{title[:width]:<{width}}" for (title, _), width in zip(groups, widths, strict=True))
    yield f"{'learner':<{room}}  {titles}  stars hints minutes"
    places = " ".join(
        "".join(str(n % 10) for n in range(1, len(ids) + 1)).ljust(width)
        for (_, ids), width in zip(groups, widths, strict=True)
    )
    yield f"{'':<{room}}  {places}"
    for learner in learners:
        own = levels[levels.learner == learner]
        marks = {level: str(stars or "-") for level, stars in zip(own.level, own.stars, strict=True)}
        grid = " ".join(
            "".join(marks.get(level, ".") for level in ids).ljust(width)
            for (_, ids), width in zip(groups, widths, strict=True)
        )
        yield f"{learner:<{room}}  {grid}  {own.stars.sum():>5} {own.hints.sum():>5} {own.seconds.sum() / 60:>7.0f}"
    yield "A mark for each level, in the order of notmagic list: its stars, - if begun, or . if not."
    if others:
        yield f"To see {', '.join(others[:3])} in their own course, add or leave off --pack."
    yield ""
    stuck = sticking_points(steps, course)
    yield "Where learners are stuck:" if len(stuck) else "Nobody is stuck."
    for level, step, names, hints, seconds, count in stuck.to_numpy():
        where = f"{course.place_of(level)}, {level}" if level in course.ids else level
        spent = f"{counted(hints, 'hint')} in all, typically {counted(max(round(seconds / 60), 1), 'minute')}"
        yield f"  {where}, step {step}: {counted(count, 'learner')} ({', '.join(names)}); {spent}"
