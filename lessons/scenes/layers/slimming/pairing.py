"""Finding the two columns in six that matter, when a height tells only how many of them say yes."""

from collections.abc import Mapping

from notmagic.engine.layers.students import BY_GENDER
from notmagic.lessons.scenes.layers.slimming.suspects import Enquiry, Suspects
from notmagic.lessons.showing.figures import counted, listed
from notmagic.lessons.showing.view import Board, Ink, Panel, Piece, Row

GIRLS, BOYS = BY_GENDER


class FindThePair(Suspects):
    """The youngest boys are as tall as the oldest girls, so either fact alone gives the same height."""

    suspects, heights = 6, (GIRLS[0], BOYS[0], BOYS[-1])

    def finding(self, before: Enquiry, after: Enquiry) -> str:
        student, gone = after.measured[-1], len(before.theories) - len(after.theories)
        count, columns = len(after.theories[0] & student), listed(sorted(student))
        found = f"of {columns}, {('none matters', 'just one matters', 'two matter')[count]}"
        if len(student) == 1:
            found = f"{columns} {'matters' if count else 'does not matter'}"
        return f"So {found}, which rules out {counted(gone, 'pair')}."

    def facts(self, state: Enquiry) -> Mapping[str, str]:
        inches = dict(zip(("neither", "one", "both"), map(str, self.heights), strict=True))
        return {**inches, "pair": listed(sorted(state.theories[0])), "pairs": str(len(self.theories))}

    def view(self, state: Enquiry) -> Board:
        cut = set(self.names) - state.theories[0] if self.won(state) else set()

        def cell(first: str, second: str) -> Piece:
            if first >= second:
                return "  "
            return Ink(first + second, "accent") if {first, second} in state.theories else Ink("··", "dim", "")

        pairs = [tuple(piece for b in self.names[1:] for piece in (cell(a, b), " ")) for a in self.names[:-1]]
        left = Panel("Students", [self.line_up(state, ("short", "tall"), cut)], 61)
        return Board(
            Row([left, Panel("It could be", pairs, 19)]), f"{counted(len(state.theories), 'pair')} left", focus="a"
        )
