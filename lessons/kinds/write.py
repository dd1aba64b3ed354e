"""Write: type words or sentences of your own, and see what the model makes of each."""

from abc import abstractmethod
from dataclasses import dataclass

from notmagic.lessons.errors import MoveError, NotmagicError
from notmagic.lessons.showing.controls import Entry
from notmagic.lessons.showing.view import Ink
from notmagic.lessons.step import Step, Turn, move

MOST_ENTRIES = 300


@dataclass(frozen=True)
class Writing:
    entries: tuple[str, ...] = ()


class Write(Step[Writing]):
    costs = "tries"
    prompt = "type here"
    repeats = False  # does the same entry count again?

    @abstractmethod
    def read(self, text: str) -> str:
        """The entry in its standard form. Raises NotmagicError, at no cost, if it cannot be used."""

    @abstractmethod
    def result(self, state: Writing) -> Ink:
        """What came of the last entry."""

    @abstractmethod
    def idea(self, state: Writing) -> str | None:
        """What the reference player would write next."""

    def start(self) -> Writing:
        return Writing()

    @move("try TEXT", "enter a word or a sentence")
    def write(self, state: Writing, text: str) -> Turn[Writing]:
        try:
            entry = self.read(text)
        except NotmagicError as error:
            raise MoveError(str(error)) from None
        if entry in state.entries and not self.repeats:
            earlier = Writing(state.entries[: state.entries.index(entry) + 1])
            raise MoveError(f"You have tried that. {self.result(earlier).text}")
        if len(state.entries) == MOST_ENTRIES:
            raise MoveError(f"That is the limit of {MOST_ENTRIES}. Undo some, or restart.")
        state = Writing((*state.entries, entry))
        result = self.result(state)
        return Turn(state, result.text, result.tone, cost=int(bool(self.costs)))

    def next_move(self, state: Writing) -> str | None:
        idea = self.idea(state)
        return idea and f"try {idea}"

    def box(self) -> Entry:
        return Entry(name="try", text=self.prompt, verb="try", action="try it")
