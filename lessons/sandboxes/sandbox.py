"""A step that is never won."""

from importlib import import_module
from typing import Any

from notmagic.lessons.sandboxes import SANDBOXES
from notmagic.lessons.step import State, Step


class Sandbox(Step[State]):
    greeting = ""

    def won(self, state: State) -> bool:
        return False

    def next_move(self, state: State) -> None:
        return None


def open_sandbox(name: str, *material: object) -> Sandbox[Any]:
    module, _, kind = SANDBOXES[name].place.rpartition(".")
    sandbox: Sandbox[Any] = getattr(import_module(f"{__package__}.{module}"), kind)(*material)
    return sandbox
