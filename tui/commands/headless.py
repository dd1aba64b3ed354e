"""notmagic solution, and notmagic check"""

import json
from argparse import Namespace
from typing import Any

from notmagic.lessons.errors import ModelMissingError
from notmagic.lessons.levels.catalog import Course
from notmagic.lessons.levels.check import check_level
from notmagic.lessons.levels.packs import open_course
from notmagic.lessons.play.session import Session, solve
from notmagic.tui.glyphs import printable

_VERDICTS = {True: "ok", False: "FAIL", None: "skipped"}


def solution(options: Namespace) -> int:
    session = Session(open_course(options.pack).level(options.level), options.seed or 0)
    for move in solve(session):
        print(move)
    return 0 if session.finished else 1


def check(options: Namespace) -> int:
    course = open_course(options.pack)
    results = []
    for name in [course.resolve(name) for name in options.levels] or course.ids:
        results.append(result := _checked(course, name, options.seeds))
        if not options.json:
            print(f"{_VERDICTS[result['ok']]:<8}{name}", flush=True)
            for line in result["problems"] or filter(None, [result.get("skipped")]):
                print(f"        {printable(line)}")
    passed, failed, skipped = ([result["ok"] for result in results].count(ok) for ok in _VERDICTS)
    summary = f"{passed} passed, {failed} failed" + f", {skipped} skipped" * bool(skipped)
    print(json.dumps(results, indent=2) if options.json else summary)
    return 1 if failed else 0


def _checked(course: Course, name: str, seeds: int) -> dict[str, Any]:
    try:
        problems = check_level(course, name, range(seeds))
    except ModelMissingError as error:
        return {"id": name, "ok": None, "problems": [], "skipped": str(error)}
    return {"id": name, "ok": not problems, "problems": problems}
