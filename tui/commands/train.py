"""notmagic train, and notmagic lab"""

import json
from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from notmagic.engine.errors import NotmagicError
from notmagic.tui.commands.meter import meter
from notmagic.tui.glyphs import printable

if TYPE_CHECKING:
    from notmagic.engine.tables.columns import Sheet


def _sheet(file: str, unwanted: list[str]) -> "Sheet":
    from notmagic.engine.tables.preparing import without
    from notmagic.engine.tables.reading import read_sheet

    with meter("Reading", at_once=Path(file).stat().st_size > 5_000_000):
        return without(read_sheet(Path(file)), unwanted)


def lab(options: Namespace) -> int:
    from notmagic.tui.commands.play import explore

    return explore(options, "lab", options.file and _sheet(options.file, options.without), options.target, options.code)


def train(options: Namespace) -> int:
    from notmagic.engine.tables.fitting import fit
    from notmagic.engine.tables.preparing import prepare
    from notmagic.lessons.sandboxes.lab.words import column_lines, rows_line, score_line

    rng = np.random.default_rng(options.seed or 0)
    sheet = _sheet(options.file, options.without)
    if options.target is None:
        raise NotmagicError(f"Say which column to predict, with --target. The columns are: {', '.join(sheet.columns)}.")
    problem = prepare(sheet, options.target, rng, options.task)
    with meter("Training", at_once=problem.rows >= 50_000) as report:
        network = fit(problem, rng, report)
    held_out, baseline = problem.score(network, problem.exam), problem.baseline(problem.exam)
    if options.json:
        result = {
            "task": "classification" if problem.target.classes else "regression",
            "target": problem.target.name,
            "classes": problem.target.classes,
            "rows": problem.rows,
            "rows_left_out": problem.rows_left_out,
            "features": problem.features,
            "baseline": float(f"{baseline:.6g}"),
            "held_out": float(f"{held_out:.6g}"),
            "ranking": [{"feature": name, "share": round(share, 4)} for name, share in problem.ranking],
            "columns": problem.treatments,
            "notes": problem.sheet.notes,
        }
        print(json.dumps(result, indent=2))
    else:
        lines = [*problem.sheet.notes, rows_line(problem), "", *column_lines(problem), ""]
        print(*map(printable, [*lines, score_line(problem, held_out, baseline)]), sep="\n")
    if options.export:
        from notmagic.engine.tables.exporting import export

        export(problem, network, Path(options.export))
    return 0
