"""Route: visit every town on one battery, with nothing to go by but their coordinates."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise, permutations
from math import ceil, factorial

from numpy.random import Generator

from notmagic.engine.words import bay
from notmagic.engine.words.distance import great_circle
from notmagic.lessons.errors import MoveError
from notmagic.lessons.kinds.knobs import Selector
from notmagic.lessons.scenes.words.charts import bay_terrain
from notmagic.lessons.showing.controls import Button
from notmagic.lessons.showing.figures import counted, fixed
from notmagic.lessons.showing.view import Bar, Block, Board, Ink, Map, Mark, Panel, Piece, Row, String, Table
from notmagic.lessons.step import Settings, Step, Turn, move

STOPS, SLACK = 5, 1.06
CLEARLY = 1.2  # the nearest town is nearer than the next by this much, so that rough sums will do


@dataclass(frozen=True)
class Flying:
    route: tuple[str, ...]  # the depot, then each town reached on this charge
    charted: frozenset[str]  # every town that has ever been reached


class Deliveries(Step[Flying]):
    class Options(Settings, frozen=True):
        trap: bool = False  # does always going to the nearest town run out the battery?

    costs, spare = "flights", STOPS

    def __init__(self, options: Options, rng: Generator) -> None:
        self.trap = options.trap
        self.places = {name: place for name, place in bay.towns().items() if 37.5 < place[0] < 38 and len(name) < 13}
        del self.places["Chinatown"]  # a district, among towns
        self.miles = {(a, b): great_circle(self.places[a], self.places[b]) for a, b in permutations(self.places, 2)}
        while True:
            self.depot, *towns = map(str, rng.choice(list(self.places), STOPS + 1, replace=False))
            self.towns = sorted(towns)
            if not (hasty := self._clear_route()):
                continue
            routes = sorted(((self.depot, *order) for order in permutations(self.towns)), key=self._length)
            self.battery = ceil(SLACK * self._length(routes[0]))
            self.fitting = [route for route in routes if self._length(route) <= self.battery]
            fair = self._length(hasty) > 1.08 * self.battery if self.trap else self.fitting == [tuple(hasty)]
            if fair and (self.depot, *self.towns) not in self.fitting:
                return

    def _ahead(self, route: Sequence[str]) -> list[str]:
        """The towns still to visit, nearest first."""
        return sorted((town for town in self.towns if town not in route), key=lambda town: self.miles[route[-1], town])

    def _clear_route(self) -> list[str]:
        """Always to the nearest, or nothing if that is ever a close call or too short a hop to draw."""
        route = [self.depot]
        while ahead := self._ahead(route):
            nearest, *others = (self.miles[route[-1], town] for town in ahead)
            if nearest < 5 or (others and others[0] < CLEARLY * nearest):
                return []
            route.append(ahead[0])
        return route

    def _length(self, route: Sequence[str]) -> float:
        return sum(self.miles[leg] for leg in pairwise(route))

    def _gaps(self, start: str, end: str) -> str:
        up, across = (theirs - ours for ours, theirs in zip(self.places[start], self.places[end], strict=True))
        return (
            f"{fixed(abs(up))} {('south', 'north')[up >= 0]} and {fixed(abs(across))} {('west', 'east')[across >= 0]}"
        )

    def start(self) -> Flying:
        return Flying((self.depot,), frozenset([self.depot]))

    def won(self, state: Flying) -> bool:
        return len(state.route) > STOPS

    @move("fly TOWN", "go to a town that you have not been to")
    def fly(self, state: Flying, text: str) -> Turn[Flying]:
        here, ahead = state.route[-1], self._ahead(state.route)
        town = Selector("The next stop", tuple(sorted(ahead))).read(text.lower().removeprefix("to "))
        route, miles = (*state.route, town), fixed(self.miles[here, town], 1)
        if self._length(route) > self.battery:
            flat = f"{town} is {miles} miles off, and the battery dies. Back to {self.depot}!"
            return Turn(Flying((self.depot,), state.charted), f"{flat} {self._fault(route)}", "bad", 1)
        reply = f"{town}: {self._gaps(here, town)}, {miles} miles."
        if detour := town != ahead[0] and not self.trap:
            reply += f" {ahead[0]} was nearer: {self._gaps(here, ahead[0])}."
        return Turn(Flying(route, state.charted | {town}), reply, "accent" if detour else "plain", 1)

    @move("recharge", "go back to the depot and start the round again")
    def recharge(self, state: Flying, _: str) -> Turn[Flying]:
        if len(state.route) == 1:
            raise MoveError("You are at the depot, with a full battery.")
        return Turn(Flying((self.depot,), state.charted), "Recharged. The towns that you found stay on the map.")

    def _fault(self, route: Sequence[str]) -> str:
        n = next(n for n in range(len(route)) if all(one[: n + 1] != route[: n + 1] for one in self.fitting))
        if self.trap:
            return f"It could not last once you had gone from {route[n - 1]} to {route[n]}."
        return f"From {route[n - 1]}, {self.fitting[0][n]} was nearer than {route[n]}."

    def _next_stop(self, state: Flying) -> str | None:
        done = len(state.route)
        return next((route[done] for route in self.fitting if route[:done] == state.route), None)

    def next_move(self, state: Flying) -> str:
        return f"fly {town}" if (town := self._next_stop(state)) else "recharge"

    def pointer(self, state: Flying) -> str:
        if town := self._next_stop(state):
            return f"Look for the town that is {self._gaps(state.route[-1], town)} of you."
        return f"The battery cannot last from here, so recharge. {self._fault(state.route)}"

    def facts(self, state: Flying) -> Mapping[str, str]:
        counts = {"stops": STOPS, "battery": self.battery, "orders": factorial(STOPS), "fitting": len(self.fitting)}
        return {name: str(count) for name, count in counts.items()}

    def view(self, state: Flying) -> Board:
        here, left = state.route[-1], self.battery - self._length(state.route)
        rows: list[tuple[Piece, ...]] = [
            (Ink("you are at", "accent"), *(Ink(fixed(degrees), "accent") for degrees in self.places[here]))
        ]
        ahead = [town for town in self.towns if town not in state.route]
        stops = {
            town: Button(name=f"{here} {n}", text=town, press=f"fly {town}", action="fly there")
            for n, town in enumerate(ahead)
        }
        for town in self.towns:
            degrees = (Ink(fixed(value), "plain" if town in ahead else "dim") for value in self.places[town])
            rows.append((stops.get(town) or Ink(f"✓ {town}", "dim"), *degrees))
        charge = Table((), [(f"{fixed(left, 1)} miles left", Bar(left / self.battery, "good"))])
        again = Button(name="recharge", text="Recharge", press="recharge", action="start again")
        notes: list[Block] = [Table(("", "lat", "long"), rows), "", charge, "", again if here != self.depot else ""]
        marks = [
            Mark(town, *self.places[town][::-1], "accent" if town == here else "strong", "◆" if town == here else "●")
            for town in (here, *sorted(state.charted - {here}))
        ]
        strings = [String(leg, "warm") for leg in pairwise(state.route)]
        chart = Map((), (-122.55, -121.82), (37.49, 38.02), strings, marks, bay_terrain())
        layout = Row([Panel("Where you have been", [chart], 45), Panel("Next stop", notes, 35)])
        return Board(layout, f"{counted(len(ahead), 'town')} to go", focus=f"{here} 0")
