"""Counting parameters, and making do with few of them."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.random import Generator

from notmagic.engine import scores
from notmagic.engine.neurons import patterns
from notmagic.engine.neurons.network import Design
from notmagic.engine.neurons.training import Data, Recipe, Run
from notmagic.lessons.errors import LevelError
from notmagic.lessons.kinds.answer import Answer, Answering, Question
from notmagic.lessons.kinds.choose import Choices
from notmagic.lessons.kinds.knobs import Selector
from notmagic.lessons.kinds.train import Training
from notmagic.lessons.scenes.neurons.common import pictures
from notmagic.lessons.scenes.neurons.common.learning import Learning
from notmagic.lessons.scenes.neurons.common.regions import class_picture
from notmagic.lessons.showing.figures import added, counted, percent
from notmagic.lessons.showing.view import Column, Flow, Ink, Layout, Panel, Row, Stage
from notmagic.lessons.step import Settings, Turn


def working(design: Design) -> str:
    return added(f"{neurons}×({inputs - 1}+1)" for neurons, inputs in design.shapes)


class CountParameters(Answer):
    def __init__(self, options: Settings, rng: Generator) -> None:
        wide = int(rng.integers(2, 4)) * 10
        self.designs = [Design((2, 2, 1)), Design((3, wide, 1))]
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
    open_ended, BUDGETS = True, (70, 55, 45)  # for one, two and three stars
    selectors = {
        "first": Selector("first", tuple(map(str, range(1, 21))), wraps=False),
        "second": Selector("second", tuple(map(str, range(11))), wraps=False),
    }
    first_choices, best = {"first": "16", "second": "8"}, {"first": "9", "second": "0"}

    def __init__(self, options: Settings, rng: Generator) -> None:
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
        return self._design(state.choices).parameters <= self.BUDGETS[0] and self.accuracy(state) >= self.GOAL

    def stars(self, state: Training) -> int:
        return sum(self._design(state.choices).parameters <= budget for budget in self.BUDGETS)

    def star_marks(self) -> tuple[str, ...]:
        return tuple(f"{budget} or fewer" for budget in self.BUDGETS[1:])

    def next_move(self, state: Training) -> str | None:
        return None if self.won(state) and self.stars(state) == 3 else super().next_move(state)

    def forward(self, state: Training, target: int) -> Turn[Training]:
        turn = super().forward(state, target)
        return turn._replace(halts=self.accuracy(turn.state) >= self.GOAL)

    def remark(self, state: Training) -> str:
        count = self._design(state.choices).parameters
        over = count - self.BUDGETS[0]
        if self.accuracy(state) >= self.GOAL:
            return f"It has learned it, but with {over} parameters too many. How small can you go?" * (over > 0)
        if state.at < self.limit:
            return ""
        lines = counted(int(state.choices["first"]), "straight line")
        spent = count - self._design({**state.choices, "second": "0"}).parameters
        second = f" With no second layer you would have {spent} more parameters to spend." * (spent > 0)
        return f"The first layer draws {lines}, one a neuron, and it could not follow the arms with those.{second}"

    def score(self, state: Training) -> str:
        return f"{percent(self.accuracy(state))} right"

    def facts(self, state: Training) -> Mapping[str, str]:
        return {
            "goal": percent(self.GOAL),
            "budget": str(self.BUDGETS[0]),
            "used": str(self._design(state.choices).parameters),
        }

    def layout(self, state: Training) -> Layout:
        network, span = self.moment(state).network, (-self.REACH, self.REACH)
        count = network.design.parameters
        total = Ink(
            f"= {count}" + ", over budget" * (count > self.BUDGETS[0]), "bad" if count > self.BUDGETS[0] else "good"
        )
        marks = ", ".join(f"{budget} {'★' * n}" for n, budget in enumerate(self.BUDGETS, 1))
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
            Panel("Parameters", [working(network.design), total, Ink(marks, "dim")]),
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
