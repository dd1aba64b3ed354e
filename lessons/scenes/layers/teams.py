"""Which of two teams is taller? The smaller the gap, the more students it takes to tell."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from numpy.random import Generator

from notmagic.engine.arrays import Floats
from notmagic.engine.layers import students
from notmagic.lessons.errors import LevelError, MoveError
from notmagic.lessons.kinds.knobs import Selector
from notmagic.lessons.showing.controls import Button
from notmagic.lessons.showing.figures import figure, fixed
from notmagic.lessons.showing.view import Board, Column, Ink, Mark, Panel, Picture, Piece, Series, Span, Tone
from notmagic.lessons.step import Settings, Step, Turn, move

TEAMS: dict[str, Tone] = {"red": "warm", "blue": "cool"}
CALL = Selector("The call", (*TEAMS, "same"))
SIZES, WRONG = (2, 4, 8, 16, 32, 64, 128), 50  # measured from each team; the cost of a wrong call
SAME, APART = 0.4, 1.5  # inches: no real gap lies between these
ROW = 0.68  # the height of a row of dots, in the picture's inches
GAPS: tuple[Span, ...] = ((4, 9), (APART, 2.5), (0, SAME))


class Match(NamedTuple):
    kinds: list[str]  # who each team really is
    heights: list[Floats]  # in the order that they would be measured

    def gap(self, size: int | None = None) -> float:
        return float(self.heights[0][:size].mean() - self.heights[1][:size].mean())

    def lead(self, size: int) -> str:
        """From the averages as they are shown."""
        first, second = (round(float(heights[:size].mean()), 1) for heights in self.heights)
        return (
            "a dead heat" if first == second else f"{CALL.options[first < second]} by {fixed(abs(first - second), 1)}"
        )

    @property
    def truth(self) -> str:
        return _verdict(self.gap())

    def sure_at(self) -> int:
        """The reference player stops at a gap that is wide for so few, and calls it by 32 in any case."""
        return next((size for size in SIZES[1:4] if abs(self.gap(size)) > 9 / size**0.5), SIZES[4])


def _verdict(gap: float) -> str:
    return CALL.options[2 if abs(gap) < (SAME + APART) / 2 else gap < 0]


def _match(groups: dict[str, Floats], gaps: Span, rng: Generator) -> Match:
    """One that the reference player calls rightly. Unless the gap is wide, the first two of each mislead."""
    low, high = gaps
    means = {name: heights.mean() for name, heights in groups.items()}
    pairs = [(a, b) for a in groups for b in groups if a != b and low <= abs(means[a] - means[b]) <= high]
    for _ in range(500):
        kinds = list(pairs[rng.integers(len(pairs))])
        match = Match(kinds, [rng.permutation(groups[kind]) for kind in kinds])
        truth, sure_at = match.truth, match.sure_at()
        fair = all(_verdict(match.gap(size)) == truth for size in SIZES if size >= sure_at)
        if fair and (low > APART or _verdict(match.gap(SIZES[0])) != truth):
            return match
    raise LevelError("no order of students makes a fair puzzle")


@dataclass(frozen=True)
class Calling:
    match: int = 0
    size: int = SIZES[0]
    called: bool = False


class TallerTeam(Step[Calling]):
    costs, spare = "cost", 40

    def __init__(self, options: Settings, rng: Generator) -> None:
        everyone, kind = students.surveyed(rng), ("gender", "age")
        codes, names = everyone.groups(kind), everyone.group_names(kind)
        groups = {name.replace(" ", "s of "): everyone.target[codes == n] for n, name in enumerate(names)}
        self.matches = [_match(groups, GAPS[n], rng) for n in (0, *rng.permutation([1, 2]))]

    def start(self) -> Calling:
        return Calling()

    def won(self, state: Calling) -> bool:
        return state.called and state.match == len(self.matches) - 1

    def _open(self, state: Calling) -> Match:
        if state.called:
            raise MoveError("You have called this one. The move that brings on two more teams is: teams")
        return self.matches[state.match]

    @move("teams", "go on to the next two teams")
    def teams(self, state: Calling, _: str) -> Turn[Calling]:
        if not state.called:
            raise MoveError("Call these two first.")
        return Turn(Calling(state.match + 1))

    @move("measure", "measure twice as many from each team")
    def measure(self, state: Calling, _: str) -> Turn[Calling]:
        match = self._open(state)
        if state.size == SIZES[-1]:
            raise MoveError(f"{SIZES[-1]} of each is plenty. Make your call.")
        before, after = (match.lead(size) for size in (state.size, 2 * state.size))
        return Turn(
            replace(state, size=2 * state.size), f"It was {before}. Now it is {after}.", cost=len(TEAMS) * state.size
        )

    @move("call TEAM", "say which team is taller: red, blue or same")
    def call(self, state: Calling, text: str) -> Turn[Calling]:
        match = self._open(state)
        if CALL.read(text) != match.truth:
            reply = f"No. Your {state.size} of each put it at {match.lead(state.size)}"
            luck = ", but that was the luck of the draw." if _verdict(match.gap(state.size)) != match.truth else "."
            return Turn(state, reply + luck, "bad", cost=WRONG)
        reply = (
            f"Right. They are {' and '.join(match.kinds)}, "
            f"who in the whole survey differ by {fixed(abs(match.gap()), 1)}."
        )
        return Turn(replace(state, called=True), reply, "good")

    def next_move(self, state: Calling) -> str:
        match = self.matches[state.match]
        if state.called:
            return "teams"
        return "measure" if state.size < match.sure_at() else f"call {match.truth}"

    def pointer(self, state: Calling) -> str:
        if state.called:
            return "Bring on the next teams."
        verb, _, team = self.next_move(state).partition(" ")
        return (
            f"That is enough to {verb} it: {team}." if team else f"{state.size} of each is too few for so narrow a gap."
        )

    def facts(self, state: Calling) -> Mapping[str, str]:
        return {"apart": figure(APART), "wrong": str(WRONG)}

    def view(self, state: Calling) -> Board:
        match, size = self.matches[state.match], state.size
        averages = [
            (Ink(f"{team:<5}", tone), "average: ", " → ".join(fixed(heights[:n].mean(), 1) for n in SIZES if n <= size))
            for (team, tone), heights in zip(TEAMS.items(), match.heights, strict=True)
        ]
        ways: list[Piece] = [
            Button(name="measure", text=f"Measure {len(TEAMS) * size} more", press="measure", action="measure"),
            "  or call it:",
        ]
        for call in CALL.options:
            ways += [
                " ",
                Button(name=call, text=call + " is taller" * (call in TEAMS), press=f"call {call}", action="call it"),
            ]
        if state.called:
            ways = [Button(name="teams", text="Next teams", press="teams", action="go on")] * (not self.won(state))
        dots = Panel(f"{size} from each team, by height in inches", [_dots(match, size)])
        score = f"{state.match + state.called} of {len(self.matches)}"
        return Board(
            Column([dots, Panel("", [*averages, tuple(ways)])]), score, focus="teams" if state.called else "measure"
        )


def _dots(match: Match, size: int) -> Picture:
    """Each team on its own side of a ruler, with its average marked next to the ruler."""
    series, marks = [], [Mark(str(inches), inches, 0, "dim", "") for inches in range(56, 80, 4)]
    for (team, tone), heights, side in zip(TEAMS.items(), match.heights, (1, -1), strict=True):
        rows = [side * ROW * (2 + n % 3) for n in range(size)]
        series += [Series(team, heights[:size].tolist(), rows, tone, "o")]
        series += [Series("", [heights[:size].mean()], [side * ROW], "strong", "▼" if side > 0 else "▲")]
        marks.append(Mark(team, 55, side * 3 * ROW, tone, ""))
    return Picture((54, 80), (-4.5 * ROW, 4.5 * ROW), f"Each average is from {size} students.", series, marks)
