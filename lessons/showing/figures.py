"""Numbers and sums, written as a person would write them."""

from collections.abc import Iterable, Sequence


def fixed(value: float, places: int = 2) -> str:
    """Always that many decimal places, and never a minus sign on nothing."""
    return f"{value:z.{places}f}" if abs(value) < 1e9 else f"{value:.1e}"


def figure(value: float, places: int = 2) -> str:
    """At most that many decimal places."""
    text = fixed(value, places)
    return text.rstrip("0").rstrip(".") if "." in text and "e" not in text else text


def signed(value: float, places: int = 2) -> str:
    text = figure(value, places)
    return text if text.startswith("-") or text == "0" else f"+{text}"


def large(number: float) -> str:
    """12, 29,000, 124 million, 7 billion."""
    for size, name in ((1e9, "billion"), (1e6, "million")):
        if abs(number) >= size:
            return f"{figure(number / size, 1 if number < 20 * size else 0)} {name}"
    return f"{round(number):,}"


def percent(share: float, places: int = 0) -> str:
    return f"{fixed(100 * share, places)}%"


def times(first: float, second: float, places: int = 2) -> str:
    return f"{figure(first, places)}×{figure(second, places)}"


def added(terms: Iterable[str]) -> str:
    return " + ".join(terms).replace("+ -", "- ")


def squares(gaps: Iterable[float]) -> str:
    return added(times(abs(gap), abs(gap)) for gap in gaps)


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(words: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)
