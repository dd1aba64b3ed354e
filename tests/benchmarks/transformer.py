"""One training step of the tiny transformer, beside the same model in PyTorch on the same threads."""

import time

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from benchmarks.report import report
from notmagic.engine.language import tiny


class Block(nn.Module):
    def __init__(self, width, heads):
        super().__init__()
        self.heads, self.norm = heads, nn.LayerNorm(width)
        self.three, self.out = nn.Linear(width, 3 * width), nn.Linear(width, width)
        self.neurons = nn.Sequential(
            nn.LayerNorm(width), nn.Linear(width, 4 * width), nn.GELU("tanh"), nn.Linear(4 * width, width)
        )

    def forward(self, x):
        three = self.three(self.norm(x)).view(*x.shape[:2], 3, self.heads, -1).permute(2, 0, 3, 1, 4)
        x = x + self.out(functional.scaled_dot_product_attention(*three, is_causal=True).transpose(1, 2).flatten(2))
        return x + self.neurons(x)


def torch_step(plan, tokens):
    words, places = nn.Embedding(plan.vocabulary, plan.width), nn.Embedding(plan.context, plan.width)
    body = nn.Sequential(*(Block(plan.width, plan.heads) for _ in range(plan.layers)), nn.LayerNorm(plan.width))
    weights = [*words.parameters(), *places.parameters(), *body.parameters()]
    assert sum(table.numel() for table in weights) == plan.parameters
    optimiser, tokens = torch.optim.Adam(weights, 0.005), torch.from_numpy(tokens)

    def step():
        scores = body(words(tokens[:, :-1]) + places.weight) @ words.weight.T
        optimiser.zero_grad()
        functional.cross_entropy(scores.flatten(0, 1), tokens[:, 1:].flatten()).backward()
        optimiser.step()

    return step


def milliseconds(step):
    time.sleep(0.3)  # so that the other library's threads stop spinning
    started = time.perf_counter()
    for _ in range(100):
        step()
    return 10 * (time.perf_counter() - started)


def main():
    rng = np.random.default_rng(0)
    for plan, batch in ((tiny.TINY, 32), (tiny.TINY, 8), (tiny.TINY._replace(width=64, context=32, heads=4), 32)):
        tokens = rng.integers(1, plan.vocabulary, (batch, plan.context + 1))
        student, peer = tiny.Student(tiny.random_weights(rng, plan), 0.005, blueprint=plan), torch_step(plan, tokens)
        pairs = [(milliseconds(lambda: student.step(tokens)), milliseconds(peer)) for _ in range(5)]  # noqa: B023
        ours, theirs = np.median(pairs, axis=0)
        figures = f"{ours:.2f} ms against {theirs:.2f}: {theirs / ours:.2f}x"
        report(f"{plan.parameters:,} parameters, batch {batch}", figures, bool(theirs >= 1.5 * ours))
