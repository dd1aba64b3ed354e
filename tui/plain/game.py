"""The course in plain mode: one typed move a line."""

from notmagic.lessons import download
from notmagic.lessons.errors import ModelMissingError, NotmagicError
from notmagic.lessons.levels.catalog import Course
from notmagic.lessons.play.game import Game, level_to_play
from notmagic.lessons.play.recap import recap
from notmagic.lessons.play.review import level_or_review
from notmagic.lessons.play.stars import STAR_RULES, shortfalls
from notmagic.lessons.progress.store import Progress
from notmagic.lessons.sandboxes import SANDBOXES
from notmagic.lessons.sandboxes.sandbox import open_sandbox
from notmagic.lessons.showing import prose
from notmagic.tui.commands.levels import listing
from notmagic.tui.plain.console import Console
from notmagic.tui.plain.describe import in_words
from notmagic.tui.plain.sandbox import explore

WATCHED = ("run", "goto", "measure")  # moves whose result is a curve
COMMANDS = {
    "look": "describe everything again, pictures included",
    "hint": "first a nudge, then a pointer, then the solution",
    "undo": "take back the last move",
    "next": "go on, once the goal is met (an empty line does too)",
    "restart": "start this level afresh",
    "skip": "go to the next level",
    "menu": "list the levels",
    "play LEVEL": "go to a level or a sandbox",
    "glossary [TERM]": "what the terms mean",
    "recap": "each level's idea, and where to go next",
    "quit": "stop; every move is saved",
}


class PlainGame:
    game: Game

    def __init__(self, course: Course, progress: Progress, console: Console) -> None:
        self.course, self.progress, self.console = course, progress, console
        self.say = console.say
        self._warned, self._alone = "", False

    def run(self, level: str | None, seed: int | None) -> bool:
        """Plays one level if one is named, else the course. Returns whether the last one played was won."""
        self._alone = bool(level)
        self._open(level or level_to_play(self.course, self.progress) or self.course.ids[0], seed)
        while (text := self.console.ask()) is not None and text.lower() not in ("quit", "q", "exit"):
            try:
                if text.lower() != "skip":
                    self._obey(text)
            except ModelMissingError as error:
                self.say(download.explained(error))
            except NotmagicError as error:
                self.say(str(error))
            if self.game.session.finished or text.lower() == "skip":
                step_on = self.course.onward if self.game.session.finished else self.course.after
                following = None if level else step_on(self.game.level.id)
                if following is None:
                    if self.game.session.finished and self.game.level.id == self.course.ids[-1]:
                        self.say("That is the end of the course. Here is what you have built.")
                        self._recap()
                    break
                self._open(following)
        return self.game.session.won

    def _open(self, level: str, seed: int | None = None) -> None:
        try:
            self.game = Game(level_or_review(self.course, self.progress, level), self.progress, seed)
        except ModelMissingError as error:
            following = self.course.after(level)
            if self._alone or following is None:
                raise
            self.say(
                "", f"{self.course.level(level).title} is optional, and is passed over. {download.explained(error)}"
            )
            self._open(following)
            return
        self.say("", f"{self.course.place_of(self.game.level.id)}: {self.game.level.title}")
        self.say(*filter(None, [self.game.greeting]))
        self._look()

    def _obey(self, text: str) -> None:
        session = self.game.session
        match text.lower().split(maxsplit=1):
            case []:
                if session.goal_met:
                    self._move("next")
            case ["help" | "?"]:
                self.say(*(f"  {usage.form}: {usage.about}" for usage in session.step.verbs().values()))
                self.say(*(f"  {name}: {about}" for name, about in COMMANDS.items()), STAR_RULES)
            case ["look"]:
                self._look()
            case ["recap"]:
                self._recap()
            case ["restart"]:
                self.game.restart()
                self._look()
            case ["menu"]:
                self.say(*listing(self.course, self.progress.stars()), f"Sandboxes: {', '.join(SANDBOXES)}")
                self.say("To go to one: play NAME")
            case ["play", name] if name in SANDBOXES:
                explore(SANDBOXES[name].title, open_sandbox(name), self.console)
                self._look()
            case ["play", level]:
                self._open(level)
            case ["glossary", *wanted]:
                terms = self.course.glossary().items()
                found = [f"{term}: {meaning}" for term, meaning in terms if "".join(wanted) in term.lower()]
                self.say(*found or ["The glossary has no such term."])
            case _:
                self._move(text)

    def _look(self) -> None:
        session = self.game.session
        self.say("", f"Step {session.number + 1} of {len(session.level.steps)}. Goal: {session.goal()}")
        self.say(in_words(session.story(won=False)))
        self.console.show(session.view(), everything=True)
        self.say("Moves: " + "; ".join(usage.form for usage in session.step.verbs().values()) + "; look; hint; help")
        self._report(was_met=False)

    def _move(self, text: str) -> None:
        session = self.game.session
        number, was_met, spent = session.number, session.goal_met, session.spent
        goal, reply = session.goal(), self.game.play(text)
        if session.finished:
            self._celebrate()
        elif session.number != number:
            self._look()
        else:
            self.say(*filter(None, [reply.text]))
            self.console.show(session.view(), curves=text.lower().startswith(WATCHED))
            self._report(was_met, spent)
            if session.goal() != goal and not session.goal_met:
                self.say(f"Goal: {session.goal()}")
        for move in session.solution() if reply.solving else ():
            self.say(f"Solution: {move}")
            self._move(move)

    def _report(self, was_met: bool, spent_before: int = -1) -> None:
        session = self.game.session
        if session.step.costs and session.spent != spent_before:
            self.say(f"{session.step.costs.capitalize()}: {session.spent}, par {session.par}.")
        if session.goal_met and not was_met:
            self.say("Goal met. " + in_words(session.story(won=True)))
            goals = session.still_to_earn
            self.say(f"Type next to go on, or play on: {goals}." if goals else "Type next to go on.")
        if self.game.warning != self._warned:
            self._warned = self.game.warning
            self.say(self._warned or "Progress is being saved again.")

    def _recap(self) -> None:
        self.say(*(f"  {name}: {text}" if name else text for name, text in recap(self.course, self.progress.stars())))

    def _celebrate(self) -> None:
        level, session = self.game.level, self.game.session
        self.say("", f"Level won, with {session.stars} of 3 stars.", prose.filled(level.closing, {}))
        self.say(*(f"  {term}: {meaning}" for term, meaning in level.terms.items()))
        self.say(*(f"For more stars: {note}." for note in shortfalls(session.awards)))
