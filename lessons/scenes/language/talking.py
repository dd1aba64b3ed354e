"""Talking to the tiny model: rewording a question for it, and catching it making things up."""

from collections.abc import Callable, Mapping
from functools import cached_property, lru_cache

from numpy.random import Generator

from notmagic.engine.arrays import Floats
from notmagic.engine.language import corpus, tiny
from notmagic.engine.language.corpus import FRENCH, HOMES, SUBJECTS
from notmagic.engine.language.model import tiny_model
from notmagic.lessons.errors import MoveError
from notmagic.lessons.kinds.write import MOST_ENTRIES, Write, Writing
from notmagic.lessons.scenes.language.chatbot import CHAT_STEPS, QUESTIONS, answers, chatting
from notmagic.lessons.showing.figures import listed
from notmagic.lessons.showing.view import Board, Column, Ink, Panel, Row, Table
from notmagic.lessons.step import Settings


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


class MakeItUp(_Talk):
    prompt = "ask a question"

    def __init__(self, options: Settings, rng: Generator) -> None:
        self.unknown = [word for word in (*SUBJECTS, "river", "park", "school", "music", "money") if word not in FRENCH]

    def weights(self) -> Floats:
        return chatting().at(CHAT_STEPS)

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
