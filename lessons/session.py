"""One attempt at one level: its steps in order, with undo, hints and stars."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from notmagic.lessons import prose
from notmagic.lessons.catalog import Level, StepSpec
from notmagic.lessons.errors import MoveError
from notmagic.lessons.scenes import build_step
from notmagic.lessons.stars import Award, award
from notmagic.lessons.step import SESSION_VERBS
from notmagic.lessons.view import Board, Ink, Tone

LONGEST_MOVE = 1000
DEEPEST_UNDO = 500
SOLUTION_HINT = 3


class Reply(NamedTuple):
    text: str = ""
    tone: Tone = "plain"
    solving: bool = False  # the player has asked to watch the solution
    halts: bool = False


class Session:
    """The same level, seed and moves always lead to the same state, so saving is a list of moves."""

    def __init__(self, level: Level, seed: int) -> None:
        self.level, self.seed = level, seed
        self.awards: list[Award] = []  # for the steps that are behind the player
        self.finished = False
        self._begin(0)

    def _begin(self, number: int) -> None:
        self.number = number
        self.step = build_step(self.spec, self.seed, number)
        self.state: Any = self.step.start()
        self.moves = self.spent = self.hints = 0
        self.best = 0  # the most stars that this step's states have been worth
        self._first = self.state
        self._earlier: list[tuple[Any, str]] = []  # each with the move that left it
        self._run = ""
        self._par = self.spec.par

    @property
    def spec(self) -> StepSpec:
        return self.level.steps[self.number]

    @property
    def goal_met(self) -> bool:
        return self.best > 0 or self.step.won(self.state)

    @property
    def closed(self) -> bool:
        """Is going on the only thing left to do in this step?"""
        return self.finished or (self.goal_met and not self.step.open_ended)

    @property
    def won(self) -> bool:
        return self.number == len(self.level.steps) - 1 and self.goal_met

    @property
    def par(self) -> int:
        if self._par is None:
            turns = self.step.solution(self._first) if self.step.costs else ()
            self._par = sum(turn.cost for _, turn in turns) + self.step.spare
        return self._par

    @property
    def award(self) -> Award:
        """What this step earns as it stands or, short of its goal, the most that it still can."""
        quality = self.best or (self.step.stars(self.state) if self.goal_met else 3)
        return award(quality, self.step.star_goals(quality), self.spent, self.par, self.step.costs, self.hints)

    @property
    def stars(self) -> int:
        """A level is as good as its weakest step."""
        return min(earned.stars for earned in (*self.awards, self.award))

    @property
    def still_to_earn(self) -> str:
        """What playing on past the goal could bring."""
        return self.step.star_goals(self.best) if self.best and self.best < 3 - bool(self.hints) else ""

    def view(self) -> Board:
        return self.step.view(self.state)

    def goal(self) -> str:
        return prose.filled(self.spec.goal, self.step.facts(self.state))

    def story(self, won: bool) -> tuple[Ink, ...]:
        return prose.inked(self.spec.won if won else self.spec.say, self.step.facts(self.state))

    def play(self, text: str) -> Reply:
        """Makes a move, or raises MoveError and changes nothing."""
        if len(text) > LONGEST_MOVE:
            raise MoveError(f"That is {len(text):,} characters long, and the limit is {LONGEST_MOVE:,}.")
        text = tidy_move(text)
        if self.finished:
            raise MoveError("This level is finished. Restart it for a fresh puzzle.")
        if text.lower() in SESSION_VERBS:
            reply = {"undo": self._undo, "hint": self._hint, "next": self._next}[text.lower()]()
            self._run = ""
            return reply
        if self.closed:
            raise MoveError("This step is done. The move that goes on is: next.")
        turn = self.step.apply(self.state, text)
        if not turn.run or turn.run != self._run:
            self._earlier = [*self._earlier[1 - DEEPEST_UNDO :], (self.state, text)]
            self.moves += 1
        self._earlier[-1] = (self._earlier[-1][0], text)
        self.state, self._run = turn.state, turn.run
        self.spent += turn.cost
        if self.step.open_ended and self.step.won(self.state):
            self.best = max(self.best, self.step.stars(self.state))
        return Reply(turn.reply, turn.tone, halts=turn.halts)

    def solution(self) -> Iterator[str]:
        """The reference moves from here to the end of this step."""
        return (text for text, _ in self.step.solution(self.state))

    def _undo(self) -> Reply:
        if not self._earlier:
            raise MoveError("There is nothing to undo in this step.")
        self.state, text = self._earlier.pop()
        self.moves -= 1
        return Reply(f"Undone: {text[:60]}." + f" Spent {self.step.costs} still count." * bool(self.spent))

    def _hint(self) -> Reply:
        if self.closed or self.best == 3:
            raise MoveError("You need no hint: this step is done.")
        self.hints = min(self.hints + 1, SOLUTION_HINT)
        if self.hints == 1:
            return Reply(f"Hint 1 of 3: {prose.filled(self.spec.hint, self.step.facts(self.state))}", "accent")
        if self.hints == 2:
            warning = "(The third plays the solution, for one star.)"
            return Reply(f"Hint 2 of 3: {self.step.pointer(self.state)} {warning}", "accent")
        return Reply("Hint 3 of 3: the solution, move by move.", "accent", solving=True)

    def _next(self) -> Reply:
        if not self.goal_met:
            raise MoveError(f"Not yet. {self.goal()}")
        self.awards.append(self.award)
        if self.won:
            self.finished = True
        else:
            self._begin(self.number + 1)
        return Reply()


def tidy_move(text: str) -> str:
    """One line, with single spaces and no control characters."""
    return " ".join("".join(c for c in text if c.isprintable() or c.isspace()).split())


def solve(session: Session) -> Iterator[str]:
    """Plays the reference solution to the end of the level, or for as far as it gets."""
    while not session.finished:
        for text in session.solution():
            session.play(text)
            yield text
        if not session.goal_met:
            return
        session.play("next")
        yield "next"
