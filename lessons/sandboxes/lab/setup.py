"""Every setting of the lab, and the short code that stands for them all."""

import zlib
from collections.abc import Mapping

from notmagic.engine.neurons.activations import ACTIVATIONS
from notmagic.engine.neurons.optimisers import OPTIMISERS
from notmagic.engine.neurons.training import Recipe
from notmagic.engine.tables.bundled import BUNDLED
from notmagic.engine.tables.toys import DERIVED, TOYS
from notmagic.lessons.errors import MoveError, quoted
from notmagic.lessons.kinds.knobs import Selector

Setup = Mapping[str, str]
MOST_LAYERS, OWN_FILE = 6, "file"
_PENALTIES = "0 0.0001 0.0003 0.001 0.003 0.01 0.03 0.1"


def _scale(name: str, options: str) -> Selector:
    return Selector(name, tuple(options.split()), wraps=False)


# A code is these settings' places, so options may be added only in new settings at the end.
SETTINGS = {
    selector.name: selector
    for selector in (
        Selector("data", (*TOYS, *BUNDLED, OWN_FILE)),
        _scale("noise", "0 5 10 15 20 25 30 40 50"),
        _scale("split", "10 20 30 40 50 60 70 80 90"),
        _scale("batch", "1 2 5 10 20 32 64 128 256 all"),
        Selector("bend", tuple(ACTIVATIONS)),
        Selector("method", tuple(OPTIMISERS)),
        _scale("rate", "0.0001 0.0003 0.001 0.003 0.01 0.03 0.1 0.3 1 3 10"),
        _scale("l1", _PENALTIES),
        _scale("l2", _PENALTIES),
        Selector("stop", ("never", "best")),
        *(Selector(name, ("off", "on")) for name in DERIVED),
        _scale("seed", " ".join(map(str, range(100)))),
        _scale("layers", " ".join(map(str, range(MOST_LAYERS + 1)))),
        *(_scale(f"layer{n + 1}", "1 2 3 4 5 6 7 8 10 12 16 24 32 64") for n in range(MOST_LAYERS)),
        _scale("column", " ".join(map(str, range(2001)))),  # the one to predict, from 1; with 0, the lab chooses
    )
}
_PLAIN = {name: selector.options[0] for name, selector in SETTINGS.items()} | {"method": "adam", "x": "on", "y": "on"}
FOR_TOYS = (
    _PLAIN
    | {f"layer{n + 1}": "4" for n in range(MOST_LAYERS)}
    | {"split": "50", "batch": "10", "bend": "tanh", "rate": "0.01", "layers": "1"}
)
FOR_TABLES = (
    _PLAIN
    | {f"layer{n + 1}": "32" for n in range(MOST_LAYERS)}
    | {"split": "70", "batch": "64", "bend": "relu", "rate": "0.003", "layers": "2", "l2": "0.0003", "stop": "best"}
)
_LETTERS = "0123456789abcdefghjkmnpqrstvwxyz"


def hidden_sizes(setup: Setup) -> list[int]:
    return [int(setup[f"layer{n + 1}"]) for n in range(int(setup["layers"]))]


def recipe_of(setup: Setup) -> Recipe:
    batch = None if setup["batch"] == "all" else int(setup["batch"])
    return Recipe(float(setup["rate"]), setup["method"], batch, float(setup["l1"]), float(setup["l2"]))


def _check_letters(body: str) -> str:
    return "".join(_LETTERS[zlib.crc32(body.encode()) >> shift & 31] for shift in (0, 5))


def code_of(setup: Setup) -> str:
    number, body = 0, ""
    for name, selector in reversed(SETTINGS.items()):
        number = number * len(selector.options) + selector.options.index(setup[name])
    while number:
        number, place = divmod(number, len(_LETTERS))
        body += _LETTERS[place]
    return body + _check_letters(body)


def from_code(text: str) -> Setup:
    code = text.strip().lower().translate(str.maketrans("oil", "011"))  # letters that are misread as digits
    body = code[:-2]
    if len(code) > 40 or set(code) - set(_LETTERS) or code[-2:] != _check_letters(body):
        raise MoveError(f"{quoted(text)} is not a lab code. Check it for a slip.")
    number, setup = sum(_LETTERS.index(letter) * len(_LETTERS) ** n for n, letter in enumerate(body)), {}
    for name, selector in SETTINGS.items():
        number, place = divmod(number, len(selector.options))
        setup[name] = selector.options[place]
    return setup
