"""Removing and merging layers: by hand, then in a race with an automatic search."""

from collections.abc import Mapping
from functools import cache

import numpy as np
from numpy.random import Generator

from notmagic.engine.layers import students
from notmagic.engine.layers.pipeline import Layer, Pipeline, fitted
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

CLASS_SIZE, ROLES = 400, ("layer", "removed", "merged")


def shape_of(choices: Choices) -> Shape:
    merged = tuple(name for name, role in choices.items() if role == "merged")
    layers = (merged if role == "merged" else (name,) for name, role in choices.items() if role != "removed")
    return tuple(dict.fromkeys(layers))


def size_of(examples: Examples, shape: Shape) -> str:
    return f"{counted(len(shape), 'layer')}, {counted(sum(map(examples.group_count, shape)), 'number')}"


def boxes(examples: Examples, model: Pipeline) -> Flow | Line:
    if not model.layers:
        return Ink("No layers: everyone gets the average height.", "dim")
    stages = []
    for layer in model.layers:
        lines: list[Line] = [f"±{fixed(np.abs(layer.offsets).max(), 1)} in"]
        if len(examples) <= len(FIVE):  # few enough groups to list
            names, used = examples.group_names(layer.features), np.unique(examples.groups(layer.features))
            lines = [f"{names[n]} {signed(layer.offsets[n], 1)}" for n in used]
        stages.append(Stage("+".join(layer.features), lines))
    return Flow(stages, [""] * (len(stages) + 1))


class MirroredLayers(Choose):
    commit = "test"

    def __init__(self, options: Settings, rng: Generator) -> None:
        self.new_class = students.made_up_class(rng, CLASS_SIZE)
        self.offer(*(Selector(name, ("layer", "removed")) for name in ("gender", "colour")))
        self.best = {"gender": "layer", "colour": "removed"}

    def _model(self, choices: Choices) -> Pipeline:
        """Two layers that know the same thing get the same nudges, so each learns half of it."""
        alone = [fitted(FIVE, [layer]).layers[0] for layer in shape_of(choices)]
        return Pipeline(
            float(FIVE.target.mean()), tuple(Layer(one.features, one.offsets / len(alone)) for one in alone)
        )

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
        layout = Column([Panel("The model, and the inches that each layer adds", [boxes(FIVE, model)]), Row(below)])
        return Board(layout, f"miss on the five {fixed(model.mean_error(FIVE))}")


def _class(rng: Generator, spare: int, unnamed: bool) -> tuple[Split, Shape, list[Trial]]:
    """A class with `spare` more idle features, the model to start from, and a search that ends on gender and age."""
    for _ in range(50):
        pupils = students.made_up_class(rng, 3 * CLASS_SIZE)
        for n, kinds in enumerate(rng.integers(2, 6, spare)):
            pupils = pupils.with_feature(str(n), list("12345"[:kinds]), rng.integers(kinds, size=len(pupils)))
        names = dict(
            zip("abcde", rng.permutation(list(pupils.labels)), strict=False)
            if unnamed
            else zip(pupils.labels, pupils.labels, strict=True)
        )
        labels, codes = (
            {new: pupils.labels[old] for new, old in names.items()},
            {new: pupils.codes[old] for new, old in names.items()},
        )
        split, shape = Split.of(Examples(labels, codes, pupils.target), CLASS_SIZE), tuple((name,) for name in names)
        trials = list(simplify(split, shape))
        last = next((trial.shape for trial in reversed(trials) if trial.kept), shape)
        if [sorted(names[name] for name in layer) for layer in last] == [["age", "gender"]]:
            return split, shape, trials
    raise LevelError("no class could be made on which the search has a clear answer")


class SmallestModel(Choose):
    idle_extras, unnamed = 0, False

    def __init__(self, options: Settings, rng: Generator) -> None:
        self.split, full, self.trials = _class(rng, self.idle_extras, self.unnamed)
        self.error = cache(self.split.error)
        self.full_error = self.error(full)
        self.offer(*(Selector(name, ROLES) for (name,) in full))
        (needed,) = next(trial.shape for trial in reversed(self.trials) if trial.kept)
        self.best = {name: "merged" if name in needed else "removed" for name in self.selectors}

    def verdict(self, choices: Choices) -> Verdict:
        shape, pupils = shape_of(choices), self.split.training
        result = f"{size_of(pupils, shape)}: it misses new students by {fixed(self.error(shape))} in"
        if not no_worse(self.error(shape), self.full_error):
            return Verdict(False, f"{result}, which is worse than {fixed(self.full_error)}.")
        if choices == self.best:
            return Verdict(True, f"{result}. No worse, and nothing is left to cut.")
        fault = "it can do with fewer layers" if len(shape) > 1 else "a feature is idle"
        return Verdict(False, f"{result}. No worse, but {fault}.")

    def check(self, state: Choosing, _: str = "") -> Turn[Choosing]:
        turn = super().check(state)
        return turn._replace(
            cost=int(self.unnamed or not no_worse(self.error(shape_of(state.choices)), self.full_error))
        )

    def remark(self, choices: Choices, name: str) -> str:
        if list(choices.values()).count("merged") == 1:
            return "Merged features share one layer, with a number for each combination. It takes two to merge."
        return ""

    def facts(self, state: Choosing) -> Mapping[str, str]:
        counts = {"students": CLASS_SIZE, "yours": counted(len(state.tried), "trial"), "its": len(self.trials)}
        return {"error": fixed(self.full_error), **{name: str(count) for name, count in counts.items()}}

    def log(self, state: Choosing) -> Panel:
        tried = [shape_of(choices) for choices in (self.first_choices, *state.tried)]
        rows = [(" ".join(map("+".join, one)) or "nothing", fixed(self.error(one))) for one in tried]
        return Panel("Your trials", [Table(("model", "miss"), rows, follow=len(rows) - 1)], 25)

    def beside(self, state: Choosing) -> list[Panel | Column]:
        """How each group's prediction differs from its real average, which only a merged layer can close."""
        pupils, groups = self.split.training, ("gender", "age")
        gaps = pupils.averages(groups, fitted(pupils, shape_of(state.choices)).predict(pupils) - pupils.target)
        rows: list[tuple[Piece, ...]] = [
            (f"{gender}s", *(Ink(signed(gap, 1), "bad" if abs(gap) > 0.25 else "good") for gap in own))
            for gender, own in zip(pupils.labels["gender"], gaps.reshape(2, -1), strict=True)
        ]
        table = Table(("", *(f"at {age}" for age in pupils.labels["age"])), rows)
        return [Column([Panel("Its prediction, less the real average", [table]), self.log(state)], 54)]

    def view(self, state: Choosing) -> Board:
        shape, pupils = shape_of(state.choices), self.split.training
        rows = [(name, self.switch(state, name)) for name in self.selectors]
        left = Panel("Layers", [Table((), rows, "<<"), Ink("/".join(ROLES), "dim", ""), self.button()], 26)
        model = Panel(
            "The model, and the most that each layer adds or takes off", [boxes(pupils, fitted(pupils, shape))]
        )
        return Board(Column([model, Row([left, *self.beside(state)])]), size_of(pupils, shape))


class RaceTheSearch(SmallestModel):
    """The search makes one trial for each of the player's, and finishes when they do."""

    idle_extras, unnamed, costs, spare, commit = 2, True, "trials", 2, "try it"

    def beside(self, state: Choosing) -> list[Panel | Column]:
        rows = [
            (
                trial.change.replace(" and ", "+"),
                fixed(trial.error),
                Ink("✓", "good") if trial.kept else Ink("undone", "bad"),
            )
            for trial in self.trials[: None if state.solved else len(state.tried)]
        ]
        table = Table(("tries to", "miss", ""), rows, "<><", follow=max(len(rows) - 1, 0))
        return [self.log(state), Panel("The search's trials", [table], 29)]
