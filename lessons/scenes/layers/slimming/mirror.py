"""Two layers that the five students cannot tell apart, and finding the student who can."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from notmagic.engine.layers import students
from notmagic.engine.layers.pipeline import fitted
from notmagic.engine.layers.students import BY_GENDER, FIVE, LABELS
from notmagic.engine.layers.table import Examples
from notmagic.lessons.errors import MoveError
from notmagic.lessons.kinds.knobs import Selector
from notmagic.lessons.scenes.layers.heights import five_students
from notmagic.lessons.showing.controls import Button
from notmagic.lessons.showing.figures import figure, fixed
from notmagic.lessons.showing.view import Board, Column, Ink, Line, Panel, Piece, Table
from notmagic.lessons.step import Settings, Step, Turn, move

LAYERS, NEWCOMERS, CLASS_SIZE = ("gender", "colour"), ("A", "B", "C", "D"), 400


@dataclass(frozen=True)
class Sorting:
    measured: tuple[int, ...] = ()
    removed: str = ""


class MirroredLayers(Step[Sorting]):
    """Among the five, boys like red and girls blue. Of the newcomers, only one breaks that pattern."""

    costs, spare = "tries", 1

    def __init__(self, options: Settings, rng: Generator) -> None:
        self.models = {name: fitted(FIVE, [(name,)]) for name in LAYERS}
        self.telling = int(rng.integers(1, len(NEWCOMERS)))
        boys = rng.permutation([0, 0, 1, 1])
        blue = np.where(np.arange(len(boys)) == self.telling, boys, 1 - boys)
        ages = np.where(boys, 2, 1) + rng.integers(0, 2, len(boys))
        heights = np.array(BY_GENDER, float)[boys, ages]
        self.waiting = Examples(LABELS, {"gender": boys, "age": ages, "colour": blue}, heights)
        self.new_class = students.made_up_class(rng, CLASS_SIZE)

    def start(self) -> Sorting:
        return Sorting()

    def won(self, state: Sorting) -> bool:
        return bool(state.removed)

    def _says(self, n: int) -> list[str]:
        return [fixed(float(model.predict(self.waiting)[n]), 1) for model in self.models.values()]

    @move("measure LETTER", "measure one of the newcomers")
    def measure(self, state: Sorting, text: str) -> Turn[Sorting]:
        n = NEWCOMERS.index(Selector("The newcomer", NEWCOMERS).read(text.lower().removeprefix("newcomer ")))
        if n in state.measured:
            raise MoveError(f"You have measured {NEWCOMERS[n]}.")
        (by_gender, by_colour), real = self._says(n), figure(self.waiting.target[n])
        reply = f"{NEWCOMERS[n]} is {real}. Both layers say {by_gender}, so that settles nothing. Who would split them?"
        if n == self.telling:
            reply = f"They disagree: gender says {by_gender} and colour {by_colour}. {NEWCOMERS[n]} is {real}."
        return Turn(replace(state, measured=(*state.measured, n)), reply, "good" if n == self.telling else "plain", 1)

    @move("remove gender|colour", "take out the layer that is only a mirror")
    def remove(self, state: Sorting, text: str) -> Turn[Sorting]:
        name = Selector("The layer", LAYERS).read(text.lower().replace("color", "colour"))
        if self.telling not in state.measured:
            raise MoveError("So far the two have always agreed, so that would be a guess. Measure a newcomer.")
        errors = {kept: model.mean_error(self.new_class) for kept, model in self.models.items()}
        reply = "On {} new students, gender alone misses by {} in, and colour alone by {}.".format(
            CLASS_SIZE, *map(fixed, errors.values())
        )
        if name != max(errors, key=errors.__getitem__):
            return Turn(state, f"No: {name} came nearer, so keep it. {reply}", "bad", cost=1)
        return Turn(replace(state, removed=name), reply, "good")

    def next_move(self, state: Sorting) -> str:
        return "remove colour" if self.telling in state.measured else f"measure {NEWCOMERS[self.telling]}"

    def pointer(self, state: Sorting) -> str:
        if self.telling in state.measured:
            return "Keep the layer that came nearer to the real height."
        return "Look for a {} who likes {}.".format(*(self.waiting.label(name, self.telling) for name in LAYERS))

    def facts(self, state: Sorting) -> Mapping[str, str]:
        return {"miss": fixed(self.models["gender"].mean_error(FIVE))}

    def view(self, state: Sorting) -> Board:
        says = [(f"{name} says", [fixed(p, 1) for p in model.predict(FIVE)]) for name, model in self.models.items()]
        five = five_students(says, LAYERS)
        rows: list[tuple[Piece, ...]] = []
        for n, letter in enumerate(NEWCOMERS):
            found: list[Piece] = [
                Button(name=letter, text="measure", press=f"measure {letter}", action="measure"),
                *[Ink("?", "dim")] * 2,
            ]
            if n in state.measured:
                found = [Ink(figure(self.waiting.target[n]), "warm"), *self._says(n)]
            rows.append((Ink(f"newcomer {letter}", "cool"), *(self.waiting.label(name, n) for name in LAYERS), *found))
        first, second = (
            Button(name=name, text=f"Remove {name}", press=f"remove {name}", action="remove") for name in LAYERS
        )
        settled = self.telling in state.measured
        cut: Line = (first, " ", second) if settled else Ink("Measure first.", "dim")
        table = Table(five.header, [*five.rows, *rows], five.align)
        layout = Column([Panel("Made-up students, and what each layer says by itself", [table]), Panel("Cut", [cut])])
        return Board(layout, focus=LAYERS[0] * settled)
