"""Places around San Francisco Bay, as addresses and then as pins."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from notmagic.engine.words import bay
from notmagic.engine.words.distance import great_circle, shrinkage
from notmagic.lessons.kinds.answer import Answer, Answering, Question
from notmagic.lessons.kinds.place import Place, Placing
from notmagic.lessons.scenes.words.charts import bay_terrain
from notmagic.lessons.showing.figures import fixed
from notmagic.lessons.showing.view import Board, Ink, Map, Panel, Piece, Row, Table
from notmagic.lessons.step import Settings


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
    up_first, stride, TOLERANCE = True, 0.01, 1
    x_span, y_span = (-122.5, -121.95), (37.7, 38.0)

    def __init__(self, options: Settings, rng: Generator) -> None:
        self.places = {street(address): place for address, (_, place) in bay.ADDRESSES.items()}
        self.towns = {street(address): town for address, (town, _) in bay.ADDRESSES.items()}
        spots, middle = np.array(list(self.places.values()))[:, ::-1], (-122.2, 37.86)
        spots += np.sign(middle - spots) * rng.integers(4, 8, spots.shape) / 100  # a few presses from where it belongs
        self.first_points = {name: (x, y) for name, (x, y) in zip(self.places, spots.round(2).tolist(), strict=True)}

    def _miles_off(self, state: Placing, name: str) -> float:
        return great_circle(self.places[name], state.points[name][::-1])

    def _astray(self, state: Placing) -> list[str]:
        return [name for name in self.places if self._miles_off(state, name) > self.TOLERANCE]

    def won(self, state: Placing) -> bool:
        return not self._astray(state)

    def remark(self, before: Placing, after: Placing, name: str) -> str:
        if name not in self._astray(after):
            return f"{name} is in place, in {self.towns[name]}."
        x, y = after.points[name]
        splash = "" if bay.is_land([x], [y]).item() else ", in the water"
        return f"{name} is {fixed(self._miles_off(after, name), 1)} miles off{splash}."

    def next_move(self, state: Placing) -> str:
        name = self._astray(state)[0]
        return self.placing(name, self.places[name][::-1])

    def pointer(self, state: Placing) -> str:
        name = self._astray(state)[0]
        (latitude, longitude), (x, y) = self.places[name], state.points[name]
        north, east = latitude - y, (longitude - x) * shrinkage(y)
        way = ("south", "north")[north > 0] if abs(north) > abs(east) else ("west", "east")[east > 0]
        return f"{name} belongs further {way}."

    def view(self, state: Placing) -> Board:
        rows: list[tuple[Piece, ...]] = []
        for name, now in state.points.items():
            mark = Ink("✗", "bad") if name in self._astray(state) else Ink("✓", "good")
            rows += [
                (Ink(name, "strong"), *map(fixed, self.places[name]), mark),
                (Ink("your pin", "dim"), *(Ink(fixed(value), "cool") for value in now[::-1]), ""),
                ("",) * 4,
            ]
        chart = Map(self.pins(state), self.x_span, self.y_span, terrain=bay_terrain())
        table = Panel("Where they belong", [Table(("", "lat", "long", ""), rows)], 29)
        return Board(Row([Panel("San Francisco Bay", [chart], 51), table]))
