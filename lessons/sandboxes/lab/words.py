"""What the lab and `notmagic train` say about a table and a score."""

from collections.abc import Iterator

from notmagic.engine.tables.preparing import TableProblem
from notmagic.engine.tables.problem import Problem
from notmagic.lessons.showing.figures import counted, percent

ROUGH, GIVEAWAY = 60, 0.6  # rows in the exam; and the share of the error that one column removes


def shown(problem: Problem, score: float) -> str:
    return percent(score, 1) if problem.target.classes else f"{score:,.0f}" if 1000 <= score < 1e12 else f"{score:.3g}"


def rows_line(problem: TableProblem) -> str:
    target, (training, practice, exam) = problem.target, map(len, problem.parts)
    named = f" ({', '.join(name[:12] for name in target.classes)})" * (len(target.classes) < 6)
    kind = f"one of {len(target.classes)} classes{named}" if target.classes else "a number"
    return (
        f"Predicting {target.name}, {kind}, from {counted(problem.rows, 'row')}: "
        f"{training:,} to train on, {practice:,} "
        f"to choose when to stop, {exam:,} for the exam."
        + f" Left out {counted(problem.rows_left_out, 'row')} with no {target.name}."
        * bool(problem.rows_left_out)
    )


def column_lines(problem: TableProblem) -> Iterator[str]:
    """The features come first, the most useful at the top."""
    shares = dict(problem.ranking)
    width = min(max(map(len, problem.treatments)), 30)
    yield f"{'column':<{width}} helps  what was done, in the training rows"
    for name in dict.fromkeys([*shares, *problem.treatments]):
        yield f"{name:<{width}}  {percent(shares[name]) if name in shares else '':>4}  {problem.treatments[name]}"
    yield "'Helps' is how much of the error a column removes by itself. One at 0% may still help along with others."


def score_line(problem: Problem, score: float, baseline: float) -> str:
    if problem.target.classes:
        measure, guess, beaten = "Accuracy", "the commonest class", score > baseline
    else:
        measure, guess, beaten = "Mean absolute error", "the average", score < baseline
    line = f"{measure} on the exam: {shown(problem, score)}. Always saying {guess} gives {shown(problem, baseline)}."
    line += " The network is no better than that." * (not beaten)
    rows = len(problem.exam.inputs)
    return line + f" With {counted(rows, 'row')} in the exam, this is rough." * (rows < ROUGH) + _giveaway(problem)


def _giveaway(problem: Problem) -> str:
    if not isinstance(problem, TableProblem) or problem.ranking[0][1] < GIVEAWAY:
        return ""
    name = problem.ranking[0][0][:30]
    return f" {name} all but gives the answer. If it would not be known beforehand, leave it out with --without."
