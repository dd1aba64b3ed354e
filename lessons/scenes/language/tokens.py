"""Making tokens: by hand against byte-pair encoding, then trying the algorithm on your own words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache

from msgspec import structs
from numpy.random import Generator

from notmagic.engine.language import merges
from notmagic.engine.language.merges import Pair, Tokens
from notmagic.engine.words.counting import practice_sentences
from notmagic.engine.words.spelling import words_of
from notmagic.lessons.errors import MoveError, quoted
from notmagic.lessons.kinds.knobs import Knob
from notmagic.lessons.kinds.write import Write, Writing
from notmagic.lessons.showing.controls import Button, Entry
from notmagic.lessons.showing.figures import counted
from notmagic.lessons.showing.view import Bar, Block, Board, Column, Ink, Panel, Piece, Row, Table
from notmagic.lessons.step import Settings, Step, Turn, move

SPACE = "_"


def spelt(token: str) -> str:
    return token.replace(" ", SPACE)


def token_line(tokens: Sequence[str], pair: Pair) -> tuple[Piece, ...]:
    """Tokens with gaps between them, and the pair in brackets wherever it turns up."""
    inks = [
        Ink(spelt(token), "cool" if len(token) > 1 else "plain")
        if token in tokens
        else Ink("[{} {}]".format(*map(spelt, pair)), "accent")
        for token in merges.merged(tokens, pair)
    ]
    return tuple(piece for ink in inks for piece in (ink, Ink(" ", spoken=", ")))


def _choices(tokens: Tokens) -> list[Pair]:
    """Each pair that may be merged, in the order of the text."""
    return list(merges.pair_counts(tokens))


@dataclass(frozen=True)
class Merging:
    tokens: Tokens
    made: tuple[tuple[Pair, int], ...] = ()  # each merge, and the tokens that it saved
    at: int = 0


class MergePairs(Step[Merging]):
    class Options(Settings, frozen=True):
        texts: list[str]
        merges: int

    open_ended, LEEWAY = True, (4, 2, 0)

    def __init__(self, options: Options, rng: Generator) -> None:
        self.text, self.budget = f" {rng.choice(options.texts)}", options.merges
        self.learned = merges.learn_merges(self.text, self.budget)
        self.shortest = len(merges.tokenised(self.text, self.learned))

    def start(self) -> Merging:
        return Merging(tuple(self.text))

    def stars(self, state: Merging) -> int:
        return sum(len(state.tokens) <= self.shortest + leeway for leeway in self.LEEWAY)

    def won(self, state: Merging) -> bool:
        return self.stars(state) > 0

    def star_marks(self) -> tuple[str, ...]:
        return tuple(f"{self.shortest + leeway} tokens" for leeway in self.LEEWAY[1:])

    @move("merge PAIR", f"glue two neighbours together everywhere, as in: merge th ({SPACE} is a space)")
    def merge(self, state: Merging, text: str) -> Turn[Merging]:
        counts, wanted = merges.pair_counts(state.tokens), text.lower().replace(" ", "")
        pair = next((pair for pair, _ in counts.most_common() if spelt("".join(pair)) == wanted), None)
        if pair is None:
            rule = (
                "A space can only begin a token."
                if SPACE in wanted[1:]
                else "Give two neighbouring tokens, such as th."
            )
            raise MoveError(f"{quoted(text)} is not a pair to merge. {rule}")
        if len(state.made) == self.budget:
            raise MoveError(f"All {self.budget} merges are used. Undo a weak one, or reset.")
        tokens = merges.merged(state.tokens, pair)
        saved = len(state.tokens) - len(tokens)
        short = len(state.made) + 1 == self.budget and len(tokens) > self.shortest + self.LEEWAY[0]
        spent = " That was the last merge, and it is not enough: undo a weak one, or reset." * short
        return Turn(
            Merging(tokens, (*state.made, (pair, saved))), f"{wanted} is now one token, which saves {saved}.{spent}"
        )

    @move("pair NUMBER", "put another pair in brackets")
    def look(self, state: Merging, text: str) -> Turn[Merging]:
        return Turn(replace(state, at=int(self._place(state).read(text)) - 1), run="look")

    @move("count PAIR", "how often a pair turns up")
    def count(self, state: Merging, text: str) -> Turn[Merging]:
        counts = merges.pair_counts(state.tokens).items()
        times = sum(n for pair, n in counts if spelt("".join(pair)) == text.lower().replace(" ", ""))
        return Turn(state, f"{quoted(text)} turns up {counted(times, 'time')}.", run="look")

    @move("reset", "take back every merge")
    def reset(self, state: Merging, _: str) -> Turn[Merging]:
        return Turn(self.start())

    def _place(self, state: Merging) -> Knob:
        return Knob("pair", 1, len(_choices(state.tokens)), whole=True)

    def next_move(self, state: Merging) -> str | None:
        if self.stars(state) == 3:
            return None
        if [pair for pair, _ in state.made] != self.learned[: len(state.made)]:
            return "reset"
        return f"merge {spelt(''.join(self.learned[len(state.made)]))}"

    def pointer(self, state: Merging) -> str:
        if len(state.made) == self.budget:
            pair, saved = min(state.made, key=lambda made: made[1])
            return f"Your weakest merge was {spelt(''.join(pair))}, which saved {saved}. Undo back to it."
        pair, count = merges.pair_counts(state.tokens).most_common(1)[0]
        return f"The commonest pair now is {spelt(''.join(pair))}, {count} times."

    def facts(self, state: Merging) -> Mapping[str, str]:
        sizes = {
            "letters": len(self.text),
            "goal": self.shortest + self.LEEWAY[0],
            "shortest": self.shortest,
            "merges": self.budget,
        }
        return {name: str(size) for name, size in sizes.items()}

    def view(self, state: Merging) -> Board:
        in_hand = _choices(state.tokens)[state.at]
        pair = spelt("".join(in_hand))
        spare = len(state.made) < self.budget
        dial = self._place(state).dial(state.at + 1, None, f"merge {pair}" * spare, "merge it" * spare)
        ways: Block = (
            "pair ",
            structs.replace(dial, text=pair, setter="pair", verb="pair"),
            "   ",
            Entry(name="merge", text="or type a pair", verb="merge", action="merge it"),
            "   ",
            Button(name="reset", text="Reset", press="reset", action="reset"),
        )
        rows: list[tuple[Piece, ...]] = [(spelt("".join(pair)), f"saved {saved}") for pair, saved in state.made]
        sizes = {"letters": len(self.text), "yours": len(state.tokens), "goal": self.shortest + self.LEEWAY[0]}
        bars = [
            (name, str(size), Bar(size / len(self.text), "accent" if name == "yours" else "dim"))
            for name, size in sizes.items()
        ]
        rows += [(Ink("…", "dim", ""), "")] * (self.budget - len(rows))
        below: list[Panel | Column] = [
            Column([Panel("Merge", [ways]), Panel("Length, in tokens", [Table((), bars)])], 2),
            Panel(f"{len(state.made)} of {self.budget} merges", [Table((), rows)]),
        ]
        text = Panel(f"The text ({SPACE} is a space)", [token_line(state.tokens, in_hand)])
        return Board(Column([text, Row(below)]), counted(len(state.tokens), "token"))


@cache
def _orchard_merges() -> list[Pair]:
    return merges.learn_merges(" ".join(words_of(" ".join(practice_sentences()))), 150)


class OwnWords(Write):
    costs, prompt, LONG, MANY = "", "type a word", 5, 7

    def __init__(self, options: Settings, rng: Generator) -> None:
        self.merges = _orchard_merges()

    def tokens(self, word: str) -> Tokens:
        return merges.tokenised(f" {word}", self.merges)

    def read(self, text: str) -> str:
        if len(words := words_of(text)) != 1 or len(words[0]) > 30:
            raise MoveError("Give one word, of up to 30 letters.")
        return words[0]

    def _found(self, state: Writing) -> tuple[bool, bool]:
        sizes = [(len(word), len(self.tokens(word))) for word in state.entries]
        return any(letters >= self.LONG and n == 1 for letters, n in sizes), any(n >= self.MANY for _, n in sizes)

    def won(self, state: Writing) -> bool:
        return all(self._found(state))

    def result(self, state: Writing) -> Ink:
        word = state.entries[-1]
        return Ink(
            f"{counted(len(word), 'letter')} and the space before them, in {counted(len(self.tokens(word)), 'token')}."
        )

    def idea(self, state: Writing) -> str:
        return "xylophone" if self._found(state)[0] else "elephant"

    def pointer(self, state: Writing) -> str:
        return f"Try {self.idea(state)}."

    def facts(self, state: Writing) -> Mapping[str, str]:
        return {"long": str(self.LONG), "many": str(self.MANY), "merges": str(len(self.merges))}

    def view(self, state: Writing) -> Board:
        wanted = (f"{self.LONG} letters or more, in one token", f"{self.MANY} tokens or more")
        goals = [
            (Ink("✓", "good") if done else Ink("○", "dim"), text)
            for done, text in zip(self._found(state), wanted, strict=True)
        ]
        log = [(" ".join(map(spelt, self.tokens(word))), str(len(self.tokens(word)))) for word in state.entries]
        read = [Ink(sentence, "dim") for sentence in practice_sentences()[19::7][:4] if len(sentence) < 37]
        tried = Panel("As tokens", [Table((), log, follow=max(len(log) - 1, 0))])
        return Board(
            Column(
                [
                    Row([Panel("Wanted", [Table((), goals, "<<")]), Panel("Some of those sentences", read)]),
                    tried,
                    Panel("", [self.box()]),
                ]
            )
        )
