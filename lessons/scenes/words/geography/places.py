"""Three addresses round San Francisco Bay: a guess from their names, then pins by their coordinates."""

from collections.abc import Mapping
from dataclasses import replace

from numpy.random import Generator

from notmagic.engine.words import bay
from notmagic.engine.words.distance import great_circle, shrinkage
from notmagic.lessons.errors import MoveError
from notmagic.lessons.kinds.knobs import Selector
from notmagic.lessons.kinds.place import Place, Placing
from notmagic.lessons.scenes.words.charts import bay_terrain
from notmagic.lessons.showing.controls import Button
from notmagic.lessons.showing.figures import fixed
from notmagic.lessons.showing.view import Block, Board, Ink, Map, Mark, Panel, Piece, Row, String, Table
from notmagic.lessons.step import Settings, Turn, move

ADDRESSES = {address.split()[1]: address for address in bay.ADDRESSES}  # by their streets
PLACES = {street: bay.ADDRESSES[address][1] for street, address in ADDRESSES.items()}
HOME, OTHERS = "Broadway", ("Pine", "Oak")
MILES = {street: great_circle(PLACES[HOME], PLACES[street]) for street in OTHERS}


def _in_order(state: Placing) -> list[str]:
    return sorted(OTHERS, key=lambda street: street != state.bet)


class BayPins(Place):
    costs, spare, commit = "misses", 2, "drop the pin"
    up_first, stride, TOLERANCE = True, 0.02, 2.5
    x_span, y_span = (-122.5, -121.92), (37.7, 38.0)

    def __init__(self, options: Settings, rng: Generator) -> None:
        self.first_points = {}
        self.choices = [ADDRESSES[str(street)] for street in rng.permutation(OTHERS)]

    def won(self, state: Placing) -> bool:
        return state.settled == len(OTHERS)

    def _in_hand(self, state: Placing, pinned: int) -> Placing:
        points = dict.fromkeys(_in_order(state)[pinned : pinned + 1], (-122.2, 37.74))
        return replace(state, points=points, settled=pinned, lifted=None, checked=False)

    @move("answer ADDRESS", "guess which address is nearer")
    def answer(self, state: Placing, text: str) -> Turn[Placing]:
        if state.bet:
            raise MoveError("Your guess stands. Pin them, and see.")
        bet = Selector("The answer", tuple(self.choices)).read(text).split()[1]
        reply = f"{bet}, you say, though the names gave you nothing to go on. Pin it by its numbers, and find out."
        return Turn(self._in_hand(replace(state, bet=bet), 0), reply)

    @move("check", "drop the pin where it is")
    def check(self, state: Placing, _: str) -> Turn[Placing]:
        if not state.bet or state.checked:
            raise MoveError(self.pointer(state))
        ((name, (x, y)),) = state.points.items()
        if (miles := great_circle(PLACES[name], (y, x))) <= self.TOLERANCE:
            town = bay.ADDRESSES[ADDRESSES[name]][0]
            reply = f"Close enough. {name} is in {town}, {fixed(MILES[name], 1)} miles from you."
            return Turn(self._in_hand(state, state.settled + 1), reply, "good")
        splash = "" if bay.is_land([x], [y]).item() else "Splash! "
        reply = f"{splash}That is {fixed(miles, 1)} miles off. {self.pointer(state)}"
        return Turn(replace(state, checked=True), reply, "bad", cost=1)

    def place(self, state: Placing, text: str) -> Turn[Placing]:
        if not state.points:
            raise MoveError(self.pointer(state))
        return super().place(state, text)

    def remark(self, before: Placing, after: Placing, name: str) -> str:
        x, y = after.points[name]
        return f"The pin is at {fixed(y)}, {fixed(x)}."

    def next_move(self, state: Placing) -> str:
        if not state.points:
            return f"answer {self.choices[0]}"
        ((name, point),) = state.points.items()
        near = great_circle(PLACES[name], point[::-1]) <= self.TOLERANCE
        return "check" if near else self.placing(name, PLACES[name][::-1])

    def pointer(self, state: Placing) -> str:
        if not state.points:
            return "First guess which is nearer. Either answer will do."
        if self.next_move(state) == "check":
            return "That is close enough. Drop the pin."
        ((name, (x, y)),) = state.points.items()
        north, east = PLACES[name][0] - y, (PLACES[name][1] - x) * shrinkage(y)
        way = ("south", "north")[north > 0] if abs(north) > abs(east) else ("west", "east")[east > 0]
        return f"{name} belongs further {way}."

    def facts(self, state: Placing) -> Mapping[str, str]:
        near = min(MILES, key=MILES.__getitem__)
        return {"nearer": near, "luck": "lucky" if state.bet == near else "unlucky"}

    def view(self, state: Placing) -> Board:
        notes: list[Block] = [f"You are at {ADDRESSES[HOME]}.", "Which is nearer?", ""]
        notes += [Button(name=one, text=one, press=f"answer {one}", action="guess") for one in self.choices]
        if state.bet:
            rows: list[tuple[Piece, ...]] = [
                (Ink(name, "accent" if name in state.points else "plain"), *map(fixed, PLACES[name]))
                for name in (HOME, *OTHERS)
            ]
            ways = "Latitude rises as you go up. Longitude rises as you go right, from -122.4 towards -122.0."
            notes = [Table(("", "lat", "long"), rows), "", Ink(ways, "dim")]
        found = _in_order(state)[: state.settled]
        marks = [Mark(name, *PLACES[name][::-1], "strong", "●") for name in (HOME, *found)]
        strings = [String((HOME, name), "warm") for name in found]
        chart = Map(self.pins(state), self.x_span, self.y_span, strings, marks, bay_terrain(ruler=False))
        return Board(Row([Panel("San Francisco Bay", [chart], 50), Panel("Two deliveries", notes, 30)]))
