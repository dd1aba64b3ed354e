"""Writes a trained network as a small Python file that needs nothing installed."""

from pathlib import Path
from pprint import pformat

from notmagic.engine.errors import NotmagicError
from notmagic.engine.neurons.network import Network
from notmagic.engine.tables.encoding import FURTHEST
from notmagic.engine.tables.numerals import GAPS
from notmagic.engine.tables.preparing import TableProblem
from notmagic.engine.tables.problem import Problem
from notmagic.engine.tables.toys import DERIVED

_BENDS = {
    "none": "total",
    "relu": "max(0, total)",
    "tanh": "math.tanh(total)",
    "sigmoid": "0.5 + 0.5 * math.tanh(total / 2)",
}
_TOY_INPUTS = """def inputs(row):
    x, y = float(row["x"]), float(row["y"])
    return [{terms}]
"""
_TABLE_INPUTS = """import unicodedata

GAPS = {gaps}
NARROW = {{wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}}  # full-width letters and digits
# column, the text that makes this input 1 (None for a number), the average, the spread
INPUTS = {inputs}


def tidy(text):
    return " ".join(unicodedata.normalize("NFC", str(text)).translate(NARROW).split()).casefold()


def inputs(row):
    values, row = [], {{tidy(name): cell for name, cell in row.items()}}
    for column, equals, middle, spread in INPUTS:
        cell = row.get(tidy(column))
        cell = "" if cell is None else tidy(cell)
        cell = "" if cell in GAPS else cell
        if equals is not None:
            values.append(float(cell == tidy(equals) or (cell, equals) in (("y", "yes"), ("n", "no"))))
        else:
            values.append(max(-{furthest}, min({furthest}, (float(cell) - middle) / spread)) if cell else 0)
    return values
"""
_FILE = '''"""A neural network trained in notmagic.

Call predict({{"column": value, ...}}), or run this file with column=value arguments.
"""

import math
import sys

{inputs}

def predict(row):
    values = inputs(row)
    for depth, layer in enumerate(LAYERS, 1):
        values = [sum(weight * value for weight, value in zip(neuron, [*values, 1])) for neuron in layer]
        if depth < len(LAYERS):
            values = [{bend} for total in values]
    return {answer}


CLASSES = {classes}
CHOICES = {choices}
# A list for each layer, holding each neuron's weights and then its bias.
LAYERS = {layers}

if __name__ == "__main__":
    try:
        row = {{name.casefold(): cell for name, cell in (argument.split("=", 1) for argument in sys.argv[1:])}}
        for name, cell in row.items():
            if CHOICES[name] and cell.casefold() not in CHOICES[name]:
                raise ValueError
        if not row:
            raise ValueError
        print(predict(row))
    except (KeyError, ValueError):
        forms = (f"{{name}}={{'|'.join(texts) or 'NUMBER'}}" for name, texts in CHOICES.items())
        sys.exit("Give some of: " + "  ".join(forms))
'''


def source(problem: Problem, network: Network) -> str:
    target = problem.target
    if isinstance(problem, TableProblem):
        table = pformat([tuple(one) for one in problem.inputs], width=110)
        choices = {
            name.casefold(): [one.equals for one in problem.inputs if one.column == name and one.equals]
            for name in problem.features
        }
        inputs = _TABLE_INPUTS.format(gaps=sorted(GAPS), inputs=table, furthest=FURTHEST)
    else:
        choices = {"x": [], "y": []}
        inputs = _TOY_INPUTS.format(terms=", ".join(DERIVED[name][1] for name in problem.input_names))
    answers = {0: f"values[0] * {target.spread!r} + {target.middle!r}", 2: "CLASSES[values[0] >= 0]"}
    layers = [[[float(f"{weight:.8g}") for weight in neuron] for neuron in table.tolist()] for table in network.tables]
    return _FILE.format(
        inputs=inputs,
        bend=_BENDS[network.design.activation],
        answer=answers.get(len(target.classes), "CLASSES[values.index(max(values))]"),
        choices=pformat(choices, width=110, compact=True, sort_dicts=False),
        classes=list(target.classes),
        layers=pformat(layers, width=110, compact=True),
    )


def export(problem: Problem, network: Network, file: Path) -> None:
    try:
        with file.open("x", encoding="utf-8") as opened:
            opened.write(source(problem, network))
    except FileExistsError:
        raise NotmagicError(f"{file} exists already. Choose another name.") from None
    except (OSError, ValueError) as error:
        raise NotmagicError(f"Cannot write {file}: {getattr(error, 'strerror', error)}.") from None
