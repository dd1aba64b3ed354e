"""Who is in the class, and what proves that they are who they say."""

import hashlib
import hmac
import re
import secrets
import sqlite3
import unicodedata
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

from notmagic.assets import lines
from notmagic.lessons.errors import NotmagicError, quoted, suggest
from notmagic.lessons.progress.database import home

LONGEST_NAME, SHORTEST_PASSWORD, MOST_NAMES = 40, 8, 5000
_SCHEMA = """
CREATE TABLE IF NOT EXISTS learners (name TEXT PRIMARY KEY, file TEXT, kind TEXT, proof TEXT);
CREATE TABLE IF NOT EXISTS settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
PRAGMA user_version = 1;
"""


class Login(NamedTuple):
    kind: str  # "key", "password", "reset" (waiting for a one-time code), or "outside" (another server vouches)
    proof: str  # a fingerprint or a hash


def tidy_name(name: str) -> str:
    """Ada and ada are one learner."""
    tidy = " ".join(unicodedata.normalize("NFKC", name).casefold().split())
    if not (0 < len(tidy) <= LONGEST_NAME and tidy.isprintable()):
        raise NotmagicError(f"A name has from 1 to {LONGEST_NAME} printable characters.")
    return tidy


def tidy_code(code: str) -> str:
    """Codes are copied from a whiteboard, so case, spaces and dashes do not count."""
    return re.sub(r"[\s_-]", "", code.casefold())


def new_code() -> str:
    words = sorted({word for line in lines("themes.txt") for word in line.split()[1:] if len(word) <= 6})
    return "-".join([*(secrets.choice(words) for _ in range(3)), str(10 + secrets.randbelow(90))])


def hashed(secret: str, salt: str = "") -> str:
    salt = salt or secrets.token_hex(16)
    text = unicodedata.normalize("NFKC", secret).encode(errors="replace")
    return f"scrypt:{salt}:{hashlib.scrypt(text, salt=salt.encode(), n=2**14, r=8, p=1).hex()}"


def matches(secret: str, proof: str) -> bool:
    return hmac.compare_digest(hashed(secret, proof.split(":")[1]), proof)


class Roster:
    """Each question opens the file afresh, so that a teacher's command takes effect on a running server."""

    def __init__(self, create: bool = True) -> None:
        self.folder = home() / "classroom"
        if not (create or self.folder.is_dir()):
            raise NotmagicError(f"There is no class in {home()} yet. Start one with: notmagic serve")
        self.folder.mkdir(0o700, parents=True, exist_ok=True)
        for statement in _SCHEMA.strip().splitlines():
            self._run(statement)

    def _run(self, statement: str, *values: object) -> list[Any]:
        try:
            with closing(sqlite3.connect(self.folder / "roster.db", timeout=5)) as connection, connection:
                return connection.execute(statement, values).fetchall()
        except sqlite3.Error as error:
            raise NotmagicError(f"The class list, roster.db, cannot be used: {error}.") from None

    def class_code(self) -> str:
        """Made once, so that it outlives a restart."""
        self._run("INSERT OR IGNORE INTO settings VALUES ('code', ?)", new_code())
        return str(self._run("SELECT value FROM settings WHERE name = 'code'")[0][0])

    def login(self, name: str) -> Login | None:
        found = self._run("SELECT kind, proof FROM learners WHERE name = ?", name)
        return Login(*found[0]) if found else None

    def enrol(self, name: str, login: Login, replacing: Login | None = None) -> bool:
        """False if someone else got there first."""
        if replacing:
            self._run(
                "UPDATE learners SET kind = ?, proof = ? WHERE name = ? AND proof = ?", *login, name, replacing.proof
            )
        elif self._run("SELECT count(*) FROM learners")[0][0] < MOST_NAMES:
            # A file's name is random, so that no learner's name is ever part of a path.
            self._run("INSERT OR IGNORE INTO learners VALUES (?, ?, ?, ?)", name, f"{secrets.token_hex(8)}.db", *login)
        return self.login(name) == login

    def reset(self, name: str) -> str:
        """Forgets a learner's key or password, and gives the one-time code with which they set another."""
        name, code = self._member(name), new_code()
        self._run("UPDATE learners SET kind = 'reset', proof = ? WHERE name = ?", hashed(tidy_code(code)), name)
        return code

    def remove(self, name: str) -> Path:
        """Frees a name, and gives the file in which its progress stays."""
        file = self.progress_file(name := self._member(name))
        self._run("DELETE FROM learners WHERE name = ?", name)
        return file

    def _member(self, name: str) -> str:
        if self.login(name := tidy_name(name)) is None:
            raise NotmagicError(f"There is no learner called {quoted(name)}. {suggest(name, self.progress_files())}")
        return name

    def names_with(self, login: Login) -> list[str]:
        return [name for (name,) in self._run("SELECT name FROM learners WHERE kind = ? AND proof = ? LIMIT 5", *login)]

    def progress_file(self, name: str) -> Path:
        if not (found := self._run("SELECT file FROM learners WHERE name = ?", name)):
            raise NotmagicError(f"The class has reached its limit of {MOST_NAMES:,} names.")
        return self.folder / str(found[0][0])

    def progress_files(self) -> dict[str, Path]:
        return {name: self.folder / file for name, file in self._run("SELECT name, file FROM learners ORDER BY name")}
