"""Several measures of a pair of words, weighed and combined into one distance."""

from collections.abc import Mapping

import numpy as np
from numpy.random import Generator

from notmagic.engine.arrays import Floats
from notmagic.engine.words import pairs
from notmagic.engine.words.distance import length
from notmagic.engine.words.pairs import MEASURES
from notmagic.lessons.kinds.knobs import Knob, Values
from notmagic.lessons.kinds.tune import Tune, Tuning
from notmagic.lessons.showing.figures import figure, fixed, squares
from notmagic.lessons.showing.view import Board, Column, Ink, Panel, Piece, Table, Tone
from notmagic.lessons.step import Settings

ABOUT = {
    "seldom": "the fewer sentences they share, the higher",
    "opposite": "10 if they are opposites",
    "backwards": "how often in 10 they come the other way round",
    "never": "10 if no sentence has both",
}
PHRASES = (("apple tree",), ("cold night", "cold day"), ("hot sun", "hot day", "dark night", "hot bread"))
IMPOSTORS = (("black white", "hot cold"), ("tree apple",), ("apple moon", "salt sun"))
FENCE, PAST_THE_FENCE = 13, 4


def _lane(distance: float, tone: Tone) -> Ink:
    """A cell to each unit of distance."""
    cells = [*" " * (FENCE + 1), "│", *" " * PAST_THE_FENCE]
    place = min(int(distance) + 2, len(cells) - 1) if distance > FENCE else round(distance)
    cells[: place + 1] = [*("┼" if cell == "│" else "─" for cell in cells[:place]), "●"]
    return Ink("".join(cells), tone, "")


class WeighMeasures(Tune):
    """Letting a phrase in lets an impostor in too, so the fence holds only once several measures count."""

    measure, places, open_ended, goals = "on the wrong side", 0, False, (1, 1, 1)

    def __init__(self, options: Settings, rng: Generator) -> None:
        self.pairs = [str(rng.choice(alike)) for alike in (*PHRASES, *IMPOSTORS)]
        self.gaps = np.array([pairs.measures(*pair.split()) for pair in self.pairs])
        self.knobs = {name: Knob(name, 0, 5) for name in MEASURES}
        self.first_values = {**dict.fromkeys(MEASURES, 0), "seldom": 2}
        self.ideal = {"opposite": 2, "backwards": 2, "seldom": 1, "never": 1}

    def _weighed(self, values: Values) -> Floats:
        return self.gaps * [values[name] for name in MEASURES]

    def _misplaced(self, values: Values) -> list[int]:
        outside = length(self._weighed(values)) > FENCE
        return [n for n in range(len(self.pairs)) if outside[n] == (n < len(PHRASES))]

    def loss(self, values: Values) -> float:
        return len(self._misplaced(values))

    def remark(self, state: Tuning, name: str) -> str:
        column = self.gaps[:, MEASURES.index(name)]
        wrong = [n for n in self._misplaced(state.values) if column[n]]
        n = wrong[0] if wrong else int(column.argmax())
        gaps = self._weighed(state.values)[n]
        side = "outside" if length(gaps) > FENCE else "inside"
        sums = f"sqrt({squares(gaps.tolist())}) = {figure(float(length(gaps)), 1)}"
        return f'"{self.pairs[n]}" is at {sums}, {side} the fence.'

    def facts(self, state: Tuning) -> Mapping[str, str]:
        totals = dict(zip(self.pairs, length(self._weighed(state.values)), strict=True))
        return {"there": fixed(totals["apple tree"], 0), "back": fixed(totals["tree apple"], 0), "fence": str(FENCE)}

    def view(self, state: Tuning) -> Board:
        totals, misplaced = length(self._weighed(state.values)), self._misplaced(state.values)
        rows: list[tuple[Piece, ...]] = []
        for n, pair in enumerate(self.pairs):
            verdict = Ink("✗", "bad", "on the wrong side") if n in misplaced else Ink("✓", "good", "right")
            gaps = (Ink(figure(gap), "plain" if gap else "dim") for gap in self.gaps[n])
            rows.append((pair, *gaps, Ink(fixed(totals[n], 1), "strong"), _lane(totals[n], verdict.tone), verdict))
        rows.insert(len(PHRASES), (Ink("impostors", "dim", "The impostors:"), *[""] * 7))
        dials = [
            (name, "×", knob.dial(state.values[name]), Ink(ABOUT[name], "dim")) for name, knob in self.knobs.items()
        ]
        table = Table(("phrases", *MEASURES, "distance", "", ""), rows, "<>>>>><<")
        layout = Column(
            [
                Panel("How much each measure counts", [Table((), dials, "<<><")]),
                Panel(f"Counted in a real dictionary. The fence │ is at {FENCE}", [table]),
            ]
        )
        return Board(layout, f"{len(totals) - len(misplaced)} of {len(totals)} right")
