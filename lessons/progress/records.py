"""What is saved. An export is these records as JSON."""

import os
import time
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

LARGEST_SEED = 2**32 - 1
Name = Annotated[str, Meta(min_length=1, max_length=100, pattern=r"^[\w.-]+\Z")]
Unsigned = Annotated[int, Meta(ge=0, le=LARGEST_SEED)]
Time = Annotated[float, Meta(ge=0, le=1e11)]


def new_id() -> str:
    return os.urandom(8).hex()


class SavedMove(Struct, frozen=True, array_like=True):
    step: Unsigned
    text: Annotated[str, Meta(max_length=1000, pattern=r"^[^\x00-\x1f\ud800-\udfff]*\Z")]
    at: Time


class Attempt(Struct):
    """One go at a level. Replaying its moves from its seed brings back its state."""

    level: Name
    edition: Unsigned
    seed: Unsigned
    id: Name = field(default_factory=new_id)
    finished: bool = False
    touched: Time = field(default_factory=time.time)
    moves: list[SavedMove] = []


class Export(Struct):
    notmagic_progress: Literal[1]
    stars: dict[Name, Annotated[int, Meta(ge=1, le=3)]]
    attempts: list[Attempt]
