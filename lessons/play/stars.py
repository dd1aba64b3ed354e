"""How many stars a step earns, and why."""

from collections.abc import Sequence
from typing import NamedTuple

STAR_RULES = (
    "Reaching the goal earns one star. Two and three are for a better score, or for staying within par. "
    "The first two hints leave at most two stars, and the solution one. "
    "A level earns the stars of its weakest step, and your best is kept."
)


class Award(NamedTuple):
    stars: int
    reason: str  # what held it back, if anything did


def award(quality: int, goals: str, spent: int, par: int, costs: str, hints: int) -> Award:
    thrift = 3 if spent <= par else 2 if spent <= 2 * par + 2 else 1
    limits = [
        Award(3, ""),
        Award(quality, goals),
        Award(thrift, f"keep {costs} to {par} (you had {spent})"),
        Award(3 if hints == 0 else 2, "do without hints"),
        Award(3 if hints < 3 else 1, "do without the solution"),
    ]
    return min(limits, key=lambda limit: limit.stars)


def star_row(stars: int) -> str:
    return "★" * stars + "☆" * (3 - stars)


def shortfalls(awards: Sequence[Award]) -> list[str]:
    """What cost stars in a finished level, worst first."""
    weak = sorted((earned.stars, n, earned.reason) for n, earned in enumerate(awards, 1) if earned.stars < 3)
    return [f"step {n}, {reason}" if len(awards) > 1 else reason for _, n, reason in weak]
