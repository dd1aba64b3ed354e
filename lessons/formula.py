"""Reads the numbers and rules that players type. A grammar does it: nothing typed is ever run."""

import math
import operator
import re
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from notmagic.lessons.errors import MoveError, quoted
from notmagic.lessons.showing.figures import figure

if TYPE_CHECKING:
    from lark import Lark

LONGEST = 200
LARGEST = 1e15

_SYMBOLS = str.maketrans(
    {"×": "*", "·": "*", "÷": "/", "−": "-", "–": "-", "≤": "<=", "≥": ">=", "²": "^2", "√": "sqrt"}
    | {"½": "(1/2)", "⅓": "(1/3)", "¼": "(1/4)"}
)
_SPELLINGS = {
    r"\b(y|out|output|height|f\(\w+\))\s*=(?!=)|^\s*=": "",
    r"\*\*": "^",
    r"(?<=\d) ?thousand\b": "e3",
    r"(?<=\d) ?million\b": "e6",
    r"(?<=\d) ?billion\b": "e9",
    r"\bplus\b": "+",
    r"\bminus\b": "-",
    r"\btimes\b": "*",
    r"\bdivided by\b": "/",
    r"[,;]?\s*\b(else|otherwise)\b": " else",
    r"[,;]\s*then\b": " then",
}
_COMPARISONS = {"<": operator.lt, ">": operator.gt, "<=": operator.le, ">=": operator.ge}
_OPERATIONS: dict[str, Callable[..., float]] = {
    "add": operator.add,
    "subtract": operator.sub,
    "multiply": operator.mul,
    "divide": operator.truediv,
    "negate": operator.neg,
    "raise_to": math.pow,
    "larger": max,
    "smaller": min,
    "size": abs,
    "root": math.sqrt,
    "both": min,
    "either": max,
}


class Formula(Struct, frozen=True):
    """A typed rule from one number to another."""

    text: str
    tree: Any

    def __call__(self, value: float) -> float:
        try:
            result = _evaluate(self.tree, value)
            if abs(result) <= LARGEST:
                return result
            raise OverflowError
        except ZeroDivisionError:
            problem = "divides by zero"
        except OverflowError:
            problem = "is far too large"
        except ValueError:
            problem = "has no value"
        where = f" when the input is {figure(value)}" if any(self.tree.find_data("variable")) else ""
        raise MoveError(f"{quoted(self.text)} {problem}{where}.")


def read_number(text: str) -> float:
    """A number, or a sum that comes to one: `0.5`, `0,5`, `1/2`."""
    if re.fullmatch(r"-?[0-9]{1,12}(\.[0-9]{1,12})?", text):  # what the arrow keys send
        return float(text)
    return _read(text.removesuffix("%"), (), "Type a number, such as 3, -0.5 or 1/3.")(0)


def read_rule(text: str, names: Sequence[str]) -> Formula:
    """A rule whose input is called x, or any of `names`."""
    return _read(text, (*names, "x"), f"A rule looks like 2 × {names[0]} + 1.")


@cache
def parser() -> "Lark":
    from lark import Lark  # too slow to import before the first frame

    return Lark(Path(__file__).with_suffix(".lark").read_text("utf-8"), parser="lalr", lexer="basic")


def _read(text: str, names: Sequence[str], example: str) -> Formula:
    if len(text) > LONGEST:
        raise MoveError(f"That is {len(text):,} characters long, and the limit is {LONGEST}. {example}")
    tidy = _tidied(text, names)
    if not tidy:
        raise MoveError(example)
    if tidy.count("(") != tidy.count(")"):
        raise MoveError(f"The brackets in {quoted(text)} do not pair up.")
    from lark import UnexpectedCharacters, UnexpectedToken

    try:
        tree = parser().parse(tidy)
    except UnexpectedCharacters as error:
        raise MoveError(f"{quoted(error.char)} has no meaning here. {example}") from None
    except UnexpectedToken as error:
        if "if" in re.findall("[a-z]+", tidy) and names:
            example = f"A choice looks like: if {names[0]} < 5 then 2 × {names[0]} else 10."
        trouble = f"has {quoted(error.token)} out of place" if str(error.token) else "is not finished"
        raise MoveError(f"{quoted(text)} {trouble}. {example}") from None
    for variable in tree.find_data("variable"):
        if (name := str(variable.children[0])) not in names:
            raise MoveError(f"{quoted(name)} has no meaning here. {example}")
    return Formula(text, tree)


def _tidied(text: str, names: Sequence[str]) -> str:
    """The grammar's one spelling for each of the many that people use."""
    text = text.lower().translate(_SYMBOLS)
    for spelling, standard in _SPELLINGS.items():
        text = re.sub(spelling, standard, text)
    if not re.search(r"(max|min)\s*\(", text):  # in those, a comma parts two values
        text = re.sub(r"(?<![\d.,])\d{1,3}(,\d{3}){2,}\b", lambda big: big[0].replace(",", ""), text)
        if unclear := re.search(r"(?<![\d.,])[1-9]\d{0,2},\d{3}\b", text):
            both = f"{unclear[0].replace(',', '')} or {unclear[0].replace(',', '.')}"
            raise MoveError(f"{unclear[0]} could mean {both}. Type the one that you mean.")
        text = re.sub(r"(?<=\d),(?=\d)", ".", text)
    # The letter x is the input in "2x + 1", but a times sign in "2 x age" and in "2 x 3".
    if not names or set(re.findall("[a-z]+", text)) & (set(names) - {"x"}):
        text = re.sub(r"(?<![a-z])x(?![a-z])", "*", text)
    return re.sub(r"(?<=[\d)x])(\s*x\s*(?=[\d.])|\s+x\s+(?=[x(]))", "*", text).strip()


def _evaluate(tree: Any, value: float) -> float:
    parts = tree.children
    match tree.data:
        case "number":
            return float(parts[0])
        case "variable":
            return value
        case "comparison":
            compare = _COMPARISONS.get(parts[1], operator.eq)
            return float(compare(_evaluate(parts[0], value), _evaluate(parts[2], value)))
        case "if_first":
            return _evaluate(parts[1] if _evaluate(parts[0], value) else parts[2], value)
        case "if_after":
            return _evaluate(parts[0] if _evaluate(parts[1], value) else parts[2], value)
    return _OPERATIONS[tree.data](*(_evaluate(part, value) for part in parts))
