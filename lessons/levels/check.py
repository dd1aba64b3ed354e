"""Plays levels with no screen, to prove that each can be won and that none wins itself."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from notmagic.lessons.errors import ModelMissingError, MoveError, NotmagicError
from notmagic.lessons.levels.catalog import Course, Level
from notmagic.lessons.play.session import Session
from notmagic.lessons.showing.prose import placeholders
from notmagic.lessons.showing.view import controls


def check_level(course: Course, name: str, seeds: Iterable[int]) -> list[str]:
    """Each distinct problem, with the first seed that shows it. Raises ModelMissingError if it needs GPT-2."""
    try:
        level = course.level(name)
    except NotmagicError as error:
        return [str(error)]
    first_seen: dict[str, int] = {}
    for seed in seeds:
        for problem in _play_through(level, seed):
            first_seen.setdefault(problem, seed)
    return [f"{name}.toml, {problem} (seed {seed})" for problem, seed in first_seen.items()]


def _play_through(level: Level, seed: int) -> Iterator[str]:
    for field, text in {"closing": level.closing, "blurb": level.blurb, **level.terms}.items():
        for name in sorted(placeholders(text)):
            yield f"{field}: uses {{{name}}}, but only a step's prose is filled in"
    number = 1
    try:
        session = Session(level, seed)
        while not session.finished:
            yield from (f"step {number}: {problem}" for problem in _play_step(session))
            if not session.goal_met:
                return
            number += 1
            session.play("next")
    except ModelMissingError:
        raise
    except NotmagicError as error:
        yield f"step {number}: {error}"
    except Exception as error:  # a report that names the step is more use than a traceback
        yield f"step {number}: it cannot be played with these options ({type(error).__name__}: {error})"


def _play_step(session: Session) -> Iterator[str]:
    step = session.step
    yield from _unsupplied(session, ("goal", "say", "hint"))
    if session.goal_met:
        yield "doing nothing wins"
    else:
        yield from _blind_wins(session)
        step.pointer(session.state)
    for text in session.solution():
        session.play(text)
    session.view()
    if not session.goal_met:
        yield "the solution loses"
        return
    yield from _unsupplied(session, ("goal", "won"))
    if session.award.stars < 3:
        yield f"the solution misses par ({session.award.reason})"


def _unsupplied(session: Session, fields: Iterable[str]) -> Iterator[str]:
    facts = session.step.facts(session.state)
    for field in fields:
        for name in sorted(placeholders(session.spec.prose[field]) - facts.keys()):
            supplied = ", ".join(facts) or "nothing"
            yield f"{field} uses {{{name}}}, which the step does not supply (it supplies {supplied})"


def _blind_wins(session: Session) -> Iterator[str]:
    for control in controls(session.view()):
        for direction in ((1, 0), (-1, 0), (0, 1), (0, -1)):
            text = control.nudge(*direction)
            with suppress(MoveError):
                if text and session.step.won(session.step.apply(session.state, text).state):
                    yield f"one blind nudge wins: {text}"
