"""Making a map by counting: tallying pairs, adding sentences, and allowing for common words."""

from collections.abc import Mapping, Sequence
from itertools import combinations

import numpy as np
from numpy.random import Generator

from notmagic.engine.arrays import Floats
from notmagic.engine.words import counting, placement
from notmagic.engine.words.spelling import words_of
from notmagic.lessons.errors import MoveError
from notmagic.lessons.kinds.answer import Answer, Answering, Question
from notmagic.lessons.kinds.write import Write, Writing
from notmagic.lessons.scenes.words.charts import word_map
from notmagic.lessons.showing.figures import counted, figure, fixed, listed
from notmagic.lessons.showing.view import Bar, Board, Column, Ink, Line, Map, Panel, Row, String, Table
from notmagic.lessons.step import Settings

NOUNS = ("apple", "tree", "trunk", "elephant", "pie", "oven", "zoo", "lion", "water", "river", "fish", "garden")
MAPPED = ("tree", "trunk", "elephant", "zoo", "lion", "water", "river", "apple", "pie")
WITH_THE = ("the", *MAPPED)


def layout_of(counts: Floats) -> Floats:
    return placement.flat_layout(counting.distances_from_counts(counts), rounds=30)


class Tally(Answer):
    SETS = (("apple", "pie", "oven"), ("elephant", "zoo", "lion"), ("elephant", "water", "river"))

    def __init__(self, options: Settings, rng: Generator) -> None:
        self.words = self.SETS[rng.integers(len(self.SETS))]
        short = [
            s for s in counting.practice_sentences() if len(s) < 42 and len(set(words_of(s)) & set(self.words)) > 1
        ]
        self.sentences = [str(sentence) for sentence in rng.permutation(short)[:8]]
        self.counts = counting.same_sentence_counts(self.sentences, self.words)
        self.pairs = list(combinations(range(3), 2))
        self.questions = [self._question(self.words[a], self.words[b], self.counts[a, b]) for a, b in self.pairs]

    def _question(self, first: str, second: str, count: float) -> Question:
        method = f"the count of lines with {first} and {second}"
        return Question(f"How many sentences hold both {first} and {second}?", count, method)

    def panels(self, state: Answering) -> Sequence[Panel | Row]:
        known = np.zeros((3, 3))
        for a, b in self.pairs[: state.done]:
            known[a, b] = known[b, a] = self.counts[a, b]
        strings = [
            String((self.words[a], self.words[b]), "cool", figure(known[a, b])) for a, b in self.pairs[: state.done]
        ]
        points = placement.laid_over(layout_of(known), np.array([[0, 0], [1, 1.7], [2, 0]]))
        lines: list[Line] = [
            (
                Ink(f"{n} ", "dim"),
                *(Ink(f"{w} ", "warm" if w.strip(".") in self.words else "plain") for w in text.split()),
            )
            for n, text in enumerate(self.sentences, 1)
        ]
        chart = word_map(self.words, points, strings=strings)
        return [Row([Panel("Some made-up sentences", lines, 48), Panel("The map so far", [chart], 32)])]


class PullTogether(Write):
    costs, prompt, repeats, SHORTEST = "sentences", "write a sentence", True, 3
    PLOTS = (
        "The {} dreams of the {}.",
        "A {} once met a {}.",
        "My {} hides behind your {}.",
        "No {} needs a {}.",
        "That {} sang to this {}.",
    )

    def __init__(self, options: Settings, rng: Generator) -> None:
        self.known = counting.same_sentence_counts(counting.practice_sentences(), NOUNS)
        self.movers = [str(word) for word in rng.choice(["lion", "fish", "oven"], 2, replace=False)]
        self.target = str(rng.choice(["garden", "tree"]))
        self.first_points = self._layout(Writing())

    def _counts(self, state: Writing) -> Floats:
        return self.known + counting.same_sentence_counts(state.entries, NOUNS)

    def _layout(self, state: Writing) -> Floats:
        return placement.flat_layout(counting.distances_by_way_of(self._counts(state)), rounds=30)

    def _company(self, state: Writing, word: str) -> list[tuple[int, str]]:
        """Most shared first. In a tie the target comes last, as it is not yet ahead."""
        row = self._counts(state)[NOUNS.index(word)]
        pairs = [(int(count), other) for count, other in zip(row, NOUNS, strict=True) if other != word]
        return sorted(pairs, key=lambda pair: (-pair[0], pair[1] == self.target))

    def _waiting(self, state: Writing) -> list[str]:
        return [word for word in self.movers if self._company(state, word)[0][1] != self.target]

    def won(self, state: Writing) -> bool:
        return not self._waiting(state)

    def read(self, text: str) -> str:
        words = [
            next((noun for noun in NOUNS if word in (f"{noun}s", f"{noun}es", f"{noun}'s")), word)
            for word in words_of(text)
        ]
        if len(words) < self.SHORTEST:
            raise MoveError(f"Make it a sentence, of at least {self.SHORTEST} words.")
        if len(set(words) & set(NOUNS)) < 2:
            raise MoveError(
                f"That moves nothing. It needs two words from the map, such as {self.movers[0]} and {self.target}."
            )
        return " ".join(words)

    def result(self, state: Writing) -> Ink:
        met = [word for word in NOUNS if word in state.entries[-1].split()]
        companies = (self._company(state, word) for word in self._waiting(state))
        tie = any((company[0][0], self.target) in company for company in companies)
        added = listed(["–".join(pair) for pair in combinations(met, 2)][:6])
        return Ink(f"That adds 1 to {added}." + " A tie for the top is not enough." * tie)

    def idea(self, state: Writing) -> str | None:
        """Both movers in one sentence save work, until they would be each other's nearest."""
        waiting, plot = self._waiting(state), self.PLOTS[len(state.entries) % len(self.PLOTS)]
        together = self._counts(state)[NOUNS.index(self.movers[0]), NOUNS.index(self.movers[1])]
        subject = " and the ".join(waiting) if together < 2 else waiting[0]
        return plot.format(subject, self.target)

    def pointer(self, state: Writing) -> str:
        word = self._waiting(state)[0]
        company = {other: count for count, other in self._company(state, word)}
        rival = next(iter(company))
        return (
            f"{word.capitalize()} needs {counted(company[rival] - company[self.target] + 1, 'more sentence')} "
            f"with {self.target} and without {rival}."
        )

    def facts(self, state: Writing) -> Mapping[str, str]:
        return {
            "movers": listed(self.movers),
            "target": self.target,
            "written": counted(len(state.entries), "sentence"),
        }

    def view(self, state: Writing) -> Board:
        points = placement.laid_over(self._layout(state), self.first_points)
        strings = [String((word, self._company(state, word)[0][1]), "warm") for word in self.movers]
        chart = word_map(NOUNS, points, {self.target: "accent", **dict.fromkeys(self.movers, "warm")}, strings)
        lists = []
        for word in self.movers:
            company = self._company(state, word)
            shown = [
                pair
                for n, pair in enumerate(company)
                if n < 2 + (self.target in (company[0][1], company[1][1])) or pair[1] == self.target
            ]
            rows = [
                (Ink(other, "accent" if other == self.target else "plain"), str(n), Bar(n / 5)) for n, other in shown
            ]
            lists.append(Panel(f"Sentences with {word}" + " ✓" * (word not in self._waiting(state)), [Table((), rows)]))
        return Board(
            Row(
                [
                    Panel("The map from counts, squashed flat", [chart], 52),
                    Column([*lists, Panel("", [self.box()])], 28),
                ]
            )
        )


class Surprise(Answer):
    def __init__(self, options: Settings, rng: Generator) -> None:
        self.sentences = counting.practice_sentences()
        self.total = len(self.sentences)
        self.word = str(rng.choice(["elephant", "zoo", "river"]))
        partner = WITH_THE[int(self._scores(fair=True)[WITH_THE.index(self.word)].argmax())]
        self.others = ["the", partner, "a", "tree"]
        counts = counting.same_sentence_counts(self.sentences, [self.word, *self.others])
        self.own, self.uses, self.shared = int(counts[0, 0]), counts.diagonal()[1:], counts[0, 1:]
        self.expected = counting.expected_counts(counts[0, :1], self.uses, self.total)[0]
        self.questions = [
            Question(
                f'"{self.others[0]}" is in {figure(self.uses[0])} of the {self.total} sentences. '
                f"By pure chance, in how many of {self.word}'s {self.own} would you expect it?",
                self.expected[0],
                f"{self.own} × {figure(self.uses[0])} / {self.total}",
                0.6,
            ),
            Question(
                f'So "the" is no news. How many times more often than chance does {partner} turn up with {self.word}?',
                self.shared[1] / self.expected[1],
                f"{figure(self.shared[1])} / {fixed(self.expected[1])}",
                0.1 * self.shared[1] / self.expected[1],
                show=lambda ratio: figure(ratio, 1),
            ),
        ]

    def facts(self, state: Answering) -> Mapping[str, str]:
        return {
            "word": self.word,
            "partner": self.others[1],
            "often": f"{figure(self.shared[0])} of {self.own}",
        }

    def _scores(self, fair: bool) -> Floats:
        """How well each pair of mapped words keeps company: by count, or by surprise."""
        counts = counting.same_sentence_counts(self.sentences, WITH_THE)
        uses = counts.diagonal().copy()
        np.fill_diagonal(counts, 0)
        return counting.ppmi(counts, counting.expected_counts(uses, uses, self.total)) if fair else counts

    def _map(self, fair: bool) -> Map:
        """Each word is tied to its top companion."""
        words, scores = WITH_THE, self._scores(fair)
        strings = [
            String((word, words[int(row.argmax())]), "cool" if fair else "warm")
            for word, row in zip(MAPPED, scores[1:], strict=True)
        ]
        points = layout_of(scores * (10 if fair else 1))
        return word_map(words, points, {"the": "warm", self.word: "accent"}, strings)

    def panels(self, state: Answering) -> Sequence[Panel | Row]:
        won = self.won(state)
        rows = [
            (
                other,
                figure(self.shared[n]),
                fixed(self.expected[n]) if state.done else "?",
                fixed(self.shared[n] / self.expected[n], 1) if won else "?",
            )
            for n, other in enumerate(self.others)
        ]
        table = Panel(f"Sentences with {self.word}", [Table(("", "real", "chance", "ratio"), rows)], 32)
        title = "Top companions, against chance" if won else "Top companions, by count"
        return [Row([table, Panel(title, [self._map(won)], 48)])]
