"""What the player has done, and where to go next."""

from collections.abc import Mapping

from notmagic.lessons.levels.catalog import Course
from notmagic.lessons.showing.prose import filled

NEXT = (
    ("play", "The sandboxes in the menu have no goals, and take your own tables and texts."),
    ("read", "Each file named above is about a hundred lines of Python, and does just what you did by hand."),
    ("build", "Change the made-up language in engine/language/corpus.py, and train the tiny transformer on your own."),
    ("go on", "Search for: convolutional networks (pictures), reinforcement learning (games), interpretability."),
)


def recap(course: Course, stars: Mapping[str, int]) -> list[tuple[str, str]]:
    """Pairs of a name and a text. One with no name is a heading."""
    won = sum(name in stars for name in course.ids)
    entries = [("", f"You have won {won} of the {len(course.ids)} levels. None of it was magic.")]
    for chapter in course.chapters:
        entries.append(("", chapter.title))
        for level in map(course.level, chapter.levels):
            entries.append((level.title, filled(level.closing, {}) + f" Read: {level.code}" * bool(level.code)))
    return [*entries, ("", "Where next"), *NEXT] if any(level.code for level in course) else entries
