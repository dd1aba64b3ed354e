"""A picture of what a network says everywhere in a square."""

from collections.abc import Callable, Sequence

import numpy as np

from notmagic.engine.arrays import Floats
from notmagic.lessons.showing.view import Ground, Ink, Plot, Series, Span, Tone

CLASS_TONES: tuple[Tone, ...] = ("cool", "warm", "good", "bad", "plain", "dim")
CLASS_SHADES, CLASS_MARKS = "·░~:'\\", "ox#%&@"


def grid(xs: Sequence[float], ys: Sequence[float]) -> Floats:
    return np.column_stack([np.tile(xs, len(ys)), np.repeat(ys, len(xs))])


def ground(judge: Callable[[Floats], Floats], shades: Sequence[tuple[Ink, str]]) -> Ground:
    """`judge` gives the number of a shade for each of some points."""

    def sample(xs: Sequence[float], ys: Sequence[float]) -> list[list[int]]:
        rows: list[list[int]] = judge(grid(xs, ys)).astype(int).reshape(len(ys), len(xs)).tolist()
        return rows

    return Ground(sample, shades)


def class_picture(
    judge: Callable[[Floats], Floats],
    points: Floats,
    classes: Floats,
    names: Sequence[str],
    axes: tuple[str, str] = ("x", "y"),
    spans: tuple[Span, Span] = ((-1, 1), (-1, 1)),
) -> Plot:
    """Each class has a shade for where the network says it, and a mark for where its examples really are."""
    styles = [n % len(CLASS_TONES) for n in range(len(names))]
    shades = [(Ink(CLASS_SHADES[style], CLASS_TONES[style]), name) for style, name in zip(styles, names, strict=True)]
    marks = [
        Series(name, own[:, 0].tolist(), own[:, 1].tolist(), "strong", CLASS_MARKS[styles[n]])
        for n, name in enumerate(names)
        for own in [points[classes == n]]
    ]
    return Plot(marks, *spans, *axes, ground=ground(judge, shades))
