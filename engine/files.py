"""Reading a player's own file."""

from pathlib import Path

from notmagic.engine.errors import NotmagicError

ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


def read_bytes(file: Path, largest: int) -> bytes:
    with file.open("rb") as opened:
        content = b"" if file.stat().st_size > largest else opened.read(largest + 1)
    if max(len(content), file.stat().st_size) > largest:
        raise NotmagicError(f"{file.name} is over the limit of {largest // 10**6} MB.")
    if not content.strip():
        raise NotmagicError(f"{file.name} is empty.")
    return content


def read_text(file: Path, largest: int) -> str:
    from charset_normalizer import from_bytes  # the game starts sooner without it

    found = from_bytes(
        read_bytes(file, largest), threshold=0.5, cp_isolation=ENCODINGS, preemptive_behaviour=False
    ).best()
    if found is None or "\0" in (text := str(found)):
        raise NotmagicError(f"{file.name} is not plain text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8 text.")
    return text
