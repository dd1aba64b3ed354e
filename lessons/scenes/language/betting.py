"""Spreading bets over the next word, against the nearest-word method and counting models."""

from collections import Counter
from collections.abc import Mapping, Sequence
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
MEMORIES = {"last word": 1, "last 4 words": 4, "all so far": 20}
RIVALS = ("nearest word", *(f"counts {name}" for name in MEMORIES))
CAREFUL = surprise(1 / CHOICES) + (ROUNDS - 1) * surprise(SUREST / 100)  # bold but for the one round of luck
LEEWAY = 1.4  # above that, for three stars


class Round(NamedTuple):
    start: Sentence
    options: list[str]
    truth: str
    certain: bool  # do the earlier words settle it?
    rivals: list[float]  # the probability that each gave the truth
    novel: bool  # has the longest counter never met this start?


@cache
def _counters() -> list[CountingModel]:
    return [CountingModel(corpus().training, memory) for memory in MEMORIES.values()]


@cache
def _company(word: str) -> Counter[str]:
    return Counter(other for one in corpus().training if word in one for other in set(one))


def _round(sentence: Sentence, place: int, lures: Sequence[str]) -> Round:
    """The options are the truth and the first few lures."""
    start, truth = sentence[:place], sentence[place]
    options = sorted(list(dict.fromkeys([truth, *lures]))[:CHOICES])
    counts = [_company(start[-1]), *(model.counts(start) for model in _counters())]
    rivals = [as_odds([row[word] for word in options])[options.index(truth)] for row in counts]
    return Round(start, options, truth, truth not in SUBJECTS, rivals, not counts[-1])


def _deal(seed: int) -> list[Round]:
    """Five rounds in which even bets lose, and every rival is caught out by something."""
    rng, unseen = np.random.default_rng(seed), corpus().unseen

    def shuffled(part: int, thing: str = "") -> list[str]:
        return [
            str(word) for word in rng.permutation([end[part] for end in SUBJECTS.values() if thing in ("", end[0])])
        ]

    for _ in range(100):
        first, second, third, *rest = (unseen[n] for n in rng.choice(len(unseen), ROUNDS, replace=False))
        subject = next(n for n, word in enumerate(second) if word in SUBJECTS)
        rounds = [
            _round(first, -2, shuffled(2)),
            _round(second, subject, [str(word) for word in rng.permutation(list(SUBJECTS))]),
            _round(third, -4, shuffled(0)),
            *(_round(one, -3, [*shuffled(1, one[-4]), one[-2], *shuffled(1)]) for one in rest),
        ]
        nearest, *counting = totals(rounds)
        if (
            ROUNDS * surprise(1 / CHOICES) - 2 > nearest > min(counting) + 0.5
            and min(counting) > CAREFUL + LEEWAY + 0.3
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
    costs, spare = "replays", 1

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
        return sum(self._total(state) < mark for mark in (nearest, min(counting), CAREFUL + LEEWAY))

    def won(self, state: Betting) -> bool:
        return len(state.given) == ROUNDS and self.stars(state) > 0

    def star_marks(self) -> tuple[str, ...]:
        return "beat every rival", f"a surprise under {fixed(CAREFUL + LEEWAY, 1)}"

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
            return Turn(Betting(self._even(state.deal + 1, 0), (), state.deal + 1), "Five new sentences.", cost=1)
        now = self.rounds(state.deal)[len(state.given)]
        given = max(state.shares[now.truth], 1) / 100
        state = Betting(self._even(state.deal, len(state.given) + 1), (*state.given, given), state.deal)
        reply = (
            f'It was "{now.start[-1]} {now.truth}". You gave that {percent(given)}, '
            f"so your surprise is {fixed(surprise(given), 1)}."
        )
        if not now.certain:
            reply += " Nothing could have told you, and then an even spread is the best bet."
        elif now.novel and not any(
            one.novel and one.certain for one in self.rounds(state.deal)[: len(state.given) - 1]
        ):
            reply += " Counting all so far was no help: it had never met this exact start."
        elif now.rivals[1] < given - 0.2:
            reply += f" Going by the last word alone, a rival gave it only {percent(now.rivals[1])}."
        lost = len(state.given) == ROUNDS and not self.won(state)
        return Turn(state, reply + " The nearest word wins. Bet boldly when you are sure." * lost)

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
        last = [state.given[-1], *rounds[done - 1].rivals] if done else [None] * (1 + len(RIVALS))
        scores = zip(("you", *RIVALS), last, (self._total(state), *totals(rounds[:done])), strict=True)
        table = [
            (name, "" if gave is None else percent(gave), fixed(total, 1), Bar(total / 10, "warm" if n else "accent"))
            for n, (name, gave, total) in enumerate(scores)
        ]
        header = ("", "last bet" if done else "", "total", "")
        below = [
            Panel("Your bet", [Table((), rows), button], 32),
            Panel(
                "Surprise (less is better)",
                [Table(header, table), Ink(self.star_goals().replace("a surprise ", ""), "dim")],
                48,
            ),
        ]
        examples = [Ink(" ".join(one), "dim") for one in corpus().training[:2]]
        above = Panel(
            f"Round {min(done + 1, ROUNDS)} of {ROUNDS}, under two examples of this made-up language",
            [*examples, sentence],
        )
        return Board(Column([above, Row(below)]), focus=f"{now.options[0]}")
