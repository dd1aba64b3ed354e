"""Finding, fetching and loading GPT-2. Its weights go into the same Transformer as the tiny model's."""

import json
import os
import re
import threading
from collections.abc import Callable
from functools import cache
from importlib.util import find_spec
from logging import CRITICAL
from pathlib import Path
from typing import Any

import numpy as np

from notmagic.engine.arrays import Floats
from notmagic.engine.errors import ModelMissingError, NotmagicError
from notmagic.engine.language.blueprint import Blueprint
from notmagic.engine.language.model import LanguageModel
from notmagic.engine.language.transformer import Transformer

NAME, MEGABYTES = "openai-community/gpt2", 550
FILES = ("config.json", "tokenizer.json", "model.safetensors")
_LOADING = threading.Lock()
WARNING = "GPT-2 learned from unfiltered internet text, and can be wrong or offensive. Blocked words are masked."
INSTALL = "GPT-2 needs the gpt extra. In the game's folder, run: make gpt (or: pipx install --force '.[gpt]')"


def installed() -> bool:
    return all(map(find_spec, ("huggingface_hub", "safetensors", "threadpoolctl", "tokenizers")))


def chosen(name: str | None = None) -> str:
    name = name or os.environ.get("NOTMAGIC_GPT2") or NAME
    return NAME if name == "gpt2" and not Path(name).is_dir() else name


def locate(name: str | None = None) -> Path:
    """The folder that holds a model, by its path or its name on the hub. Never goes to the network."""
    name = chosen(name)
    if not installed():
        raise ModelMissingError(INSTALL)
    if (folder := Path(name).expanduser()).is_dir():
        return folder
    if not re.fullmatch(r"(\w[\w.-]{0,95}/)?\w[\w.-]{0,95}", name):
        raise NotmagicError(f"{name} is neither a folder nor the name of a model on the hub.")
    from huggingface_hub import constants

    # The hub's documented layout. Its own look-up first imports a web client, which takes half as long as starting.
    kept = Path(constants.HF_HUB_CACHE, f"models--{name.replace('/', '--')}")
    latest = kept / "refs" / "main"
    folder = kept / "snapshots" / (latest.read_text("utf-8").strip() if latest.is_file() else "main")
    if not all((folder / file).is_file() for file in FILES):
        size = f" ({MEGABYTES} MB)" * (name == NAME)
        raise ModelMissingError(f"{name} is not on this computer. To fetch it{size}, run: notmagic gpt --fetch")
    return folder


def size_of(name: str) -> int:
    """In megabytes. For any model but the usual one, this asks the hub."""
    if name == NAME:
        return MEGABYTES
    from huggingface_hub import get_hf_file_metadata, hf_hub_url

    return round((_from_hub(name, lambda: get_hf_file_metadata(hf_hub_url(name, FILES[-1]))).size or 0) / 1e6)


def fetch(name: str, report: Callable[[float], None]) -> None:
    """`report` is told the share that has come, and may raise KeyboardInterrupt to stop."""
    from huggingface_hub import constants, hf_hub_download, logging
    from huggingface_hub.utils.tqdm import tqdm

    class Meter(tqdm):
        def __init__(self, *_: object, total: float | None = None, initial: float = 0, **__: object) -> None:
            super().__init__(disable=True)  # type: ignore[no-untyped-call]
            self.whole, self.come = total or 1, initial

        def update(self, n: float | None = 1) -> None:
            self.come += n or 0
            report(min(self.come / self.whole, 1) if self.whole > 1e7 else 0)

    logging.set_verbosity(CRITICAL)  # it would write over the screen
    constants.HF_HUB_DISABLE_XET = True  # a plain download is the kind that can be stopped
    _from_hub(name, lambda: [hf_hub_download(name, file, tqdm_class=Meter) for file in FILES])


def _from_hub(name: str, ask: Callable[[], Any]) -> Any:
    try:
        return ask()
    except Exception as error:  # each release of the hub's client has its own family of errors
        cause = (
            (getattr(error, "strerror", "") or str(error) or type(error).__name__).splitlines()[0].split(". ")[0][:90]
        )
        folder = f"or put {', '.join(FILES)} in a folder and set NOTMAGIC_GPT2 to it"
        raise NotmagicError(f"Could not fetch {name} ({cause}). Try again when online, {folder}.") from None


class BytePairs:
    def __init__(self, folder: Path, stop: int) -> None:
        from tokenizers import Tokenizer

        tokenizer, listing = Tokenizer.from_file(str(folder / FILES[1])), json.loads((folder / FILES[1]).read_bytes())
        self._encoder: Any = getattr(tokenizer, "compile", lambda: tokenizer)()  # version 1 must be compiled first
        self.stop, self._spellings = stop, {token: text for text, token in listing["model"]["vocab"].items()}
        # The file spells each byte as a visible character: itself if it is one, and otherwise one from 256 on.
        visible = [*range(33, 127), *range(161, 173), *range(174, 256)]
        hidden = (byte for byte in range(256) if byte not in visible)
        self._bytes = {256 + n: byte for n, byte in enumerate(hidden)}

    def encode(self, text: str) -> list[int]:
        whole = text.encode("utf-8", "replace").decode()  # a shell may pass on half a character
        return list(self._encoder.encode(whole, add_special_tokens=False).ids) or [self.stop]

    def spelling(self, token: int) -> bytes:
        return self._spellings.get(token, "").translate(self._bytes).encode("latin-1", "replace")


def _weights(file: Path, plan: Blueprint) -> dict[str, Floats]:
    from safetensors import safe_open

    weights = {}
    for name, shape in plan.shapes().items():
        # Opened afresh each time, or the whole file would stay in memory beside its copy.
        with safe_open(str(file), "numpy") as opened:
            stored = next((key for key in (name, f"transformer.{name}") if key in opened.keys()), name)  # noqa: SIM118
            weights[name] = opened.get_tensor(stored).astype(np.float32, copy=False)
        if weights[name].shape != shape:
            raise ValueError(f"{name} has shape {weights[name].shape}, not {shape}")
    return weights


def load(folder: Path) -> LanguageModel:
    with _LOADING:
        return _load(folder)


@cache
def _load(folder: Path) -> LanguageModel:
    if missing := [file for file in FILES if not (folder / file).is_file()]:
        raise NotmagicError(f"{folder} has no {missing[0]}.")
    try:
        config = json.loads((folder / FILES[0]).read_bytes())
        usual = {
            "model_type": "gpt2",
            "activation_function": "gelu_new",
            "layer_norm_epsilon": 1e-5,
            "scale_attn_weights": True,
            "scale_attn_by_inverse_layer_idx": False,
            "tie_word_embeddings": True,
        }
        if odd := [key for key, value in usual.items() if config.get(key, value) != value]:
            raise ValueError(f"its {odd[0]} is {config[odd[0]]}")
        plan = Blueprint(*(int(config[key]) for key in ("vocab_size", "n_positions", "n_embd", "n_layer", "n_head")))
        tokeniser = BytePairs(folder, min(config.get("eos_token_id") or plan.vocabulary, plan.vocabulary - 1))
        return LanguageModel("GPT-2", Transformer(plan, _weights(folder / FILES[2], plan)), tokeniser)
    except Exception as error:  # the two readers raise a bare Exception for a damaged file
        raise NotmagicError(f"{folder} does not hold a GPT-2 that can be read: {error}") from None
