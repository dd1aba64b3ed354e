"""Reads and writes stars and attempts. What the disk refuses is held, and tried again."""

import sqlite3
import time
from pathlib import Path

from notmagic.lessons.progress.database import cause_of, connect, home
from notmagic.lessons.progress.records import Attempt, SavedMove, new_id


class Progress:
    def __init__(self, file: Path | None = None) -> None:
        self.file = file or home() / "progress.db"
        self._db, self._unreachable, self.news = connect(self.file)
        self._failure = ""
        self._held_stars: dict[str, int] = {}
        self._held: dict[str, Attempt] = {}
        self._written: dict[str, int] = {}  # how many of an attempt's moves are known to be on disk

    def __enter__(self) -> "Progress":
        return self

    def __exit__(self, *_: object) -> None:
        self._db.close()

    @property
    def trouble(self) -> str:
        """Why progress is not reaching the disk, or "" if it is."""
        return self._unreachable or self._failure

    def stars(self) -> dict[str, int]:
        best = dict(self._db.execute("SELECT level, stars FROM stars"))
        return best | {level: max(stars, best.get(level, 0)) for level, stars in self._held_stars.items()}

    def latest(self, level: str | None = None) -> Attempt | None:
        """The attempt that was played last, of one level or of all."""
        held = [attempt for attempt in self._held.values() if level in (None, attempt.level)]
        if held:
            return max(held, key=lambda attempt: attempt.touched)
        found = self._attempts("WHERE ?1 IS NULL OR level = ?1 ORDER BY touched DESC LIMIT 1", level)
        return found[0] if found else None

    def has_played(self, level: str, seed: int) -> bool:
        return bool(self._db.execute("SELECT 1 FROM attempts WHERE level = ? AND seed = ?", (level, seed)).fetchone())

    def attempts(self) -> list[Attempt]:
        return self._attempts("ORDER BY touched")

    def made_elsewhere(self, attempt: Attempt) -> list[SavedMove]:
        """Takes up, and returns, the moves that another open game has added to this attempt."""
        if attempt.id in self._held:
            return []
        moves = self._moves(attempt.id, len(attempt.moves))
        attempt.moves += moves
        self._written[attempt.id] = len(attempt.moves)
        return moves

    def save(self, attempt: Attempt, stars: int = 0) -> None:
        attempt.touched = time.time()
        self.merge([attempt], {attempt.level: stars} if stars else {})

    def merge(self, attempts: list[Attempt], stars: dict[str, int]) -> None:
        """Adds to what is saved, all or nothing. Stars never go down and no move is overwritten."""
        self._held |= {attempt.id: attempt for attempt in attempts}
        self._held_stars |= {level: max(n, self._held_stars.get(level, 0)) for level, n in stars.items()}
        try:
            with self._db:
                self._db.execute("BEGIN IMMEDIATE")
                self._db.executemany(
                    "INSERT INTO stars VALUES (?, ?) "
                    "ON CONFLICT (level) DO UPDATE SET stars = max(stars, excluded.stars)",
                    self._held_stars.items(),
                )
                for attempt in self._held.values():
                    self._write(attempt)
        except sqlite3.Error as error:
            self._failure = cause_of(error)
            return
        self._written |= {attempt.id: len(attempt.moves) for attempt in self._held.values()}
        self._failure, self._held, self._held_stars = "", {}, {}

    def erase(self) -> None:
        try:
            with self._db:
                for table in ("stars", "attempts", "moves"):
                    self._db.execute(f"DELETE FROM {table}")
        except sqlite3.Error as error:
            self._failure = cause_of(error)

    def _write(self, attempt: Attempt) -> None:
        known = self._db.execute("SELECT 1 FROM attempts WHERE id = ?", (attempt.id,)).fetchone()
        start = min(self._written.get(attempt.id, 0), len(attempt.moves)) if known else 0
        theirs = self._moves(attempt.id, start)
        if any(a.text != b.text for a, b in zip(attempt.moves[start:], theirs, strict=False)):
            # Two games took this attempt different ways, so each keeps its own.
            attempt.id, start, theirs = new_id(), 0, []
        self._db.execute(
            "INSERT INTO attempts VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE "
            "SET finished = max(finished, excluded.finished), touched = max(touched, excluded.touched)",
            (attempt.level, attempt.edition, attempt.seed, attempt.id, attempt.finished, attempt.touched),
        )
        start += len(theirs)
        self._db.executemany(
            "INSERT INTO moves VALUES (?, ?, ?, ?, ?)",
            ((attempt.id, n, m.step, m.text, m.at) for n, m in enumerate(attempt.moves[start:], start)),
        )

    def _attempts(self, clause: str, *values: object) -> list[Attempt]:
        rows = self._db.execute(f"SELECT * FROM attempts {clause}", values).fetchall()
        return [
            Attempt(level, edition, seed, name, bool(finished), touched, self._moves(name))
            for level, edition, seed, name, finished, touched in rows
        ]

    def _moves(self, attempt: str, start: int = 0) -> list[SavedMove]:
        query = "SELECT step, text, at FROM moves WHERE attempt = ? AND number >= ? ORDER BY number"
        return [SavedMove(*row) for row in self._db.execute(query, (attempt, start))]
