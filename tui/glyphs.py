"""Which characters may reach a terminal, and what stands in for them on one that only has ASCII."""

import codecs
import locale
import os
import sys
import unicodedata

_STAND_INS = {
    "─━╌–—−": "-", "│┃╎╵": "|", "┌┐└┘├┤┬┴┼╭╮╰╯": "+", "✗": "x", "✓√": "v", "★×": "*", "☆·…┈": ".",
    "●•": "o", "○": "O", "◆": "#", "▶▸→›»": ">", "◀◂←‹«": "<", "▲↑": "^", "▼↓": "v", "█▓▆▄": "#",
    "▒═": "=", "▖░": ":", "“”": '"', "‘’": "'", "²": "2", "°": "o", "≈": "~",
    "÷": "/", "␣": "_", "±": "+",
}  # fmt: skip


def _for_braille(dots: int) -> str:
    top, bottom = dots & 0x1B, dots & 0xE4
    return ":" if dots & 0x09 and dots & 0xC0 else "-" if top and bottom else "'" if top else "."


_TO_ASCII = {ord(glyph): plain for glyphs, plain in _STAND_INS.items() for glyph in glyphs}
_TO_ASCII |= {0x2800 + dots: _for_braille(dots) for dots in range(1, 256)}


def to_ascii(text: str) -> str:
    """One ASCII character for each character, so that nothing shifts."""
    text = text.translate(_TO_ASCII)
    if text.isascii():
        return text
    return "".join(unicodedata.normalize("NFD", c)[0] for c in text).encode("ascii", "replace").decode()


def printable(text: str) -> str:
    """Without control characters, which could move the cursor or worse."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else " " if c.isspace() else "" for c in text)


def wants_ascii() -> bool:
    if sys.platform == "win32":
        return False
    # Python quietly treats the C locale as UTF-8, but a terminal that is set to it may not.
    named = os.environ.get("LC_ALL") or os.environ.get("LC_CTYPE") or os.environ.get("LANG")
    if named in ("C", "POSIX") or (named and "." in named and "utf" not in named.lower()):
        return True
    return codecs.lookup(locale.getencoding()).name != "utf-8"
