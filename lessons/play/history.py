"""A step being played: its state now, and the way back."""

from typing import Any, NamedTuple

from notmagic.lessons.errors import MoveError
from notmagic.lessons.showing.view import Tone
from notmagic.lessons.step import Step, Turn

LONGEST_MOVE = 1000
DEEPEST_UNDO = 500


class Reply(NamedTuple):
    text: str = ""
    tone: Tone = "plain"
    solving: bool = False  # the player has asked to watch the solution
    halts: bool = False  # whatever was running by the clock should stop


def tidy_move(text: str, longest: int = LONGEST_MOVE) -> str:
    """One line, with single spaces and no control characters."""
    if len(text) > longest:
        raise MoveError(f"That is {len(text):,} characters long, and the limit is {longest:,}.")
    return " ".join("".join(c for c in text if c.isprintable() or c.isspace()).split())


class History:
    def __init__(self, step: Step[Any]) -> None:
        self.step, self.state, self.moves = step, step.start(), 0
        self._earlier: list[tuple[Any, str]] = []  # each with the move that left it
        self._run = ""

    def play(self, text: str) -> Turn[Any]:
        turn = self.step.apply(self.state, text)
        if turn.run and turn.run == self._run:
            self._earlier[-1] = (self._earlier[-1][0], text)
        else:
            self._earlier = [*self._earlier[1 - DEEPEST_UNDO :], (self.state, text)]
            self.moves += 1
        self.state, self._run = turn.state, turn.run
        return turn

    @property
    def in_run(self) -> bool:
        """May the next turn still be part of the last move?"""
        return bool(self._run)

    def end_run(self) -> None:
        self._run = ""

    def undo(self) -> str:
        if not self._earlier:
            raise MoveError("There is nothing to undo here.")
        self.state, text = self._earlier.pop()
        self.moves, self._run = self.moves - 1, ""
        return f"Undone: {text[:60]}."

    def obey(self, text: str) -> Reply:
        """A move, undo or hint, where there are no stars to keep count of."""
        if text.lower() == "undo":
            return Reply(self.undo(), halts=True)
        if text.lower() == "hint":
            return Reply(self.step.pointer(self.state), "accent", halts=True)
        turn = self.play(text)
        return Reply(turn.reply, turn.tone, halts=turn.halts)
