import json
import time

import numpy as np
import pytest
from safetensors.numpy import save_file

from notmagic.assets import blocked_words
from notmagic.engine.errors import NotmagicError
from notmagic.engine.language import gpt2, tiny
from notmagic.engine.language.blueprint import Blueprint
from notmagic.engine.language.sampling import odds_from
from notmagic.engine.language.transformer import Transformer
from notmagic.lessons import download
from notmagic.lessons.levels.catalog import COURSE
from notmagic.lessons.levels.check import check_level
from support.player import Player, winning_keys
from support.terminal import run

PLAN = Blueprint(vocabulary=256, context=24, width=8, layers=3, heads=2)
WEIGHTS = PLAN.tables(tiny.random_weights(np.random.default_rng(0), PLAN))


@pytest.fixture
def checkpoint(tmp_path):
    """A GPT-2 in miniature, with a token for each byte."""
    folder = tmp_path / "model"
    folder.mkdir()
    alphabet = [chr(n) for n in (*range(33, 127), *range(161, 173), *range(174, 324))]
    by_bytes = {"type": "ByteLevel", "add_prefix_space": False, "trim_offsets": True, "use_regex": True}
    model = {"type": "BPE", "vocab": {letter: n for n, letter in enumerate(alphabet)}, "merges": []}
    tokenizer = {"version": "1.0", "added_tokens": [], "pre_tokenizer": by_bytes, "decoder": by_bytes, "model": model}
    (folder / "tokenizer.json").write_text(json.dumps(tokenizer))
    save_file({f"transformer.{name}": table for name, table in WEIGHTS.items()}, folder / "model.safetensors")
    keys = ("vocab_size", "n_positions", "n_embd", "n_layer", "n_head")
    (folder / "config.json").write_text(json.dumps(dict(zip(keys, PLAN, strict=True))))
    return folder


def test_a_checkpoint_loads_and_gives_its_own_odds(checkpoint):
    result = json.loads(run("gpt", "Hi 世", "--model", checkpoint, "--json").stdout)
    assert result["tokens"] == ["H", "i", " ", "\\xe4", "\\xb8", "\\x96"]
    tokens = np.array([gpt2.load(checkpoint).tokeniser.encode("Hi 世")])
    best = odds_from(Transformer(PLAN, WEIGHTS).next_scores(tokens)).max()
    assert result["next"][0]["probability"] == pytest.approx(best, abs=1e-5)


def test_text_past_the_context_is_cut_and_writing_goes_on(checkpoint):
    done = run("gpt", "x" * 30, "--model", checkpoint, "--generate", 60, "--seed", 1, "--json")
    assert "first 6 were left out" in done.stderr
    assert len(json.loads(done.stdout)["generated"]) > PLAN.context


def test_a_blocked_word_is_masked_even_across_tokens(checkpoint):
    model, word = gpt2.load(checkpoint), min(blocked_words(), key=lambda word: (abs(len(word) - 5), word))
    assert "".join(model.shown(model.tokeniser.encode(f"a {word.title()}!"))) == "a *****!"


@pytest.mark.parametrize("file", gpt2.FILES)
def test_a_damaged_checkpoint_is_refused_in_one_line(checkpoint, file):
    (checkpoint / file).write_bytes((checkpoint / file).read_bytes()[:40])
    done = run("gpt", "hello", "--model", checkpoint)
    assert (done.returncode, done.stderr.count("\n"), "does not hold" in done.stderr) == (2, 1, True)


def test_nothing_is_fetched_unasked_and_offline_says_what_to_do():
    assert "550 MB" in run("gpt", "hello").stderr
    offline = run("gpt", "--fetch")
    assert (offline.returncode, "NOTMAGIC_GPT2" in offline.stderr) == (2, True)


def test_without_the_model_its_level_is_skipped_and_the_course_goes_on(course, progress):
    (result,) = json.loads(run("check", "real-gpt", "--json").stdout)
    assert result["ok"] is None
    assert "not on this computer" in result["skipped"]
    player = Player(course, progress, "real-gpt")
    assert "550 MB" in player.text
    assert "A chatbot" in player.press("n")


def finish_fetching(player):
    while player.shell.screen.pace():
        time.sleep(0.01)
        player.shell.screen.tick()
    return player.text


def test_a_download_can_fail_be_stopped_and_then_succeed(course, progress, checkpoint, monkeypatch):
    def fail(report):
        raise NotmagicError("No network.")

    def crawl(report):
        while True:
            report(0.5)
            time.sleep(0.01)

    player = Player(course, progress)
    player.shell.explore("prompt")
    player.type("/set model gpt-2")
    monkeypatch.setattr(download, "fetch", fail)
    player.press("y")
    assert "No network." in finish_fetching(player)
    monkeypatch.setattr(download, "fetch", crawl)
    assert "Stopped" in player.press("y", "n")
    monkeypatch.setattr(download, "fetch", lambda report: monkeypatch.setenv("NOTMAGIC_GPT2", str(checkpoint)))
    player.press("y")
    assert "unfiltered" in finish_fetching(player)


def test_the_prompt_rolls_and_explains_its_limits(course, progress):
    player = Player(course, progress)
    player.shell.explore("prompt")
    assert "knows only 77 words" in player.type("hello")
    assert "cannot see the first 5" in player.type("the " * 20)
    player.type("i see the old car and its trunk")
    assert "that is _holds, choice 1" in player.type("/roll")
    assert not player.canvas.clipped


def test_the_course_ends_with_a_recap_that_names_real_files(course, progress):
    player = Player(course, progress, "chatbot")
    for key in winning_keys(player.shell):
        player.press(key)
    assert "Read: engine/layers/pipeline.py" in " ".join(player.press("enter").split())
    assert all((COURSE.parents[1] / level.code).is_file() for level in course)


@pytest.mark.gpt
def test_the_real_model():
    result = json.loads(run("gpt", "I want to grow an apple", "--json").stdout)
    top = [(one["token"], round(one["probability"], 4)) for one in result["next"][:3]]
    assert top == [(" tree", 0.2062), (".", 0.0959), (",", 0.0928)]


@pytest.mark.gpt
def test_the_real_level(course, progress):
    assert check_level(course, "real-gpt", range(6)) == []
    player = Player(course, progress, "real-gpt")
    for key in winning_keys(player.shell):
        player.press(key)
        assert not player.canvas.clipped, player.text
    assert progress.stars() == {"real-gpt": 3}
