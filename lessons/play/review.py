"""A short review between chapters: the steps that gave the player most trouble, with new numbers."""

import re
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


def _has_new_numbers(spec: StepSpec) -> bool:
    def look(seed: int) -> str:
        step = build_step(spec, seed, 0)
        return re.sub(r" at 0x\w+", "", repr((step.view(step.start()), step.facts(step.start()))))

    first = look(0)
    return any(look(seed) != first for seed in (1, 2, 3))


def review(course: Course, progress: Progress, name: str) -> Level | None:
    """None if the player made no mistake that can be set again."""
    chapter = course.reviews[name]
    levels = map(course.level, chapter.levels)
    troubles = [(count, level, step) for level in levels for step, count in _mistakes(level, progress).items()]
    steps: list[StepSpec] = []
    for _, level, number in sorted(troubles, key=lambda trouble: -trouble[0]):
        if len(steps) < MOST_STEPS and _has_new_numbers(spec := level.steps[number]):
            steps.append(structs.replace(spec, say=f"*{level.title}, again.* {spec.say}"))
    closing = "What was hard the first time is what is most worth doing twice."
    return Level(f"{chapter.title}, once more", "", closing, steps, id=name) if steps else None


def level_or_review(course: Course, progress: Progress, name: str) -> Level:
    """A review with nothing in it gives way to the next chapter."""
    if name not in course.reviews:
        return course.level(name)
    return review(course, progress, name) or course.level(course.after(name) or course.ids[0])
