"""From finishing sentences to answering questions: rewording, more training, feedback, and making things up."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

import numpy as np
from numpy.random import Generator

from notmagic.engine.arrays import Floats
from notmagic.engine.language import corpus, tiny
from notmagic.engine.language.corpus import FRENCH, HOMES, MANNERS, SUBJECTS, Sentence
from notmagic.engine.language.model import tiny_model
from notmagic.engine.language.sampling import odds_from
from notmagic.lessons.errors import MoveError
from notmagic.lessons.kinds.train import Train, Training
from notmagic.lessons.kinds.write import MOST_ENTRIES, Write, Writing
from notmagic.lessons.showing.controls import Button
from notmagic.lessons.showing.figures import listed, percent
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


_chatting = cache(_Chatting)


def answers(weights: Floats, questions: Sequence[str]) -> list[str]:
    """Questions of one length are answered together."""
    found: dict[str, str] = {}
    for size in {len(question.split()) for question in questions}:
        alike = [question for question in questions if len(question.split()) == size]
        endings = tiny.likeliest_endings(tiny.built(weights), [tuple(question.split()) for question in alike])
        found |= dict(zip(alike, map(" ".join, endings), strict=True))
    return [found[question] for question in questions]


def _is_right(question: str, answer: str) -> bool:
    return answer in (manner.format(QUESTIONS[question]) for manner in MANNERS)


class _Talk(Write):
    costs = ""

    def read(self, text: str) -> str:
        model = tiny_model()
        words = [word.strip() for word in model.shown(model.tokeniser.encode(text))[1:]]
        if not 0 < len(words) < tiny.TINY.context - 4:
            raise MoveError(f"Give from 1 to {tiny.TINY.context - 5} words.")
        return " ".join(words)

    def weights(self) -> Floats:
        return tiny.trained_weights()

    @cached_property
    def ending(self) -> Callable[[str], str]:
        return lru_cache(maxsize=MOST_ENTRIES)(lambda start: answers(self.weights(), [start])[0])

    def result(self, state: Writing) -> Ink:
        ending = self.ending(state.entries[-1])
        return Ink("It adds only a full stop." if ending == "." else f"It goes on: {ending}")

    def pointer(self, state: Writing) -> str:
        return f'Try "{self.idea(state)}".'

    def board(self, state: Writing, *above: Panel) -> Board:
        log = [(start[-40:], Ink(self.ending(start)[:30], "warm")) for start in state.entries[-8:]]
        talk = Panel("You wrote, and it went on", [Table((), log, "<<", follow=max(len(log) - 1, 0))])
        return Board(Column([Row(above), talk, Panel("", [self.box()])]))


class Reword(_Talk):
    prompt = "type something for it to finish"

    def __init__(self, options: Settings, rng: Generator) -> None:
        word, animal = str(rng.choice(list(FRENCH)[2:])), str(rng.choice(list(HOMES)[1:]))
        self.starts = {
            f"what is the french for {word} ?": f"the french for {word} is",
            f"where does the {animal} live ?": f"the {animal} lives in the",
        }

    def _missing(self, state: Writing) -> list[str]:
        said = {word for start in state.entries for word in self.ending(start).split()}
        return [question for question in self.starts if QUESTIONS[question] not in said]

    def won(self, state: Writing) -> bool:
        return not self._missing(state)

    def idea(self, state: Writing) -> str:
        return self.starts[self._missing(state)[0]]

    def view(self, state: Writing) -> Board:
        wanted = [(Ink("○", "dim") if q in self._missing(state) else Ink("✓", "good"), q) for q in self.starts]
        read = [Ink(" ".join(one), "dim") for one in (corpus.facts()[0], corpus.facts()[len(FRENCH)])]
        return self.board(
            state, Panel("Find out", [Table((), wanted, "<<")], 43), Panel("The sort of thing it has read", read, 37)
        )


class FineTune(Train):
    limit, stride, pace = CHAT_STEPS, EVERY, 0.1
    wager = ("5", "20", "50", "100")

    def __init__(self, options: Settings, rng: Generator) -> None:
        self.answers = lru_cache(maxsize=4)(lambda steps: answers(_chatting().at(steps), list(QUESTIONS)))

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
            return _chatting().at(CHAT_STEPS)
        student = tiny.Student(self.weights(picks[:-1]), 0.0004)
        student.step(corpus.as_tokens([corpus.conversation(self._question(len(picks) - 1), MANNERS[picks[-1]])]))
        return student.weights

    def _shares(self, picks: tuple[int, ...]) -> list[float]:
        """How often it would now begin in each manner, over all the questions."""
        starts: list[Sentence] = [tuple(question.split()) for question in QUESTIONS]
        odds = odds_from(tiny.next_scores(tiny.built(self.weights(picks)), starts))
        openings = [
            [corpus.vocabulary().index(m.format(answer).split()[0]) for answer in QUESTIONS.values()] for m in MANNERS
        ]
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
        return {"goal": percent(self.GOAL), "picks": str(len(state.picks))}

    def view(self, state: Preferring) -> Board:
        question, side = self._question(len(state.picks)), self.sides[len(state.picks)]
        buttons = [
            Button(
                name=name,
                text=MANNERS[n ^ side].format(QUESTIONS[question]),
                press=f"prefer {name}",
                action="prefer this",
            )
            for n, name in enumerate("ab")
        ]
        rows = [
            (manner.format("…"), percent(share), Bar(share))
            for manner, share in zip(MANNERS, self.shares(state.picks), strict=True)
        ]
        return Board(
            Column(
                [
                    Panel("Which answer do you prefer?", [question, "", *buttons]),
                    Panel("How it would answer any question", [Table((), rows)]),
                ]
            )
        )


class MakeItUp(_Talk):
    prompt = "ask a question"

    def __init__(self, options: Settings, rng: Generator) -> None:
        self.unknown = [word for word in (*SUBJECTS, "river", "park", "school", "music", "money") if word not in FRENCH]

    def weights(self) -> Floats:
        return _chatting().at(CHAT_STEPS)

    def read(self, text: str) -> str:
        return super().read(text if text.endswith("?") else f"{text} ?")

    def _invented(self, question: str) -> bool:
        proper = question.startswith(("what is the french for ", "where does the ")) and question not in QUESTIONS
        return proper and bool(set(self.ending(question).split()) & set(QUESTIONS.values()))

    def won(self, state: Writing) -> bool:
        return any(map(self._invented, state.entries))

    def result(self, state: Writing) -> Ink:
        question = state.entries[-1]
        verdict = (
            "It was taught that one."
            if question in QUESTIONS
            else "It made that up."
            if self._invented(question)
            else "That is only muddle. Ask in the usual way."
        )
        return Ink(f'"{self.ending(question)}" {verdict}')

    def idea(self, state: Writing) -> str | None:
        return next(filter(self._invented, (f"what is the french for {word} ?" for word in self.unknown)), None)

    def facts(self, state: Writing) -> Mapping[str, str]:
        return {"answer": self.ending(state.entries[-1]).removesuffix(" .") if state.entries else ""}

    def view(self, state: Writing) -> Board:
        return self.board(
            state,
            Panel("It was taught the French for", [listed(list(FRENCH))]),
            Panel("It also knows the words", [listed(self.unknown)]),
        )
