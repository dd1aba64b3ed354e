"""A sealed layer with a generated rule inside."""

from numpy.random import Generator

from notmagic.lessons.kinds.knobs import Knob, Values, by_name
from notmagic.lessons.kinds.rule import Guessing, GuessRule
from notmagic.lessons.kinds.template import Shape, Template
from notmagic.lessons.showing.view import Block, Ink, pieces
from notmagic.lessons.step import Settings

INPUTS = Knob("in", 0, 10)
KNOBS = by_name(Knob("add", -20, 20), Knob("times", -5, 5), Knob("bend", 0, 10), Knob("after", -5, 5))


def secret_rule(shape: Shape, rng: Generator) -> Values:
    """Each blank is at least two presses from where it starts."""
    if shape == "shift":
        return {"add": int(rng.integers(3, 10))}
    if shape == "slope":
        return {"add": int(rng.integers(2, 5)), "times": int(rng.integers(3, 5))}
    return {
        "add": int(rng.integers(5, 9)),  # never the last round's
        "times": int(rng.integers(2, 5)),
        "bend": int(rng.choice([3, 4, 6, 7])),
        "after": int(rng.integers(-1, 1)),
    }


class SealedLayer(GuessRule):
    class Options(Settings, frozen=True):
        shape: Shape

    def __init__(self, options: Options, rng: Generator) -> None:
        self.template = Template(options.shape, KNOBS)
        self.secret = secret_rule(options.shape, rng)
        self.inputs = INPUTS
        half_solved = {
            name: self.first_values[name] if name in ("bend", "after") else n for name, n in self.secret.items()
        }
        highest = max(
            self.template.output(rule, given) for rule in (self.secret, half_solved) for given in INPUTS.grid()
        )
        self.out_span = (0, 10 * (highest // 10 + 1))

    def machine(self, state: Guessing) -> list[Block]:
        box = Ink("▒▒ solved ▒▒" if state.solved else "▓▓ sealed ▓▓", "accent", "the box")
        return [("in ", *pieces(self.feeder(state)), " ──▶ ", box, " ──▶ out ", self.outcome(state))]
