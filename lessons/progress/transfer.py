"""Progress as a JSON file: export, import, and the copy that a reset leaves behind."""

import json
from pathlib import Path
from typing import BinaryIO

import msgspec

from notmagic.lessons.errors import ProgressError
from notmagic.lessons.progress.database import unused_name
from notmagic.lessons.progress.records import Export
from notmagic.lessons.progress.store import Progress

LARGEST_FILE = 50_000_000


def exported(progress: Progress) -> str:
    if progress.trouble and not progress.attempts():
        raise ProgressError(f"Cannot read {progress.file}: {progress.trouble}.")
    return json.dumps(msgspec.to_builtins(Export(1, progress.stars(), progress.attempts()))) + "\n"


def write_whole(file: Path, text: str) -> None:
    """A full disk leaves any earlier file as it was."""
    if file.exists() and not file.is_file():  # a device or a pipe must not be replaced
        file.write_text(text, "utf-8")
        return
    draft = unused_name(file.parent, file.name, ".part")
    try:
        draft.write_text(text, "utf-8")
        draft.replace(file)
    except OSError as error:
        raise ProgressError(f"Cannot write {file}: {error.strerror}.") from None
    finally:
        draft.unlink(missing_ok=True)


def read_export(file: BinaryIO, name: str) -> Export:
    content = file.read(LARGEST_FILE + 1)
    if len(content) > LARGEST_FILE:
        raise ProgressError(f"{name} is over the limit of {LARGEST_FILE // 10**6} MB.")
    try:
        return msgspec.convert(json.loads(content), Export)
    except (ValueError, RecursionError, msgspec.ValidationError) as error:
        raise ProgressError(f"{name} is not a progress export that this notmagic can read: {error}") from None


def merge_export(progress: Progress, export: Export) -> None:
    progress.merge(export.attempts, export.stars)
    _insist_on_disk(progress)


def reset(progress: Progress) -> Path:
    """Erases everything, and returns the export that undoes it."""
    _insist_on_disk(progress)
    backup = unused_name(progress.file.parent, "progress-before-reset", ".json")
    write_whole(backup, exported(progress))
    progress.erase()
    _insist_on_disk(progress)
    return backup


def _insist_on_disk(progress: Progress) -> None:
    if progress.trouble:
        raise ProgressError(f"Cannot write {progress.file}: {progress.trouble}.")
