"""Opens the progress file, whatever state it and its disk are in."""

import os
import sqlite3
import time
from pathlib import Path

VERSION = 1
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS stars (level TEXT PRIMARY KEY, stars INTEGER NOT NULL);
CREATE TABLE IF NOT EXISTS attempts (
    level TEXT NOT NULL, edition INTEGER NOT NULL, seed INTEGER NOT NULL,
    id TEXT PRIMARY KEY, finished INTEGER NOT NULL, touched REAL NOT NULL
);
CREATE TABLE IF NOT EXISTS moves (
    attempt TEXT NOT NULL, number INTEGER NOT NULL, step INTEGER NOT NULL,
    text TEXT NOT NULL, at REAL NOT NULL, PRIMARY KEY (attempt, number)
) WITHOUT ROWID;
PRAGMA user_version = {VERSION};
COMMIT;
"""


class _FromTheFutureError(Exception):
    pass


def home() -> Path:
    if folder := os.environ.get("NOTMAGIC_HOME"):
        return Path(folder).expanduser()
    from platformdirs import user_data_path

    return user_data_path("notmagic", appauthor=False)


def cause_of(error: Exception) -> str:
    return (error.strerror if isinstance(error, OSError) else None) or str(error)


def unused_name(folder: Path, stem: str, suffix: str) -> Path:
    return folder / f"{stem}-{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(2).hex()}{suffix}"


def connect(file: Path) -> tuple[sqlite3.Connection, str, str]:
    """A connection that works, why it will not reach the disk (if so), and any news for the player."""
    try:
        try:
            return _open(file), "", ""
        except sqlite3.OperationalError:
            raise
        except sqlite3.DatabaseError:
            kept = _set_aside(file)
            return _open(file), "", f"Your progress file was damaged. It is kept as {kept.name}."
    except _FromTheFutureError:
        return _in_memory(), "a newer notmagic wrote this progress file", ""
    except (OSError, sqlite3.Error) as error:
        return _copy_in_memory(file), cause_of(error), ""


def _open(file: Path) -> sqlite3.Connection:
    file.parent.mkdir(parents=True, exist_ok=True)
    connection = sqlite3.connect(file, timeout=2)
    try:
        if not _is_ready(connection):
            connection.executescript(_SCHEMA)
        _use_log(connection)
    except Exception:
        connection.close()
        raise
    return connection


def _is_ready(connection: sqlite3.Connection) -> bool:
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > VERSION:
        raise _FromTheFutureError
    if connection.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
        raise sqlite3.DatabaseError("the file is damaged")
    return version == VERSION


def _use_log(connection: sqlite3.Connection) -> None:
    """With a write-ahead log a move outlives a killed process, and no key waits for the disk."""
    try:
        connection.execute("PRAGMA journal_mode = WAL")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:  # busy: another game is making this switch
            raise
    connection.execute("PRAGMA synchronous = NORMAL")


def _set_aside(file: Path) -> Path:
    kept = unused_name(file.parent, f"{file.stem}-damaged", file.suffix)
    for ending in ("", "-wal", "-shm"):
        if (part := Path(f"{file}{ending}")).exists():
            part.rename(f"{kept}{ending}")
    return kept


def _in_memory() -> sqlite3.Connection:
    connection = sqlite3.connect(":memory:")
    connection.executescript(_SCHEMA)
    return connection


def _copy_in_memory(file: Path) -> sqlite3.Connection:
    memory = _in_memory()
    # Reading the log needs a writable folder unless its index is there; "immutable" skips it.
    for mode in ("mode=ro", "immutable=1"):
        try:
            source = sqlite3.connect(f"{file.absolute().as_uri()}?{mode}", uri=True, timeout=0)
        except sqlite3.Error:
            continue
        try:
            if _is_ready(source):
                source.backup(memory)
                break
        except (sqlite3.Error, _FromTheFutureError):
            continue
        finally:
            source.close()
    return memory
