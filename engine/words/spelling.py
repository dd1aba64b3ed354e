"""What counts as a word, in any language that puts spaces between them."""

import unicodedata

_APOSTROPHES = str.maketrans("’‘ʼ`´", "'''''", "\u00ad\u200b\ufeff")
_JOINERS = "'\u200c\u200d"


def tidy_word(text: str) -> str:
    return " ".join(words_of(text)) or text.strip()


def words_of(text: str) -> list[str]:
    """In lower case, without digits or punctuation. An apostrophe inside a word stays."""
    text = text.lower() if text.isascii() else unicodedata.normalize("NFKC", text.translate(_APOSTROPHES)).lower()
    if text.isalpha():
        return [text]
    # Vowel signs and accents are not letters, but in many scripts words are made of them.
    kept = "".join(c if c.isalpha() or c in _JOINERS or unicodedata.category(c)[0] == "M" else " " for c in text)
    return [word for part in kept.split() if (word := part.strip("'"))]
