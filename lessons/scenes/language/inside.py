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
    tones: list[Tone] = ["accent" if n == lit else "plain" for n in range(len(reading.scores))]
    return (_with_runners_up if len(tones) <= FEW_LAYERS else _two_to_a_row)(model, reading, tones)


def _with_runners_up(model: LanguageModel, reading: Reading, tones: list[Tone]) -> Table:
    rows: list[tuple[Piece, ...]] = []
    for layer, (tone, scores) in enumerate(zip(tones, reading.scores, strict=True), 1):
        number = Ink(str(layer), "dim", f"after layer {layer}")
        best = model.likeliest(reading.tokens, odds_from(scores), 4)
        rows += [
            ("" if n else number, Ink(visible(token), tone), percent(odds)) for n, (token, odds) in enumerate(best)
        ]
    return Table((), rows, "><>", follow=0)


def _two_to_a_row(model: LanguageModel, reading: Reading, tones: list[Tone]) -> Table:
    """So that twelve layers fit. They are read out in order, from the first cell, and not two by two."""
    best = reading.scores.argmax(axis=1).tolist()
    guesses = [visible(model.shown([*reading.tokens[-6:], token])[-1], 8) for token in best]
    cells = [
        (Ink(str(n + 1), "dim", ""), Ink(guess, tones[n], "" if n else ", then ".join(guesses)))
        for n, guess in enumerate(guesses)
    ]
    half = (len(cells) + 1) // 2
    rows = [(*cells[n], *(cells[n + half] if n + half < len(cells) else ("", ""))) for n in range(half)]
    return Table((), rows, "><><", follow=0)
