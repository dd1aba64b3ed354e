"""Removing and merging layers, in a race with an automatic search."""

from collections.abc import Mapping
from functools import cache
from math import prod

import numpy as np
from numpy.random import Generator

from notmagic.engine.layers import students
from notmagic.engine.layers.pipeline import Pipeline, fitted
from notmagic.engine.layers.search import Shape, Split, Trial, no_worse, simplify
from notmagic.lessons.errors import LevelError
from notmagic.lessons.kinds.choose import Choices, Choose, Choosing, Verdict
from notmagic.lessons.kinds.knobs import Selector
from notmagic.lessons.showing.figures import counted, figure, fixed
from notmagic.lessons.showing.view import Board, Column, Flow, Ink, Line, Panel, Row, Stage, Table
from notmagic.lessons.step import Settings, Turn

CLASS_SIZE, LOCKERS, ROLES = 400, 50, ("kept", "removed")
LAYERS = Selector("layers", ("apart", "merged"))
MIRRORS = {"year": "age", "title": "gender"}
GLOSSES = {"year": "the school year", "title": "Miss or Mr"}


def kept_in(choices: Choices) -> tuple[str, ...]:
    return tuple(name for name, role in choices.items() if role == "kept")


def shape_of(choices: Choices) -> Shape:
    kept = kept_in(choices)
    return (kept,) if kept and choices[LAYERS.name] == "merged" else tuple((name,) for name in kept)


def _size(choices: Choices) -> str:
    return f"{counted(len(kept_in(choices)), 'feature')}, {counted(len(shape_of(choices)), 'layer')}"


def _boxes(model: Pipeline) -> Flow | Line:
    if not model.layers:
        return Ink("No layers: everyone gets the average height.", "dim")
    stages = [
        Stage(
            "+".join(one.features),
            [
                f"±{fixed(np.abs(one.offsets).max(), 1)} in",
                Ink(f"{len(one.offsets):,} nos.", "dim", f"{len(one.offsets):,} numbers"),
            ],
        )
        for one in model.layers
    ]
    return Flow(stages, [""] * (len(stages) + 1))


def _class(rng: Generator, mirror: str) -> tuple[Split, Shape, list[Trial]]:
    """A class, the model to start from, and a search that ends on one layer of two features."""
    for _ in range(50):
        pupils = students.made_up_class(rng, 3 * CLASS_SIZE)
        pupils = pupils.with_feature("locker", list(map(str, range(LOCKERS))), rng.integers(LOCKERS, size=len(pupils)))
        pupils = pupils.with_feature(mirror, pupils.labels[MIRRORS[mirror]], pupils.codes[MIRRORS[mirror]])
        split, shape = (
            Split.of(pupils, CLASS_SIZE),
            tuple((str(name),) for name in rng.permutation(list(pupils.labels))),
        )
        trials = list(simplify(split, shape))
        if list(map(len, next((trial.shape for trial in reversed(trials) if trial.kept), shape))) == [2]:
            return split, shape, trials
    raise LevelError("no class could be made on which the search has a clear answer")


def _mark(kept: bool) -> Ink:
    return Ink("✓", "good", "no worse") if kept else Ink("✗", "bad", "worse")


class RaceTheSearch(Choose):
    """The search has a copy of the model. It makes one trial for each of the player's, and finishes when they do."""

    costs, spare, commit = "trials", 4, "try it"

    def __init__(self, options: Settings, rng: Generator) -> None:
        self.mirror = str(rng.choice(list(MIRRORS)))
        self.twins = {self.mirror, MIRRORS[self.mirror]}
        self.split, full, self.trials = _class(rng, self.mirror)
        self.error = cache(self.split.error)
        self.full_error = self.error(full)
        self.offer(*(Selector(name, ROLES) for (name,) in full), LAYERS)
        self.best = {name: ROLES[name not in ("gender", "age")] for (name,) in full} | {LAYERS.name: "merged"}

    def verdict(self, choices: Choices) -> Verdict:
        shape, kept = shape_of(choices), kept_in(choices)
        result = f"It misses new students by {fixed(self.error(shape))} in"
        if not no_worse(self.error(shape), self.full_error):
            lost = not no_worse(self.error(shape_of({**choices, LAYERS.name: "apart"})), self.full_error)
            why = "Something useful has gone." if lost else "Each of its many numbers is learned from too few students."
            return Verdict(False, f"{result}, which is worse than {fixed(self.full_error)}. {why}")
        result += f", against {fixed(self.full_error)} at the start"
        if len(shape) > 1:
            return Verdict(False, f"{result}. But it can do with fewer layers.")
        if len(kept) > 2:
            spare = "only repeats another" if self.twins <= set(kept) else "is idle"
            return Verdict(False, f"{result}. But one feature {spare}.")
        return Verdict(True, f"{result}. Nothing is left to cut.")

    def check(self, state: Choosing, _: str = "") -> Turn[Choosing]:
        return super().check(state)._replace(cost=1)

    def remark(self, choices: Choices, name: str) -> str:
        sizes = [self.split.training.group_count((one,)) for one in kept_in(choices)]
        if choices[LAYERS.name] == "merged" and len(sizes) > 1:
            table = f"One table of {' × '.join(map(str, sizes))} = {prod(sizes):,} numbers"
            return f"{table}, to be learned from {CLASS_SIZE} students: {figure(CLASS_SIZE / prod(sizes), 1)} for each."
        if name in self.twins and (left := self.twins & set(kept_in(choices))) == self.twins - {name}:
            return f"Look: the {left.pop()} layer has taken on all of its work."
        return ""

    def facts(self, state: Choosing) -> Mapping[str, str]:
        counts = {"yours": counted(len(state.tried), "trial"), "its": str(len(self.trials))}
        names = {"mirror": self.mirror, "mirrored": MIRRORS[self.mirror], "gloss": GLOSSES[self.mirror]}
        return {**counts, **names, "each": str(CLASS_SIZE // LOCKERS)}

    def view(self, state: Choosing) -> Board:
        switches = Table((), [(name, self.switch(state, name)) for name in self.selectors], "<<")
        yours = [
            (_size(choices), fixed(error), _mark(no_worse(error, self.full_error)))
            for choices in (self.first_choices, *state.tried)
            for error in [self.error(shape_of(choices))]
        ]
        its = [
            (trial.change.replace(" and ", "+"), fixed(trial.error), _mark(trial.kept))
            for trial in self.trials[: None if state.solved else len(state.tried)]
        ]
        below = [
            Panel("Cut, merge", [switches, "", self.button()], 20),
            Panel("Your trials", [Table(("", "miss", ""), yours, "<><", follow=len(yours) - 1)], 31),
            Panel("The search, on its copy", [Table(("", "miss", ""), its, "<><", follow=max(len(its) - 1, 0))], 29),
        ]
        model = _boxes(fitted(self.split.training, shape_of(state.choices)))
        above = Panel("Your model: how far each layer can move a height, and its numbers", [model])
        return Board(Column([above, Row(below)]), _size(state.choices))
