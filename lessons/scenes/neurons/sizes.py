"""Counting parameters, from the committee's twelve to billions."""

from collections.abc import Mapping, Sequence
from math import log10

import numpy as np
from numpy.random import Generator

from notmagic.engine.language.blueprint import GPT2
from notmagic.engine.language.tiny import TINY
from notmagic.engine.neurons import committee
from notmagic.engine.neurons.network import Design
from notmagic.lessons.kinds.answer import Answer, Answering, Question
from notmagic.lessons.kinds.choose import Choices, Choose, Choosing, Verdict
from notmagic.lessons.kinds.knobs import Selector
from notmagic.lessons.scenes.neurons.common import pictures
from notmagic.lessons.showing.figures import added, large
from notmagic.lessons.showing.view import Bar, Board, Ink, Panel, Row, Table
from notmagic.lessons.step import Settings

INPUTS = ("age", "sex", "class")
CHATBOT = 7_000_000_000
SECONDS_A_YEAR = 365.25 * 24 * 3600


def working(design: Design) -> str:
    return added(f"{neurons}×({inputs - 1}+1)" for neurons, inputs in design.shapes)


def _picture(design: Design) -> Panel:
    return Panel(
        "The network", [pictures.diagram(design.started(np.random.default_rng(0)), INPUTS[: design.sizes[0]])], 54
    )


class CountParameters(Answer):
    def __init__(self, options: Settings, rng: Generator) -> None:
        wide = int(rng.integers(2, 4)) * 10
        self.designs = [Design((2, int(rng.choice([2, 4])), 1)), Design((3, wide, 1))]
        asks = [
            "How many parameters, weights and biases together, does this network have?",
            f"Too many to point at: 3 inputs, {wide} neurons, 1 output. How many now?",
        ]
        self.questions = [
            Question(
                ask,
                d.parameters,
                working(d),
                slips=[(d.parameters - sum(d.sizes[1:]), "each neuron has a bias as well")],
            )
            for ask, d in zip(asks, self.designs, strict=True)
        ]

    def panels(self, state: Answering) -> Sequence[Panel | Row]:
        return [_picture(self.designs[min(state.done, 1)])]


class BuildToSize(Choose):
    spare, commit = 3, "count"

    def __init__(self, options: Settings, rng: Generator) -> None:
        sizes = tuple(str(n) for n in range(1, 9))
        self.offer(Selector("first", sizes, wraps=False), Selector("second", sizes, wraps=False))
        self.best = {name: str(rng.integers(3, 8)) for name in self.selectors}
        self.target = self._design(self.best).parameters

    def _design(self, choices: Choices) -> Design:
        return Design((len(INPUTS), int(choices["first"]), int(choices["second"]), 1))

    def verdict(self, choices: Choices) -> Verdict:
        design = self._design(choices)
        off = design.parameters - self.target
        result = f"{working(design)} = {design.parameters}"
        if abs(off) <= 2:
            return Verdict(True, f"{result}.")
        return Verdict(False, f"{result}: {abs(off)} too {'many' if off > 0 else 'few'}.")

    def facts(self, state: Choosing) -> Mapping[str, str]:
        return {"target": str(self.target)}

    def view(self, state: Choosing) -> Board:
        rows = [(f"{name} layer", self.switch(state, name)) for name in self.selectors]
        log = [(choices["first"], choices["second"], str(self._design(choices).parameters)) for choices in state.tried]
        tried = Table(("first", "second", "count"), log, ">", follow=max(len(log) - 1, 0))
        left = Panel("Neurons", [Table((), rows), self.button(), "", tried], 26)
        return Board(Row([left, _picture(self._design(state.choices))]))


class ZoomOut(Answer):
    def __init__(self, options: Settings, rng: Generator) -> None:
        ours = committee.DESIGN.parameters
        self.models = {
            "Amy, Bob and Clara": ours,
            "this game's tiny writer": TINY.parameters,
            "GPT-2 (2019)": GPT2.parameters,
            "a small chatbot": CHATBOT,
        }
        minutes, years = TINY.parameters / 60, CHATBOT / SECONDS_A_YEAR
        self.questions = [
            Question(
                "Setting one parameter a second, how many minutes would the tiny writer take you?",
                minutes,
                f"{TINY.parameters} / 60",
                0.15 * minutes,
                show=large,
            ),
            Question(
                f"About how many committees of {ours} make one GPT-2? You may write million.",
                GPT2.parameters / ours,
                f"{large(GPT2.parameters)} / {ours}",
                0.15 * GPT2.parameters / ours,
                show=large,
            ),
            Question(
                "Guess: at one a second, day and night, how many years to set the chatbot's?",
                years,
                f"{large(CHATBOT)} seconds, in years",
                0.15 * years,
                bet=True,
                show=large,
            ),
        ]

    def facts(self, state: Answering) -> Mapping[str, str]:
        ours = committee.DESIGN.parameters
        return {"chatbot": large(CHATBOT), "committees": large(CHATBOT / ours), "ours": str(ours)}

    def panels(self, state: Answering) -> Sequence[Panel | Row]:
        shown = list(self.models.items())[: state.done + 2]
        most = shown[-1][1]
        rows = [
            (name, large(size), Bar(size / most), Bar(log10(size) / log10(CHATBOT), "warm")) for name, size in shown
        ]
        note = Ink("To scale, each new model makes the others vanish.", "dim")
        return [
            Panel("Zooming out", [Table(("", "parameters", "to scale", "by number of digits"), rows, "<><<"), "", note])
        ]
