"""A session that saves every move, and opens where the player left off."""

import random
import time
from collections.abc import Iterable
from contextlib import suppress

from notmagic.lessons.errors import MoveError
from notmagic.lessons.levels.catalog import Course, Level
from notmagic.lessons.play.history import Reply, tidy_move
from notmagic.lessons.play.session import Session
from notmagic.lessons.progress.records import Attempt, SavedMove
from notmagic.lessons.progress.store import Progress


class Game:
    def __init__(self, level: Level, progress: Progress, seed: int | None = None) -> None:
        """With a seed the level starts afresh; without one, an unfinished attempt goes on."""
        self.level, self.progress = level, progress
        self.greeting = ""
        saved = progress.latest(level.id) if seed is None else None
        today = int(time.strftime("%Y%m%d"))
        if saved is None or saved.finished:
            if level.daily and seed is None and not progress.has_played(level.id, today):
                seed, self.greeting = today, "This is the puzzle of the day. Replay for as many more as you like."
            self.restart(seed)
        elif not self._resume(saved):
            self.restart()
            self.greeting = "This level has changed since you played it, so it starts afresh."
        if progress.news:
            self.greeting, progress.news = progress.news, ""

    @property
    def warning(self) -> str:
        trouble = self.progress.trouble
        return f"Progress is not being saved: {trouble}. You can play on." if trouble else ""

    def restart(self, seed: int | None = None) -> None:
        """A new puzzle, since the old one's probes and hints cannot be unlearned."""
        seed = random.SystemRandom().randrange(1_000_000) if seed is None else seed
        self.session = Session(self.level, seed)
        self._attempt = Attempt(self.level.id, self.level.edition, seed)
        self.progress.save(self._attempt)

    def play(self, text: str) -> Reply:
        with suppress(MoveError):
            self._replay(self.progress.made_elsewhere(self._attempt))
        session, step = self.session, self.session.number
        reply = session.play(text)
        self._attempt.moves.append(SavedMove(step, tidy_move(text), round(time.time(), 2)))
        self._attempt.finished = session.finished
        self.progress.save(self._attempt, session.stars_to_save)
        return reply

    def _resume(self, saved: Attempt) -> bool:
        if saved.edition != self.level.edition:
            return False
        self.session, self._attempt = Session(self.level, saved.seed), saved
        try:
            self.progress.made_elsewhere(saved)
            self._replay(saved.moves)
        except MoveError:
            return False
        self.progress.save(saved)
        self.greeting = "Welcome back. Everything is as you left it." if saved.moves else ""
        return True

    def _replay(self, moves: Iterable[SavedMove]) -> None:
        for saved in moves:
            self.session.play(saved.text)


def level_to_play(course: Course, progress: Progress) -> str | None:
    """Where the player left off, or the next level not yet won. None once every level is."""
    latest, start = progress.latest(), 0
    if latest and latest.level in course.reviews and not latest.finished:
        return latest.level
    if latest and latest.level in course.reviews:
        start = course.ids.index(course.reviews[latest.level].levels[-1])
    elif latest and latest.level in course.ids:
        if not latest.finished:
            return latest.level
        start = course.ids.index(latest.level)
    stars = progress.stars()
    return next((level for level in course.ids[start:] + course.ids[:start] if level not in stars), None)


def level_reached(course: Course, progress: Progress) -> str | None:
    """As `level_to_play`, but in the middle of a review it is the level that follows."""
    name = level_to_play(course, progress)
    return course.after(name) if name in course.reviews else name
