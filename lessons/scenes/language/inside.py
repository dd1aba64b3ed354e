"""The panels that show what a language model makes of a text."""

import numpy as np

from notmagic.engine.language.model import LanguageModel, Reading
from notmagic.engine.language.sampling import odds_from
from notmagic.lessons.showing.figures import percent
from notmagic.lessons.showing.view import Bar, Ink, Line, Piece, Table, Tone

WIDEST_TOKEN, FEW_LAYERS = 11, 3


def visible(token: str, widest: int = WIDEST_TOKEN) -> str:
    """So that spaces and line breaks can be seen."""
    token = token.replace(" ", "_").replace("\n", "\\n").replace("\t", "\\t")
    return token if len(token) <= widest else f"{token[: widest - 1]}…"


def token_strip(model: LanguageModel, reading: Reading, room: int) -> Line:
    """The last tokens, as many as fit in about `room` characters."""
    shown = [visible(token, 20) for token in model.shown(reading.tokens[-room:])]
    sizes = np.cumsum([len(token.encode()) + 1 for token in reversed(shown)])
    kept = shown[len(shown) - int(np.searchsorted(sizes, room, "right")) :]
    inks = (Ink(f"{token} ", "warm" if n % 2 else "cool") for n, token in enumerate(kept))
    return (*["… "] * (len(kept) < len(reading.tokens)), *inks)


def odds_bars(model: LanguageModel, reading: Reading, count: int, temperature: float = 1) -> Table:
    best = model.likeliest(reading.tokens, odds_from(reading.scores[-1], temperature), count)
    return Table(
        (),
        [(Ink(visible(token), spoken=f'"{visible(token)}"'), percent(odds, 1), Bar(odds)) for token, odds in best],
        follow=0,
    )


def attention_bars(model: LanguageModel, reading: Reading, layer: int, head: int, count: int) -> Table:
    shares = reading.attention[layer, head]
    most = np.argsort(-shares)[:count].tolist()
    names = model.shown(reading.tokens)
    return Table((), [(visible(names[n]), percent(shares[n]), Bar(shares[n], "warm")) for n in most], follow=0)


def layer_guesses(model: LanguageModel, reading: Reading, lit: int | None = None) -> Table:
    """Twelve layers go two to a row. A model with only a few has room for each one's runners-up."""
    tones: list[Tone] = ["accent" if n == lit else "plain" for n in range(len(reading.scores))]
    numbers = [Ink(str(n + 1), "dim", f"after layer {n + 1}") for n in range(len(tones))]
    rows: list[tuple[Piece, ...]] = []
    if len(tones) <= FEW_LAYERS:
        for number, tone, scores in zip(numbers, tones, reading.scores, strict=True):
            best = model.likeliest(reading.tokens, odds_from(scores), 4)
            rows += [
                ("" if n else number, Ink(visible(token), tone), percent(odds)) for n, (token, odds) in enumerate(best)
            ]
        return Table((), rows, "><>", follow=0)
    guesses = (
        visible(model.shown([*reading.tokens[-6:], token])[-1], 8) for token in reading.scores.argmax(axis=1).tolist()
    )
    # They are read out in order, from the first cell, and not two by two.
    shown = list(guesses)
    cells = [
        (Ink(str(n + 1), "dim", ""), Ink(guess, tones[n], "" if n else ", then ".join(shown)))
        for n, guess in enumerate(shown)
    ]
    half = (len(cells) + 1) // 2
    rows = [(*cells[n], *(cells[n + half] if n + half < len(cells) else ("", ""))) for n in range(half)]
    return Table((), rows, "><><", follow=0)
