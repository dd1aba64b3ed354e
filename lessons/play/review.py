"""A short review between chapters: the steps that gave the player most trouble, with new numbers."""

from collections import Counter
from contextlib import suppress

from msgspec import structs

from notmagic.lessons.errors import NotmagicError
from notmagic.lessons.levels.catalog import Course, Level, StepSpec
from notmagic.lessons.play.session import Session
from notmagic.lessons.progress.store import Progress
from notmagic.lessons.scenes import build_step

MOST_STEPS = 3


def _mistakes(level: Level, progress: Progress) -> Counter[int]:
    """Wrong moves and hints at each step, found by playing the last attempt again."""
    counts, attempt = Counter[int](), progress.latest(level.id)
    if attempt and attempt.edition == level.edition:
        with suppress(NotmagicError):
            session = Session(level, attempt.seed)
            for move in attempt.moves:
                counts[move.step] += session.play(move.text).tone == "bad" or move.text.lower() == "hint"
    return +counts


class Review(Level, frozen=True):
    solutions: list[list[str]] = []

    def known_solution(self, number: int) -> list[str]:
        return self.solutions[number]


def review(course: Course, progress: Progress, name: str) -> Level | None:
    """None if the player made no mistake that can be set again."""
    chapter = course.reviews[name]
    levels = map(course.level, chapter.levels)
    troubles = [(count, level, step) for level in levels for step, count in _mistakes(level, progress).items()]
    steps: list[StepSpec] = []
    solutions: list[list[str]] = []
    for _, level, number in sorted(troubles, key=lambda trouble: -trouble[0]):
        spec, attempt = level.steps[number], progress.latest(level.id)
        if len(steps) == MOST_STEPS or attempt is None:
            break
        known = build_step(spec, attempt.seed, number).moves_to_win()
        if any(build_step(spec, seed, 0).moves_to_win() != known for seed in range(4)):
            steps.append(structs.replace(spec, say=f"*{level.title}, again.* {spec.say}"))
            solutions.append(known)
    closing = "What was hard the first time is what is most worth doing twice."
    return Review(f"{chapter.title}, once more", "", closing, steps, id=name, solutions=solutions) if steps else None


def level_or_review(course: Course, progress: Progress, name: str) -> Level:
    """A review with nothing in it gives way to the next chapter."""
    if name not in course.reviews:
        return course.level(name)
    return review(course, progress, name) or course.level(course.after(name) or course.ids[0])
