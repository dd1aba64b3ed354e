"""Finding the one layer in eight that matters, in fewer tries than the automatic search."""

from collections.abc import Mapping
from functools import cache

from numpy.random import Generator, default_rng

from notmagic.engine.layers import students
from notmagic.engine.layers.search import Split, Trial, prune
from notmagic.engine.layers.students import AGES, BY_GENDER
from notmagic.lessons.scenes.layers.slimming.suspects import Enquiry, Facts, Suspects
from notmagic.lessons.showing.figures import counted, fixed, listed
from notmagic.lessons.showing.view import Board, Film, Ink, Layout, Panel, Row, Table
from notmagic.lessons.step import Settings

AGE, CLASS_SIZE, KNOWN = 17, 1000, ("girls", "boys")


class Prune(Suspects):
    suspects, heights = 8, tuple(row[AGES.index(AGE)] for row in BY_GENDER)

    def __init__(self, options: Settings, rng: Generator) -> None:
        super().__init__(options, rng)
        self.seed, self.search = int(rng.integers(2**32)), cache(self._search)

    def _search(self, truth: Facts) -> list[Trial]:
        """On a large class, in which the other columns fall at random."""
        rng = default_rng(self.seed)
        class_ = students.made_up_class(rng, 2 * CLASS_SIZE)
        for name in self.names:
            codes = class_.codes["gender"] if name in truth else rng.integers(2, size=len(class_))
            class_ = class_.with_feature(name, ("no", "yes"), codes)
        return list(prune(Split.of(class_, CLASS_SIZE), tuple((name,) for name in self.names)))

    def finding(self, before: Enquiry, after: Enquiry) -> str:
        wrong = [name for name in self.names if {name} in before.theories and {name} not in after.theories]
        if not wrong:
            return "Every layer that is left said so, which settles nothing."
        said = self.height(frozenset(wrong[:1]), after.measured[-1])
        return f"{listed(wrong)} said {said}, so {'they are' if wrong[1:] else 'it is'} cut."

    def facts(self, state: Enquiry) -> Mapping[str, str]:
        counts = {"layers": str(len(self.names)), "yours": counted(len(state.measured), "student")}
        return {**counts, "real": min(state.theories[0])}

    def view(self, state: Enquiry) -> Board:
        cut = [name for name in self.names if {name} not in state.theories]
        score = f"{counted(len(state.theories), 'layer')} left"
        if not self.won(state):
            title = "A layer for each column: yes says tall, and no says short"
            return Board(Panel(title, [self.line_up(state, KNOWN, cut, 7)]), score, focus="a")

        def frame(shown: int) -> Layout:
            rows = [
                (name, fixed(error), Ink("no worse", "dim") if spare else Ink("put back", "good"))
                for (name,), error, spare in (self.search(state.theories[0])[:shown] if shown else ())
            ]
            its = Table(("cut", "miss", ""), rows, "<><")
            return Row(
                [
                    Panel("You", [self.line_up(state, KNOWN, cut, 3)], 55),
                    Panel(
                        "The computer", [its, "", Ink(f"on {CLASS_SIZE:,} made-up students, of all ages", "dim")], 25
                    ),
                ]
            )

        return Board(frame(0), score, film=Film("search", len(self.names), frame), pace=0.3)
