"""Lines in and lines out."""

import sys

from notmagic.lessons import host
from notmagic.lessons.play.history import LONGEST_MOVE
from notmagic.lessons.showing.view import Board, Net, Plot, Tiles
from notmagic.tui.glyphs import printable, to_ascii
from notmagic.tui.plain.describe import describe

SHORT_PANEL = 5  # lines


class Console:
    def __init__(self, ascii_only: bool) -> None:
        self.ascii = ascii_only
        self._told: set[tuple[str, str]] = set()

    def say(self, *lines: str) -> None:
        for line in map(printable, lines):
            print(to_ascii(line) if self.ascii else line)

    def show(self, board: Board, everything: bool = False, curves: bool = False) -> None:
        """Tells only what has changed, and few pictures, so that a screen reader does not repeat it all."""
        told = set() if everything else self._told
        panels = describe(board, () if everything else (Net, Tiles) if curves else (Net, Tiles, Plot))
        for title, lines in panels:
            if fresh := [line for line in lines if (title, line) not in told]:
                fresh = lines if len(lines) <= SHORT_PANEL else fresh  # part of a short list would pass for all of it
                heading = title + " (what has changed)" * (len(fresh) < len(lines))
                self.say(*([f"{heading.strip()}:"] if heading else []), *(f"  {line}" for line in fresh))
        self._told = {(title, line) for title, lines in panels for line in lines}
        if board.score:
            self.say(f"Score: {board.score}")

    def ask(self) -> str | None:
        """The next line, or None at the end of input."""
        print("> ", end="", flush=True)
        line = rest = sys.stdin.readline(LONGEST_MOVE + 10)
        while rest and not rest.endswith("\n"):  # an endless line is read past, not kept
            rest = sys.stdin.readline(1 << 16)
        text = line.strip().lstrip("\ufeff")
        if not (line and sys.stdin.isatty()):
            self.say("" if host.shared else text[:200])  # over SSH, the learner's own terminal has shown it
        return text.removeprefix("/") if line else None
