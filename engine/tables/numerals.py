"""Numbers as spreadsheets write them: 1,234.5 or 1.234,5, with currency signs and the rest."""

import re
from collections.abc import Iterable, Sequence

GAPS = frozenset(
    (
        "",
        "na",
        "n/a",
        "n.a.",
        "nan",
        "null",
        "?",
        "-",
        "--",
        "–",
        "—",
        ".",
        "missing",
        "<na>",
        "#n/a",
        "#value!",
        "#div/0!",
        "#ref!",
        "#num!",
    )
)
_PLAIN = str.maketrans("−–", "--", "$€£¥₹% \u00a0\u202f\u2009'’")
_POWERS_AND_FRACTIONS = "¹²³⁰⁴-⁹₀-₉¼-¾⅐-⅟"  # letters to `re`, but 10² and 5½ are not 10 and 5 with a unit
_MEASURE = re.compile(rf"([-+−]?\d[\d.,]*) ?((?:°|[^\W\d_{_POWERS_AND_FRACTIONS}])(?:[^\W\d_]|[/.]){{0,9}}[23²³]?)")
_EITHER = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")
_FORMS = {
    point: re.compile(
        rf"[-+]?((\d+|[1-9]\d{{0,2}}(\{group}\d{{2,3}})*\{group}\d{{3}})(\{point}\d*)?|\{point}\d+)(e[-+]?\d+)?"
    )
    for point, group in (".,", ",.")
}


def _bare(text: str) -> str:
    text = text.lower().translate(_PLAIN)
    return f"-{text[1:-1]}" if text.startswith("(") and text.endswith(")") else text


def as_number(text: str, decimal: str) -> float | None:
    bare = _bare(text)
    if not _FORMS[decimal].fullmatch(bare):
        return None
    return float(bare.replace("." if decimal == "," else ",", "").replace(",", "."))


def decimal_marks(cells: Iterable[str]) -> set[str]:
    """The decimal marks that these cells prove to be in use. 1,234 proves nothing."""
    marks = set()
    for bare in map(_bare, cells):
        if ("." in bare or "," in bare) and len(fits := [m for m, form in _FORMS.items() if form.fullmatch(bare)]) == 1:
            marks.add(fits[0])
    return marks


def without_unit(cells: Sequence[str]) -> Sequence[str]:
    """20°c and 71 kg as bare numbers, if the column has only the one unit. Otherwise, as they are."""
    found = [None if _FORMS["."].fullmatch(cell) else _MEASURE.fullmatch(cell) for cell in cells]
    units = {match[2].rstrip(".").removesuffix("s") or "s" for match in found if match}
    some_bare = not all(match or cell in GAPS for match, cell in zip(found, cells, strict=True))
    if len(units) != 1 or (some_bare and units & {"k", "m", "b", "bn"}):  # 500 and 2k are not in one unit
        return cells
    return [match[1] if match else cell for match, cell in zip(found, cells, strict=True)]


def could_be_either(text: str) -> bool:
    return bool(_EITHER.fullmatch(_bare(text)))
