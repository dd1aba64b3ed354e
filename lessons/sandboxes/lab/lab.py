"""The lab's moves."""

import re
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

import numpy as np

from notmagic.engine.neurons.network import Network
from notmagic.engine.tables.bundled import bundled
from notmagic.engine.tables.columns import Sheet
from notmagic.engine.tables.preparing import TableProblem, find_column, likely_target, prepare
from notmagic.engine.tables.problem import Problem
from notmagic.engine.tables.toys import DERIVED, TOYS, derived, toy_problem
from notmagic.lessons import host
from notmagic.lessons.errors import MoveError
from notmagic.lessons.kinds.knobs import Knob, split_setting
from notmagic.lessons.sandboxes.lab import words
from notmagic.lessons.sandboxes.lab.bench import PAGES, Tinkering, bench, choosers
from notmagic.lessons.sandboxes.lab.experiment import Experiment
from notmagic.lessons.sandboxes.lab.setup import FOR_TABLES, FOR_TOYS, OWN_FILE, SETTINGS, Setup, from_code
from notmagic.lessons.sandboxes.sandbox import Sandbox
from notmagic.lessons.showing.figures import percent
from notmagic.lessons.showing.view import Board
from notmagic.lessons.step import Turn, move

_DATA_SETTINGS = ("data", "noise", "split", "seed", "column", *DERIVED)
_ABOUT = {
    "noise": "Noise jogs each point out of place.",
    "split": "The per cent of rows to train on. The rest are for practice and the exam.",
    "batch": "Examples to each step downhill. An epoch is one pass through them all.",
    "method": "Adam is gradient descent with a step size for each weight.",
    "l1": "L1 pulls every weight towards 0, and silences the useless ones.",
    "l2": "L2 pulls large weights towards 0, which smooths the picture.",
    "stop": "With best, a run stops when the practice loss stalls, and goes back to its lowest point.",
    "bend": "The activation of the hidden neurons.",
    "rate": "The learning rate.",
}
IDEAS = (
    "For the spiral, try 3 layers of 8 neurons, or add the sine inputs. "
    "Turn up the noise to see overfitting, and then L2 "
    "to calm it. Press v for the neurons, their weights and the scores."
)
TABLE_IDEAS = (
    "Press v for the scores, a row to predict, and what was done to each column. "
    "Try another target, or no layers at all."
)


class Lab(Sandbox[Tinkering]):
    greeting = (
        "Run it to train; any change starts afresh. Can you solve the spiral? "
        "For a real table press t (Titanic), s (students) or p (penguins)."
    )

    def __init__(self, sheet: Sheet | None = None, target: str | None = None, code: str | None = None) -> None:
        self.own = sheet
        self.problem = lru_cache(maxsize=2)(self._problem)
        self.experiment = lru_cache(maxsize=2)(self._experiment)
        setup = from_code(code) if code else {**FOR_TABLES, "data": OWN_FILE} if sheet else FOR_TOYS
        self.first = Tinkering(self._aimed(setup, target) if target else setup)
        if isinstance(problem := self.of(self.first).problem, TableProblem):
            unused = ", ".join(name[:16] for name in problem.treatments if name not in problem.features)[:80]
            parts = [
                "Run it to train." if target or code else "The target is a guess: change it if need be, then run.",
                words.rows_line(problem),
                *problem.sheet.notes,
                f"Not used: {unused}." * bool(unused),
            ]
            self.greeting = " ".join(filter(None, parts))

    def _sheet(self, setup: Setup) -> Sheet:
        if setup["data"] in TOYS:
            raise MoveError("Only a table has columns to choose from.")
        if setup["data"] == OWN_FILE and self.own is None:
            raise MoveError("No file is open. Start the lab with: notmagic lab FILE")
        return self.own if self.own and setup["data"] == OWN_FILE else bundled(setup["data"])

    def _aimed(self, setup: Setup, target: str) -> Setup:
        names = list(self._sheet(setup).columns)
        return {**setup, "column": str(names.index(find_column(names, target)) + 1)}

    def _problem(self, *values: str) -> Problem:
        setup = dict(zip(_DATA_SETTINGS, values, strict=True))
        rng, share = np.random.default_rng(int(setup["seed"])), int(setup["split"]) / 100
        shares = (share, 0.4 * (1 - share))
        if setup["data"] in TOYS:
            if not (inputs := [name for name in DERIVED if setup[name] == "on"]):
                raise MoveError("A network needs at least one input.")
            return toy_problem(setup["data"], inputs, int(setup["noise"]) / 100, shares, rng)
        sheet, column = self._sheet(setup), int(setup["column"])
        name = list(sheet.columns)[column - 1] if 0 < column <= len(sheet.columns) else likely_target(sheet)
        return prepare(sheet, name, rng, None, shares)

    def _experiment(self, settings: tuple[tuple[str, str], ...], start: Network | None) -> Experiment:
        setup = dict(settings)
        return Experiment(self.problem(*(setup[name] for name in _DATA_SETTINGS)), setup, start)

    def of(self, state: Tinkering) -> Experiment:
        return self.experiment(tuple(sorted(state.setup.items())), state.edited)

    def network(self, state: Tinkering) -> Network:
        return self.of(state).run.at(state.at).network

    def start(self) -> Tinkering:
        return self.first

    def pointer(self, state: Tinkering) -> str:
        return IDEAS if state.setup["data"] in TOYS else TABLE_IDEAS

    def _afresh(self, state: Tinkering, setup: Setup, reply: str = "", run: str = "") -> Turn[Tinkering]:
        state = Tinkering(setup, page=state.page)
        problem = self.of(state).problem  # a set-up that cannot work is refused here, and nothing changes
        return Turn(
            state, reply or (words.rows_line(problem) if isinstance(problem, TableProblem) and not run else ""), run=run
        )

    @move("set NAME VALUE", "change a setting, such as rate, layers, layer1, bend, xy, target, show, or a weight w1")
    def set(self, state: Tinkering, text: str) -> Turn[Tinkering]:
        knobs = choosers(state, self.of(state))
        if re.match(r"w\d", text.lower()):
            return self._edit(state, text)
        name, value = split_setting(text, [*(name for name in SETTINGS if name != "column"), "target", "show", *knobs])
        if name == "show":
            return Turn(replace(state, page=PAGES.read(value)), run="show")
        if name in knobs:
            looking = {**state.looking, name: int(knobs[name].read(value)) - 1} | (
                {"neuron": 0} if name == "layer" else {}
            )
            return Turn(replace(state, looking=looking), run="look")
        if name == "target":
            return self._afresh(state, self._aimed(state.settings, value))
        value = SETTINGS[name].read(value)
        if name == "stop":
            return Turn(replace(state, stop=value), _ABOUT[name], run=name)
        if name != "data":
            return self._afresh(state, {**state.settings, name: value}, _ABOUT.get(name, ""), run=name)
        same_kind = (value in TOYS) == (state.setup["data"] in TOYS)
        usual = state.settings if same_kind else FOR_TOYS if value in TOYS else FOR_TABLES
        return self._afresh(state, {**usual, "data": value, "column": "0"})

    def _edit(self, state: Tinkering, text: str) -> Turn[Tinkering]:
        """Training goes on from the edited network."""
        network = self.network(state).copy()
        row = network.tables[state.looking.get("layer", 0)][state.looking.get("neuron", 0)]
        names = [f"w{n + 1}" for n in range(min(len(row), 201))]
        name, value = split_setting(text, names)
        row[-1 if name == names[-1] else names.index(name)] = Knob(name, -10, 10).read(value)
        return Turn(
            replace(state, edited=network, at=0, furthest=0), "Training will go on from this network.", run=name
        )

    @move("step [COUNT]", "train for that many epochs")
    def step(self, state: Tinkering, text: str) -> Turn[Tinkering]:
        experiment = self.of(state)
        count = Knob("The count", 1, experiment.limit, whole=True).read(text) if text else experiment.stride
        return self._go(state, min(state.at + int(count), experiment.limit))

    @move("run", "train for a few hundred epochs")
    def run_on(self, state: Tinkering, _: str) -> Turn[Tinkering]:
        return self._go(state, min(state.at + 300, self.of(state).limit))

    @move("goto NUMBER", "rewind to an earlier epoch, or run on to a later one")
    def goto(self, state: Tinkering, text: str) -> Turn[Tinkering]:
        return self._go(state, int(Knob("The epoch", 0, self.of(state).limit, whole=True).read(text)))

    def _go(self, state: Tinkering, target: int) -> Turn[Tinkering]:
        experiment = self.of(state)
        run, stride = experiment.run, experiment.stride
        target += -target % stride
        for epoch in range(state.furthest + stride, target + 1, stride):
            run.at(epoch)
            if run.blown_up_at is not None and epoch >= run.blown_up_at:
                reply = f"It blew up at {experiment.unit} {run.blown_up_at}, and is rewound. Try a lower rate."
                return Turn(replace(state, at=0, furthest=epoch - stride), reply, "bad", halts=True)
            if state.stopping and state.at >= state.furthest and experiment.has_stalled(epoch):
                return self.best(replace(state, furthest=epoch), "")
        state = replace(state, at=target, furthest=max(target, state.furthest))
        return (
            self.best(state, "")
            if target == experiment.limit and state.stopping
            else Turn(state, run="step", halts=target == experiment.limit)
        )

    @move("best", "go back to the lowest practice loss, and sit the whole exam")
    def best(self, state: Tinkering, _: str) -> Turn[Tinkering]:
        experiment = self.of(state)
        state, problem = replace(state, at=experiment.best_epoch(state.furthest)), experiment.problem
        result = words.score_line(
            problem, problem.score(self.network(state), problem.exam), problem.baseline(problem.exam)
        )
        return Turn(state, f"Practice was best at {experiment.unit} {state.at:,}. {result}", "good", halts=True)

    @move("reset", "start again from new random weights")
    def reset(self, state: Tinkering, _: str) -> Turn[Tinkering]:
        return self._afresh(
            state,
            {**state.settings, "seed": str((int(state.setup["seed"]) + 1) % 100)},
            "New random weights, and a new split.",
        )

    @move("code CODE", "restore the set-up that a code stands for")
    def code(self, state: Tinkering, text: str) -> Turn[Tinkering]:
        return self._afresh(state, from_code(text), "Restored.")

    @move("predict NAME=VALUE, …", "ask about one row; a column left out counts as a gap")
    def predict(self, state: Tinkering, text: str) -> Turn[Tinkering]:
        problem = self.of(state).problem
        names = problem.features if isinstance(problem, TableProblem) else ["x", "y"]
        cells = _cells(text, names)
        if isinstance(problem, TableProblem):
            inputs = problem.one_row(cells)
        else:
            point = [Knob(name, -100, 100).read(cells.get(name, "0")) for name in names]
            inputs = derived(np.array([point]), problem.input_names)
        outputs, target = self.network(state).predict(inputs), problem.target
        said, unknown = target.decoded(outputs)[0], ", ".join(name for name in names if name not in cells)[:80]
        caveat = f" It was not told: {unknown}." * bool(unknown)
        far = np.abs(inputs).max() > (4 if isinstance(problem, TableProblem) else 1.5)
        caveat += " That is far from anything that it trained on, so do not trust it." * bool(far)
        if not target.classes:
            return Turn(
                state, f"It predicts that {target.name} is {said:,.{0 if abs(said) > 999 else 3}f}.{caveat}", "accent"
            )
        sure = outputs.max() if len(target.classes) > 2 else max(outputs[0, 0], 1 - outputs[0, 0])
        return Turn(
            state, f"It predicts that {target.name} is {target.classes[said]}, {percent(sure)} sure.{caveat}", "accent"
        )

    @move("export [FILE]", "save the network as a Python file that runs by itself")
    def export(self, state: Tinkering, text: str) -> Turn[Tinkering]:
        if host.shared:
            raise MoveError("Files cannot be saved on a class's server. Note the code, and use it in your own copy.")
        from notmagic.engine.tables import exporting  # the lab opens sooner without it

        unused = (file for n in range(1000) if not (file := Path(f"network{n or ''}.py")).exists())
        file = Path(text) if text else next(unused, Path("network.py"))
        exporting.export(self.of(state).problem, self.network(state), file)
        return Turn(state, f"Saved as {file.absolute()}. To see how to ask it things, run: python {file.name}", "good")

    def view(self, state: Tinkering) -> Board:
        return bench(state, self.of(state), has_file=self.own is not None)


def _cells(text: str, names: list[str]) -> dict[str, str]:
    """From `age=30, sex=male`, or from a value for every column in order."""
    if "=" not in text:
        values = re.split(r"\s*[;,]\s+|\s*;\s*" if re.search(r";|, ", text) else r"[,\s]+", text.strip())
        if len(values) != len(names):
            raise MoveError(f"Give {len(names)} values, or name them: {', '.join(f'{name}=…' for name in names[:6])}")
        return dict(zip(names, values, strict=True))
    parts = re.split(
        r"[,;]\s*(?=[^=,;]*=)" if re.search(r"[,;][^=]*=", text) else r"\s+(?=\S+\s*=)", re.sub(r"\s*=\s*", "=", text)
    )
    return {find_column(names, name): value for name, _, value in (part.partition("=") for part in parts)}
