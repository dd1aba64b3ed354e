"""What can be wrong with a move, a level or saved progress."""

import re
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


def in_plain_words(error: Exception, text: str = "", known: Iterable[str] = ()) -> str:
    """What a TOML parser or msgspec says about a level file's `text`, for a teacher. `known` are its keys."""
    said = str(error)
    if line := re.search(r"at line (\d+)", said):
        curly = set(text.split("\n")[int(line[1]) - 1]) & set("“”‘’")
        return said + '. Put straight quotes (") around text, not curly ones' * bool(curly)
    if unknown := re.match(r"Object contains unknown field `(.*?)`", said):
        return f"there is no setting called {quoted(unknown[1])}. {suggest(unknown[1], known)}"
    said = re.sub(r"Object missing required field `(\w+)`", r"\1 is missing", said)
    said = re.sub(r" - at `\$(\.steps\[\d+\])?\.?(.*)`", lambda place: f", in {place[2]}" * bool(place[2]), said)
    for jargon, word in {
        "str": "text in quotes",
        "int": "a whole number",
        "float": "a number",
        "array": "a [list]",
    }.items():
        said = said.replace(f"`{jargon}`", word)
    return said
