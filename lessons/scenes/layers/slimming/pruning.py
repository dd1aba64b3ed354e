"""Pulling every spare layer from a tall tower, and leaving none for the automatic search."""

from collections.abc import Mapping
from dataclasses import replace

from notmagic.engine.layers.search import Trial, prune
from notmagic.lessons.errors import MoveError
from notmagic.lessons.scenes.layers.slimming.forms import CLASS_SIZE, LUCK, Fact
from notmagic.lessons.scenes.layers.slimming.tower import CRASH, Stack, Tower
from notmagic.lessons.showing.figures import fixed
from notmagic.lessons.showing.view import Board, Film, Ink, Layout, Panel, Shortcut, Table
from notmagic.lessons.step import Turn, move

FEWEST_PULLS = 3


class Prune(Tower):
    spare, last_move = 4, Shortcut("c", "computer", "finish")
    last_words = "no more can go, so call the computer"
    hidden = (*[Fact("gender", 2)] * 2, Fact("sleep", 3), Fact("age", 20), *(Fact("luck", n) for n in (3, 10, 20, 60)))

    def _search(self, state: Stack) -> list[Trial]:
        return list(prune(self.split, state.standing, LUCK)) if state.finished else []

    @move("finish", "hand what is left to the automatic search")
    def finish(self, state: Stack, _: str) -> Turn[Stack]:
        if len(self.truths) - len(state.standing) < FEWEST_PULLS:
            raise MoveError(f"Pull at least {FEWEST_PULLS} yourself first.")
        state = replace(state, finished=True)
        return Turn(state, cost=CRASH * sum(trial.spare for trial in self._search(state)))

    def facts(self, state: Stack) -> Mapping[str, str]:
        found = sum(trial.spare for trial in self._search(state))
        return {**super().facts(state), "found": f"{found} more" if found else "none left"}

    def _truth(self, name: str) -> str:
        fact = self.truths[name]
        if fact.source == "luck":
            return f"luck, with {CLASS_SIZE // fact.groups} students to a number"
        mirrors = [f", a mirror of {other}" for other in self.truths if other != name and self.truths[other] == fact]
        return fact.source + "".join(mirrors)

    def ending(self, state: Stack) -> Board:
        trials = self._search(state)
        title = f"Your tower misses by {fixed(self.error(state.standing))}. The computer tries it without each layer"

        def frame(shown: int) -> Layout:
            """The trials one at a time, and then what each layer really was."""
            fates = {name: Ink("you pulled it", "good") for name in self.truths if (name,) not in state.standing}
            for (name,), error, spare in trials[:shown]:
                fate = "it was spare" if spare else "needed"
                fates[name] = Ink(f"without it {fixed(error)}: {fate}", "bad" if spare else "strong")
            told = shown > len(trials)
            rows = [(name, fates.get(name, ""), Ink(self._truth(name) * told, "warm")) for name in self.truths]
            return Panel(title, [Table(("", "", "it was really"), rows, "<<<")])

        return Board(frame(0), film=Film("search", len(trials) + 1, frame), pace=0.4)
