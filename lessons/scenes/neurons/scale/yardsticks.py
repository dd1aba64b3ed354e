"""Rough outlines of familiar things, from a pencil to the Sun, each several times as long as the last."""

from math import cos, sin, tau
from typing import NamedTuple

from notmagic.lessons.showing.view import Point

Outline = list[list[Point]]  # lines, in hundredths of the thing's length


class Yardstick(NamedTuple):
    name: str
    metres: float
    outline: Outline
    way: str = "long"


def _lines(text: str) -> Outline:
    return [[(int(x), int(y)) for x, y in (point.split(",") for point in line.split())] for line in text.split("|")]


def _ring(x: float, radius: float) -> Outline:
    return [[(x + radius * cos(tau * n / 60), radius + radius * sin(tau * n / 60)) for n in range(61)]]


_FUNNELS = "".join(f"| {x},11 {x + 1},20 {x + 5},20 {x + 4},11" for x in (27, 40, 53, 66))
_CONTINENTS = "20,85 42,82 36,66 28,60 46,48 38,14 32,42 22,62 20,85 | 62,88 58,62 72,52 76,24 92,52 86,76 62,88"
YARDSTICKS = (
    Yardstick("a pencil", 0.18, _lines("14,0 100,0 100,6 14,6 0,3 14,0 14,6 | 90,0 90,6")),
    Yardstick("a bicycle", 1.8, _ring(19, 19) + _ring(81, 19) + _lines("19,19 46,19 72,46 36,46 19,19 | 81,19 70,56")),
    Yardstick(
        "a blue whale",
        25,
        _lines("0,9 8,14 35,16 65,12 88,9 100,17 96,8 100,1 88,6 60,2 25,0 6,3 0,9 20,7 | 30,4 38,0"),
    ),
    Yardstick("the Titanic", 269, _lines(f"0,8 3,0 95,0 100,8 0,8 | 20,8 20,11 80,11 80,8 | 10,8 11,22 {_FUNNELS}")),
    Yardstick(
        "the Golden Gate Bridge",
        2737,
        _lines("0,3 100,3 | 27,0 27,10 | 73,0 73,10 | 12,3 27,10 38,5 50,3 62,5 73,10 88,3"),
    ),
    Yardstick("Manhattan", 21_600, _lines("0,9 9,1 20,3 45,1 64,2 78,10 100,11 99,16 60,17 25,17 10,14 0,9")),
    Yardstick("Long Island", 190_000, _lines("0,2 25,0 60,6 100,18 76,13 86,22 66,16 35,15 8,11 0,2")),
    Yardstick(
        "Cuba", 1_250_000, _lines("0,15 9,22 26,25 48,21 68,13 88,7 100,2 66,0 72,5 56,11 28,17 26,21 14,17 0,15")
    ),
    Yardstick("the Earth", 12_742_000, _ring(50, 50) + _lines(_CONTINENTS), "wide"),
    Yardstick("Jupiter", 139_820_000, _ring(50, 50) + _lines("2,36 98,36 | 2,64 98,64"), "wide"),
    Yardstick("the Sun", 1_391_000_000, _ring(50, 50), "wide"),
)
