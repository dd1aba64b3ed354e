"""Removing and merging layers, in a race with an automatic search."""

from collections.abc import Mapping
from functools import cache
from itertools import combinations
from math import prod

import numpy as np
from numpy.random import Generator

from notmagic.engine.layers import students
from notmagic.engine.layers.pipeline import Pipeline, fitted
from notmagic.engine.layers.search import Shape, Split, Trial, no_worse, simplify
from notmagic.engine.layers.table import Examples
from notmagic.lessons.errors import LevelError
from notmagic.lessons.kinds.choose import Choices, Choose, Choosing, Verdict
from notmagic.lessons.kinds.knobs import Selector
from notmagic.lessons.showing.figures import counted, fixed
from notmagic.lessons.showing.view import Board, Column, Flow, Ink, Line, Panel, Piece, Row, Stage, Table
from notmagic.lessons.step import Settings, Turn

CLASS_SIZE, MANY, ROLES = 400, 50, ("kept", "removed")
LAYERS = Selector("layers", ("apart", "merged"))


def kept_in(choices: Choices) -> tuple[str, ...]:
    return tuple(name for name, role in choices.items() if role == "kept")


def shape_of(choices: Choices) -> Shape:
    kept = kept_in(choices)
    return (kept,) if kept and choices.get(LAYERS.name) == "merged" else tuple((name,) for name in kept)


def boxes(model: Pipeline) -> Flow | Line:
    if not model.layers:
        return Ink("No layers: everyone gets the average height.", "dim")
    stages = [Stage("+".join(one.features), [f"{fixed(np.abs(one.offsets).max(), 1)} in"]) for one in model.layers]
    return Flow(stages, [""] * (len(stages) + 1))


def _class(rng: Generator) -> tuple[Split, Shape, list[Trial]]:
    """A class, the model to start from, and a search that ends on one layer of two features.

    Of the five features, two matter, two are idle, and one is a mirror of one that matters. One idle
    feature has so many values that luck makes its layer look large.
    """
    for _ in range(50):
        pupils, mirrored = students.made_up_class(rng, 3 * CLASS_SIZE), str(rng.choice(["gender", "age"]))
        pupils = pupils.with_feature("idle", list(map(str, range(MANY))), rng.integers(MANY, size=len(pupils)))
        pupils = pupils.with_feature("mirror", pupils.labels[mirrored], pupils.codes[mirrored])
        names = list(zip("abcde", rng.permutation(list(pupils.labels)), strict=True))
        labels, codes = {new: pupils.labels[old] for new, old in names}, {new: pupils.codes[old] for new, old in names}
        split, shape = Split.of(Examples(labels, codes, pupils.target), CLASS_SIZE), tuple((name,) for name in labels)
        trials = list(simplify(split, shape))
        if list(map(len, next((trial.shape for trial in reversed(trials) if trial.kept), shape))) == [2]:
            return split, shape, trials
    raise LevelError("no class could be made on which the search has a clear answer")


def _mark(kept: bool) -> Ink:
    return Ink("✓", "good", "no worse") if kept else Ink("✗", "bad", "worse")


class RaceTheSearch(Choose):
    """The search makes one trial for each of the player's, and finishes when they do."""

    costs, spare, commit = "trials", 4, "try it"

    def __init__(self, options: Settings, rng: Generator) -> None:
        self.split, full, self.trials = _class(rng)
        self.error = cache(self.split.error)
        self.full_error = self.error(full)
        self.offer(*(Selector(name, ROLES) for (name,) in full), LAYERS)
        codes = self.split.training.codes
        self.mirrors = next((a, b) for a, b in combinations(codes, 2) if np.array_equal(codes[a], codes[b]))
        (self.needed,) = next(trial.shape for trial in reversed(self.trials) if trial.kept)
        self.best = {name: ROLES[name not in self.needed] for (name,) in full} | {LAYERS.name: "merged"}

    def verdict(self, choices: Choices) -> Verdict:
        shape, kept = shape_of(choices), kept_in(choices)
        result = f"It misses new students by {fixed(self.error(shape))} in"
        if not no_worse(self.error(shape), self.full_error):
            lost = not no_worse(self.error(shape_of({**choices, LAYERS.name: "apart"})), self.full_error)
            why = "Something useful has gone." if lost else "Each of its many numbers is learned from too few students."
            return Verdict(False, f"{result}, which is worse than {fixed(self.full_error)}. {why}")
        if len(shape) > 1:
            return Verdict(False, f"{result}. No worse, but it can do with fewer layers.")
        if len(kept) > len(self.needed):
            spare = "only repeats another. Look at the students" if set(self.mirrors) <= set(kept) else "is idle"
            return Verdict(False, f"{result}. No worse, but one feature {spare}.")
        return Verdict(True, f"{result}. No worse, and nothing is left to cut.")

    def check(self, state: Choosing, _: str = "") -> Turn[Choosing]:
        return super().check(state)._replace(cost=1)

    def remark(self, choices: Choices, name: str) -> str:
        sizes = [self.split.training.group_count((one,)) for one in kept_in(choices)]
        if choices[LAYERS.name] == "apart" or len(sizes) < 2:
            return ""
        return f"One table, with a number for each combination: {' × '.join(map(str, sizes))} = {prod(sizes)}."

    def facts(self, state: Choosing) -> Mapping[str, str]:
        mirrors = " and ".join(self.mirrors)
        return {"yours": counted(len(state.tried), "trial"), "its": str(len(self.trials)), "mirrors": mirrors}

    def view(self, state: Choosing) -> Board:
        shape, pupils = shape_of(state.choices), self.split.training
        switches = Table((), [(name, self.switch(state, name)) for name in self.selectors], "<<")
        log: list[tuple[Piece, ...]] = [("start", "", fixed(self.full_error), "")]
        for n in range(max(len(state.tried), len(self.trials) * state.solved)):
            for choices in state.tried[n : n + 1]:
                yours, error = " ".join(map("+".join, shape_of(choices))), self.error(shape_of(choices))
                log.append(
                    (Ink("you", "accent"), yours or "nothing", fixed(error), _mark(no_worse(error, self.full_error)))
                )
            for trial in self.trials[n : n + 1]:
                log.append(
                    (Ink("search", "warm"), trial.change.replace(" and ", "+"), fixed(trial.error), _mark(trial.kept))
                )
        sample = Table(list(pupils.codes), [[str(codes[n] + 1) for codes in pupils.codes.values()] for n in range(7)])
        below = [
            Panel("Cut and merge", [switches, "", self.button()], 24),
            Panel("Seven students", [sample], 21),
            Panel("Trials", [Table(("", "", "miss", ""), log, "<<><", follow=len(log) - 1)], 35),
        ]
        model = Panel(
            "The model, and the most that each layer adds to a height, or takes off", [boxes(fitted(pupils, shape))]
        )
        size = f"{counted(len(kept_in(state.choices)), 'feature')}, {counted(len(shape), 'layer')}"
        return Board(Column([model, Row(below)]), size)
