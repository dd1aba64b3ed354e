"""A progress bar on standard error, for work that takes long enough to wonder about."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

WIDTH, QUIET = 30, 0.2  # characters, and seconds before it first shows


@contextmanager
def meter(doing: str, at_once: bool = False) -> Iterator[Callable[[float], None]]:
    """Gives a function to call with the share of the work that is done."""
    started, shown, furthest = time.monotonic() - 60 * at_once, "", 0.0

    def report(share: float) -> None:
        nonlocal shown, furthest
        share = furthest = max(share, furthest)
        if sys.stderr.isatty():
            line = f"\r{doing} [{'#' * round(WIDTH * share):<{WIDTH}}] {share:.0%}"
        else:  # a log gets a line for each quarter
            line = f"{doing}: {25 * int(4 * share)}%\n"
        if line != shown and time.monotonic() - started > (QUIET if sys.stderr.isatty() else 10 * QUIET):
            print(shown := line, end="", file=sys.stderr, flush=True)

    try:
        report(0)
        yield report
    finally:
        if shown.startswith("\r"):
            print("\r" + " " * len(shown) + "\r", end="", file=sys.stderr, flush=True)
