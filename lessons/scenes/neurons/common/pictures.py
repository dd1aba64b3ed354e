"""The panels that the Titanic scenes share."""

from collections.abc import Callable, Sequence
from functools import cache

import numpy as np

from notmagic.engine import scores
from notmagic.engine.arrays import Floats
from notmagic.engine.neurons import committee
from notmagic.engine.neurons.network import Network
from notmagic.engine.neurons.titanic import OLDEST, as_inputs, passengers
from notmagic.lessons.showing.figures import added, figure, fixed, percent, times
from notmagic.lessons.showing.view import Block, Ink, Line, Net, Neuron, Panel, Plot, Series, Tone

Predictor = Callable[[Floats], Floats]
_SEXES: tuple[tuple[int, str, Tone, str], ...] = ((1, "women", "warm", "w"), (0, "men", "cool", "m"))
_AGES = np.linspace(0, OLDEST, 33)


@cache
def _real_rates() -> list[Series]:
    return [
        Series(f"real {label}", *passengers().survival_by_age(sex), tone, mark) for sex, label, tone, mark in _SEXES
    ]


def survival_picture(predict: Predictor, height: int = 7) -> Panel:
    """What a network says at each age, for women and for men, over what really happened."""
    lines = [
        Series(label, _AGES.tolist(), predict(as_inputs(_AGES, sex)).ravel().tolist(), tone, dashed=not sex)
        for sex, label, tone, _ in _SEXES
    ]
    # The scale is 0 to 1, and widens only to keep a stray line in sight.
    low = min(0, np.floor(2 * min(max(line.ys) for line in lines) - 0.1) / 2)
    high = max(1, np.ceil(2 * max(min(line.ys) for line in lines)) / 2)
    if (low, high) != (0, 1):  # the middle tick no longer marks the line between dies and survives
        lines.insert(0, Series("0.5", (0, OLDEST), (0.5, 0.5), "dim", dashed=True, spoken=False))
    plot = Plot([*lines, *_real_rates()], (0, OLDEST), (low, high), "age", height=height)
    return Panel("Who survives? (w, m: real)", [plot])


def describe(age: float, sex: float) -> str:
    noun = (("boy", "girl") if age < 18 else ("man", "woman"))[int(sex)]
    return f"a baby {noun}" if age < 1 else f"a {noun} of {figure(age, 1)}"


def neuron_sum(weights: committee.Weights, member: str, inputs: Floats) -> str:
    """`member` is "" for a neuron on its own."""
    age, sex, bias = (weights[f"{member}.{part}".lstrip(".")] for part in committee.PARTS[:3])
    return added([times(age, inputs[0]), times(sex, inputs[1]), figure(bias)])


def diagram(network: Network, inputs: Sequence[str], example: Floats | None = None, names: Sequence[str] = ()) -> Net:
    """With an example, each neuron shows its value. `names` are for the first hidden layer."""
    values = [example, *(layer[0] for layer in network.values(example[None]))] if example is not None else None
    layers = [[Neuron(name, (), None, float(values[0][n]) if values else None) for n, name in enumerate(inputs)]]
    for depth, table in enumerate(network.tables, 1):
        width, last = len(layers[-1]), depth == len(network.tables)
        own = names if depth == 1 and names else ["out"] if last and len(table) == 1 else ()
        layers.append(
            [
                Neuron(
                    own[n] if own else f"{'out' if last else chr(96 + depth)}{n + 1}",
                    row[:width],
                    row[width] if len(row) > width else None,
                    float(values[depth][n]) if values else None,
                )
                for n, row in enumerate(table.tolist())
            ]
        )
    return Net(layers)


def committee_diagram(weights: committee.Weights, example: Floats | None = None) -> Net:
    return diagram(committee.as_network(weights), ("age", "sex"), example, [m.title() for m in committee.MEMBERS])


def committee_sums(weights: committee.Weights, inputs: Floats) -> list[Block]:
    """The arithmetic for one passenger, from the inputs to the verdict."""
    opinions = committee.opinions(weights, inputs[None])[0]
    lines: list[Block] = [
        (
            f"{member.title():<6}{neuron_sum(weights, member, inputs):<28}= ",
            Ink(f"{fixed(said):>5}", "strong"),
        )
        for member, said in zip(committee.MEMBERS, opinions, strict=True)
    ]
    trusted = (times(weights[f"{m}.trust"], said) for m, said in zip(committee.MEMBERS, opinions, strict=True))
    return [*lines, added(trusted)]


def verdict_line(output: float, survived: float | None) -> Line:
    says_yes = bool(scores.says_yes(np.array(output)))
    claim = "0.5 or more: survives" if says_yes else "under 0.5: dies"
    mark = Ink("✓ right", "good") if says_yes == bool(survived) else Ink("✗ wrong", "bad")
    return ("= ", Ink(fixed(output), "strong"), f", {claim}  ", "" if survived is None else mark)


def tally(outputs: Floats, survived: Floats) -> list[Block]:
    def pair(right: int, wrong: int) -> tuple[Ink, Ink]:
        return Ink(f"{right:>4} ✓", "good", f"{right} rightly,"), Ink(f" {wrong:>4} ✗", "bad", f" {wrong} wrongly.")

    counts = scores.outcomes(outputs, survived)
    return [
        ("said survives ", *pair(counts.right_yes, counts.wrong_yes)),
        ("said dies     ", *pair(counts.right_no, counts.wrong_no), f"  {percent(counts.accuracy, 1)} right"),
    ]
