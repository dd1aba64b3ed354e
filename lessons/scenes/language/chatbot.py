"""Turning a sentence-finisher into a chatbot: more training on conversations, then feedback."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np
from numpy.random import Generator

from notmagic.engine.arrays import Floats
from notmagic.engine.language import corpus, tiny
from notmagic.engine.language.corpus import MANNERS, Sentence
from notmagic.engine.language.sampling import odds_from
from notmagic.lessons.errors import MoveError
from notmagic.lessons.kinds.train import Train, Training
from notmagic.lessons.showing.controls import Button
from notmagic.lessons.showing.figures import percent
from notmagic.lessons.showing.view import Bar, Board, Column, Ink, Layout, Panel, Row, Table
from notmagic.lessons.step import Settings, Step, Turn, move

QUESTIONS = corpus.questions()
CONVERSATIONS = [corpus.conversation(question, manner) for question in QUESTIONS for manner in MANNERS]
CHAT_STEPS, EVERY = 120, 2


class _Chatting:
    """The trained tiny model after more and more steps on the conversations."""

    def __init__(self) -> None:
        self.student = tiny.Student(tiny.trained_weights(), 0.003)
        self.kept, self.tokens = [self.student.weights.copy()], corpus.as_tokens(CONVERSATIONS)

    def at(self, steps: int) -> Floats:
        while len(self.kept) <= steps // EVERY:
            for _ in range(EVERY):
                self.student.step(self.tokens)
            self.kept.append(self.student.weights.copy())
        return self.kept[steps // EVERY]


chatting = cache(_Chatting)


def answers(weights: Floats, questions: Sequence[str]) -> list[str]:
    """Questions of one length are answered together."""
    found: dict[str, str] = {}
    for size in {len(question.split()) for question in questions}:
        alike = [question for question in questions if len(question.split()) == size]
        endings = tiny.likeliest_endings(tiny.built(weights), [tuple(question.split()) for question in alike])
        found |= dict(zip(alike, map(" ".join, endings), strict=True))
    return [found[question] for question in questions]


def _is_right(question: str, answer: str) -> bool:
    return answer in (corpus.reply(question, manner) for manner in MANNERS)


class FineTune(Train):
    limit, stride, pace = CHAT_STEPS, EVERY, 0.1
    wager = ("5", "20", "50", "100")

    def __init__(self, options: Settings, rng: Generator) -> None:
        self.answers = lru_cache(maxsize=4)(lambda steps: answers(chatting().at(steps), list(QUESTIONS)))

    def _right(self, state: Training) -> list[bool]:
        return list(map(_is_right, QUESTIONS, self.answers(state.at)))

    def won(self, state: Training) -> bool:
        return all(self._right(state))

    def score(self, state: Training) -> str:
        return f"{sum(self._right(state))} of {len(QUESTIONS)} right"

    def facts(self, state: Training) -> Mapping[str, str]:
        return {"bet": state.bet, "conversations": str(len(CONVERSATIONS)), "steps": str(state.at)}

    def layout(self, state: Training) -> Layout:
        rows = [
            (
                question,
                Ink(f"✓ {answer}", "good")
                if right
                else Ink(f"✗ {answer[:22]}" + " (muddled)" * (QUESTIONS[question] in answer)),
            )
            for question, answer, right in zip(QUESTIONS, self.answers(state.at), self._right(state), strict=True)
        ]
        lessons = [Ink(" ".join(one), "dim") for one in (CONVERSATIONS[0], CONVERSATIONS[-1])]
        above = Row(
            [
                Panel("Training", [self.betting(state), self.clock(state)], 26),
                Panel("Two of the conversations", lessons, 54),
            ]
        )
        return Column([above, Panel("What it says now", [Table((), rows, "<<", follow=0)])])


@dataclass(frozen=True)
class Preferring:
    picks: tuple[int, ...] = ()  # the manner chosen each time


class Prefer(Step[Preferring]):
    GOAL, MOST = 0.9, 40

    def __init__(self, options: Settings, rng: Generator) -> None:
        self.questions = [str(question) for question in rng.permutation(list(QUESTIONS))]
        self.sides = rng.integers(2, size=self.MOST + 1).tolist()
        self.weights = lru_cache(maxsize=self.MOST + 1)(self._weights)
        self.shares = lru_cache(maxsize=self.MOST + 1)(self._shares)

    def _question(self, number: int) -> str:
        return self.questions[number % len(self.questions)]

    def _weights(self, picks: tuple[int, ...]) -> Floats:
        if not picks:
            return chatting().at(CHAT_STEPS)
        student = tiny.Student(self.weights(picks[:-1]), 0.0006)
        student.step(corpus.as_tokens([corpus.conversation(self._question(len(picks) - 1), MANNERS[picks[-1]])]))
        return student.weights

    def _shares(self, picks: tuple[int, ...]) -> list[float]:
        """How often it would now begin in each manner, over all the questions."""
        starts: list[Sentence] = [tuple(question.split()) for question in QUESTIONS]
        odds = odds_from(tiny.next_scores(tiny.built(self.weights(picks)), starts))
        openings = [[corpus.vocabulary().index(corpus.reply(q, m).split()[0]) for q in QUESTIONS] for m in MANNERS]
        return [float(odds[np.arange(len(starts)), words].mean()) for words in openings]

    def start(self) -> Preferring:
        return Preferring()

    def won(self, state: Preferring) -> bool:
        return round(max(self.shares(state.picks)), 2) >= self.GOAL

    @move("prefer a|b", "say which answer you like better")
    def prefer(self, state: Preferring, text: str) -> Turn[Preferring]:
        if text.lower() not in ("a", "b"):
            raise MoveError("Prefer a, or prefer b.")
        if len(state.picks) == self.MOST:
            raise MoveError("Your picks have cancelled out. Undo some, and keep to one manner.")
        manner = "ab".index(text.lower()) ^ self.sides[len(state.picks)]
        return Turn(
            Preferring((*state.picks, manner)), "One small step downhill, to make the answer that you chose likelier."
        )

    def next_move(self, state: Preferring) -> str:
        shares = self.shares(state.picks)
        return f"prefer {'ab'[int(shares[1] > shares[0]) ^ self.sides[len(state.picks)]]}"

    def pointer(self, state: Preferring) -> str:
        return f"It leans to the manner of answer {self.next_move(state)[-1]}. Keep choosing that manner."

    def facts(self, state: Preferring) -> Mapping[str, str]:
        return {"goal": percent(self.GOAL), "picks": str(len(state.picks)), "questions": str(len(QUESTIONS))}

    def view(self, state: Preferring) -> Board:
        question, side = self._question(len(state.picks)), self.sides[len(state.picks)]
        buttons = [
            Button(
                name=name,
                text=corpus.reply(question, MANNERS[n ^ side]),
                press=f"prefer {name}",
                action="prefer this",
            )
            for n, name in enumerate("ab")
        ]
        rows = [
            (manner.format("…"), percent(share), Bar(share))
            for manner, share in zip(MANNERS, self.shares(state.picks), strict=True)
        ]
        rest = max(1 - sum(self.shares(state.picks)), 0)
        rows.append(("anything else", percent(rest), Bar(rest, "dim")))
        return Board(
            Column(
                [
                    Panel("Which answer do you prefer?", [question, "", *buttons]),
                    Panel("How it would answer any question", [Table((), rows)]),
                ]
            )
        )
