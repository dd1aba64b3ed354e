"""Pulling the lucky layers from a small tower, so that the two that are left can be merged."""

from collections.abc import Mapping
from dataclasses import replace
from math import prod

from notmagic.engine.layers.pipeline import fitted
from notmagic.engine.layers.search import Shape, no_worse
from notmagic.engine.layers.students import AGES, LABELS
from notmagic.lessons.scenes.layers.slimming.forms import CLASS_SIZE, LUCK, Fact
from notmagic.lessons.scenes.layers.slimming.tower import CRASH, Stack, Tower
from notmagic.lessons.showing.figures import fixed
from notmagic.lessons.showing.view import Board, Panel, Plot, Row, Series, Shortcut
from notmagic.lessons.step import Turn, move


def _merged(shape: Shape) -> Shape:
    return (tuple(name for (name,) in shape),)


class MergeLayers(Tower):
    spare, last_move = 4, Shortcut("c", "combine", "merge")
    last_words = "combine all that stand into one layer"
    hidden = (Fact("gender", 2), Fact("age", 5), Fact("luck", 12), Fact("luck", 60))

    @move("merge", "turn all the layers into one table, with a number for each combination")
    def merge(self, state: Stack, _: str) -> Turn[Stack]:
        before, after = self.error(state.standing), self.error(_merged(state.standing))
        sizes = [self.truths[name].groups for (name,) in state.standing]
        table = f"One table of {' × '.join(map(str, sizes))} = {prod(sizes):,} numbers"
        if no_worse(after, before, LUCK) and len(sizes) == 2:
            return Turn(replace(state, finished=True), f"{table}, one for each combination.", "good")
        reply = f"Crash! {table} is too many to learn from {CLASS_SIZE} students. It misses by {fixed(after)}."
        return Turn(replace(state, fallen=True), f"{reply} Pull more first.", "bad", cost=CRASH)

    def _real(self) -> tuple[str, str]:
        names = {fact.source: name for name, fact in self.truths.items()}
        return names["gender"], names["age"]

    def _lines(self, shape: Shape) -> list[list[float]]:
        """What a model of that shape says for each gender, at each age."""
        class_ = self.split.training
        says = class_.averages(self._real(), fitted(class_, shape).predict(class_))
        lines: list[list[float]] = says.reshape(-1, len(AGES)).tolist()
        return lines

    def facts(self, state: Stack) -> Mapping[str, str]:
        return {**super().facts(state), **dict(zip(("gender", "age"), self._real(), strict=True))}

    def ending(self, state: Stack) -> Board:
        def picture(title: str, shape: Shape) -> Panel:
            girls, boys = self._lines(shape)
            lines = [Series(LABELS["gender"][0], AGES, girls, "cool"), Series(LABELS["gender"][1], AGES, boys, "warm")]
            gaps = f"The gap is {fixed(boys[0] - girls[0], 1)}, and then {fixed(boys[-1] - girls[-1], 1)}."
            plot = Plot(lines, (AGES[0], AGES[-1]), (62, 72), "age")
            return Panel(f"{title}: miss {fixed(self.error(shape))}", [plot, gaps])

        return Board(Row([picture("Two layers", state.standing), picture("Merged", _merged(state.standing))]))
