"""The pages on the lab's right-hand side."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from notmagic.engine.arrays import Floats
from notmagic.engine.neurons.activations import ACTIVATIONS
from notmagic.engine.neurons.network import Network
from notmagic.engine.tables.preparing import TableProblem
from notmagic.lessons.kinds.knobs import Knob
from notmagic.lessons.sandboxes.lab import words
from notmagic.lessons.sandboxes.lab.experiment import Experiment
from notmagic.lessons.scenes.neurons.common.pictures import diagram
from notmagic.lessons.scenes.neurons.common.regions import CLASS_MARKS, CLASS_SHADES, class_picture, grid, ground
from notmagic.lessons.showing.controls import Entry
from notmagic.lessons.showing.figures import added, figure, percent
from notmagic.lessons.showing.view import Block, Ground, Ink, Line, Net, Panel, Piece, Plot, Series, Table, Tiles

LEVELS = [
    (Ink("=", "warm"), "very low"),
    (Ink("-", "warm"), "low"),
    (Ink("·", "dim"), "middling"),
    (Ink("+", "cool"), "high"),
    (Ink("#", "cool"), "very high"),
]
MOST_TILES, MOST_CLASSES_SHOWN = 16, 6


def _levels(values: Floats, reach: float) -> Floats:
    levels: Floats = np.digitize(values / reach, (-0.6, -0.2, 0.2, 0.6))
    return levels


def map_page(experiment: Experiment, network: Network) -> Panel:
    plane, target = experiment.plane, experiment.problem.target
    axes = (plane.axes[0][:24], plane.axes[1][:8])
    if target.classes:
        plot = class_picture(
            lambda points: target.decoded(network.predict(plane.inputs(points))),
            plane.points,
            plane.truth,
            target.classes,
            axes,
            plane.spans,
        )
        styles = list(zip(CLASS_MARKS, CLASS_SHADES, target.classes[:4], strict=False))
        key = " ".join(f"{name[: 30 // len(styles) - 4]} {mark}{shade}" for mark, shade, name in styles)
        return Panel(f"Real, said: {key}" + " …" * (len(target.classes) > 4), [plot])
    shading = ground(lambda points: _levels(network.predict(plane.inputs(points))[:, 0], 1), LEVELS)
    high = plane.truth > target.middle
    marks = [
        Series(label, plane.points[own, 0][:40].tolist(), plane.points[own, 1][:40].tolist(), "strong", mark)
        for label, mark, own in (("high", "▲", high), ("low", "▼", ~high))
    ]
    return Panel("Said: = - · + #   Real: ▼ low, ▲ high", [Plot(marks, *plane.spans, *axes, ground=shading)])


def neurons_page(experiment: Experiment, network: Network, layer: int, chooser: Line) -> Panel:
    plane = experiment.plane

    @lru_cache(maxsize=1)
    def levels(xs: tuple[float, ...], ys: tuple[float, ...]) -> list[list[list[int]]]:
        values = network.values(plane.inputs(grid(xs, ys)))[layer]
        return _levels(values, np.abs(values).max(axis=0) + 1e-9).T.reshape(-1, len(ys), len(xs)).tolist()

    def tile(n: int) -> Ground:
        return Ground(lambda xs, ys: levels(tuple(xs), tuple(ys))[n], LEVELS)

    names = [neuron.name for neuron in net(experiment, network).layers[layer + 1][:MOST_TILES]]
    tiles = Tiles([(name, tile(n)) for n, name in enumerate(names)], *plane.spans)
    return Panel("What each neuron says (low = - · + # high)", [chooser, tiles])


def net(experiment: Experiment, network: Network) -> Net:
    return diagram(network, experiment.problem.input_names)


def weights_page(experiment: Experiment, network: Network, layer: int, number: int, chooser: Line) -> Panel:
    layers = net(experiment, network).layers
    neuron, sources = layers[layer + 1][number], [one.name for one in layers[layer]]
    weights = [*neuron.weights, neuron.bias or 0]
    terms = [f"{figure(weight)}×{name[:12]}" for weight, name in zip(weights, sources[:8], strict=False)]
    total = added([*terms, *["…"] * (len(sources) > 8), figure(weights[-1])])
    squash = "{}" if network.design.loss == "squared" else "softmax({})" if len(layers[-1]) > 1 else "sigmoid({})"
    formula = (squash if layer + 2 == len(layers) else ACTIVATIONS[network.design.activation].formula).format(total)
    rows: list[tuple[Piece, ...]] = [
        (f"w{n}", name[:24], Knob(f"w{n}", -10, 10, 0.05).dial(weight, 2))
        for n, (name, weight) in enumerate(
            zip([*sources[:200], "bias"], [*weights[:-1][:200], weights[-1]], strict=True), 1
        )
    ]
    return Panel(
        "One neuron, to read and edit",
        [chooser, Ink(f"{neuron.name} = {formula}", "cool"), Table((), rows, "<<", follow=0)],
    )


def scores_page(experiment: Experiment, network: Network) -> Panel:
    problem = experiment.problem
    parts = {"training": problem.training, "practice": problem.practice, "exam": problem.exam}
    rows = [
        (
            name,
            f"{len(data.inputs):,}",
            words.shown(problem, problem.score(network, data)),
            words.shown(problem, problem.baseline(data)),
        )
        for name, data in zip(parts, map(experiment.sample, parts.values()), strict=True)
    ]
    blocks: list[Block] = [Table(("", "rows", "right" if problem.target.classes else "mean error", "baseline"), rows)]
    if classes := [name[:6] for name in problem.target.classes[:MOST_CLASSES_SHOWN]]:
        counts = problem.confusion(network, experiment.sample(problem.exam))
        cells: list[Sequence[Piece]] = [
            (
                name,
                *(
                    Ink(str(counts[n, k]), "good" if n == k else "bad" if counts[n, k] else "dim")
                    for k in range(len(classes))
                ),
            )
            for n, name in enumerate(classes)
        ]
        blocks += [Table(("real↓ said→" if len(classes) < 5 else "", *classes), cells, follow=0)]
    example = "x=0.3, y=-0.5" if not isinstance(problem, TableProblem) else f"{problem.features[0][:20]}=…, …"
    return Panel(
        "Scores" + ", and the exam's confusion matrix" * bool(classes),
        [*blocks, Entry(name="predict", text=f"predict a row: {example}", verb="predict", action="predict")],
    )


def columns_page(experiment: Experiment, chooser: Line, number: int) -> Panel:
    problem = experiment.problem
    if not isinstance(problem, TableProblem):
        return Panel("Columns", ["This page is for tables. Press t, s or p for one, or run: notmagic lab FILE"])
    shares = dict(problem.ranking)
    names = list(dict.fromkeys([*shares, *problem.treatments]))
    rows = [
        (
            Ink(name[:16], "accent" if n == number else "plain"),
            percent(shares[name]) if name in shares else "",
            problem.treatments[name].partition(":")[0],
        )
        for n, name in enumerate(names)
    ]
    table = Table(("", "helps", ""), rows, "<><", follow=number)
    return Panel(
        "Columns, the most useful first",
        [chooser, Ink(f"{names[number][:30]}: {problem.treatments[names[number]]}", "cool"), table],
    )
