"""notmagic progress export|import|reset"""

import sys
from argparse import Namespace
from pathlib import Path

from notmagic.lessons.errors import ProgressError
from notmagic.lessons.progress import transfer
from notmagic.lessons.progress.records import Export
from notmagic.lessons.progress.store import Progress
from notmagic.lessons.showing.figures import counted


def export(options: Namespace) -> int:
    with Progress() as progress:
        text = transfer.exported(progress)
    if options.file == "-":
        print(text, end="")
        return 0
    file = Path(options.file)
    if file.is_file() and file.stat().st_size:
        try:
            _read(options.file)
        except ProgressError:
            raise ProgressError(f"{file} exists and is not an export. Choose another name.") from None
    transfer.write_whole(file, text)
    print(f"Progress written to {file}.")
    return 0


def merge(options: Namespace) -> int:
    found = _read(options.file)
    with Progress() as progress:
        transfer.merge_export(progress, found)
    print(f"Added stars for {counted(len(found.stars), 'level')} and {counted(len(found.attempts), 'attempt')}.")
    return 0


def reset(options: Namespace) -> int:
    if not options.yes and sys.stdin.isatty():
        print("Erase all stars and saved moves? (y/n) ", end="", flush=True)
        if sys.stdin.readline().strip().lower() not in ("y", "yes"):
            print("Nothing was erased.")
            return 1
    with Progress() as progress:
        backup = transfer.reset(progress)
    print(f'Progress erased. To bring it back: notmagic progress import "{backup}"')
    return 0


def _read(name: str) -> Export:
    if name == "-":
        return transfer.read_export(sys.stdin.buffer, "The input")
    with Path(name).open("rb") as file:
        return transfer.read_export(file, name)
