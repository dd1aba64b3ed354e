"""What can be wrong with a move, a level or saved progress."""

from collections.abc import Iterable

from notmagic.engine.errors import ModelMissingError, NotmagicError, quoted

__all__ = ["LevelError", "ModelMissingError", "MoveError", "NotmagicError", "ProgressError", "quoted", "suggest"]


class MoveError(NotmagicError):
    """A move that cannot be made. It changes nothing and costs nothing."""


class LevelError(NotmagicError):
    """A level that is missing or wrongly written."""


class ProgressError(NotmagicError):
    """Progress that cannot be read or written."""


def suggest(word: str, options: Iterable[str], most: int = 12, cutoff: float = 0.6) -> str:
    """The end of a message about an unknown word: the likeliest fix, or else the choices."""
    from difflib import get_close_matches  # only a typo pays for this import

    choices = list(options)
    if close := get_close_matches(word[:50], choices, n=1, cutoff=cutoff):
        return f"Did you mean {close[0]}?"
    return f"Choose from: {', '.join(choices[:most])}{', …' if len(choices) > most else '.'}"
