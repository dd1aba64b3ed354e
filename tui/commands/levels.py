"""notmagic list, and notmagic new-pack"""

import json
import shlex
from argparse import Namespace
from collections.abc import Iterator, Mapping
from pathlib import Path

from notmagic.lessons.levels.catalog import Course
from notmagic.lessons.levels.packs import new_pack, open_course
from notmagic.lessons.progress.store import Progress
from notmagic.tui.glyphs import printable


def list_levels(options: Namespace) -> int:
    course = open_course(options.pack)
    with Progress() as progress:
        stars = progress.stars()
    if options.json:
        chapters = {name: n for n, chapter in enumerate(course.chapters, 1) for name in chapter.levels}
        rows = [
            {
                "id": level.id,
                "chapter": chapters[level.id],
                "title": level.title,
                "stars": stars.get(level.id, 0),
            }
            for level in course
        ]
        print(json.dumps(rows, indent=2))
    else:
        print(*map(printable, listing(course, stars)), sep="\n")
    return 0


def listing(course: Course, stars: Mapping[str, int]) -> Iterator[str]:
    width = max(map(len, course.ids))
    for number, chapter in enumerate(course.chapters, 1):
        yield f"{number}. {chapter.title}"
        for name in chapter.levels:
            yield f"  {name:<{width}}  {stars.get(name, 0)} of 3 stars  {course.level(name).title}"


def start_pack(options: Namespace) -> int:
    new_pack(Path(options.folder))
    print(f"{options.folder} now holds a pack to edit. Try it with: notmagic play --pack {shlex.quote(options.folder)}")
    return 0
