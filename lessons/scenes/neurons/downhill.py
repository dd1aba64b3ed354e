"""One weight and its loss curve: which way is down, and how far to step."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from notmagic.engine.neurons import committee
from notmagic.engine.neurons.optimisers import Descent
from notmagic.engine.neurons.titanic import passengers
from notmagic.lessons.kinds.answer import Answer, Answering, Question
from notmagic.lessons.kinds.choose import Choices
from notmagic.lessons.kinds.knobs import Selector
from notmagic.lessons.kinds.train import Train, Training
from notmagic.lessons.showing.figures import figure, fixed, signed
from notmagic.lessons.showing.view import Block, Ink, Layout, Panel, Plot, Row, Series, Table
from notmagic.lessons.step import Settings, Turn

NEARLY_BEST = {"age": -0.06, "sex": 0.55, "bias": 0.23}


class Hill:
    """The loss over every passenger, as one weight of a single neuron changes."""

    def __init__(self, part: str, reach: float = 1.2) -> None:
        self.part, self.data, self.best = part, passengers().data(), NEARLY_BEST[part]
        weights = np.linspace(self.best - reach, self.best + reach, 31).tolist()
        self.curve = Series("", weights, [self.loss(weight) for weight in weights], "cool")

    def loss(self, weight: float) -> float:
        return committee.one_neuron({**NEARLY_BEST, self.part: weight}).loss(*self.data)

    def slope(self, weight: float) -> float:
        slopes = committee.one_neuron({**NEARLY_BEST, self.part: weight}).gradient(*self.data)
        return float(slopes[committee.PARTS.index(self.part)])

    def stepped(self, weight: float, rate: float) -> float:
        moving = np.array([weight])
        Descent(moving, rate).step(np.array([self.slope(weight)]))
        return float(moving[0])

    def picture(self, path: Sequence[float], whole: bool = True) -> Plot:
        losses = [self.loss(weight) for weight in path]
        ends = [path[-1] - 0.2, path[-1] + 0.2]
        slope = Series(
            "slope", ends, [losses[-1] + side * self.slope(path[-1]) for side in (-0.2, 0.2)], "warm", spoken=False
        )
        series = [
            *([self.curve] if whole else []),
            slope if len(path) == 1 else Series("", path, losses, "warm", dashed=True),
            Series("earlier", path[:-1], losses[:-1], "warm", "○"),
            Series("now", path[-1:], losses[-1:], "accent", "●"),
        ]
        x_span = (self.curve.xs[0], self.curve.xs[-1])
        return Plot(
            series,
            x_span,
            (0.1, max(self.curve.ys)),
            "bias" if self.part == "bias" else f"weight for {self.part}",
            "loss",
        )


class WhichWay(Answer):
    RATE = 0.5

    def __init__(self, options: Settings, rng: Generator) -> None:
        sides = [*rng.permutation([-1, 1]), rng.choice([-1, 1])]
        self.hills = [Hill(part) for part in ("sex", "bias", "sex")]
        self.spots = [
            round(h.best + side * rng.uniform(0.5, 0.9), 1) for h, side in zip(self.hills, sides, strict=True)
        ]
        first, second, last = (hill.slope(spot) for hill, spot in zip(self.hills, self.spots, strict=True))
        moved = self.spots[2] - self.RATE * round(last, 2)
        self.questions = [
            self._call("Look at what a tiny nudge did. To lower the loss, which way should the weight go?", first),
            self._call("Another weight, and this time you get only its slope. Which way?", second),
            Question(
                f"A rule for both: take {self.RATE} × the slope away from the weight. What is the new weight?",
                moved,
                f"{figure(self.spots[2])} - {self.RATE} × ({figure(last)})",
                slips=[(2 * self.spots[2] - moved, "that adds it, and so goes uphill")],
                show=lambda weight: figure(weight, 3),
            ),
        ]

    def _call(self, ask: str, slope: float) -> Question:
        way, effect = ("down", "raises") if slope > 0 else ("up", "lowers")
        why = f"The slope is {signed(slope)}: raising the weight {effect} the loss, so it should go {way}"
        return Question(ask, way, why, options=("down", "up"))

    def panels(self, state: Answering) -> Sequence[Panel | Row]:
        n = min(state.done, 2)
        hill, spot = self.hills[n], self.spots[n]
        rows = [(f"weight {fixed(w)}", f"loss {fixed(hill.loss(w), 4)}") for w in (spot, spot + 0.01)[: 2 - bool(n)]]
        notes: list[Block] = [Table((), rows), ""]
        notes += [
            ("slope ", Ink(signed(hill.slope(spot)), "warm"), Ink("  (change in loss ÷ change in weight)", "dim"))
        ] * bool(n)
        path = [spot, hill.stepped(spot, self.RATE)] if self.won(state) else [spot]
        picture = hill.picture(path, whole=n == 2)
        return [
            Row(
                [
                    Panel("Where you stand", notes, 32),
                    Panel("The hill" if n == 2 else "The hill, in fog", [picture], 48),
                ]
            )
        ]


class OneWeight(Train):
    limit, pace = 6, 0.5
    CLOSE = 0.001  # to the lowest loss

    def __init__(self, options: Settings, rng: Generator) -> None:
        self.hill = Hill(str(rng.choice(["sex", "age"])), reach=1.6)
        self.first = round(self.hill.best + float(rng.choice([-1, 1]) * rng.uniform(0.9, 1.1)), 1)
        rates = ("0.01", "0.1", "0.3", "1", "3", "10", "30")
        self.selectors = {"size": Selector("size", rates, wraps=False)}
        self.first_choices = {"size": "10"}
        self.goal = round(self.hill.loss(self.hill.best) + self.CLOSE, 3)
        self.best = {"size": min(rates, key=lambda rate: self.hill.loss(self._path({"size": rate}, self.limit)[-1]))}

    def _path(self, choices: Choices, steps: int) -> list[float]:
        """It ends early once the weight has flown far out of the picture."""
        path = [self.first]
        while len(path) <= steps and abs(path[-1]) < 10:
            path.append(self.hill.stepped(path[-1], float(choices["size"])))
        return path

    def _loss(self, state: Training) -> float:
        return self.hill.loss(self._path(state.choices, state.at)[-1])

    def won(self, state: Training) -> bool:
        return round(self._loss(state), 3) <= self.goal

    def forward(self, state: Training, target: int) -> Turn[Training]:
        turn = super().forward(state, target)
        if turn.state.at < len(path := self._path(state.choices, turn.state.at)):
            return turn
        reply = f"It blew up: each step overshot more, to a loss of {figure(self.hill.loss(path[-1]), 0)}. Rewound."
        return Turn(replace(turn.state, at=0), f"{reply} Try a smaller size.", "bad", halts=True)

    def remark(self, state: Training) -> str:
        if not state.at:
            return ""
        *_, before, now = self._path(state.choices, state.at)
        sums = f"{figure(before)} - {state.choices['size']} × ({figure(self.hill.slope(before))}) = {figure(now)}."
        if self.hill.loss(now) > self.hill.loss(before):
            return f"{sums} It leapt over the bottom, and landed higher."
        return sums + " Out of steps, and not there yet." * (state.at == self.limit and not self.won(state))

    def score(self, state: Training) -> str:
        return f"loss {fixed(self._loss(state), 3)}"

    def facts(self, state: Training) -> Mapping[str, str]:
        return {"goal": fixed(self.goal, 3), "steps": str(self.limit)}

    def layout(self, state: Training) -> Layout:
        path = self._path(state.choices, state.at or state.furthest)  # after a blow-up, its trail stays
        rows = [
            (str(n), figure(w), signed(self.hill.slope(w)), figure(self.hill.loss(w), 3)) for n, w in enumerate(path)
        ]
        log = Table(("", "weight", "slope", "loss"), rows, ">", follow=len(rows) - 1)
        left = Panel("Gradient descent", [("step size ", self.switch(state, "size")), self.clock(state), "", log], 34)
        return Row([left, Panel("The hill", [self.hill.picture(path)], 46)])
