"""A large network on few passengers: watching it memorise them, then stopping it in time."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import replace

import numpy as np
from msgspec import structs
from numpy.random import Generator

from notmagic.engine.neurons.network import Design
from notmagic.engine.neurons.titanic import passengers
from notmagic.engine.neurons.training import Recipe, Run
from notmagic.lessons.errors import LevelError
from notmagic.lessons.kinds.choose import Choices
from notmagic.lessons.kinds.knobs import Selector
from notmagic.lessons.kinds.train import Training
from notmagic.lessons.scenes.neurons.common import pictures
from notmagic.lessons.scenes.neurons.common.learning import Learning
from notmagic.lessons.showing.controls import Button
from notmagic.lessons.showing.figures import fixed
from notmagic.lessons.showing.view import Block, Column, Ink, Layout, Panel, Row
from notmagic.lessons.step import Settings, Turn, move

EXTRAS = ("class", "family", "fare")


class _FewPassengers(Learning):
    class Options(Settings, frozen=True):
        goal: float
        draws: list[int] = []  # seeds known to be fair, which saves training on each before the first frame

    limit, stride, pace = 1500, 10, 0.08
    taught: int  # passengers that it learns from; the rest of the training set are for practice

    def __init__(self, options: Options, rng: Generator) -> None:
        self.goal, self.people = options.goal, passengers()
        self.selectors = {name: Selector(name, ("off", "on")) for name in EXTRAS}
        self.selectors["neurons"] = Selector("neurons", ("2", "8", "32"), wraps=False)
        self.first_choices = {name: selector.options[0] for name, selector in self.selectors.items()}
        self.best = {name: selector.options[-1] for name, selector in self.selectors.items()}
        rng = np.random.default_rng(rng.choice(options.draws)) if options.draws else rng
        for _ in range(60):
            self.rows, self.seed = rng.permutation(self.people.training), int(rng.integers(2**32))
            self._runs.clear()
            if options.draws or self.fair():
                return
        raise LevelError("no passengers could be drawn on which the goal is fair")

    @abstractmethod
    def fair(self) -> bool:
        """Does the lesson really happen with the passengers that were drawn?"""

    def features(self, choices: Choices) -> list[str]:
        return ["age", "sex", *(name for name in EXTRAS if choices[name] == "on")]

    def begin(self, choices: Choices) -> Run:
        rng, features = np.random.default_rng(self.seed), self.features(choices)
        start = Design((len(features), int(choices["neurons"]), 1), "relu").started(rng)
        taught, practice = (self.people.data(rows, features) for rows in np.split(self.rows, [self.taught]))
        return Run(start, taught, practice, Recipe(0.01, "adam"), rng, self.stride)

    def facts(self, state: Training) -> Mapping[str, str]:
        moments = self.run(state.choices).history(state.at)
        return {
            "goal": fixed(self.goal, 3),
            "taught": str(self.taught),
            "practice": str(len(self.rows) - self.taught),
            "parameters": str(moments[-1].network.design.parameters),
            "lowest": fixed(min(moment.held_out_loss for moment in moments), 3),
            "now": fixed(moments[-1].held_out_loss, 3),
        }

    def arrangement(self, state: Training, held_out: str, *more: Block) -> Layout:
        network = self.moment(state).network
        size = Ink(f"{network.design.parameters} parameters", "dim")
        left = Panel("Inputs: age, sex and…", [self.settings(state), size, "", self.clock(state), *more], 28)
        # The weights would crowd out the curves, which are the point, so they wait for a tall window.
        loss = Panel("Loss", [structs.replace(self.curves(state, held_out, ceiling=0.3), height=12)])
        weights = Panel("Weights", [pictures.diagram(network, self.features(state.choices))], extra=True)
        return Row([left, Column([loss, weights], 52)])


class Overfit(_FewPassengers):
    taught = 60

    def fair(self) -> bool:
        run = self.run(self.best)
        reached = next((at for at in range(0, self.limit, self.stride) if round(run.at(at).loss, 3) < self.goal), 0)
        losses = [moment.held_out_loss for moment in run.history(reached)]
        return losses[-1] > min(losses) + 0.07

    def won(self, state: Training) -> bool:
        return round(self.moment(state).loss, 3) < self.goal

    def score(self, state: Training) -> str:
        return f"loss {fixed(self.moment(state).loss, 3)}"

    def remark(self, state: Training) -> str:
        return "It cannot tell them all apart. Give it more to go on, or more neurons." * (
            state.at == self.limit and not self.won(state)
        )

    def layout(self, state: Training) -> Layout:
        return self.arrangement(state, "unseen" * self.won(state))


class StopInTime(_FewPassengers):
    taught, costs = 100, "failed exams"

    def fair(self) -> bool:
        passes = self._exam(Training(self.best, self._best_step(self.best))) < self.goal - 0.004
        return passes and self._exam(Training(self.best, self.limit)) > self.goal + 0.02

    def _best_step(self, choices: Choices) -> int:
        return self.stride * int(np.argmin([moment.held_out_loss for moment in self.run(choices).history(self.limit)]))

    def _exam(self, state: Training) -> float:
        return round(
            self.moment(state).network.loss(*self.people.data(self.people.exam, self.features(state.choices))), 3
        )

    def won(self, state: Training) -> bool:
        return state.settled

    @move("exam", "stop here, and score the network on the exam")
    def exam(self, state: Training, _: str) -> Turn[Training]:
        loss, practice = self._exam(state), self.moment(state).held_out_loss
        if loss < self.goal:
            return Turn(
                replace(state, settled=True), f"Exam loss {fixed(loss, 3)}; practice said {fixed(practice, 3)}.", "good"
            )
        reply = f"Exam loss {fixed(loss, 3)}, and practice warned of {fixed(practice, 3)}."
        return Turn(state, f"{reply} A resit costs a star, as the test is no longer a fair one.", "bad", cost=1)

    def next_move(self, state: Training) -> str | None:
        if self.astray(state) or state.furthest < min(self._best_step(self.best) + 100, self.limit):
            return (
                super().next_move(state)
                if self.astray(state)
                else f"goto {min(self._best_step(self.best) + 100, self.limit)}"
            )
        return "exam" if state.at == self._best_step(self.best) else f"goto {self._best_step(self.best)}"

    def pointer(self, state: Training) -> str:
        if self.astray(state):
            return super().pointer(state)
        return f"The practice loss is lowest near step {self._best_step(self.best)}. Go there, then sit the exam."

    def remark(self, state: Training) -> str:
        moments = self.run(state.choices).history(state.furthest)
        best = min(range(len(moments)), key=lambda n: moments[n].held_out_loss)
        return (
            f"The lowest practice loss so far is {fixed(moments[best].held_out_loss, 3)}, at step {best * self.stride}."
        )

    def score(self, state: Training) -> str:
        return (
            f"exam {fixed(self._exam(state), 3)}"
            if state.settled
            else f"practice {fixed(self.moment(state).held_out_loss, 3)}"
        )

    def layout(self, state: Training) -> Layout:
        exam = Button(name="exam", text="Sit the exam", press="exam", action="sit the exam")
        return self.arrangement(
            state, "practice", Ink("← rewinds, or type one", "dim", "goto rewinds to any step"), "", exam
        )
