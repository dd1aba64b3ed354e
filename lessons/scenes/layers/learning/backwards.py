"""Letting back-propagation run, round and round the five students."""

from collections.abc import Mapping

from numpy.random import Generator

from notmagic.engine.layers.pipeline import Pipeline
from notmagic.engine.layers.students import FIVE, FIVE_NAMES
from notmagic.lessons.kinds.choose import Choices
from notmagic.lessons.kinds.knobs import Selector
from notmagic.lessons.kinds.train import Train, Training
from notmagic.lessons.scenes.layers.learning.trip import (
    DEPTH,
    RATE,
    TRIP,
    misses_table,
    one_student,
    starting_model,
    trip_flow,
)
from notmagic.lessons.showing.figures import figure, fixed
from notmagic.lessons.showing.view import (
    Column,
    Layout,
    Panel,
    Plot,
    Row,
    Series,
)
from notmagic.lessons.step import Settings, Turn


class RunBackwards(Train):
    class Options(Settings, frozen=True):
        goal: float

    SHARES, WILD = {"a fiftieth": 1 / 50, "a fifth": RATE, "all": 1.0}, 8  # past a miss of WILD, a run is stopped
    limit, pace = TRIP * len(FIVE) * 24, 0.06
    selectors = {"nudge": Selector("nudge", tuple(SHARES), wraps=False)}
    first_choices, best = {"nudge": "all"}, {"nudge": "a fifth"}

    def __init__(self, options: Options, rng: Generator) -> None:
        self.goal = options.goal
        for _ in range(20):  # from a few starts, the way down is too slow to watch
            self.first_model, self._runs = starting_model(rng), dict[str, tuple[list[Pipeline], list[float]]]()
            if min(self._run(self.best)[1][:-1]) < self.goal - 0.005:
                break

    def _run(self, choices: Choices) -> tuple[list[Pipeline], list[float]]:
        """The model and its average miss after each student's visit, with one to spare for the picture."""
        if (share := choices["nudge"]) not in self._runs:
            models, misses = [self.first_model], [self.first_model.mean_error(FIVE)]
            while len(models) < self.limit // TRIP + 2 and max(misses[:-1], default=0) < self.WILD:
                student = one_student((len(models) - 1) % len(FIVE))
                models.append(models[-1].taught(student, self.SHARES[share]))
                misses.append(models[-1].mean_error(FIVE))
            self._runs[share] = models, misses
        return self._runs[share]

    def last_step(self, choices: Choices) -> int:
        return TRIP * (len(self._run(choices)[0]) - 2)

    def step(self, state: Training, text: str) -> Turn[Training]:
        """Once each student has been watched both ways, a step is a whole trip."""
        return super().step(state, text or (str(TRIP - state.at % TRIP) if state.at >= TRIP * len(FIVE) else ""))

    def _error(self, state: Training) -> float:
        return self._run(state.choices)[1][state.at // TRIP]

    def won(self, state: Training) -> bool:
        return round(self._error(state), 2) < self.goal

    def remark(self, state: Training) -> str:
        if state.at < self.last_step(state.choices) or self.won(state):
            return ""
        if self.SHARES[state.choices["nudge"]] > RATE:
            return "Every layer tries to cure the error by itself, so together they overshoot. Nudge by less."
        return "It is on its way, but too slowly. Nudge by more."

    def score(self, state: Training) -> str:
        return f"average miss {fixed(self._error(state))}"

    def facts(self, state: Training) -> Mapping[str, str]:
        return {"goal": figure(self.goal), "miss": fixed(self._error(state))}

    def layout(self, state: Training) -> Layout:
        visit = max(state.at - 1, 0) // TRIP
        number, step = visit % len(FIVE), state.at - visit * TRIP
        models, misses = self._run(state.choices)
        flow = trip_flow(models[visit], number, step, models[visit + 1])
        errors, width = misses[: state.at // TRIP + 1], max(20, state.at // TRIP)
        goal = Series("goal", (0, width), (self.goal, self.goal), "good", dashed=True)
        plot = Plot([goal, Series("", range(len(errors)), errors, "cool")], (0, width), (0, max(errors)), height=3)
        table = Panel("Five students (made up)", [misses_table(models[state.at // TRIP], number)])
        way = "the value goes forwards" if step <= DEPTH else "the error comes back"
        trip = Panel(f"{FIVE_NAMES[number]}'s trip: {way}", [flow])
        return Column(
            [
                trip,
                Row(
                    [
                        Panel(
                            "Average miss",
                            [("nudge by ", self.switch(state, "nudge"), " of the blame"), self.clock(state), plot],
                        ),
                        table,
                    ]
                ),
            ]
        )
