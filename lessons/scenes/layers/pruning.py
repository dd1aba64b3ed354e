"""Removing layers: by hand, then in a race with an automatic search."""

from collections.abc import Mapping
from functools import cache
from itertools import combinations
from math import prod

import numpy as np
from numpy.random import Generator

from notmagic.engine.layers import students
from notmagic.engine.layers.pipeline import Pipeline, fitted
from notmagic.engine.layers.search import Shape, Split, Trial, no_worse, simplify
from notmagic.engine.layers.students import FIVE
from notmagic.engine.layers.table import Examples
from notmagic.lessons.errors import LevelError
from notmagic.lessons.kinds.choose import Choices, Choose, Choosing, Verdict
from notmagic.lessons.kinds.knobs import Selector
from notmagic.lessons.scenes.layers.heights import five_students
from notmagic.lessons.showing.figures import counted, fixed, signed
from notmagic.lessons.showing.view import Board, Column, Flow, Ink, Line, Panel, Piece, Row, Stage, Table
from notmagic.lessons.step import Settings, Turn

CLASS_SIZE, ROLES = 400, ("kept", "removed")
LAYERS = Selector("layers", ("apart", "merged"))


def kept_in(choices: Choices) -> tuple[str, ...]:
    return tuple(name for name, role in choices.items() if role == "kept")


def shape_of(choices: Choices) -> Shape:
    kept = kept_in(choices)
    return (kept,) if kept and choices.get(LAYERS.name) == "merged" else tuple((name,) for name in kept)


def boxes(examples: Examples, model: Pipeline) -> Flow | Line:
    if not model.layers:
        return Ink("No layers: everyone gets the average height.", "dim")
    stages = []
    for layer in model.layers:
        lines: list[Line] = [f"±{fixed(np.abs(layer.offsets).max(), 1)} in"]
        if len(examples) <= len(FIVE):  # few enough groups to list
            names, used = examples.group_names(layer.features), np.unique(examples.groups(layer.features))
            lines = [f"{names[n]} {signed(layer.offsets[n])}" for n in used]
        stages.append(Stage("+".join(layer.features), lines))
    return Flow(stages, [fixed(model.base, 1) * (len(examples) <= len(FIVE)), *[""] * len(stages)])


class MirroredLayers(Choose):
    costs, commit = "", "test"

    def __init__(self, options: Settings, rng: Generator) -> None:
        self.new_class = students.made_up_class(rng, CLASS_SIZE)
        self.offer(*(Selector(name, ROLES) for name in ("gender", "colour")))
        self.best = {"gender": "kept", "colour": "removed"}

    def _model(self, choices: Choices) -> Pipeline:
        return fitted(FIVE, shape_of(choices))

    def verdict(self, choices: Choices) -> Verdict:
        shape = shape_of(choices)
        error, both = (self._model(one).mean_error(self.new_class) for one in (choices, self.first_choices))
        result = f"On {CLASS_SIZE} new students it misses by {fixed(error)} in"
        if len(shape) == 2:
            return Verdict(False, f"{result}. It still has both layers: remove one.")
        if no_worse(error, both):
            return Verdict(True, f"{result}, against {fixed(both)} with both layers.")
        return Verdict(
            False, f"{result}, against {fixed(both)} with both. In this class, boys and girls like every colour."
        )

    def remark(self, choices: Choices, name: str) -> str:
        now, both = (fixed(self._model(one).mean_error(FIVE)) for one in (choices, self.first_choices))
        same = now == both and choices != self.first_choices
        return f"{'No different! ' * same}On the five, this model misses by {now} in."

    def view(self, state: Choosing) -> Board:
        model = self._model(state.choices)
        rows = [(name, self.switch(state, name)) for name in self.selectors]
        table = five_students([("model", [fixed(p, 1) for p in model.predict(FIVE)])], list(self.selectors))
        below = [
            Panel("Layers", [Table((), rows, "<<"), "", self.button()], 33),
            Panel("Five students (made up)", [table], 47),
        ]
        layout = Column(
            [
                Panel("The model starts at the average height, and each layer adds some inches", [boxes(FIVE, model)]),
                Row(below),
            ]
        )
        return Board(layout, f"miss on the five {fixed(model.mean_error(FIVE))}")


def _class(rng: Generator) -> tuple[Split, Shape, list[Trial]]:
    """A class, the model to start from, and a search that ends on one layer of two features.

    Of the five features, two matter, two are idle, and one is a mirror of one that matters.
    """
    for _ in range(50):
        pupils, mirrored = students.made_up_class(rng, 3 * CLASS_SIZE), str(rng.choice(["gender", "age"]))
        pupils = pupils.with_feature("idle", "123", rng.integers(3, size=len(pupils)))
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

    costs, spare, commit = "trials", 3, "try it"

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
                    (Ink("it", "warm"), trial.change.replace(" and ", "+"), fixed(trial.error), _mark(trial.kept))
                )
        sample = Table(list(pupils.codes), [[str(codes[n] + 1) for codes in pupils.codes.values()] for n in range(7)])
        below = [
            Panel("Cut and merge", [switches, "", self.button()], 24),
            Panel("Seven students", [sample], 22),
            Panel("Trials", [Table(("", "", "miss", ""), log, "<<><", follow=len(log) - 1)], 34),
        ]
        model = Panel(
            "The model, and the most that each layer adds or takes off", [boxes(pupils, fitted(pupils, shape))]
        )
        size = f"{counted(len(kept_in(state.choices)), 'feature')}, {counted(len(shape), 'layer')}"
        return Board(Column([model, Row(below)]), size)
