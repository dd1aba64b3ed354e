"""The course as data: chapters, levels and steps, read from TOML files."""

import json
import os
import re
import tomllib
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct

from notmagic.engine.files import read_text
from notmagic.lessons.errors import LevelError, NotmagicError, in_plain_words, quoted, suggest

Part = Literal["vectors", "transformer", "next"]
COURSE = Path(__file__).parents[1] / "course"
CONTENTS, ID = "course.toml", r"^[a-z0-9][a-z0-9_-]{0,59}\Z"
FILE_OPTIONS = ("table", "sentences", "word_list")  # each names a file in the pack, and is replaced by its text
MOST_LEVELS, LARGEST_FILE = 500, 2_000_000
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
    steps: Annotated[list[StepSpec], Meta(min_length=1, max_length=30)]
    terms: dict[str, str] = {}
    code: str = ""  # the engine file that does what the level teaches
    daily: bool = False  # the first go each day is the same puzzle for everyone
    id: str = ""  # the file's name

    def known_solution(self, number: int) -> list[str]:
        """The moves that won a step when the player met it before. Only a review has any."""
        return []

    @property
    def edition(self) -> int:
        """Changes when the puzzles do, but not with their wording: saved moves belong to one edition."""
        puzzles = [(step.kind, step.scene, step.options) for step in self.steps]
        return zlib.crc32(json.dumps(puzzles, sort_keys=True, default=str).encode())


class Chapter(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    levels: Annotated[list[Annotated[str, Meta(pattern=ID)]], Meta(min_length=1)]


class _Contents(Struct, forbid_unknown_fields=True):
    chapters: Annotated[list[Chapter], Meta(min_length=1)]


class Course:
    """The course or a pack: a folder with a file for each level. Levels are read when first wanted."""

    def __init__(self, folder: Path = COURSE) -> None:
        self.folder = folder.resolve()
        self._own = _level_files(self.folder)
        self._borrowed = {} if folder == COURSE else _level_files(COURSE)
        if (self.folder / CONTENTS).exists():
            self.chapters = self._read(self.folder / CONTENTS, _Contents).chapters
        else:
            self.chapters = [Chapter(self.folder.name, list(self._own))]
        self.ids = [level for chapter in self.chapters for level in chapter.levels]
        self.reviews = {f"review.{n}": chapter for n, chapter in enumerate(self.chapters[:-1], 1)}
        self._levels: dict[str, Level] = {}
        if not 0 < len(self.ids) <= MOST_LEVELS:
            raise LevelError(f"{self.folder.name} must hold from 1 to {MOST_LEVELS} levels, as .toml files.")
        if twice := next((name for name in self.ids if self.ids.count(name) > 1), None):
            raise LevelError(f"{CONTENTS}: {twice} is listed twice.")

    @property
    def unread(self) -> list[str]:
        return [name for name in self.ids if name not in self._levels]

    def __iter__(self) -> Iterator[Level]:
        return map(self.level, self.ids)

    def resolve(self, name: str) -> str:
        if name.lower() not in self.ids:
            raise LevelError(f"There is no level called {quoted(name)}. {suggest(name.lower(), self.ids)}")
        return name.lower()

    def level(self, name: str) -> Level:
        name = self.resolve(name)
        if name not in self._levels:
            self._levels[name] = self._load(name)
        return self._levels[name]

    def _load(self, name: str) -> Level:
        if not re.match(ID, name):
            raise LevelError(f"{name}.toml: a level's name is made of letters, digits and dashes.")
        if name not in self._own:
            if name not in self._borrowed:
                raise LevelError(f"{CONTENTS}: there is no {name}.toml. {suggest(name, [*self._own, *self._borrowed])}")
            return Course().level(name)
        if name in self._borrowed:
            raise LevelError(
                f"{name}.toml: the course has a level of that name, whose stars it would share. Rename it."
            )
        level = self._read(self._own[name], Level)
        for number, step in enumerate(level.steps, 1):
            try:
                step.options.update(
                    {key: self._text_of(str(step.options[key])) for key in FILE_OPTIONS if key in step.options}
                )
            except NotmagicError as error:
                raise LevelError(f"{name}.toml, step {number}: {error}") from None
        return msgspec.structs.replace(level, id=name)

    def _inside(self, file: Path) -> Path:
        """Neither a path nor a link may lead out of the folder."""
        real = Path(os.path.realpath(file)) if str(file).isprintable() else Path(file.anchor)
        if not real.is_relative_to(self.folder):
            raise LevelError(f"{quoted(file.name)} is outside the pack's folder.")
        if not os.path.isfile(real):  # noqa: PTH113  (Path.is_file raises on a name that is too long)
            raise LevelError(f"There is no file called {quoted(file.name)} in the pack.")
        return real

    def _text_of(self, name: str) -> str:
        return read_text(self._inside(self.folder / name), LARGEST_FILE)

    def _read(self, file: Path, shape: type[Parsed]) -> Parsed:
        text = ""
        try:
            # The course's own files are known to be UTF-8, and need not wait for the library that finds out.
            text = file.read_text("utf-8") if self.folder == COURSE.resolve() else self._text_of(str(file))
            return msgspec.convert(tomllib.loads(text), shape)
        except OSError as error:
            raise LevelError(f"{file.name}: {error.strerror}.") from None
        except (ValueError, RecursionError, msgspec.ValidationError) as error:
            step = re.search(r"\$\.steps\[(\d+)\]", str(error))
            known = getattr(StepSpec if step else shape, "__struct_fields__", ())
            raise LevelError(
                f"{file.name}{f', step {int(step[1]) + 1}' if step else ''}: {in_plain_words(error, text, known)}"
            ) from None

    def chapter_of(self, name: str) -> Chapter:
        return next(chapter for chapter in self.chapters if name in chapter.levels)

    def place_of(self, name: str) -> str:
        if name in self.reviews:
            return "Review"
        chapter = self.chapter_of(name)
        return f"{chapter.title} {chapter.levels.index(name) + 1}/{len(chapter.levels)}"

    def after(self, name: str) -> str | None:
        """The next level."""
        name = self.reviews[name].levels[-1] if name in self.reviews else name
        later = self.ids[self.ids.index(name) + 1 :]
        return later[0] if later else None

    def onward(self, name: str) -> str | None:
        """What follows a win: the next level or, at the end of a chapter, its review."""
        return next(
            (review for review, chapter in self.reviews.items() if chapter.levels[-1] == name), self.after(name)
        )

    def glossary(self) -> dict[str, str]:
        return {term: meaning for level in self for term, meaning in level.terms.items()}


def _level_files(folder: Path) -> dict[str, Path]:
    """In the folder, or one below it. Files that an editor or a Mac hides there are passed over."""
    files = sorted((*folder.glob("*.toml"), *folder.glob("*/*.toml")))
    return {file.stem.lower(): file for file in files if file.name != CONTENTS and not file.name.startswith(".")}
