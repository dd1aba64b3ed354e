"""Short ways to reach a given point in a level."""

from notmagic.lessons.levels.catalog import Course
from notmagic.lessons.play.session import Session
from notmagic.tui.plain.describe import describe

COURSE = Course()


def session_at(level, step=1, seed=1):
    session = Session(COURSE.level(level), seed)
    for _ in range(step - 1):
        finish_step(session)
        session.play("next")
    return session


def finish_step(session):
    for move in session.solution():
        session.play(move)


def play(session, *moves):
    return [session.play(move) for move in moves][-1].text


def shown(session):
    return "\n".join(line for title, lines in describe(session.view()) for line in (title, *lines))
