"""The course as data: chapters, levels and steps, read from TOML files."""

import json
import tomllib
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct

from notmagic.lessons.errors import LevelError, quoted, suggest

Part = Literal["vectors", "transformer", "next"]
COURSE = Path(__file__).parent / "course"
Parsed = TypeVar("Parsed")


class StepSpec(Struct, frozen=True, forbid_unknown_fields=True):
    kind: str
    scene: str
    goal: str  # one line, always on screen
    say: str  # before the step
    won: str  # after it
    hint: str  # the first of the three
    par: Annotated[int, Meta(ge=0)] | None = None  # stated only where no reference player is fair
    options: dict[str, Any] = {}
    lit: list[Part] = []  # with any, the diagram of a language model is shown, and these parts stand out

    @property
    def prose(self) -> dict[str, str]:
        return {"goal": self.goal, "say": self.say, "won": self.won, "hint": self.hint}


class Level(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    blurb: str
    closing: str
    steps: Annotated[list[StepSpec], Meta(min_length=1)]
    terms: dict[str, str] = {}
    code: str = ""  # the engine file that does what the level teaches
    daily: bool = False  # the first go each day is the same puzzle for everyone
    id: str = ""  # the file's name

    @property
    def edition(self) -> int:
        """Changes when the puzzles do, but not with their wording: saved moves belong to one edition."""
        puzzles = [(step.kind, step.scene, step.options) for step in self.steps]
        return zlib.crc32(json.dumps(puzzles, sort_keys=True, default=str).encode())


class Chapter(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    levels: list[str]


class _Contents(Struct, forbid_unknown_fields=True):
    chapters: list[Chapter]


class Course:
    """A folder with a course.toml and a file for each level. Levels are read when first wanted."""

    def __init__(self, folder: Path = COURSE) -> None:
        self.folder = folder
        self.chapters = _read(folder / "course.toml", _Contents).chapters
        self.ids = [level for chapter in self.chapters for level in chapter.levels]
        self._levels: dict[str, Level] = {}

    def __iter__(self) -> Iterator[Level]:
        return map(self.level, self.ids)

    def resolve(self, name: str) -> str:
        if name.lower() not in self.ids:
            raise LevelError(f"There is no level called {quoted(name)}. {suggest(name.lower(), self.ids)}")
        return name.lower()

    def level(self, name: str) -> Level:
        name = self.resolve(name)
        if name not in self._levels:
            file = next(self.folder.rglob(f"{name}.toml"), self.folder / f"{name}.toml")
            self._levels[name] = msgspec.structs.replace(_read(file, Level), id=name)
        return self._levels[name]

    def chapter_of(self, name: str) -> Chapter:
        return next(chapter for chapter in self.chapters if name in chapter.levels)

    def place_of(self, name: str) -> str:
        chapter = self.chapter_of(name)
        return f"{chapter.title} {chapter.levels.index(name) + 1}/{len(chapter.levels)}"

    def after(self, name: str) -> str | None:
        later = self.ids[self.ids.index(name) + 1 :]
        return later[0] if later else None

    def glossary(self) -> dict[str, str]:
        return {term: meaning for level in self for term, meaning in level.terms.items()}


def _read(file: Path, shape: type[Parsed]) -> Parsed:
    try:
        return msgspec.convert(tomllib.loads(file.read_text("utf-8-sig")), shape)
    except OSError as error:
        raise LevelError(f"{file.name}: {error.strerror}.") from None
    except (ValueError, msgspec.ValidationError) as error:
        raise LevelError(f"{file.name}: {error}") from None
