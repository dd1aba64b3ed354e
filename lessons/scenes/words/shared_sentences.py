"""Words to arrange by how many of the practice sentences they share."""

from collections.abc import Mapping
from typing import Annotated

from msgspec import Meta
from numpy.random import Generator

from notmagic.engine.words import counting
from notmagic.engine.words.spelling import words_of
from notmagic.lessons.errors import LevelError, quoted
from notmagic.lessons.kinds.arrange import GOOD, Arrange
from notmagic.lessons.kinds.place import Placing
from notmagic.lessons.showing.figures import listed
from notmagic.lessons.showing.view import Block, Board, Ink, Map, Panel, Row, Table
from notmagic.lessons.step import Settings


class SharedSentences(Arrange):
    class Options(Settings, frozen=True):
        words: Annotated[list[str], Meta(min_length=3, max_length=8)]
        goals: tuple[int, int, int]
        newcomers: list[str] = []  # one of these joins the words
        sentences: str = ""  # one to a line; the game's own if left out

    def __init__(self, options: Options, rng: Generator) -> None:
        self.newcomers = [str(rng.choice(options.newcomers))] if options.newcomers else []
        self.words = list(dict.fromkeys(word.lower() for word in (*options.words, *self.newcomers)))
        own = [line.strip() for line in options.sentences.splitlines() if line.strip()]
        self.sentences = own or counting.practice_sentences()
        self.title = "Shared sentences" + " (made up)" * (not options.sentences)
        self.counts = counting.same_sentence_counts(self.sentences, self.words)
        for word, count in zip(self.words, self.counts.diagonal(), strict=True):
            if not count:
                raise LevelError(f"{quoted(word)} is in none of the practice sentences")
        self.wanted = counting.distances_from_counts(self.counts)
        self.goals = options.goals
        self.first_points = self.scatter(rng)

    def shared(self, pair: tuple[str, str]) -> int:
        return int(self.counts[self.words.index(pair[0]), self.words.index(pair[1])])

    def facts(self, state: Placing) -> Mapping[str, str]:
        counts = {f"{a}_{b}": str(self.shared((a, b))) for a, b in self.stretches(state)}
        sizes = {"sentences": str(len(self.sentences)), "newcomer": listed(self.newcomers)}
        return {**super().facts(state), **counts, **sizes}

    def view(self, state: Placing) -> Board:
        verdicts = self.verdicts(state)
        pairs = sorted(verdicts, key=self.shared, reverse=True)
        rows = [("–".join(pair), str(self.shared(pair)), verdicts[pair]) for pair in pairs]
        notes: list[Block] = [Table(("pair", "", "on your map"), rows, "<><")]
        if len(pairs) <= 6:
            wrong = [pair for pair in pairs if verdicts[pair] is not GOOD and self.shared(pair)]
            pair = (wrong or pairs)[0]
            examples = (s for s in self.sentences if set(pair) <= set(words_of(s)))
            notes += ["", Ink(f"One for {'–'.join(pair)}:", "dim"), f'"{next(examples, "")[:110]}"']
        chart = Map(self.pins(state), self.x_span, self.y_span, self.strings(state))
        layout = Row([Panel("Your map", [chart], 45), Panel(self.title, notes, 35)])
        return Board(layout, f"match {self.match(state)}%")
