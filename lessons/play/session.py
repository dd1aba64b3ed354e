"""One attempt at one level: its steps in order, with undo, hints and stars."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import Any, TypeVar

from msgspec import structs

from notmagic.lessons.errors import MoveError, NotmagicError
from notmagic.lessons.levels.catalog import Level, StepSpec
from notmagic.lessons.play.history import History, Reply, tidy_move
from notmagic.lessons.play.stars import Award, award
from notmagic.lessons.scenes import build_step
from notmagic.lessons.showing import prose
from notmagic.lessons.showing.view import Board, Ink
from notmagic.lessons.step import SESSION_VERBS, Step

SOLUTION_HINT, REDRAWS = 3, 12
Answer = TypeVar("Answer")


class Session:
    """The same level, seed and moves always lead to the same state, so saving is a list of moves."""

    def __init__(self, level: Level, seed: int) -> None:
        self.level, self.seed = level, seed
        self.awards: list[Award] = []  # for the steps that are behind the player
        self.finished = False
        self._ahead: Step[Any] | None = None
        self._begin(0)

    def _built(self, number: int) -> Step[Any]:
        """A review draws again until the puzzle has another answer than it had the first time."""
        known = self.level.known_solution(number)
        for draw in range(REDRAWS):
            step = build_step(self.level.steps[number], self.seed + draw, number)
            if not known or step.moves_to_win() != known:
                break
        return step

    @property
    def can_look_ahead(self) -> bool:
        return not self._looked and self.goal_met and not self.won

    def look_ahead(self) -> None:
        """Sets up the next step while the player reads, so that going on takes no time."""
        self._looked = True
        with suppress(NotmagicError):  # going on will meet it again, and say so
            self._ahead = self._built(self.number + 1)
            self._ahead.view(self._ahead.start())

    def _begin(self, number: int) -> None:
        self.number = number
        self.step, self._ahead = self._ahead or self._built(number), None
        self.history = History(self.step)
        self.spent, self.hints, self._looked = 0, 0, False
        self._banked = 0  # the most stars for a state at which a move has ended
        self._par = self.spec.par
        self._last: tuple[Any, str] = (None, "")  # the last move, and the state that it was made in
        self._known: dict[object, tuple[Any, Any]] = {}

    @property
    def state(self) -> Any:
        return self.history.state

    @property
    def moves(self) -> int:
        return self.history.moves

    def _about_state(self, ask: Callable[[Any], Answer]) -> Answer:
        """Every frame asks these, and the answer changes only with the state."""
        if ask not in self._known or self._known[ask][0] is not self.state:
            self._known[ask] = (self.state, ask(self.state))
        answer: Answer = self._known[ask][1]
        return answer

    @property
    def _facts(self) -> Mapping[str, str]:
        return self._about_state(self.step.facts)

    @property
    def spec(self) -> StepSpec:
        return self.level.steps[self.number]

    @property
    def best(self) -> int:
        """Stars in an open-ended step. A slider that only sweeps through a good state does not keep them."""
        now = self.step.open_ended and self._about_state(self.step.won) and self._about_state(self.step.stars)
        return max(self._banked, now)

    @property
    def goal_met(self) -> bool:
        return self._banked > 0 or self._about_state(self.step.won)

    @property
    def fallen_back(self) -> bool:
        return self.goal_met and not self._about_state(self.step.won)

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
            turns = self.step.solution(self.step.start()) if self.step.costs else ()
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
    def stars_to_save(self) -> int:
        """One, for a goal that a slider may yet sweep on past."""
        if not self.won:
            return 0
        return 1 if self.history.in_run and self.best > self._banked else self.stars

    @property
    def still_to_earn(self) -> str:
        """What playing on past the goal could bring."""
        return self.step.star_goals(self.best) if self.best and self.best < 3 - bool(self.hints) else ""

    def view(self) -> Board:
        board = self.step.view(self.state)
        return structs.replace(board, banner=prose.diagram(self.spec.lit)) if self.spec.lit else board

    def goal(self) -> str:
        return prose.filled(self.spec.goal, self._facts)

    def story(self, won: bool) -> tuple[Ink, ...]:
        return prose.inked(self.spec.won if won else self.spec.say, self._facts)

    def play(self, text: str) -> Reply:
        """Makes a move, or raises MoveError and changes nothing."""
        text = tidy_move(text)
        if self.finished:
            raise MoveError("This level is finished. Restart it for a fresh puzzle.")
        best, moves = self.best, self.moves
        if text.lower() in SESSION_VERBS:
            number = self.number
            reply = {"undo": self._undo, "hint": self._hint, "next": self._next}[text.lower()]()
            self._banked = best if self.number == number else 0
            self.history.end_run()
            return reply._replace(halts=True)
        if self.closed:
            raise MoveError("This step is done. The move that goes on is: next.")
        before, (earlier, earlier_text) = self.state, self._last
        turn = self.history.play(text)
        repeated = earlier is before is turn.state and text == earlier_text
        self.spent += 0 if repeated else turn.cost  # the same miss again tells nothing new
        self._last = (before, text)
        if self.moves > moves:
            self._banked = best
        lost = " That has left the goal behind: go back, to keep it." * bool(best and not self.goal_met)
        return Reply((turn.reply + lost).strip(), turn.tone, halts=turn.halts)

    def solution(self) -> Iterator[str]:
        """The reference moves from here to the end of this step."""
        return (text for text, _ in self.step.solution(self.state))

    def _undo(self) -> Reply:
        return Reply(self.history.undo() + f" Spent {self.step.costs} still count." * bool(self.spent))

    def _hint(self) -> Reply:
        if self.closed or self.best == 3:
            raise MoveError("You need no hint: this step is done.")
        self.hints = min(self.hints + 1, SOLUTION_HINT)
        if self.hints == 1:
            return Reply(f"Hint 1 of 3: {prose.filled(self.spec.hint, self._facts)}", "accent")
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
