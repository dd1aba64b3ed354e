"""Works the screens as a person does: by keys, and only through controls that are on show."""

from notmagic.lessons.errors import ModelMissingError
from notmagic.lessons.levels.catalog import Course
from notmagic.lessons.showing.controls import Dial, Pin, Switch
from notmagic.tui.screens.level import LevelScreen
from notmagic.tui.screens.shell import Shell

MOST_MOVES = 300
EVERY_LEVEL = Course().ids
LEVELS = [level for level in EVERY_LEVEL if level != "real-gpt"]  # that one needs a download, and has its own tests


def playable_levels():
    from notmagic.engine.language import gpt2

    try:
        return gpt2.locate() and EVERY_LEVEL
    except ModelMissingError:
        return LEVELS


def keys_for(screen, move):
    """The key presses that make a move. Arrows are used where a few of them reach."""
    if move == "next":
        if screen.editor:
            yield "escape"
        yield "n"
        return
    fits = [c for c in screen.controls if c.press == move]
    fits += sorted((c for c in screen.controls if c.verb and move.startswith(f"{c.verb} ")), key=lambda c: -len(c.verb))
    assert fits, f"nothing on screen makes the move {move!r}"
    while screen.focus.name != fits[0].name:
        yield "tab"
    control = screen.focus
    if control.press == move:
        yield "enter"
        return
    value = move.removeprefix(f"{control.verb} ")
    for across, up in _reaches(control, value):
        if control.nudge(across, up) == move:
            yield from ["right" if across > 0 else "left"] * abs(across) + ["up" if up > 0 else "down"] * abs(up)
            return
    yield from ([] if screen.editor else ["="]) + list(value) + ["enter"]


def _reaches(control, value):
    if isinstance(control, Pin):
        return sorted(((a, u) for a in range(-6, 7) for u in range(-6, 7)), key=lambda p: abs(p[0]) + abs(p[1]))
    return [(n, 0) for n in sorted(range(-6, 7), key=abs)] if isinstance(control, Dial | Switch) else []


def winning_keys(shell):
    """Plays the level on screen to its end, if the caller presses each key as it comes."""
    for _ in range(MOST_MOVES):
        if not isinstance(screen := shell.screen, LevelScreen):
            return
        session = screen.game.session
        move = "next" if session.closed else session.step.next_move(session.state) or "next"
        assert move != "next" or session.goal_met, "the solution loses"
        yield from keys_for(screen, move)
    raise AssertionError(f"the level never ends: {screen.reply.text}")


class Player:
    """The screens without Textual, for tests that need many frames."""

    def __init__(self, course, progress, level=None, seed=1, size=(80, 24)):
        self.shell, self.size = Shell(course, progress), size
        self.shell.start(level, seed if level else None)

    @property
    def canvas(self):
        return self.shell.draw(*self.size)

    @property
    def text(self):
        return self.canvas.text

    @property
    def session(self):
        return self.shell.screen.game.session

    def press(self, *keys):
        for key in keys:
            self.shell.draw(*self.size)
            self.shell.key(key)
        return self.text

    def watch(self):
        """Waits for any film to end."""
        while getattr(self.shell.screen, "filming", False):
            self.shell.screen.tick()
        return self.text

    def type(self, line):
        return self.press(*line, "enter")

    def find(self, text):
        return next((row.index(text), y) for y, row in enumerate(self.text.splitlines()) if text in row)
