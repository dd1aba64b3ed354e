"""The prompt: any text, and everything that the tiny transformer or GPT-2 does with it."""

from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

import numpy as np

from notmagic.engine.language import corpus, gpt2
from notmagic.engine.language.model import LanguageModel, Reading, tiny_model
from notmagic.engine.language.sampling import odds_from, roll
from notmagic.lessons import host
from notmagic.lessons.errors import MoveError, NotmagicError
from notmagic.lessons.kinds.knobs import Knob, Selector, by_name, read_setting, split_setting
from notmagic.lessons.sandboxes.sandbox import Sandbox
from notmagic.lessons.scenes.language import inside
from notmagic.lessons.showing.controls import Button, Entry
from notmagic.lessons.showing.figures import counted, fixed, percent
from notmagic.lessons.showing.view import Block, Board, Column, Panel, Row
from notmagic.lessons.step import Turn, move

MODELS = Selector("model", ("tiny", "gpt-2"))
FIRST_TEXT = {"tiny": "i see the old elephant by the river and its trunk", "gpt-2": "I want to grow an apple"}
LISTED = 20


@dataclass(frozen=True)
class Prompting:
    model: str
    tokens: tuple[int, ...]
    layer: float = 1
    head: float = 1
    temperature: float = 1
    rolls: int = 0


class Prompt(Sandbox[Prompting]):
    greeting = "Type any text to see inside the model. Roll, or run it, to let it write."

    def __init__(self, folder: Path | None = None) -> None:
        self.folder, self.seed = folder, int(np.random.default_rng().integers(2**32))
        self.reading = lru_cache(maxsize=2)(lambda name, tokens: self._model(name).read(tokens))
        self.panels = lru_cache(maxsize=2)(self._panels)
        self.greeting += f" {gpt2.WARNING}" if folder else ""

    def _model(self, name: str) -> LanguageModel:
        if name == "tiny":
            return tiny_model()
        folder = self.folder or gpt2.locate()
        host.use_every_core()
        return gpt2.load(folder)

    def _fresh(self, name: str) -> Prompting:
        return Prompting(name, tuple(self._model(name).tokeniser.encode(FIRST_TEXT[name])))

    def start(self) -> Prompting:
        return self._fresh("gpt-2" if self.folder else "tiny")

    def pointer(self, state: Prompting) -> str:
        if state.model == "tiny":
            return f"The tiny model's words: {' '.join(corpus.vocabulary()[1:])}"[:380]
        return "Try a list, a fact, a sum, or another language. Go through the heads to see what each looks at."

    def _knobs(self, state: Prompting) -> dict[str, Knob]:
        plan = self._model(state.model).transformer.blueprint
        return by_name(
            Knob("layer", 1, plan.layers, whole=True),
            Knob("head", 1, plan.heads, whole=True),
            Knob("temperature", 0, 3, 0.1),
        )

    @move("text TEXT", "give the model a new text")
    def text(self, state: Prompting, text: str) -> Turn[Prompting]:
        model = self._model(state.model)
        try:
            state = replace(state, tokens=tuple(model.tokeniser.encode(text)))
        except NotmagicError as error:
            raise MoveError(f"{error} /hint lists its words, and gpt-2 takes any text.") from None
        split = any("\\x" in token for token in model.shown(state.tokens))
        return Turn(
            state,
            "A token such as \\xe4 is one byte of a character that has no token of its own. " * split
            + self._overflow(state),
        )

    def _overflow(self, state: Prompting) -> str:
        context = self._model(state.model).transformer.blueprint.context
        over = len(state.tokens) - context
        return f"Its context is {context:,} tokens, so it cannot see the first {over:,}." if over > 0 else ""

    @move("set NAME VALUE", "choose the model, layer, head or temperature")
    def set(self, state: Prompting, text: str) -> Turn[Prompting]:
        name, value = split_setting(text, [MODELS.name, *self._knobs(state)])
        if name == MODELS.name:
            chosen = MODELS.read(value.replace("gpt2", "gpt-2"))
            return Turn(self._fresh(chosen), "" if chosen == "tiny" else gpt2.WARNING, "accent")
        name, number = read_setting(text, self._knobs(state))
        return Turn(replace(state, **{name: number}), run=name)  # type: ignore[arg-type]

    @move("roll", "pick the next token by a roll of the die")
    def roll(self, state: Prompting, _: str) -> Turn[Prompting]:
        model, throw = self._model(state.model), np.random.default_rng([self.seed, state.rolls]).random()
        odds = odds_from(self.reading(state.model, state.tokens).scores[-1], state.temperature)
        order = np.argsort(-odds)
        place = int(roll(odds[order], throw))
        token = int(order[place])
        state = replace(state, tokens=(*state.tokens[-2000:], token), rolls=state.rolls + 1)
        landed = (
            f"{inside.visible(model.shown(state.tokens[-7:])[-1])}, choice {place + 1:,} at {percent(odds[token], 1)}"
        )
        reply = f"Rolled {fixed(throw)}: with the odds laid end to end, that is {landed}. {self._overflow(state)}"
        return Turn(state, reply, halts=token == model.tokeniser.stop)

    def _panels(self, name: str, tokens: tuple[int, ...], temperature: float) -> tuple[Block, Block, Block]:
        model, reading = self._model(name), self.reading(name, tokens)
        return (
            inside.token_strip(model, reading, 130),
            inside.layer_guesses(model, reading),
            inside.odds_bars(model, reading, LISTED, temperature),
        )

    def view(self, state: Prompting) -> Board:
        model, knobs = self._model(state.model), self._knobs(state)
        reading: Reading = self.reading(state.model, state.tokens)
        strip, guesses, odds = self.panels(state.model, state.tokens, state.temperature)
        ways = (
            Entry(name="text", text="type a text", verb="text", action="read it"),
            "  ",
            Button(name="roll", text="Roll", press="roll", action="roll"),
            "  temperature ",
            knobs["temperature"].dial(state.temperature, None, "roll", "roll"),
            "  model ",
            MODELS.switch(state.model),
        )
        which = ("layer", knobs["layer"].dial(state.layer), " head", knobs["head"].dial(state.head))
        attention = inside.attention_bars(model, reading, int(state.layer) - 1, int(state.head) - 1, LISTED)
        three = [
            Panel("The last token looks at", [which, attention], 27),
            Panel("Guess after each layer", [guesses], 28),
            Panel("Next token", [odds], 25),
        ]
        layout = Column([Panel("", [ways]), Panel("Tokens (_ is a space)", [strip]), Row(three)])
        return Board(layout, counted(len(state.tokens), "token"), run="roll", pace=0.3)
