"""Places around San Francisco Bay, as addresses and then as pins."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from notmagic.engine.words import bay
from notmagic.engine.words.distance import MILES_A_DEGREE, great_circle, shrinkage
from notmagic.lessons.errors import MoveError
from notmagic.lessons.kinds.answer import Answer, Answering, Question
from notmagic.lessons.kinds.place import Place, Placing
from notmagic.lessons.scenes.words.charts import bay_terrain
from notmagic.lessons.showing.figures import figure, fixed
from notmagic.lessons.showing.view import Board, Ink, Map, Panel, Piece, Point, Row, Table
from notmagic.lessons.step import Settings, Turn, move


def street(address: str) -> str:
    return address.split()[1]


class NearestAddress(Answer):
    costs = ""

    def __init__(self, options: Settings, rng: Generator) -> None:
        first, home, last = bay.ADDRESSES
        miles = {other: great_circle(bay.ADDRESSES[home][1], bay.ADDRESSES[other][1]) for other in (first, last)}
        near, far = sorted(miles, key=miles.__getitem__)
        why = f"{near} is {fixed(miles[near], 1)} miles away, and {far} is {fixed(miles[far], 1)}"
        self.questions = [Question(f"You are at {home}. Which is nearer?", near, why, options=(last, first), bet=True)]

    def panels(self, state: Answering) -> Sequence[Panel | Row]:
        rows = [(address, town if state.done else "") for address, (town, _) in bay.ADDRESSES.items()]
        chart = Map((), (-122.5, -121.95), (37.7, 38.0), terrain=bay_terrain(ruler=False))
        return [
            Row(
                [
                    Panel("Somewhere round San Francisco Bay", [chart], 42),
                    Panel("Three deliveries", [Table((), rows, "<<")], 38),
                ]
            )
        ]


class BayPins(Place):
    class Options(Settings, frozen=True):
        towns: int = 0  # how many to place by steps, each from the last; with none, the three addresses

    up_first, stride, spare = True, 0.01, 2

    def __init__(self, options: Options, rng: Generator) -> None:
        self.by_steps = bool(options.towns)
        addresses = {street(address): place for address, (_, place) in bay.ADDRESSES.items()}
        self.x_span, self.y_span, start = (-122.5, -121.95), (37.7, 38.0), (-122.2, 37.86)
        self.places, self.tolerance = addresses, 1.0
        if self.by_steps:
            self.x_span, self.y_span, start = (-122.6, -121.85), (37.5, 38.02), (-122.3, 37.7)
            towns = {
                n: p
                for n, p in bay.towns().items()
                if 37.52 < p[0] < 38
                and great_circle(p, start[::-1]) > 8
                and len(n) < 13
                and n not in dict(bay.ADDRESSES.values())
            }
            self.places = {str(name): towns[name] for name in rng.choice(sorted(towns), options.towns, replace=False)}
            self.tolerance, self.costs, self.commit, self.stride = 3.0, "slips", "check", 0.02
            self.first_points = {name: (start[0], round(start[1] - 0.04 * n, 2)) for n, name in enumerate(self.places)}
        else:  # a few presses towards the middle of the map from where each belongs
            spots = np.array(list(self.places.values()))[:, ::-1]
            spots += np.sign(start - spots) * rng.integers(4, 8, spots.shape) / 100
            self.first_points = {
                name: (x, y) for name, (x, y) in zip(self.places, spots.round(2).tolist(), strict=True)
            }

    def _miles_off(self, state: Placing, name: str) -> float:
        return great_circle(self.places[name], state.points[name][::-1])

    def _astray(self, state: Placing) -> list[str]:
        return [name for name in self.places if self._miles_off(state, name) > self.tolerance]

    def won(self, state: Placing) -> bool:
        return not self._astray(state) and (state.checked or not self.by_steps)

    def _advice(self, state: Placing, name: str) -> str:
        (latitude, longitude), (x, y) = self.places[name], state.points[name]
        north, east = (latitude - y) * MILES_A_DEGREE, (longitude - x) * MILES_A_DEGREE * shrinkage(y)
        way = ("south", "north")[north > 0] if abs(north) > abs(east) else ("west", "east")[east > 0]
        return f"{name} is {fixed(self._miles_off(state, name), 1)} miles off, and belongs further {way}."

    def remark(self, before: Placing, after: Placing, name: str) -> str:
        if self.by_steps:
            return ""
        return f"{name} is in place." if name not in self._astray(after) else ""

    @move("check", "see whether the pins are right")
    def check(self, state: Placing, _: str) -> Turn[Placing]:
        if not self.by_steps:
            raise MoveError(self.pointer(state))
        if state.checked:
            raise MoveError(f"Nothing has moved. {self.pointer(state)}")
        astray = self._astray(state)
        reply = " ".join(self._advice(state, name) for name in astray[:3]) or "Every pin is close enough."
        return Turn(replace(state, checked=True), reply, "bad" if astray else "good", cost=int(bool(astray)))

    def next_move(self, state: Placing) -> str:
        astray = self._astray(state)
        return self.placing(astray[0], self.places[astray[0]][::-1]) if astray else "check"

    def pointer(self, state: Placing) -> str:
        astray = self._astray(state)
        return self._advice(state, astray[0]) if astray else "They are all close enough. Check them."

    def facts(self, state: Placing) -> Mapping[str, str]:
        return {"tolerance": figure(self.tolerance)}

    def _rows(self, state: Placing, name: str, now: Point) -> list[tuple[Piece, ...]]:
        known = state.checked or not self.by_steps
        mark = "" if not known else Ink("✗", "bad") if name in self._astray(state) else Ink("✓", "good")
        rows: list[tuple[Piece, ...]] = [(Ink(name, "strong"), *map(fixed, self.places[name]), mark)]
        if self.by_steps and (place := list(self.places).index(name)):  # given only as a step from the town before
            before = list(self.places)[place - 1]
            gaps = (
                f"{ours - theirs:+z.2f}" for ours, theirs in zip(self.places[name], self.places[before], strict=True)
            )
            rows = [
                (Ink("a step to", "dim", f"The step from {before} to"), "", "", ""),
                (Ink(name, "strong"), *gaps, mark),
            ]
        rows += [(Ink("pin", "dim"), *(Ink(fixed(value), "cool") for value in now[::-1]), "")]
        return [*rows, ("", "", "", "")]

    def view(self, state: Placing) -> Board:
        rows = [row for name, now in state.points.items() for row in self._rows(state, name, now)]
        chart = Map(self.pins(state), self.x_span, self.y_span, terrain=bay_terrain())
        table = Panel("Where they belong", [Table(("", "lat", "long", ""), rows)], 33 if self.by_steps else 29)
        return Board(Row([Panel("San Francisco Bay", [chart], 80 - table.share), table]))
