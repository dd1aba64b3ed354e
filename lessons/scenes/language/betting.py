"""Spreading bets over the next word, against the nearest-word method and counting models."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from notmagic.engine.language.corpus import SUBJECTS, Sentence, corpus
from notmagic.engine.language.counting import CountingModel, as_odds
from notmagic.engine.language.sampling import surprise
from notmagic.lessons.errors import LevelError
from notmagic.lessons.kinds.knobs import Knob, Values, read_setting, setting, shared_out
from notmagic.lessons.showing.controls import Button
from notmagic.lessons.showing.figures import figure, fixed, percent
from notmagic.lessons.showing.view import Bar, Board, Column, Ink, Line, Panel, Piece, Row, Table
from notmagic.lessons.step import Settings, Step, Turn, move

ROUNDS, CHOICES, SUREST = 5, 4, 90
MEMORIES = (1, 2, 5)
RIVALS = ("nearest word", *(f"counts last {n}" for n in MEMORIES))


class Round(NamedTuple):
    start: Sentence
    options: list[str]
    truth: str
    certain: bool  # do the earlier words settle it?
    rivals: list[float]  # the probability that each gave the truth


@cache
def _counters() -> list[CountingModel]:
    return [CountingModel(corpus().training, memory) for memory in MEMORIES]


def _round(sentence: Sentence, place: int, pool: list[str], rng: Generator) -> Round:
    start, truth = sentence[:place], sentence[place]
    others = rng.choice(sorted(set(pool) - {truth}), CHOICES - 1, replace=False).tolist()
    options = sorted([truth, *others])
    company = [sum(start[-1] in one and word in one for one in corpus().training) for word in options]
    counts = [company, *([model.counts(start)[word] for word in options] for model in _counters())]
    return Round(start, options, truth, truth not in SUBJECTS, [as_odds(row)[options.index(truth)] for row in counts])


def _deal(seed: int) -> list[Round]:
    """Five rounds in which even bets lose, and each rival can be beaten."""
    rng, unseen = np.random.default_rng(seed), corpus().unseen
    things, verbs, objects = ([end[n] for end in SUBJECTS.values()] for n in range(3))
    for _ in range(100):
        first, second, *rest = (unseen[n] for n in rng.choice(len(unseen), ROUNDS, replace=False))
        subject = next(n for n, word in enumerate(second) if word in SUBJECTS)
        places = [(first, -2, objects), (second, subject, list(SUBJECTS)), (rest[0], -4, things)]
        rounds = [_round(*where, rng) for where in (*places, *((one, -3, verbs) for one in rest[1:]))]
        nearest, last_word, two, longest = totals(rounds)
        careful = surprise(1 / CHOICES) + (ROUNDS - 1) * surprise(SUREST / 100)
        if (
            ROUNDS * surprise(1 / CHOICES) > nearest + 1
            and min(nearest, last_word, two) - 0.5 > longest > careful + 0.3
        ):
            return rounds
    raise LevelError("no fair rounds could be dealt")


def totals(rounds: list[Round]) -> list[float]:
    return [sum(surprise(one.rivals[n]) for one in rounds) for n in range(len(RIVALS))]


@dataclass(frozen=True)
class Betting:
    shares: Values  # in per cent
    given: tuple[float, ...] = ()  # the probability that the player gave each truth so far
    deal: int = 0
    chosen: tuple[str, ...] = ()  # words whose share the player has set in this round


class NextWord(Step[Betting]):
    costs = "bets"

    def __init__(self, options: Settings, rng: Generator) -> None:
        seed = int(rng.integers(2**31))
        self.rounds = cache(lambda deal: _deal(seed + deal))

    def _even(self, deal: int, number: int) -> Values:
        return dict.fromkeys(self.rounds(deal)[min(number, ROUNDS - 1)].options, 100 / CHOICES)

    def start(self) -> Betting:
        return Betting(self._even(0, 0))

    def _total(self, state: Betting) -> float:
        return sum(map(surprise, state.given))

    def stars(self, state: Betting) -> int:
        nearest, *counting = totals(self.rounds(state.deal))
        return sum(self._total(state) < mark for mark in (nearest, min(nearest, counting[0]), counting[-1]))

    def won(self, state: Betting) -> bool:
        return len(state.given) == ROUNDS and self.stars(state) > 0

    def star_marks(self) -> tuple[str, ...]:
        return f'beat "{RIVALS[1]}"', f'beat "{RIVALS[-1]}"'

    def _knobs(self, state: Betting) -> dict[str, Knob]:
        return {word: Knob(word, 0, 100, 5) for word in state.shares}

    @move("set WORD PERCENT", "put a share of your bet on a word")
    def set(self, state: Betting, text: str) -> Turn[Betting]:
        word, share = read_setting(text, self._knobs(state))
        shares = shared_out(
            {word: share / 100 for word, share in state.shares.items()}, word, share / 100, state.chosen
        )
        cost = figure(surprise(max(share, 1) / 100), 1)
        reply = f"If it is {word}, your surprise will be {cost}."
        return Turn(
            replace(
                state, chosen=(*{*state.chosen, word},), shares={word: 100 * share for word, share in shares.items()}
            ),
            reply,
            run=word,
        )

    @move("bet", "see the next word or, after the last round, play five more")
    def bet(self, state: Betting, _: str) -> Turn[Betting]:
        if len(state.given) == ROUNDS:
            return Turn(Betting(self._even(state.deal + 1, 0), (), state.deal + 1), "Five new sentences.")
        now = self.rounds(state.deal)[len(state.given)]
        given = max(state.shares[now.truth], 1) / 100
        state = Betting(self._even(state.deal, len(state.given) + 1), (*state.given, given), state.deal)
        reply = (
            f'It was "{now.start[-1]} {now.truth}". You gave that {percent(given)}, '
            f"so your surprise is {fixed(surprise(given), 1)}."
        )
        reply += (
            f" The nearest-word method gave it {percent(now.rivals[0])}, "
            f"and the longest counter {percent(now.rivals[-1])}."
        )
        lost = len(state.given) == ROUNDS and not self.won(state)
        return Turn(state, reply + " The nearest word wins. Bet boldly when you are sure." * lost, cost=1)

    def next_move(self, state: Betting) -> str:
        if len(state.given) < ROUNDS:
            now = self.rounds(state.deal)[len(state.given)]
            if now.certain and state.shares[now.truth] < SUREST - 1e-6:
                return setting(now.truth, SUREST)
        return "bet"

    def pointer(self, state: Betting) -> str:
        if len(state.given) == ROUNDS:
            return "Play five more, and bet boldly."
        now = self.rounds(state.deal)[len(state.given)]
        return (
            f"The earlier words leave only {now.truth}."
            if now.certain
            else "Any of these could come next, so spread it evenly."
        )

    def facts(self, state: Betting) -> Mapping[str, str]:
        return {"total": fixed(self._total(state), 1), "rounds": str(ROUNDS)}

    def view(self, state: Betting) -> Board:
        rounds, done = self.rounds(state.deal), len(state.given)
        now, knobs = rounds[min(done, ROUNDS - 1)], self._knobs(state)
        sentence: Line = (" ".join(now.start), Ink(f" {now.truth if done == ROUNDS else '___'}", "accent"))
        rows: list[tuple[Piece, ...]] = [
            (word, knobs[word].dial(share, 0, "bet", "place the bet"), "%", Bar(share / 100))
            for word, share in state.shares.items()
            if done < ROUNDS
        ]
        button = Button(name="bet", text="Play five more" if done == ROUNDS else "Bet", press="bet", action="bet")
        scores = [("you", self._total(state)), *zip(RIVALS, totals(rounds[:done]), strict=True)]
        table = [
            (name, fixed(total, 1), Bar(total / 12, "warm" if n else "accent"))
            for n, (name, total) in enumerate(scores)
        ]
        below = [
            Panel("Your bet", [Table((), rows), button]),
            Panel("Total surprise (less is better)", [Table((), table)]),
        ]
        examples = [Ink(" ".join(one), "dim") for one in corpus().training[:2]]
        above = Panel(
            f"Round {min(done + 1, ROUNDS)} of {ROUNDS}, under two examples of this made-up language",
            [*examples, "", sentence],
        )
        return Board(Column([above, Row(below)]), focus=f"{now.options[0]}")
