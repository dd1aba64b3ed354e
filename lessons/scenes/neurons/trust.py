"""Three opinions made into one, by how far each is trusted."""

from collections.abc import Mapping, Sequence

from msgspec import structs
from numpy.random import Generator

from notmagic.engine import scores
from notmagic.engine.neurons import committee
from notmagic.engine.neurons.committee import MEMBERS, ORIGINAL
from notmagic.engine.neurons.titanic import passengers
from notmagic.lessons.kinds.answer import Answer, Answering, Question
from notmagic.lessons.kinds.knobs import Knob, Values, shared_out
from notmagic.lessons.kinds.tune import Tuning
from notmagic.lessons.scenes.neurons.common import pictures
from notmagic.lessons.scenes.neurons.common.following import TuneCommittee
from notmagic.lessons.scenes.neurons.common.voices import speech
from notmagic.lessons.scenes.neurons.neuron import easy_passenger
from notmagic.lessons.showing.figures import added, figure, times
from notmagic.lessons.showing.view import Bar, Board, Net, Panel, Row, Table
from notmagic.lessons.step import Settings


def trusted(shares: Values) -> committee.Weights:
    return {**ORIGINAL, **{f"{member}.trust": share for member, share in shares.items()}}


class Settle(Answer):
    def __init__(self, options: Settings, rng: Generator) -> None:
        self.who = who = easy_passenger(rng, sex=0)
        bob = float(rng.choice([0.1, 0.2]))
        self.shares = {"amy": 0.5 - bob, "bob": bob, "clara": 0.5}
        said = committee.opinions(ORIGINAL, who.inputs[None])[0]
        verdict = float(committee.verdicts(trusted(self.shares), who.inputs[None])[0])
        truth, fate = who.survived or 0, "survived, which counts as 1" if who.survived else "died, which counts as 0"
        miss = abs(truth - verdict)
        self.questions = [
            Question(
                "Multiply what each says by their trust, on the wire to out, and add up. What comes out?",
                verdict,
                added(map(times, self.shares.values(), said)),
                0.006,
                [
                    (said.sum(), "each opinion must first be multiplied by its trust"),
                    (said.mean(), "trust is not equal"),
                ],
            ),
            Question(
                f"He {fate}. How far off is the committee?",
                miss,
                " - ".join(map(figure, sorted((truth, verdict))[::-1])),
                0.006,
            ),
            Question(
                "So that a miss twice as big counts four times as much, multiply the miss by itself.",
                miss**2,
                times(miss, miss),
                0.006,
                show=lambda v: figure(v, 4),
            ),
        ]

    def panels(self, state: Answering) -> Sequence[Panel | Row]:
        net = pictures.committee_diagram(trusted(self.shares), self.who.inputs)
        if not state.done:
            net = Net([*net.layers[:-1], [structs.replace(net.layers[-1][0], name="out ?", value=None)]])
        return [Panel(f"{self.who.name[:50]}, {figure(self.who.age)}", [net])]


class ShareTrust(TuneCommittee):
    class Options(Settings, frozen=True):
        goals: tuple[float, float, float]

    def __init__(self, options: Options, rng: Generator) -> None:
        self.people, self.goals = passengers(), options.goals
        self.knobs = {member: Knob(member, 0, 1, 0.05) for member in MEMBERS}
        self.first_values = {"amy": 0.1, "bob": 0.7, "clara": 0.2}
        self.first_passenger = int(rng.integers(len(self.people.names)))

    def turned(self, values: Values, name: str, value: float) -> Values:
        return shared_out(values, name, value)

    def loss(self, values: Values) -> float:
        return scores.mean_squared_error(committee.verdicts(trusted(values), self.people.inputs), self.people.survived)

    def remark(self, state: Tuning, name: str) -> str:
        return speech(trusted(state.values), f"{name}.trust") + " (The other two share what is left.)"

    def facts(self, state: Tuning) -> Mapping[str, str]:
        return {**super().facts(state), "passengers": f"{len(self.people.names):,}"}

    def view(self, state: Tuning) -> Board:
        weights = trusted(state.values)
        rows = [(m.title(), self.knobs[m].dial(share, 2), Bar(share)) for m, share in state.values.items()]
        return self.committee_board(state, weights, "Trust", Table((), rows))
