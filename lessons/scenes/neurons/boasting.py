"""A network that boasts of its accuracy: what it really does, and how to train it properly."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.random import Generator

from notmagic.engine import scores
from notmagic.engine.neurons import committee
from notmagic.engine.neurons.network import Network
from notmagic.engine.neurons.titanic import OLDEST, as_inputs, passengers
from notmagic.engine.neurons.training import Recipe, Run
from notmagic.lessons.errors import LevelError
from notmagic.lessons.kinds.answer import Answer, Answering, Question
from notmagic.lessons.kinds.choose import Choices
from notmagic.lessons.kinds.knobs import Selector
from notmagic.lessons.kinds.train import Training
from notmagic.lessons.scenes.neurons.common import pictures
from notmagic.lessons.scenes.neurons.common.following import Following
from notmagic.lessons.scenes.neurons.common.learning import Learning
from notmagic.lessons.showing.figures import figure, percent
from notmagic.lessons.showing.view import Column, Ink, Layout, Panel, Row
from notmagic.lessons.step import Settings

HASTY, PROPER = {"rate": "0.01", "steps": "30"}, {"rate": "0.1", "steps": "100"}
GOAL = 0.75


def _run(start: Network, choices: Choices, every: int = 1) -> Run:
    people = passengers()
    recipe = Recipe(float(choices["rate"]))
    return Run(start, people.data(people.training), people.data(people.exam), recipe, np.random.default_rng(0), every)


def _trained(start: Network, choices: Choices) -> Network:
    steps = int(choices["steps"])
    return _run(start, choices, steps).at(steps).network


def _exam(network: Network) -> scores.Outcomes:
    inputs, survived = passengers().data(passengers().exam)
    return scores.outcomes(network.predict(inputs), survived)


def _hasty_start(rng: Generator) -> tuple[Network, Network]:
    """Random weights, and what a hasty run makes of them: a network that says nobody survives."""
    corners = as_inputs(np.array([0, 0, OLDEST, OLDEST]), np.array([0, 1, 0, 1]))
    for _ in range(100):
        start = committee.DESIGN.started(rng, reach=0.5)
        hasty = _trained(start, HASTY)
        if hasty.predict(corners).max() < 0.49 and _exam(_trained(start, PROPER)).accuracy > GOAL:
            return start, hasty
    raise LevelError("no start could be found that a hasty run spoils")


class Boast(Following, Answer):
    def __init__(self, options: Settings, rng: Generator) -> None:
        network = _hasty_start(rng)[1]
        self.weights, self.exam = committee.named(network.weights), _exam(network)
        self.first_passenger = int(rng.integers(len(passengers().names)))
        sat, died = sum(self.exam), self.exam.right_no + self.exam.wrong_yes
        self.questions = [
            Question(
                f"Guess: of the {sat} in the exam, how many does it say will survive?",
                self.exam.right_yes + self.exam.wrong_yes,
                "The real count",
                bet=True,
            ),
            Question(
                f"{died} of the {sat} died. What per cent does a stone with DIES painted on it get right?",
                100 * died / sat,
                f"100 × {died} / {sat}",
                0.8,
                [(died / sat, "give it in per cent, so multiply by 100")],
                show=lambda v: f"{figure(v, 1)}%",
            ),
        ]

    def facts(self, state: Answering) -> Mapping[str, str]:
        return {
            "boast": percent(round(self.exam.accuracy, 1)),
            "exam": str(sum(self.exam)),
            "accuracy": percent(self.exam.accuracy, 1),
        }

    def panels(self, state: Answering) -> Sequence[Panel | Row]:
        sums = self.sums_panel(state, self.weights)
        picture = pictures.survival_picture(lambda inputs: committee.verdicts(self.weights, inputs), 5)
        brochure = Panel(
            "The brochure",
            [
                Ink(f"Nearly {self.facts(state)['boast']} accurate!", "warm"),
                "",
                "Trained by real gradient descent on real passengers.",
            ],
        )
        return [Row([Column([sums], 45), Column([picture if state.done else brochure], 35)])]


class Repair(Following, Learning):
    limit = 100

    def __init__(self, options: Settings, rng: Generator) -> None:
        self.network = _hasty_start(rng)[0]
        self.selectors = {
            "rate": Selector("rate", ("0.001", "0.01", "0.1", "1", "10"), wraps=False),
            "steps": Selector("steps", ("10", "30", "100"), wraps=False),
        }
        self.first_choices, self.best = HASTY, PROPER

    def begin(self, choices: Choices) -> Run:
        return _run(self.network, choices)

    def last_step(self, choices: Choices) -> int:
        return int(choices["steps"])

    def won(self, state: Training) -> bool:
        return state.at == self.last_step(state.choices) and _exam(self.moment(state).network).accuracy > GOAL

    def score(self, state: Training) -> str:
        return f"exam {percent(_exam(self.moment(state).network).accuracy, 1)}"

    def remark(self, state: Training) -> str:
        if state.at < self.last_step(state.choices) or self.won(state):
            return ""
        return f"Training stopped with the loss at {figure(self.moment(state).loss, 3)}, and still going down."

    def facts(self, state: Training) -> Mapping[str, str]:
        people = passengers()
        baseline = percent(1 - people.survived[people.exam].mean())
        return {
            "goal": percent(GOAL),
            "baseline": baseline,
            "training": str(len(people.training)),
            "exam": self.score(state)[5:],
        }

    def layout(self, state: Training) -> Layout:
        network = self.moment(state).network
        weights = committee.named(network.weights)
        controls = Panel(
            "Training", [self.settings(state, rate="learning rate", steps="stop after"), self.clock(state)]
        )
        sums = self.sums_panel(state, weights)
        left = [
            controls,
            Panel("Weights", [pictures.committee_diagram(weights)]),
            Panel(sums.title, sums.blocks, extra=True),
        ]
        right = [pictures.survival_picture(network.predict, 6), Panel("Loss", [self.curves(state, "exam")])]
        return Row([Column(left, 45), Column(right, 35)])
