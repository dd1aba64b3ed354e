"""GPT-2 beside transformers on torch, each as a whole command on the same threads."""

import json
import sys

from benchmarks.report import report, timed
from notmagic.engine.language import gpt2
from support.terminal import NOTMAGIC

PEER = """
import json, sys, time, torch
from transformers import AutoModelForCausalLM, AutoTokenizer
folder, text, count = sys.argv[1:]
words, model = AutoTokenizer.from_pretrained(folder), AutoModelForCausalLM.from_pretrained(folder)
tokens = torch.tensor([words.encode(text)[-1024:]])
with torch.inference_mode():
    odds = model(tokens, logits_to_keep=1).logits[0, -1].softmax(0).topk(10).values.tolist()
    started = time.perf_counter()
    if int(count):
        model.generate(tokens, min_new_tokens=int(count), max_new_tokens=int(count), do_sample=False)
print(json.dumps({"odds": odds, "seconds": time.perf_counter() - started}))
"""
OURS = """
import itertools, json, sys, time, numpy, pathlib
from notmagic.engine.language import gpt2
folder, text, count = sys.argv[1:]
model = gpt2.load(pathlib.Path(folder))
started = time.perf_counter()
list(itertools.islice(model.write(model.tokeniser.encode(text), numpy.random.default_rng(), 0), int(count)))
print(json.dumps({"seconds": time.perf_counter() - started}))
"""
PROMPTS = {
    "6 tokens": "I want to grow an apple",
    "other scripts": "Καλημέρα, 世界! नमस्ते <|endoftext|>  naïve\n\ttabs",
    "past the context": "The quick brown fox, number 12, jumps over the lazy dog. " * 90,
}


def main():
    gpt2.fetch(gpt2.NAME, lambda share: None)
    folder = gpt2.locate()
    for name, text in PROMPTS.items():
        ours, our_peak, said = timed(NOTMAGIC, "gpt", text, "--json", runs=3)
        theirs, their_peak, peer_said = timed(sys.executable, "-c", PEER, folder, text, 0, runs=2)
        pairs = zip(json.loads(said)["next"], json.loads(peer_said)["odds"], strict=True)
        gap = max(abs(one["probability"] - other) for one, other in pairs)
        figures = f"{ours:.2f} s against {theirs:.2f}: {theirs / ours:.1f}x; {our_peak:.0f} MB against {their_peak:.0f}"
        met = theirs >= 2 * ours and our_peak <= their_peak and gap < 0.001
        report(f"first answer, {name}", f"{figures}; odds within {gap:.6f}", met)
    for count in (40, 300):
        runs = (timed(sys.executable, "-c", script, folder, PROMPTS["6 tokens"], count) for script in (OURS, PEER))
        ours, theirs = (count / json.loads(said)["seconds"] for *_, said in runs)
        report(
            f"writing {count} tokens", f"{ours:.1f}/s against {theirs:.1f}: {ours / theirs:.2f}x", ours >= 2 * theirs
        )
