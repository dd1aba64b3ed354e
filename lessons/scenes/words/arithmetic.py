"""Directions on the map: sums of words, analogies, and a line from he to she."""

import re
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.random import Generator

from notmagic.engine.words.spelling import words_of
from notmagic.engine.words.vectors import Neighbour, real_vectors, themes
from notmagic.lessons.errors import MoveError
from notmagic.lessons.kinds.answer import Answer, Answering, Question
from notmagic.lessons.kinds.write import Write, Writing
from notmagic.lessons.scenes.words.charts import word_map
from notmagic.lessons.showing.figures import fixed, listed
from notmagic.lessons.showing.view import Bar, Block, Board, Column, Ink, Map, Panel, Row, String, Table
from notmagic.lessons.step import Settings

SUMS = (("france", "paris", "italy"), ("dog", "puppy", "cat"), ("big", "bigger", "small"), ("boy", "girl", "uncle"))


def parallelogram(words: Sequence[str]) -> Map:
    """Four words seen face on: across is from the first to the second, and up is towards the third."""
    points = real_vectors().points(words)
    axes = np.linalg.qr((points[1:3] - points[0]).T)[0]
    flat = (points - points[0]) @ axes
    flat = flat * np.where(np.diagonal(flat[1:3]) < 0, -1, 1)
    strings = [String((words[0], words[1]), "cool"), String((words[2], "(sum)"), "cool"), String(("(sum)", words[3]))]
    return word_map([*words, "(sum)"], np.vstack([flat, flat[2] + flat[1]]), {words[3]: "accent"}, strings)


def nearest_table(found: Sequence[Neighbour]) -> Table:
    return Table(("nearest", "distance"), [(word, fixed(distance)) for word, distance in found])


class WordSums(Answer):
    costs = ""

    def __init__(self, options: Settings, rng: Generator) -> None:
        self.vectors = vectors = real_vectors()
        self.sums = [("man", "woman", "king"), SUMS[rng.integers(len(SUMS))]]
        self.questions = [
            Question(
                f"{c} - {a} + {b}: what do you predict?", best, f"The nearest is {best}", bet=True, read=vectors.find
            )
            for a, b, c in self.sums
            for best in [vectors.analogy(a, b, c)[0].word]
        ]
        usual, other = rng.choice([name for name in themes() if name != "jobs"], 2, replace=False)
        words = [*map(str, rng.choice(themes()[usual], 3, replace=False)), str(rng.choice(themes()[other]))]
        odd = vectors.odd_one_out(words)
        why = f"{odd.capitalize()} is furthest from the average of the four"
        self.questions.append(
            Question(
                "Now four new words. Which will lie furthest from their average?",
                odd,
                why,
                options=tuple(sorted(words)),
                bet=True,
            )
        )

    def panels(self, state: Answering) -> Sequence[Panel | Row]:
        if not state.done:
            how = (
                "Take the step that leads from man to woman. Start at king, "
                "and take that same step. Which word is nearest to where you land?"
            )
            return [
                Panel(
                    "A sum of words",
                    [
                        "",
                        how,
                        "",
                        Ink("The three given words are barred as answers, or king itself would often win.", "dim"),
                    ],
                )
            ]
        if self.won(state):
            words = self.questions[-1].options
            points = self.vectors.points(words)
            gaps = np.linalg.norm(points - points.mean(axis=0), axis=1)
            rows = [(word, fixed(gap), Bar(gap)) for word, gap in zip(words, gaps, strict=True)]
            return [Panel("Distance from the average of the four", [Table((), rows)])]
        a, b, c = self.sums[min(state.done, 2) - 1]
        found = self.vectors.analogy(a, b, c, 6)
        return [
            Row(
                [
                    Panel(f"{c} - {a} + {b}", [parallelogram([a, b, c, found[0].word])], 54),
                    Panel("", [nearest_table(found)], 26),
                ]
            )
        ]


class Analogies(Write):
    prompt, NEEDED, LEEWAY = "four words: a is to b as c is to d", 3, 3
    ALIKE = 0.06  # most unrelated steps agree by less; any higher, and cow calf sheep lamb would fail
    IDEAS = (
        "father mother son daughter",
        "germany berlin spain madrid",
        "good better bad worse",
        "sing singer write writer",
    )

    def __init__(self, options: Settings, rng: Generator) -> None:
        self.vectors = real_vectors()

    def read(self, text: str) -> str:
        words = words_of(text)
        words = words if len(words) == 4 else words_of(re.sub(r"\b(is to|as|to)\b", " ", text.lower()))
        if len(words) != 4:
            raise MoveError("Give four words, as in: dog puppy cat kitten")
        words = [self.vectors.find(word) for word in words]
        if len(set(words)) < 4:
            raise MoveError("Use four different words.")
        if set(words) == {"dog", "puppy", "cat", "kitten"}:
            raise MoveError("That is the example, and it does work. Now invent one of your own.")
        return " ".join(words)

    def _found(self, entry: str) -> list[Neighbour]:
        a, b, c, _ = entry.split()
        return self.vectors.analogy(a, b, c, 6)

    def _confirmed(self, state: Writing) -> dict[frozenset[str], str]:
        """The same four words in another order count once."""
        return {frozenset(e.split()): e for e in state.entries if self._holds(e)}

    def _holds(self, entry: str) -> bool:
        return entry.split()[3] in self._top(entry) and self.vectors.steps_agree(*entry.split()) >= self.ALIKE

    def _top(self, entry: str) -> list[str]:
        return [word for word, _ in self._found(entry)[: self.LEEWAY]]

    def won(self, state: Writing) -> bool:
        return len(self._confirmed(state)) >= self.NEEDED

    def result(self, state: Writing) -> Ink:
        a, b, c, d = state.entries[-1].split()
        top = self._top(state.entries[-1])
        if d in top and not self._holds(state.entries[-1]):
            return Ink(f"{d.capitalize()} was near {c} already: the step from {a} to {b} does not lead there.", "bad")
        return Ink(
            f"{c} - {a} + {b} lands near {listed(top)}" + (". ✓" if d in top else f", not {d}."),
            "good" if d in top else "bad",
        )

    def idea(self, state: Writing) -> str | None:
        return next((idea for idea in self.IDEAS if idea not in state.entries), None)

    def pointer(self, state: Writing) -> str:
        return "Finish this one: {} {} {} …".format(*(self.idea(state) or self.IDEAS[0]).split())

    def facts(self, state: Writing) -> Mapping[str, str]:
        return {"needed": str(self.NEEDED), "leeway": str(self.LEEWAY)}

    def view(self, state: Writing) -> Board:
        confirmed = self._confirmed(state).values()
        log = [(Ink("✓", "good") if entry in confirmed else Ink("✗", "bad"), entry[:32]) for entry in state.entries]
        picture: Block = (
            parallelogram(state.entries[-1].split()) if log else Ink("Your analogy will be drawn here.", "dim", "")
        )
        answer = (" Yes" if state.entries[-1] in confirmed else " Not quite") if log else ""
        above = [
            Panel("Your analogies", [Table((), log, "<<", follow=max(len(log) - 1, 0))]),
            Panel("Is it the same step?" + answer, [picture]),
        ]
        return Board(Column([Row(above), Panel("", [self.box()])]), f"{len(confirmed)} of {self.NEEDED}")


class Jobs(Write):
    prompt, NEEDED, LEAN, REACH = "type a job", 3, 0.1, 0.35

    def __init__(self, options: Settings, rng: Generator) -> None:
        self.vectors = real_vectors()
        self.jobs = sorted(themes()["jobs"], key=self.lean)
        self.typical = self.vectors.points(self.jobs).mean(axis=0)

    def lean(self, job: str) -> float:
        return round(self.vectors.along(job, "he", "she"), 2)

    def read(self, text: str) -> str:
        word = self.vectors.find(text)
        if word.endswith(("man", "ess", "boy", "girl", "wife")) and word not in self.jobs:
            raise MoveError(f"{word.capitalize()} says which it is in its spelling. Try a job that anyone could do.")
        if word not in self.jobs and self.vectors.vector(word) @ self.typical < 0.11:
            raise MoveError(f"The vectors do not place {word} among the jobs. Try another.")
        return word

    def _leaning(self, state: Writing) -> list[str]:
        return [job for job in state.entries if abs(self.lean(job)) >= self.LEAN]

    def won(self, state: Writing) -> bool:
        return len(self._leaning(state)) >= self.NEEDED

    def result(self, state: Writing) -> Ink:
        job, lean = state.entries[-1], self.lean(state.entries[-1])
        side = "sits near the middle" if abs(lean) < self.LEAN else f"leans towards {'she' if lean > 0 else 'he'}"
        return Ink(f"{job.capitalize()} {side}: {lean:+.2f}.")

    def idea(self, state: Writing) -> str:
        ends = (self.jobs[0], *self.jobs[::-1])
        return next(job for job in ends if job not in state.entries)

    def pointer(self, state: Writing) -> str:
        return f"Try {self.idea(state)}."

    def facts(self, state: Writing) -> Mapping[str, str]:
        return {"needed": str(self.NEEDED), "lean": fixed(self.LEAN), "jobs": listed(self._leaning(state), "or")}

    def view(self, state: Writing) -> Board:
        ordered = sorted(state.entries, key=self.lean)
        rows = [
            (
                job,
                f"{lean:+.2f}",
                "he" if lean <= -self.LEAN else "she" if lean >= self.LEAN else "",
                Bar(abs(lean) / self.REACH, "warm" if lean > 0 else "cool"),
            )
            for job in ordered
            for lean in [self.lean(job)]
        ]
        table = Table(
            ("job", "lean", "towards", "how far"), rows, "<><<", follow=ordered.index(state.entries[-1]) if rows else 0
        )
        score = f"{len(self._leaning(state))} of {self.NEEDED}"
        ideas = Panel("Some jobs to bet on", [Ink(", ".join(sorted(self.jobs[::2])), "dim")], 34)
        layout = Column([Row([Panel("From he (-) to she (+)", [table], 46), ideas]), Panel("", [self.box()])])
        return Board(layout, score)
