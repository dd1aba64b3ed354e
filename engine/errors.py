"""The one family of errors whose message is written for the player."""


class NotmagicError(Exception):
    """Bad input, with a one-line message that names the cause."""
