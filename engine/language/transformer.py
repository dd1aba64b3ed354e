"""A transformer, from tokens to the odds of the next one and back. This one class runs the tiny model and GPT-2."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

import numpy as np

from notmagic.engine.arrays import Floats, Integers
from notmagic.engine.language.blueprint import Blueprint
from notmagic.engine.language.parts import Back, Weights, attend, linear, neurons, normalise
from notmagic.engine.neurons.activations import softmax


class Memory:
    """The labels and contents of the tokens read so far, so that a new token need not read them all again."""

    def __init__(self, blueprint: Blueprint, texts: int, longest: int) -> None:
        shape = (blueprint.layers, 2, blueprint.heads, texts, longest, blueprint.width // blueprint.heads)
        self.kept, self.length = np.empty(shape, np.float32).swapaxes(-1, -2), 0

    def extended(self, layer: int, new: Floats) -> Floats:
        end = self.length + new.shape[-1]
        self.kept[layer, ..., self.length : end] = new
        return self.kept[layer, ..., :end]


@dataclass
class Trace:
    """What happened to the last token of the first text, layer by layer."""

    attention: list[Floats] = field(default_factory=list)  # (heads, tokens looked at)
    vectors: list[Floats] = field(default_factory=list)


class Transformer:
    def __init__(
        self,
        blueprint: Blueprint,
        weights: Mapping[str, Floats],
        slopes: Mapping[str, Floats] | None = None,
        removed: Collection[str] = (),
    ) -> None:
        """`slopes` is where `learn` writes. `removed` may hold "attention" and "neurons"."""
        self.blueprint, self.weights, self.slopes, self.removed = blueprint, weights, slopes or {}, removed
        room = slopes or dict.fromkeys(weights, np.empty(0))
        parts = (name.removesuffix(".bias") for name in weights if name.endswith(".bias"))
        self.parts = {
            part: Weights(
                weights[f"{part}.weight"],
                weights[f"{part}.bias"][:, None],
                room[f"{part}.weight"],
                room[f"{part}.bias"],
            )
            for part in parts
        }
        self.layers = [
            {name.removeprefix(f"h.{n}."): part for name, part in self.parts.items() if name.startswith(f"h.{n}.")}
            for n in range(blueprint.layers)
        ]

    def forward(
        self,
        tokens: Integers,
        memory: Memory | None = None,
        trace: Trace | None = None,
        tape: list[list[Back]] | None = None,
        steer: Floats | None = None,
    ) -> Floats:
        """(texts, tokens) -> (width, texts × tokens): each token's vector, once context has moved it.

        `steer` takes the place of the last token's own attention, in the first layer.
        """
        (texts, count), heads, start = tokens.shape, self.blueprint.heads, memory.length if memory else 0
        x = self.weights["wte.weight"][tokens] + self.weights["wpe.weight"][start : start + count]  # what, and where
        x = np.ascontiguousarray(x.reshape(texts * count, -1).T)
        for layer in range(self.blueprint.layers):
            part, backs = self.layers[layer], []
            if "attention" not in self.removed:
                y, back_norm = normalise(x, part["ln_1"])
                y, back_in = linear(y, part["attn.c_attn"])
                three = y.reshape(3, heads, -1, texts, count).swapaxes(2, 3)
                labels, contents = memory.extended(layer, three[1:]) if memory else three[1:]
                y, shares, back_blend = attend(three[0], labels, contents, None if layer else steer)
                y, back_out = linear(y, part["attn.c_proj"])
                x += y  # each part only adds a nudge to the vector
                backs.append([back_out, back_blend, back_in, back_norm])
                if trace:
                    trace.attention.append(shares[:, :, 0, -1].T.copy())
            if "neurons" not in self.removed:
                y, back_norm = normalise(x, part["ln_2"])
                y, back_neurons = neurons(y, part["mlp.c_fc"], part["mlp.c_proj"])
                x += y
                backs.append([back_neurons, back_norm])
            if trace:
                trace.vectors.append(x[:, count - 1].copy())
            if tape is not None:
                tape += backs
        if memory:
            memory.length += count
        return x

    def scores(self, vectors: Floats) -> Floats:
        """(width, n) -> (vocabulary, n). A token scores highly if its place on the map lies the same way."""
        return self.weights["wte.weight"] @ normalise(vectors, self.parts["ln_f"])[0]

    def next_scores(self, tokens: Integers, memory: Memory | None = None) -> Floats:
        """(texts, tokens) -> (texts, vocabulary), for the token after the last."""
        count = tokens.shape[1]
        return self.scores(np.ascontiguousarray(self.forward(tokens, memory)[:, count - 1 :: count])).T

    def learn(self, tokens: Integers, counted: Floats) -> float:
        """Fills in `slopes`, and returns the loss: the average surprise at each next token.

        `counted` is (texts, tokens - 1): 1 where a prediction matters, and 0 where it does not.
        """
        given, wanted, tape = tokens[:, :-1], tokens[:, 1:].ravel(), list[list[Back]]()
        word_map, columns, share = self.weights["wte.weight"], np.arange(wanted.size), counted.ravel() / counted.sum()
        final, back_final = normalise(self.forward(given, tape=tape), self.parts["ln_f"])
        odds = softmax(word_map @ final, axis=0)
        loss = float(-np.log(odds[wanted, columns] + 1e-30) @ share)

        odds[wanted, columns] -= 1  # the error at a score is its probability, less 1 for the right token
        odds *= share.astype(odds.dtype)
        np.matmul(odds, final.T, out=self.slopes["wte.weight"])
        error = back_final(word_map.T @ odds)
        for backs in reversed(tape):
            through = error
            for back in backs:
                through = back(through)
            error += through
        odds.fill(0)  # reused, to mark which token each column was
        odds[given.ravel(), columns] = 1
        self.slopes["wte.weight"][:] += odds @ error.T
        self.slopes["wpe.weight"].fill(0)
        self.slopes["wpe.weight"][: given.shape[1]] = error.reshape(-1, *given.shape).sum(axis=1).T
        return loss
