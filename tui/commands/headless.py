"""notmagic solution, and notmagic check"""

import json
from argparse import Namespace

from notmagic.lessons.catalog import Course
from notmagic.lessons.check import check_level
from notmagic.lessons.session import Session, solve
from notmagic.tui.glyphs import printable


def solution(options: Namespace) -> int:
    session = Session(Course().level(options.level), options.seed or 0)
    for move in solve(session):
        print(move)
    return 0 if session.finished else 1


def check(options: Namespace) -> int:
    course = Course()
    results = []
    for name in [course.resolve(name) for name in options.levels] or course.ids:
        problems = check_level(course, name, range(options.seeds))
        results.append({"id": name, "ok": not problems, "problems": problems})
        if not options.json:
            print(f"{'FAIL' if problems else 'ok':<5} {name}", flush=True)
            for problem in problems:
                print(f"      {printable(problem)}")
    failed = sum(not result["ok"] for result in results)
    print(json.dumps(results, indent=2) if options.json else f"{len(results) - failed} passed, {failed} failed")
    return 1 if failed else 0
