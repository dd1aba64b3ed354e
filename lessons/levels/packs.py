"""Lesson packs: a teacher's own folder of levels, played in place of the course."""

import shutil
from contextlib import suppress
from pathlib import Path

from notmagic.lessons.errors import LevelError, ModelMissingError
from notmagic.lessons.levels.catalog import Course

EXAMPLE = Path(__file__).parents[1] / "example_pack"


def open_course(pack: str | None, rehearse: bool = False) -> Course:
    """With `rehearse`, a pack's every step is set up once, so that a mistake shows now and not in mid-game."""
    if pack is None:
        return Course()
    if not Path(pack).is_dir():
        raise LevelError(f"{pack} is not a folder. To start a pack, run: notmagic new-pack FOLDER")
    course = Course(Path(pack))
    if rehearse:
        from notmagic.lessons.scenes import build_step

        for level in course:
            for number, spec in enumerate(level.steps):
                try:
                    with suppress(ModelMissingError):
                        build_step(spec, 0, number)
                except LevelError as error:
                    raise LevelError(f"{level.id}.toml, step {number + 1}: {error}") from None
    return course


def new_pack(folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise LevelError(f"{folder} exists already. Choose another name.")
    shutil.copytree(EXAMPLE, folder, dirs_exist_ok=True, copy_function=shutil.copyfile)
