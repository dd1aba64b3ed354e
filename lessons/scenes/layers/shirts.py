"""Scoring a model: its mean error by hand, then an order of shirts for a real class."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.random import Generator

from notmagic.engine.arrays import Floats
from notmagic.engine.layers import students
from notmagic.engine.layers.pipeline import fitted
from notmagic.engine.layers.students import FIVE, FIVE_NAMES, FIVE_PREDICTIONS, SHIRT_EDGES, SHIRTS
from notmagic.engine.layers.table import Examples
from notmagic.engine.scores import mean_absolute_error
from notmagic.lessons.errors import LevelError
from notmagic.lessons.kinds.answer import Answer, Answering, Question
from notmagic.lessons.kinds.choose import Choices, Choose, Choosing, Verdict
from notmagic.lessons.kinds.knobs import Selector
from notmagic.lessons.scenes.layers.heights import five_students
from notmagic.lessons.showing.figures import added, figure, percent
from notmagic.lessons.showing.view import Bar, Block, Board, Column, Ink, Panel, Piece, Row, Table
from notmagic.lessons.step import Settings

MEASURED, ARRIVING = 60, 300
FEATURES = ("gender", "age", "colour", "month")
FLATTERING = 0.9
MARGIN = 20  # shirts by which to beat one size for all, so that luck alone will not do


class MeanError(Answer):
    def __init__(self, options: Settings, rng: Generator) -> None:
        errors = FIVE.target - FIVE_PREDICTIONS
        self.misses = np.abs(errors)
        total, count = float(self.misses.sum()), len(FIVE)
        cancelled = "a shirt too big does not make up for one too small, so every miss counts as above 0"
        jane = FIVE_NAMES.index("Jane")
        self.questions = [
            Question(
                "By how many inches does the model miss Jane?",
                self.misses[jane],
                f"{figure(FIVE_PREDICTIONS[jane])} - {figure(FIVE.target[jane])}",
                slips=[(errors[jane], "a miss is a distance, so it has no minus sign")],
            ),
            Question("What do all five misses add up to?", total, added(map(figure, self.misses)), slips=[
                (errors.sum(), cancelled), (-errors.sum(), cancelled)
            ]),
            Question(
                "So what is the average miss?",
                mean_absolute_error(FIVE_PREDICTIONS, FIVE.target),
                f"{figure(total)} / {count}",
                slips=[(total / np.count_nonzero(errors), f"all {count} students count, even those with no miss")],
            ),
        ]  # fmt: skip

    def panels(self, state: Answering) -> Sequence[Panel | Row]:
        known = [state.done > 1 or (state.done == 1 and name == "Jane") for name in FIVE_NAMES]
        misses = [
            Ink(figure(miss), "warm") if seen else Ink("?", "dim")
            for miss, seen in zip(self.misses, known, strict=True)
        ]
        table = five_students([("model says", [figure(p) for p in FIVE_PREDICTIONS]), ("miss", misses)])
        return [Panel("Five students (made up), in inches", [table])]


class ShirtOrder(Choose):
    class Options(Settings, frozen=True):
        flatter: bool = False  # aim for a good score on the measured students, not the new ones

    commit = "order"

    def __init__(self, options: Options, rng: Generator) -> None:
        self.flatter = options.flatter
        self.offer(*(Selector(name, ("off", "on")) for name in FEATURES))
        nothing, everything = dict.fromkeys(FEATURES, "off"), dict.fromkeys(FEATURES, "on")
        self.first_choices = nothing if self.flatter else everything
        self.best = everything if self.flatter else {**nothing, "gender": "on"}
        for _ in range(200):
            pupils = students.surveyed(rng)[: MEASURED + ARRIVING]
            pupils = pupils.with_feature("month", [str(n + 1) for n in range(12)], rng.integers(12, size=len(pupils)))
            self.measured, self.arriving = pupils[:MEASURED], pupils[MEASURED:]
            self.one_size = int(np.bincount(students.shirt_sizes(self.arriving.target)).max())
            memorised = self._share(everything, self.measured) >= FLATTERING and self._fits(everything) < self.one_size
            if memorised and self._fits({**nothing, "gender": "on"}) > self.one_size + MARGIN + 5:
                return
        raise LevelError("no class could be drawn that makes a fair puzzle")

    def _predicted(self, choices: Choices, pupils: Examples) -> Floats:
        return fitted(self.measured, [self._used(choices)]).predict(pupils)

    def _used(self, choices: Choices) -> tuple[str, ...]:
        return tuple(name for name in FEATURES if choices[name] == "on")

    def _share(self, choices: Choices, pupils: Examples) -> float:
        return students.shirts_that_fit(self._predicted(choices, pupils), pupils.target) / len(pupils)

    def _fits(self, choices: Choices) -> int:
        return round(self._share(choices, self.arriving) * ARRIVING)

    def verdict(self, choices: Choices) -> Verdict:
        fits, rehearsed = self._fits(choices), self._share(choices, self.measured)
        if self.flatter and rehearsed < FLATTERING:
            return Verdict(False, f"The head will not sign for {percent(rehearsed)}. She wants {percent(FLATTERING)}.")
        result = f"The class arrives. {fits} of {ARRIVING} shirts fit; one size for all would fit {self.one_size}."
        return Verdict(self.flatter or fits >= self.one_size + MARGIN, result)

    def remark(self, choices: Choices, name: str) -> str:
        groups = self.measured.group_count(self._used(choices))
        return f"The model keeps {groups:,} averages, learned from {MEASURED} students." if groups > 1 else ""

    def facts(self, state: Choosing) -> Mapping[str, str]:
        return {
            "goal": percent(FLATTERING),
            "margin": str(MARGIN),
            "measured": str(MEASURED),
            "arriving": str(ARRIVING),
            "rehearsed": percent(self._share(state.choices, self.measured)),
            "real": percent(self._share(state.choices, self.arriving)),
            "one_size": percent(self.one_size / ARRIVING),
            "groups": f"{self.measured.group_count(self._used(state.choices)):,}",
        }

    def view(self, state: Choosing) -> Board:
        arrived = state.checked and (state.solved or not self.flatter)
        notes = {"gender": "", "age": "", "colour": "made up", "month": "of birth, made up"}
        rows = [(name, self.switch(state, name), Ink(notes[name], "dim")) for name in FEATURES]
        rehearsed, real = (self._share(state.choices, pupils) for pupils in (self.measured, self.arriving))
        fits: list[tuple[Piece, ...]] = [
            (f"the {MEASURED} measured students", percent(rehearsed), Bar(rehearsed)),
            (f"the {ARRIVING} new students", *((percent(real), Bar(real, "warm")) if arrived else ("?", ""))),
        ]
        if arrived:
            fits.append(("one size for all", percent(self.one_size / ARRIVING), Bar(self.one_size / ARRIVING, "dim")))
        above = [
            Panel("Features", [Table((), rows, "<<<"), self.button()]),
            Panel("The order", self._order(state, arrived)),
        ]
        return Board(Column([Row(above), Panel("Shirts that fit", [Table((), fits)])]))

    def _order(self, state: Choosing, arrived: bool) -> list[Block]:
        edges = [round(edge + 0.5) for edge in SHIRT_EDGES]
        bands = [f"under {edges[0]}", *(f"{low}–{low + 3}" for low in edges[:-1]), f"{edges[-1]} up"]
        given, needed = (
            students.shirt_sizes(heights)
            for heights in (self._predicted(state.choices, self.arriving), self.arriving.target)
        )
        ordered, fitted = (np.bincount(sizes, minlength=len(SHIRTS)) for sizes in (given, given[given == needed]))
        rows = [(size, bands[n], str(ordered[n]), str(fitted[n]) if arrived else "?") for n, size in enumerate(SHIRTS)]
        return [Table(("", "inches", "given to", "fit"), rows, "<<")]
