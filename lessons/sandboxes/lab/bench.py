"""The lab's state, and its screen: settings on the left, a page and the loss on the right."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from msgspec import structs

from notmagic.engine.neurons.network import Network
from notmagic.engine.tables.preparing import TableProblem
from notmagic.engine.tables.toys import DERIVED
from notmagic.lessons import host
from notmagic.lessons.kinds.knobs import Knob, Selector, by_name
from notmagic.lessons.sandboxes.lab import pages, words
from notmagic.lessons.sandboxes.lab.experiment import Experiment
from notmagic.lessons.sandboxes.lab.setup import OWN_FILE, SETTINGS, Setup, code_of
from notmagic.lessons.scenes.neurons.common.learning import loss_curves
from notmagic.lessons.showing.controls import Button, Entry, Switch
from notmagic.lessons.showing.figures import fixed
from notmagic.lessons.showing.view import Block, Board, Column, Ink, Line, Panel, Piece, Row, Shortcut

PAGES = Selector("show", ("map", "neurons", "network", "weights", "scores", "columns"))
SOLVED = 0.97
_INPUT_LABELS = {"xx": "x²", "yy": "y²", "sinx": "sin x", "siny": "sin y"}


@dataclass(frozen=True)
class Tinkering:
    setup: Setup
    at: int = 0
    furthest: int = 0
    edited: Network | None = None  # where training starts from, once a weight has been set by hand
    page: str = "map"
    looking: Mapping[str, int] = field(default_factory=dict)  # the layer, neuron and column on show
    stop: str = ""  # overrides the set-up's, so that changing it does not start the run again

    @property
    def settings(self) -> Setup:
        return {**self.setup, "stop": self.stop or self.setup["stop"]}

    @property
    def stopping(self) -> bool:
        return self.settings["stop"] == "best"


def choosers(state: Tinkering, experiment: Experiment) -> dict[str, Knob]:
    sizes, problem = experiment.run.at(0).network.design.sizes[1:], experiment.problem
    columns = len(problem.treatments) if isinstance(problem, TableProblem) else 1
    counts = {"layer": len(sizes), "neuron": sizes[state.looking.get("layer", 0)], "about": columns}
    return by_name(*(Knob(name, 1, count, whole=True) for name, count in counts.items()))


def _settings(state: Tinkering, experiment: Experiment, has_file: bool) -> list[Block]:
    setup, problem = state.settings, experiment.problem

    def switch(name: str) -> Switch:
        return SETTINGS[name].switch(setup[name])

    def row(*names: str) -> Line:
        return tuple(
            piece for n, name in enumerate(names) for piece in (f" {name} " if n else f"{name:<7}", switch(name))
        )

    def toggle(name: str) -> Piece:
        on = setup[name] == "on"
        return Button(
            name=name,
            text="✓" * on + _INPUT_LABELS.get(name, name),
            press=f"set {name} {'off' if on else 'on'}",
            action="switch it",
            beside=name != "x",
        )

    sources = tuple(name for name in SETTINGS["data"].options if has_file or name != OWN_FILE)
    lines: list[Block] = [("data   ", structs.replace(switch("data"), options=sources)), row("split", "batch")]
    if isinstance(problem, TableProblem):
        target = Selector("target", tuple(problem.possible_targets)).switch(problem.target.name)
        lines.insert(1, ("target ", structs.replace(target, shown=problem.target.name[:18])))
    else:
        lines += [row("noise"), ("inputs ", *map(toggle, list(DERIVED)[:4])), ("  ", *map(toggle, list(DERIVED)[4:]))]
    sizes = tuple(switch(f"layer{n + 1}") for n in range(int(setup["layers"])))
    clock = Knob(experiment.unit, 0, experiment.limit, experiment.stride).dial(state.at, None, "step", "step")
    names = ("best", "reset") if host.shared else ("best", "reset", "export")
    actions = [Button(name=name, text=name.title(), press=name, action=name) for name in names]
    return [
        *lines,
        row("layers"),
        ("neurons " if len(sizes) < 6 else "", *sizes),
        row("bend"),
        row("rate"),
        row("method"),
        (*(piece for name in ("l1", "l2") for piece in (f"{name.upper()} ", switch(name), " ")),),
        row("stop"),
        (f"{experiment.unit:<7}", structs.replace(clock, setter="goto", verb="goto")),
        tuple(piece for action in actions for piece in (action, " ")),
        ("show   ", PAGES.switch(state.page)),
        (Ink("code ", "dim"), Entry(name="code", text=code_of(setup), verb="code", action="restore")),
    ]


def _page(state: Tinkering, experiment: Experiment, network: Network) -> Panel:
    knobs = choosers(state, experiment)
    layer, neuron, column = (state.looking.get(name, 0) for name in knobs)

    def chooser(*names: str) -> Line:
        return tuple(
            piece for name in names for piece in (f"{name} ", knobs[name].dial(state.looking.get(name, 0) + 1), "  ")
        )

    match state.page:
        case "neurons":
            return pages.neurons_page(experiment, network, layer, chooser("layer"))
        case "network":
            return Panel(f"{network.design.parameters:,} parameters", [pages.net(experiment, network)])
        case "weights":
            return pages.weights_page(experiment, network, layer, neuron, chooser("layer", "neuron"))
        case "scores":
            return pages.scores_page(experiment, network)
        case "columns":
            return pages.columns_page(experiment, chooser("about"), column)
    return pages.map_page(experiment, network)


def bench(state: Tinkering, experiment: Experiment, has_file: bool) -> Board:
    problem, now = experiment.problem, experiment.run.at(state.at)
    curves = loss_curves(
        experiment.run.history(state.furthest), experiment.stride, state.at, "practice", labelled=False
    )
    losses = Panel(f"Loss: ─ training {fixed(now.loss, 3)}  ┈ practice {fixed(now.held_out_loss, 3)}", [curves])
    right = Column([_page(state, experiment, now.network), losses], 49)
    exam = experiment.sample(problem.exam)
    exam_score = problem.score(now.network, exam)
    score, baseline = words.shown(problem, exam_score), words.shown(problem, problem.baseline(exam))
    measure = ("exam" if len(exam.inputs) == len(problem.exam.inputs) else "part of exam") + " error" * (
        not problem.target.classes
    )
    solved = bool(problem.target.classes) and exam_score >= SOLVED
    keys = [
        Shortcut("v", "view", PAGES.switch(state.page).nudge(1)),
        *(Shortcut(name[0], name, f"set data {name}") for name in ("titanic", "students", "penguins")),
        Shortcut("b", "best", "best"),
    ]
    layout = Row([Panel("Set-up", _settings(state, experiment, has_file), 31), right])
    return Board(
        layout, f"{'✓ solved: ' * solved}{measure} {score}, baseline {baseline}", run="step", pace=0.04, shortcuts=keys
    )
