"""What no straight model can do, and the activation that can."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from notmagic.engine import scores
from notmagic.engine.arrays import Floats
from notmagic.engine.neurons import committee, patterns
from notmagic.engine.neurons.activations import ACTIVATIONS
from notmagic.engine.neurons.network import Design, Network
from notmagic.engine.neurons.titanic import OLDEST, as_inputs, passengers
from notmagic.engine.neurons.training import Data, Recipe, Run
from notmagic.lessons.errors import LevelError
from notmagic.lessons.kinds.choose import Choices
from notmagic.lessons.kinds.knobs import Knob, Selector, Values, by_name
from notmagic.lessons.kinds.train import Training
from notmagic.lessons.kinds.tune import Tune, Tuning
from notmagic.lessons.scenes.neurons.common import pictures
from notmagic.lessons.scenes.neurons.common.learning import Learning
from notmagic.lessons.scenes.neurons.common.regions import class_picture
from notmagic.lessons.scenes.neurons.neuron import neuron_line
from notmagic.lessons.showing.controls import Button
from notmagic.lessons.showing.figures import figure, fixed, percent
from notmagic.lessons.showing.view import Board, Column, Ink, Layout, Panel, Picture, Piece, Row, Series, Table
from notmagic.lessons.step import Settings, Turn, move

LAMP = ("off", "on")


def _lamp_picture(network: Network, data: Data, span: tuple[float, float]) -> Panel:
    plot = class_picture(
        lambda points: scores.says_yes(network.predict(points)[:, 0]),
        data.inputs,
        data.targets[:, 0],
        LAMP,
        ("a", "b"),
        (span, span),
    )
    return Panel(
        "Should be: x on, o off. Says: ░ on", [plot], 40, spoken="Where the lamp should be on, and what it says"
    )


class FourCorners(Tune):
    measure, places, open_ended = "wrong", 0, False
    goals = (2, 2, 2)
    data = Data(np.array([[0.0, 0], [1, 0], [0, 1], [1, 1]]), np.array([[0.0], [1], [1], [0]]))

    def __init__(self, options: Settings, rng: Generator) -> None:
        self.knobs = {name: Knob(name, -1, 1, 0.1) for name in ("a", "b", "bias")}
        self.first_values, self.ideal = dict.fromkeys(self.knobs, 0.0), {"a": 0.6, "b": 0.6, "bias": 0}

    def _network(self, values: Values) -> Network:
        return Network(Design((2, 1)), np.array([values[name] for name in self.knobs], dtype=float))

    def loss(self, values: Values) -> float:
        return sum(scores.outcomes(self._network(values).predict(self.data.inputs), self.data.targets)[2:])

    def won(self, state: Tuning) -> bool:
        return bool(state.looking)

    def remark(self, state: Tuning, name: str) -> str:
        return "Three are right. Can you get the fourth, or is this the most?" * (state.losses[-1] == 1)

    @move("stop", "say that no neuron can get more right")
    def stop(self, state: Tuning, _: str) -> Turn[Tuning]:
        if not self.stars(state):
            return Turn(state, f"One neuron can do better than {len(self.data.inputs) - state.losses[-1]}.", "bad")
        return Turn(replace(state, looking=(1,)))

    def next_move(self, state: Tuning) -> str:
        return super().next_move(state) or "stop"

    def pointer(self, state: Tuning) -> str:
        return "Whatever mends the fourth breaks another. Say so." if self.stars(state) else super().pointer(state)

    def view(self, state: Tuning) -> Board:
        network = self._network(state.values)
        a, b, bias = (
            knob.dial(state.values[name], None, "stop", "say it is the most") for name, knob in self.knobs.items()
        )
        rows = [
            (
                figure(x),
                figure(y),
                LAMP[int(want)],
                f"{fixed(says, 1)} {LAMP[int(on)]:<3}",
                Ink("✓", "good") if on == want else Ink("✗", "bad"),
            )
            for (x, y), (want,), (says,) in zip(*self.data, network.predict(self.data.inputs), strict=True)
            for on in [scores.says_yes(says)]
        ]
        stop = Button(name="stop", text="No neuron can do better", press="stop", action="say it is the most")
        left = [
            Panel("One neuron (0.5 or more: on)", [(a, " × a + ", b, " × b + ", bias)]),
            Panel("Two switches and a lamp", [Table(("a", "b", "should be", "says", ""), rows), "", stop]),
        ]
        layout = Row([Column(left, 40), _lamp_picture(network, self.data, (-0.2, 1.2))])
        return Board(layout, f"{len(rows) - state.losses[-1]} of {len(rows)} right")


class EitherOr(Learning):
    limit, stride, GOAL = 300, 3, 0.08

    def __init__(self, options: Settings, rng: Generator) -> None:
        self.selectors = {
            "neurons": Selector("neurons", ("1", "2", "8", "16"), wraps=False),
            "bend": Selector("bend", ("none", "relu")),
        }
        self.wager = ("yes", "no")
        self.first_choices, self.best = {"neurons": "8", "bend": "none"}, {"neurons": "8", "bend": "relu"}
        for _ in range(20):
            points, lamps = patterns.either_or(rng, 48)
            self.data, self.seed = Data(points, lamps[:, None]), int(rng.integers(2**32))
            if self.begin(self.best).at(self.limit // 2).loss < self.GOAL - 0.001:
                return
        raise LevelError("no pattern could be drawn that the network learns")

    def begin(self, choices: Choices) -> Run:
        rng = np.random.default_rng(self.seed)
        start = Design((2, int(choices["neurons"]), 1), choices["bend"]).started(rng)
        return Run(start, self.data, self.data, Recipe(0.1), rng, self.stride)

    def won(self, state: Training) -> bool:
        return round(self.moment(state).loss, 3) < self.GOAL

    def score(self, state: Training) -> str:
        return f"{percent(self.accuracy(state))} right, loss {fixed(self.moment(state).loss, 3)}"

    def remark(self, state: Training) -> str:
        if state.at < 60 or self.won(state):
            return ""
        if state.choices["bend"] == "none":
            return "It is stuck: any number of neurons collapse into one. Try the bend called relu: silence below 0."
        return "Each neuron adds one crease, and this pattern needs several." if state.at == self.limit else ""

    def facts(self, state: Training) -> Mapping[str, str]:
        return {"goal": figure(self.GOAL), "bet": state.bet}

    def layout(self, state: Training) -> Layout:
        network, bend = self.moment(state).network, ACTIVATIONS[state.choices["bend"]]
        sums = np.linspace(-1, 1, 9)
        values = sums.copy()
        bend.forward(values)
        zero = Series("", (0, 0), (-1, 1), "dim")
        shape = Picture((-1, 1), (-1, 1), "", [zero, Series("", sums.tolist(), values.tolist(), "good")])
        says = Ink("each says its sum" + ", never below 0" * (state.choices["bend"] == "relu"), "dim")
        left: list[Panel | Row] = [
            Panel("Training", [self.betting(state), self.settings(state), self.clock(state), says]),
            Panel("Weights", [pictures.diagram(network, ("a", "b"))], extra=True),
            Row([Panel("Sum → value", [shape], 16), Panel("Loss", [self.curves(state, "")], 24)]),
        ]
        return Row([Column(left, 40), _lamp_picture(network, self.data, (-1, 1))])


class BoysNeuron(Tune):
    """The player sets one bent neuron. The straight part is always the best that can go with it."""

    class Options(Settings, frozen=True):
        goals: tuple[float, float, float]

    places, BOYHOOD = 4, 13

    def __init__(self, options: Options, rng: Generator) -> None:
        self.people, self.goals = passengers(), options.goals
        self.knobs = by_name(*(Knob(part, -1, 1, 0.05) for part in committee.PARTS[:3]))
        self.first_values = {"age": 0, "sex": 0, "bias": 0.2}
        self.ideal = {"age": -1, "sex": -1, "bias": 0.2}

    def _columns(self, values: Values, inputs: Floats) -> Floats:
        bent = committee.one_neuron(values).predict(inputs)
        ACTIVATIONS["relu"].forward(bent)
        return np.column_stack([inputs, np.ones(len(inputs)), bent])

    def _predict(self, values: Values, inputs: Floats) -> Floats:
        mix = np.linalg.lstsq(self._columns(values, self.people.inputs), self.people.survived, rcond=1e-9)[0]
        predicted: Floats = self._columns(values, inputs) @ mix
        return predicted

    def loss(self, values: Values) -> float:
        return scores.mean_squared_error(self._predict(values, self.people.inputs), self.people.survived)

    def facts(self, state: Tuning) -> Mapping[str, str]:
        male, young = self.people.sex == 0, self.people.age < self.BOYHOOD
        rates = {"boys": self.people.survived[male & young].mean(), "men": self.people.survived[male & ~young].mean()}
        more = {"straight": self.show(self.loss(self.first_values)), "boyhood": str(self.BOYHOOD)}
        return {**super().facts(state), **more, **{name: percent(rate) for name, rate in rates.items()}}

    def view(self, state: Tuning) -> Board:
        cases = ((4, 0), (4, 1), (20, 0), (20, 1))
        inputs = as_inputs(*np.array(cases).T)
        sums, says = (
            committee.one_neuron(state.values).predict(inputs)[:, 0],
            self._columns(state.values, inputs)[:, -1],
        )
        rows: list[tuple[Piece, ...]] = [
            (
                pictures.describe(*case),
                *map(figure, given),
                fixed(total),
                Ink(fixed(said), "strong") if said > 1e-9 else Ink("silent", "dim"),
            )
            for case, given, total, said in zip(cases, inputs, sums, says, strict=True)
        ]
        left = [
            Panel(
                "Dan says this sum, but never below 0",
                [neuron_line(self.knobs, state.values), Table(("", f"age/{OLDEST}", "sex", "sum", "says"), rows)],
            ),
            Panel("Loss", [self.trend(state), self.history(state)]),
        ]
        picture = pictures.survival_picture(lambda inputs: self._predict(state.values, inputs))
        return Board(Row([Column(left, 42), Column([picture], 38)]), self.score(state))
