import io

import pytest

from notmagic.lessons.play.session import Session, solve
from notmagic.tui.plain.console import Console
from notmagic.tui.plain.game import PlainGame
from support.player import LEVELS


@pytest.mark.parametrize("level", LEVELS)
def test_each_level_is_won_in_plain_ascii(course, progress, level, monkeypatch, capsys):
    moves = [line for move in solve(Session(course.level(level), 3)) for line in ("look", move)]
    monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(moves) + "\n"))
    assert PlainGame(course, progress, Console(ascii_only=True)).run(level, 3)
    said = capsys.readouterr().out
    assert "Level won, with 3 of 3 stars" in said
    assert said.isascii()
    assert "{" not in said
