"""Counting parameters, from the committee's twelve to billions."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import log10

import numpy as np
from numpy.random import Generator

from notmagic.engine import scores
from notmagic.engine.language.blueprint import GPT2
from notmagic.engine.language.tiny import TINY
from notmagic.engine.neurons import committee, patterns
from notmagic.engine.neurons.network import Design
from notmagic.engine.neurons.training import Data, Recipe, Run
from notmagic.lessons.errors import LevelError
from notmagic.lessons.kinds.answer import Answer, Answering, Question
from notmagic.lessons.kinds.choose import Choices, Choose, Choosing, Verdict
from notmagic.lessons.kinds.knobs import Selector
from notmagic.lessons.kinds.train import Training
from notmagic.lessons.scenes.neurons.common import pictures
from notmagic.lessons.scenes.neurons.common.learning import Learning
from notmagic.lessons.scenes.neurons.common.regions import class_picture
from notmagic.lessons.showing.figures import added, counted, figure, large, percent
from notmagic.lessons.showing.view import Bar, Block, Board, Column, Flow, Ink, Layout, Panel, Row, Stage, Table
from notmagic.lessons.step import Settings, Turn

OURS, CHATBOT = committee.DESIGN.parameters, 7_000_000_000
KNOWN = {"Amy, Bob and Clara": OURS, "this game's tiny writer": TINY.parameters}
LANDMARKS = {"GPT-2 (2019)": GPT2.parameters, "a small chatbot": CHATBOT}
SHAPES = {"GPT-2 (2019)": (GPT2.width, GPT2.layers), "a small chatbot": (4096, 32)}  # the second is Llama 2's, at 7B
YOURS = "your last build"
SECONDS = {"year": 365.25 * 24 * 3600, "day": 24 * 3600, "hour": 3600, "minute": 60, "second": 1}


def working(design: Design) -> str:
    return added(f"{neurons}×({inputs - 1}+1)" for neurons, inputs in design.shapes)


def by_hand(parameters: int) -> str:
    """How long it would take to set them, at one a second."""
    unit = next(unit for unit, seconds in SECONDS.items() if parameters >= 2 * seconds or seconds == 1)
    return counted(round(parameters / SECONDS[unit]), unit)


class CountParameters(Answer):
    def __init__(self, options: Settings, rng: Generator) -> None:
        wide = int(rng.integers(2, 4)) * 10
        self.designs = [Design((2, int(rng.choice([2, 3])), 1)), Design((3, wide, 1))]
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
        if not state.done:
            network = self.designs[0].started(np.random.default_rng(0))
            return [Panel("The network", [pictures.diagram(network, ("age", "sex"))])]
        stages = [
            Stage(counted(neurons, "neuron"), [f"{'each has ' * (neurons > 1)}{inputs - 1} weights", "and a bias"])
            for neurons, inputs in self.designs[1].shapes
        ]
        stages = stages if self.won(state) else [Stage(stage.title, ["?", ""]) for stage in stages]
        small = f"The last one had {working(self.designs[0])} = {self.designs[0].parameters}."
        return [Panel("A larger network", [Flow(stages, ["3 inputs", "", "out"]), "", Ink(small, "dim")])]


class SpiralOnABudget(Learning):
    limit, stride, GOAL, REACH = 600, 10, 0.98, 3
    selectors = {
        "first": Selector("first", ("2", "4", "6", "8", "10", "12", "14", "16", "32"), wraps=False),
        "second": Selector("second", ("0", "2", "4", "8", "16"), wraps=False),
    }
    first_choices, best = {"first": "32", "second": "16"}, {"first": "12", "second": "0"}

    def __init__(self, options: Settings, rng: Generator) -> None:
        self.budget = int(rng.choice([50, 55, 60]))
        points, arms = patterns.spiral(rng, 100)
        self.data = Data(self.REACH * points * rng.choice([-1, 1], 2), arms[:, None])
        for _ in range(20):
            self.seed = int(rng.integers(2**32))
            self._runs.clear()
            if any(self.won(Training(self.best, at)) for at in range(100, self.limit, 100)):
                return
        raise LevelError("no start could be drawn from which a small network learns the spiral")

    def _design(self, choices: Choices) -> Design:
        return Design((2, *filter(None, (int(choices[name]) for name in self.selectors)), 1), "tanh", "cross-entropy")

    def begin(self, choices: Choices) -> Run:
        rng = np.random.default_rng(self.seed)
        return Run(self._design(choices).started(rng), self.data, self.data, Recipe(0.05, "adam"), rng, self.stride)

    def won(self, state: Training) -> bool:
        return self._design(state.choices).parameters <= self.budget and self.accuracy(state) >= self.GOAL

    def forward(self, state: Training, target: int) -> Turn[Training]:
        turn = super().forward(state, target)
        return turn._replace(halts=self.accuracy(turn.state) >= self.GOAL)

    def remark(self, state: Training) -> str:
        over = self._design(state.choices).parameters - self.budget
        if self.accuracy(state) >= self.GOAL:
            return f"It has learned it, but with {over} parameters too many. How small can you go?" * (over > 0)
        return "It has too few bends to follow the arms. Which layer gives the most neurons for the money?" * (
            state.at == self.limit
        )

    def score(self, state: Training) -> str:
        return f"{percent(self.accuracy(state))} right"

    def facts(self, state: Training) -> Mapping[str, str]:
        return {
            "goal": percent(self.GOAL),
            "budget": str(self.budget),
            "used": str(self._design(state.choices).parameters),
        }

    def layout(self, state: Training) -> Layout:
        network, span = self.moment(state).network, (-self.REACH, self.REACH)
        count = network.design.parameters
        total = Ink(f"= {count}" + ", over budget" * (count > self.budget), "bad" if count > self.budget else "good")
        picture = class_picture(
            lambda points: scores.says_yes(network.predict(points)[:, 0]),
            self.data.inputs,
            self.data.targets[:, 0],
            ("arm o", "arm x"),
            ("a", "b"),
            (span, span),
        )
        left = [
            Panel("Neurons", [self.settings(state, first="first layer", second="second layer"), self.clock(state)]),
            Panel("Parameters", [working(network.design), total]),
            Panel("Loss", [self.curves(state, "")]),
        ]
        return Row(
            [
                Column(left, 36),
                Panel(
                    "Two arms, o and x. It says x on ░",
                    [picture],
                    44,
                    spoken="Two arms of dots, o and x, that wind round each other",
                ),
            ]
        )


def _width(choices: Choices) -> int:
    return int(choices["width"].replace(",", ""))


class ZoomOut(Choose):
    """A plain stack of equal layers, estimated to the size of each real model. It is counted only once it is built."""

    costs, spare, commit, LEEWAY = "builds", 4, "build", 0.2

    def __init__(self, options: Settings, rng: Generator) -> None:
        widths = tuple(f"{digit * 10**power:,}" for power in range(5) for digit in (1, 2, 5))[1:-1]
        self.offer(
            Selector("width", widths, False), Selector("layers", tuple(map(str, range(1, 101))), False), layers="2"
        )

    def _size(self, choices: Choices) -> int:
        return int(choices["layers"]) * _width(choices) * (_width(choices) + 1)

    def _off(self, choices: Choices, name: str) -> float:
        return abs(self._size(choices) / LANDMARKS[name] - 1)

    def _to_go(self, tried: Sequence[Choices]) -> list[str]:
        return [name for name in LANDMARKS if all(self._off(one, name) > self.LEEWAY for one in tried)]

    def verdict(self, choices: Choices) -> Verdict:
        name = min(LANDMARKS, key=lambda name: abs(log10(self._size(choices) / LANDMARKS[name])))
        if self._off(choices, name) <= self.LEEWAY:
            real = "A real one is {:,} wide, with {} blocks that each weigh a dozen of your layers."
            return Verdict(True, f"As large as {name}. {real.format(*SHAPES[name])}")
        ratio = self._size(choices) / LANDMARKS[name]
        way = "large" if ratio > 1 else "small"
        return Verdict(False, f"For {name}, that is {figure(max(ratio, 1 / ratio), 1)} times too {way}.")

    def check(self, state: Choosing, _: str = "") -> Turn[Choosing]:
        turn = super().check(state)
        return turn._replace(
            state=replace(turn.state, solved=not self._to_go(turn.state.tried)),
            cost=1,
            reply=self._growth(state) + turn.reply,
        )

    def _growth(self, state: Choosing) -> str:
        """What widening did, when nothing else has changed since the last build."""
        last, now = (self.first_choices, *state.tried)[-1], state.choices
        if last["layers"] != now["layers"] or _width(now) <= _width(last):
            return ""
        return (
            f"{figure(_width(now) / _width(last), 1)} times the width made "
            f"{large(self._size(now) / self._size(last))} times the size. "
        )

    def aim(self, state: Choosing) -> Choices:
        name = self._to_go(state.tried)[0]
        every = (
            {"width": w, "layers": n} for n in self.selectors["layers"].options for w in self.selectors["width"].options
        )
        return next(choices for choices in every if self._off(choices, name) <= self.LEEWAY)

    def facts(self, state: Choosing) -> Mapping[str, str]:
        sizes = {"chatbot": large(CHATBOT), "committees": large(CHATBOT / OURS), "ours": str(OURS)}
        return {**sizes, "years": by_hand(CHATBOT), "leeway": percent(self.LEEWAY)}

    def view(self, state: Choosing) -> Board:
        built = (self.first_choices, *state.tried)[-1]
        size, to_go = self._size(built), self._to_go(state.tried)
        width, layers = state.choices["width"], state.choices["layers"]
        total = Ink(large(size), "strong") if state.choices == built else Ink("?", "accent")
        yours: list[Block] = [
            (
                "width ",
                self.switch(state, "width"),
                " neurons, in each of ",
                self.switch(state, "layers"),
                " layers   ",
                self.button(),
            ),
            (f"{layers} × {width} × ({width} + 1) = ", total, " parameters"),
            Ink(f"Setting your last build by hand, one a second, would take {by_hand(size)}.", "dim"),
        ]
        ladder = sorted({**KNOWN, **LANDMARKS, YOURS: size}.items(), key=lambda item: item[1])
        scale = max(size, LANDMARKS[to_go[0]] if to_go else CHATBOT)
        rows = [
            (
                Ink("○", "dim") if name in to_go else Ink("✓" * (name in LANDMARKS), "good"),
                Ink(name, "accent" if name == YOURS else "plain"),
                large(count),
                Bar(count / scale, "accent" if name == YOURS else "cool")
                if count <= scale
                else Ink("off the screen ▶", "dim", ""),
            )
            for name, count in ladder
        ]
        table = Table(("", "", "parameters", "to scale"), rows, "<<><")
        return Board(
            Column([Panel("Your network", yours), Panel("Zooming out", [table])]),
            f"{len(LANDMARKS) - len(to_go)} of {len(LANDMARKS)}",
        )
