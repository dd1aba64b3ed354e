"""Widening a plain stack of layers until it is as large as real models."""

import re
from collections.abc import Mapping
from math import sqrt

from numpy.random import Generator

from notmagic.engine.language.blueprint import GPT2
from notmagic.engine.language.tiny import TINY
from notmagic.engine.neurons import committee
from notmagic.lessons.kinds.knobs import Knob
from notmagic.lessons.kinds.write import Write, Writing
from notmagic.lessons.showing.controls import Entry
from notmagic.lessons.showing.figures import counted, figure, large, percent
from notmagic.lessons.showing.view import Bar, Board, Column, Ink, Panel, Row, Table
from notmagic.lessons.step import Settings

OURS, CHATBOT, LEEWAY = committee.DESIGN.parameters, 7_000_000_000, 0.2
LANDMARKS = {"the tiny writer": TINY.parameters, "GPT-2": GPT2.parameters, "a small chatbot": CHATBOT}
FEATS = ("guess who survived", "finish toy sentences", "write a paragraph", "hold a conversation")
SECONDS = {"year": 365.25 * 24 * 3600, "day": 24 * 3600, "hour": 3600, "minute": 60, "second": 1}
WIDTH = Knob("the width", 1, 1_000_000, whole=True)


def by_hand(parameters: int) -> str:
    """How long it would take to set them, at one a second."""
    unit = next(unit for unit, seconds in SECONDS.items() if parameters >= 2 * seconds or seconds == 1)
    return counted(round(parameters / SECONDS[unit]), unit)


class ZoomOut(Write):
    costs, spare, repeats = "builds", 7, True

    def __init__(self, options: Settings, rng: Generator) -> None:
        self.layers = int(rng.choice([10, 12, 20]))

    def _size(self, width: str) -> int:
        return self.layers * int(width) * (int(width) + 1)

    def _to_go(self, widths: tuple[str, ...]) -> list[str]:
        """The models are matched in order, smallest first."""
        names = list(LANDMARKS)
        for width in widths:
            names = names[1:] if names and abs(self._size(width) / LANDMARKS[names[0]] - 1) <= LEEWAY else names
        return names

    def won(self, state: Writing) -> bool:
        return not self._to_go(state.entries)

    def read(self, text: str) -> str:
        return str(int(WIDTH.read(re.sub(r"(?<=\d)[, ](?=\d{3}\b)", "", text))))

    def result(self, state: Writing) -> Ink:
        *earlier, width = state.entries
        name, size = self._to_go(tuple(earlier))[0], self._size(width)
        if name not in self._to_go(state.entries):
            return Ink(
                f"That matches {name}. Setting that model's numbers, "
                f"one a second, would take {by_hand(LANDMARKS[name])}.",
                "good",
            )
        ratio = size / LANDMARKS[name]
        gap = percent(abs(ratio - 1), 1) if 0.5 < ratio < 2 else _times(max(ratio, 1 / ratio))
        reply = f"For {name}, the size is {gap} too {'large' if ratio > 1 else 'small'}."
        if earlier and int(width) > int(earlier[-1]):
            wider, larger = int(width) / int(earlier[-1]), size / self._size(earlier[-1])
            reply = f"{_times(wider)} the width made {_times(larger)} the size. {reply}"
        return Ink(reply)

    def idea(self, state: Writing) -> str:
        return f"{float(f'{sqrt(LANDMARKS[self._to_go(state.entries)[0]] / self.layers):.2g}'):.0f}"

    def pointer(self, state: Writing) -> str:
        each = LANDMARKS[self._to_go(state.entries)[0]] / self.layers
        return f"Each layer must hold about {large(each)}. What number, times itself, makes that?"

    def facts(self, state: Writing) -> Mapping[str, str]:
        sizes = {"chatbot": large(CHATBOT), "committees": large(CHATBOT / OURS), "layers": str(self.layers)}
        return {**sizes, "years": by_hand(CHATBOT), "leeway": percent(LEEWAY)}

    def view(self, state: Writing) -> Board:
        to_go, widths = self._to_go(state.entries), ("10", *state.entries)
        size, aim = self._size(widths[-1]), LANDMARKS[to_go[0]] if to_go else CHATBOT
        builds = [(f"{self.layers} × {int(w):,} × {int(w) + 1:,} =", large(self._size(w))) for w in widths]
        box = Entry(name="try", text="type a width", verb="try", action="build it", letters=False)
        known = {"Amy, Bob and Clara": OURS, **LANDMARKS}
        feats = dict(zip(known, FEATS, strict=True))
        ladder = sorted((known | ({"yours": size} if state.entries else {})).items(), key=lambda item: item[1])
        scale = max(size, aim)
        rows = [
            (
                Ink("○", "dim") if name in to_go else Ink("✓" * (name in LANDMARKS), "good"),
                Ink(name, "accent" if name == "yours" else "plain"),
                large(count),
                Ink("?", "dim") if name in to_go else Ink(feats.get(name, ""), "warm"),
                Bar(count / scale, "accent" if name == "yours" else "cool")
                if count <= scale
                else Ink("off screen ▶", "dim", ""),
            )
            for name, count in ladder
        ]
        above = [
            Panel(
                f"Next: {to_go[0]}" if to_go else "", [f"{self.layers} layers, each this many neurons wide:", box], 34
            ),
            Panel("Layers × width × (width + 1)", [Table((), builds, ">", follow=len(builds) - 1)], 46),
        ]
        zoom = Panel("Zooming out", [Table(("", "", "parameters", "enough to", "to scale"), rows, "<<><<")])
        return Board(Column([Row(above), zoom]), f"{len(LANDMARKS) - len(to_go)} of {len(LANDMARKS)}")


def _times(ratio: float) -> str:
    return f"{figure(ratio, 1) if ratio < 20 else large(ratio)} times"
