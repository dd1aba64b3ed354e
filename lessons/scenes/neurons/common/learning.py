"""What every scene that trains a network shares: a run for each choice of settings, and its curves."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from notmagic.engine import scores
from notmagic.engine.neurons.training import Moment, Run
from notmagic.lessons.kinds.choose import Choices
from notmagic.lessons.kinds.train import Train, Training
from notmagic.lessons.showing.figures import fixed
from notmagic.lessons.showing.view import Plot, Series, Table, Tone
from notmagic.lessons.step import Turn

KEPT_RUNS, PLOTTED = 8, 80


def loss_curves(
    moments: Sequence[Moment], every: int, now: int, held_out: str, ceiling: float = 1e9, labelled: bool = True
) -> Plot:
    """Training loss, and held-out loss under that name unless it is empty. What was rewound past is dim."""
    place = min(now // every, len(moments) - 1)
    picked = sorted({*range(0, len(moments), len(moments) // PLOTTED + 1), place, len(moments) - 1})
    curves: list[tuple[str, Tone, list[float]]] = [("training", "cool", [moments[n].loss for n in picked])]
    curves += [(held_out, "warm", [moments[n].held_out_loss for n in picked])] if held_out else []
    steps, cut = [n * every for n in picked], picked.index(place)
    series = []
    for name, tone, losses in curves:
        series += [Series("", steps[cut:], losses[cut:], "dim", dashed=name == held_out)] * (cut + 1 < len(steps))
        series += [
            Series(f"{name} {fixed(losses[cut], 3)}", steps[: cut + 1], losses[: cut + 1], tone, "", name == held_out)
        ]
    every_loss = [loss for *_, losses in curves for loss in losses]
    top = min(max(every_loss), max(ceiling, *(losses[-1] for *_, losses in curves)))
    return Plot(series, (0, max(steps[-1], 20 * every)), (0.9 * min(every_loss), top), height=3, labelled=labelled)


class Learning(Train):
    @abstractmethod
    def begin(self, choices: Choices) -> Run: ...

    @cached_property
    def _runs(self) -> dict[tuple[str, ...], Run]:
        return {}

    def run(self, choices: Choices) -> Run:
        key = tuple(choices[name] for name in self.selectors)
        if key not in self._runs:
            if len(self._runs) >= KEPT_RUNS:
                del self._runs[next(iter(self._runs))]
            self._runs[key] = self.begin(choices)
        return self._runs[key]

    def moment(self, state: Training) -> Moment:
        return self.run(state.choices).at(state.at)

    def accuracy(self, state: Training) -> float:
        """On the examples that it trains on."""
        inputs, targets = self.run(state.choices).data
        return scores.outcomes(self.moment(state).network.predict(inputs), targets).accuracy

    def forward(self, state: Training, target: int) -> Turn[Training]:
        turn, run = super().forward(state, target), self.run(state.choices)
        run.at(turn.state.at)
        if run.blown_up_at is None or turn.state.at < run.blown_up_at:
            return turn
        reply = f"It blew up at step {run.blown_up_at}: each step overshot by more than the last. Rewound."
        return Turn(replace(state, at=0), f"{reply} Try a lower learning rate.", "bad", halts=True)

    def curves(self, state: Training, held_out: str, ceiling: float = 1e9) -> Plot:
        moments = self.run(state.choices).history(state.furthest)
        return loss_curves(moments, self.stride, state.at, held_out, ceiling)

    def settings(self, state: Training, **labels: str) -> Table:
        return Table((), [(labels.get(name, name), self.switch(state, name)) for name in self.selectors], "<<")
