"""notmagic gpt, and notmagic prompt"""

import json
import sys
from argparse import Namespace
from itertools import chain, islice
from pathlib import Path

import numpy as np

from notmagic.engine.errors import ModelMissingError, NotmagicError
from notmagic.engine.language import gpt2
from notmagic.engine.language.model import masked
from notmagic.engine.language.sampling import odds_from
from notmagic.tui.commands.meter import meter
from notmagic.tui.glyphs import printable


def obtain(name: str | None, agreed: bool = False) -> Path:
    """The model's folder, after asking whether to download it if need be."""
    try:
        return gpt2.locate(name)
    except ModelMissingError:
        if not gpt2.installed():
            raise
    name = gpt2.chosen(name)
    question = f"{name} is a download of {gpt2.size_of(name):,} MB from the Hugging Face hub."
    if not agreed and not sys.stdin.isatty():
        raise NotmagicError(
            f"{question} To agree to it, run: notmagic gpt --fetch" + f" --model {name}" * (name != gpt2.NAME)
        )
    print(question, *["Fetch it? (y/n) "] * (not agreed), end="\n" * agreed, file=sys.stderr, flush=True)
    if not agreed and sys.stdin.readline().strip().lower() not in ("y", "yes"):
        raise NotmagicError("Nothing was fetched. The rest of the course works without GPT-2.")
    try:
        with meter("Fetching") as report:
            gpt2.fetch(name, report)
    except KeyboardInterrupt:
        print("\nStopped. To try again, run: notmagic gpt --fetch", file=sys.stderr)
        raise
    return gpt2.locate(name)


def prompt(options: Namespace) -> int:
    from notmagic.tui.commands.play import explore

    return explore(options, "prompt", options.model and obtain(options.model))


def gpt(options: Namespace) -> int:
    if options.text is None and not options.fetch:
        raise NotmagicError('Give some text, as in: notmagic gpt "I want to grow an apple"')
    folder = obtain(options.model, options.fetch)
    if options.text is None:
        print(f"The model is ready, in {folder}")
        return 0
    model = gpt2.load(folder)
    tokens, context = model.tokeniser.encode(options.text), model.transformer.blueprint.context
    dropped, tokens = max(len(tokens) - context, 0), tokens[-context:]
    writing = model.write(tokens, np.random.default_rng(options.seed), options.temperature, options.top_k)
    first = next(writing)
    odds = model.likeliest(tokens, odds_from(first[1]), options.count)
    written = []
    for token, _ in islice(chain([first], writing), options.generate):
        if token == model.tokeniser.stop:
            break
        written.append(token)
    # A blocked word may begin in the prompt and end in what follows.
    ending = masked(model.text([*tokens, *written]))[len(model.text(tokens)) :]
    if dropped:
        print(f"The model reads at most {context:,} tokens, so the first {dropped:,} were left out.", file=sys.stderr)
    if options.json:
        result = {"tokens": model.shown(tokens), "next": [{"token": t, "probability": round(p, 6)} for t, p in odds]}
        print(json.dumps(result | {"dropped": dropped} | ({"generated": ending} if options.generate else {}), indent=2))
        return 0
    print(f"{len(tokens):,} tokens: {printable('|'.join(model.shown(tokens)))}")
    if any("\\x" in token for token in model.shown(tokens)):
        print("(A token such as \\xe4 is one byte of a character that has no token of its own.)")
    print(
        *(f"{probability:.4f}  {printable(json.dumps(token, ensure_ascii=False))}" for token, probability in odds),
        sep="\n",
    )
    if options.generate:
        print("", *map(printable, (masked(options.text) + ending).splitlines()), sep="\n")
    print(gpt2.WARNING, file=sys.stderr)
    return 0
