"""The one family of errors whose message is written for the player."""


class NotmagicError(Exception):
    """Bad input, with a one-line message that names the cause."""


def quoted(text: str, longest: int = 30) -> str:
    """Someone's own text, short enough for a one-line message."""
    return f"'{text}'" if len(text) <= longest else f"'{text[:longest]}…'"


class ModelMissingError(NotmagicError):
    """GPT-2 is not on this computer."""
