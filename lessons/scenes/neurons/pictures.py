"""The panels that the Titanic scenes share."""

from collections.abc import Callable
from functools import cache

import numpy as np

from notmagic.engine import scores
from notmagic.engine.arrays import Floats
from notmagic.engine.neurons import committee
from notmagic.engine.neurons.titanic import OLDEST, as_inputs, passengers
from notmagic.lessons.figures import added, figure, fixed, percent, times
from notmagic.lessons.view import Block, Ink, Line, Panel, Plot, Series, Tone

Predictor = Callable[[Floats], Floats]
_SEXES: tuple[tuple[int, str, Tone, str], ...] = ((1, "women", "warm", "w"), (0, "men", "cool", "m"))
_AGES = np.linspace(0, OLDEST, 33)


@cache
def _real_rates() -> list[Series]:
    return [
        Series(f"real {label}", *passengers().survival_by_age(sex), tone, mark) for sex, label, tone, mark in _SEXES
    ]


def survival_picture(predict: Predictor) -> Panel:
    """What a network says at each age, for women and for men, over what really happened."""
    lines = [
        Series(label, _AGES.tolist(), predict(as_inputs(_AGES, sex)).tolist(), tone, dashed=not sex)
        for sex, label, tone, _ in _SEXES
    ]
    # The scale is 0 to 1, and widens only to keep a stray line in sight.
    low = min(0, np.floor(2 * min(max(line.ys) for line in lines) - 0.1) / 2)
    high = max(1, np.ceil(2 * max(min(line.ys) for line in lines)) / 2)
    plot = Plot([*lines, *_real_rates()], (0, OLDEST), (low, high), "age", height=7)
    return Panel("Who survives? (w, m: real)", [plot])


def describe(age: float, sex: float) -> str:
    noun = (("boy", "girl") if age < 18 else ("man", "woman"))[int(sex)]
    return f"a baby {noun}" if age < 1 else f"a {noun} of {figure(age, 1)}"


def fate(number: int) -> str:
    people = passengers()
    outcome = "survived" if people.survived[number] else "died"
    return f"{describe(people.age[number], people.sex[number])}, who {outcome}"


def neuron_sum(weights: committee.Weights, member: str, inputs: Floats) -> str:
    products = [times(weights[f"{member}.{part}"], x) for part, x in zip(("age", "sex"), inputs, strict=True)]
    return added([*products, figure(weights[f"{member}.bias"])])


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


def verdict_line(output: float, survived: float) -> Line:
    says_yes = bool(scores.says_yes(np.array(output)))
    claim = "0.5 or more: survives" if says_yes else "under 0.5: dies"
    mark = Ink("✓ right", "good") if says_yes == bool(survived) else Ink("✗ wrong", "bad")
    return ("= ", Ink(fixed(output), "strong"), f", {claim}  ", mark)


def tally(outputs: Floats, survived: Floats) -> list[Block]:
    counts = scores.outcomes(outputs, survived)
    return [
        ("said survives ", Ink(f"{counts.right_yes:>4} ✓", "good"), Ink(f" {counts.wrong_yes:>4} ✗", "bad")),
        (
            "said dies     ",
            Ink(f"{counts.right_no:>4} ✓", "good"),
            Ink(f" {counts.wrong_no:>4} ✗", "bad"),
            f"  {percent(counts.accuracy, 1)} right",
        ),
    ]
