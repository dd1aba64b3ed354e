"""Removing and merging layers: by hand, then by an automatic search."""

from collections.abc import Mapping, Sequence

from numpy.random import Generator

from notmagic.engine.layers import students
from notmagic.engine.layers.pipeline import fitted
from notmagic.engine.layers.search import Shape, Split, no_worse, simplify
from notmagic.engine.layers.students import FIVE
from notmagic.engine.layers.table import Examples
from notmagic.lessons.errors import LevelError
from notmagic.lessons.kinds.choose import Choices, Choose, Choosing, Verdict
from notmagic.lessons.kinds.knobs import Selector
from notmagic.lessons.kinds.train import Train, Training
from notmagic.lessons.scenes.layers.heights import five_students
from notmagic.lessons.showing.figures import counted, fixed
from notmagic.lessons.showing.view import Board, Column, Flow, Ink, Layout, Line, Panel, Row, Stage, Table
from notmagic.lessons.step import Settings, Turn

CLASS_SIZE = 400


def shape_of(choices: Choices) -> Shape:
    merged = tuple(name for name, role in choices.items() if role == "merged")
    return (*([merged] if merged else []), *((name,) for name, role in choices.items() if role == "layer"))


def size_of(examples: Examples, shape: Shape) -> str:
    return f"{counted(len(shape), 'layer')}, {counted(sum(map(examples.group_count, shape)), 'number')}"


def boxes(examples: Examples, shape: Shape) -> Flow | Line:
    if not shape:
        return Ink("No layers: everyone gets the average height.", "dim")
    counts = {"+".join(layer): examples.group_count(layer) for layer in shape}
    stages = [
        Stage(name, [Ink(str(n), spoken=f"{n} numbers"), Ink("numbers", "dim", "")]) for name, n in counts.items()
    ]
    return Flow(stages, [""] * (len(shape) + 1))


class MirroredLayers(Choose):
    commit = "test"

    def __init__(self, options: Settings, rng: Generator) -> None:
        self.split = Split(FIVE, students.made_up_class(rng, CLASS_SIZE))
        self.offer(*(Selector(name, ("layer", "removed")) for name in ("gender", "colour")))
        self.best = {"gender": "layer", "colour": "removed"}

    def verdict(self, choices: Choices) -> Verdict:
        shape = shape_of(choices)
        error, both = self.split.error(shape), self.split.error(shape_of(self.first_choices))
        result = f"On {CLASS_SIZE} new students it misses by {fixed(error)} in"
        if len(shape) == 2:
            return Verdict(False, f"{result}. It still has both layers: remove one.")
        if no_worse(error, both):
            return Verdict(True, f"{result}, the same as with both layers.")
        return Verdict(
            False, f"{result}, against {fixed(both)} with both. In this class, boys and girls like every colour."
        )

    def remark(self, choices: Choices, name: str) -> str:
        return f"On the five, this model misses by {fixed(fitted(FIVE, shape_of(choices)).mean_error(FIVE))} in."

    def view(self, state: Choosing) -> Board:
        shape = shape_of(state.choices)
        model = fitted(FIVE, shape)
        rows = [(name, self.switch(state, name)) for name in self.selectors]
        table = five_students([("model", [fixed(p, 1) for p in model.predict(FIVE)])], list(self.selectors))
        below = [
            Panel("Layers", [Table((), rows, "<<"), "", self.button()], 33),
            Panel("Five students (made up)", [table], 47),
        ]
        layout = Column([Panel("The model", [boxes(FIVE, shape)]), Row(below)])
        return Board(layout, f"miss on the five {fixed(model.mean_error(FIVE))}")


def _class(rng: Generator, extras: Mapping[str, int]) -> tuple[Split, Shape]:
    """A class on which the search ends with gender and age in one layer, and the model to start from."""
    for _ in range(50):
        pupils = students.made_up_class(rng, 3 * CLASS_SIZE)
        for name, kinds in extras.items():
            pupils = pupils.with_feature(name, [str(n) for n in range(kinds)], rng.integers(kinds, size=len(pupils)))
        split, shape = Split.of(pupils, CLASS_SIZE), tuple((name,) for name in pupils.labels)
        kept = [trial.shape for trial in simplify(split, shape) if trial.kept]
        if kept and kept[-1] == (("gender", "age"),):
            return split, shape
    raise LevelError("no class could be made on which the search has a clear answer")


class SmallestModel(Choose):
    def __init__(self, options: Settings, rng: Generator) -> None:
        self.split, full = _class(rng, {})
        self.full_error = self.split.error(full)
        self.offer(*(Selector(name, ("layer", "removed", "merged")) for (name,) in full))
        self.best = {"colour": "removed", "gender": "merged", "age": "merged"}

    def verdict(self, choices: Choices) -> Verdict:
        shape, pupils = shape_of(choices), self.split.training
        result = f"{size_of(pupils, shape)}: it misses new students by {fixed(self.split.error(shape))} in"
        if not no_worse(self.split.error(shape), self.full_error):
            return Verdict(False, f"{result}, which is worse than {fixed(self.full_error)}.")
        if shape == shape_of({**self.first_choices, **self.best}):
            return Verdict(True, f"{result}. No worse, and nothing is left to cut.")
        return Verdict(
            False,
            f"{result}. No worse, but {'it can do with fewer layers' if len(shape) > 1 else 'one feature is idle'}.",
        )

    def check(self, state: Choosing, _: str = "") -> Turn[Choosing]:
        turn = super().check(state)
        return turn._replace(cost=int(not no_worse(self.split.error(shape_of(state.choices)), self.full_error)))

    def remark(self, choices: Choices, name: str) -> str:
        if list(choices.values()).count("merged") == 1:
            return "Merged features share one layer, with a number for each combination. It takes two to merge."
        return ""

    def facts(self, state: Choosing) -> Mapping[str, str]:
        return {"error": fixed(self.full_error), "students": str(CLASS_SIZE)}

    def view(self, state: Choosing) -> Board:
        shape, pupils = shape_of(state.choices), self.split.training
        rows = [(name, self.switch(state, name)) for name in self.selectors]
        tried = [shape_of(choices) for choices in (self.first_choices, *state.tried)]
        log = [(", ".join(map("+".join, one)) or "nothing", fixed(self.split.error(one))) for one in tried]
        below = [
            Panel("Layers", [Table((), rows, "<<"), "", self.button()], 33),
            Panel("Tried on new students", [Table(("model", "miss"), log, follow=len(log) - 1)], 47),
        ]
        return Board(Column([Panel("The model", [boxes(pupils, shape)]), Row(below)]), size_of(pupils, shape))


class LayerSearch(Train):
    unit, pace = "trial", 0.7

    def __init__(self, options: Settings, rng: Generator) -> None:
        self.split, self.full = _class(rng, {"house": 4, "pet": 3})
        self.trials = list(simplify(self.split, self.full))
        self.limit = len(self.trials)
        self.wager = tuple(str(n + 1) for n in range(len(self.full)))

    def won(self, state: Training) -> bool:
        return state.at == self.limit

    def _shape(self, state: Training) -> Shape:
        return next((trial.shape for trial in reversed(self.trials[: state.at]) if trial.kept), self.full)

    def score(self, state: Training) -> str:
        return size_of(self.split.training, self._shape(state))

    def facts(self, state: Training) -> Mapping[str, str]:
        return {"bet": state.bet, "left": counted(len(self._shape(state)), "layer")}

    def layout(self, state: Training) -> Layout:
        verdicts = {True: Ink("✓ no worse: done", "good"), False: Ink("✗ worse: undone", "bad")}
        log: Sequence[tuple[str, str, Ink | str]] = [
            ("at the start", fixed(self.split.error(self.full)), ""),
            *((trial.change, fixed(trial.error), verdicts[trial.kept]) for trial in self.trials[: state.at]),
        ]
        below = [
            Panel("Layers left?", [self.betting(state), "", self.clock(state)], 26),
            Panel("The search", [Table(("tries to", "miss", ""), log, "<><", follow=len(log) - 1)], 54),
        ]
        return Column([Panel("The model", [boxes(self.split.training, self._shape(state))]), Row(below)])
