"""The screen on which a level is played."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from rich.cells import cell_len

from notmagic.lessons.play.game import Game
from notmagic.lessons.play.history import Reply
from notmagic.lessons.play.stars import STAR_RULES, star_row
from notmagic.lessons.showing.controls import Entry
from notmagic.lessons.showing.view import Ink
from notmagic.tui.draw.canvas import Box, Canvas
from notmagic.tui.draw.text import Wrapped, draw_rows, wrap_prose
from notmagic.tui.screens.screen import QUIT, Key, draw_heading
from notmagic.tui.screens.workbench import CONTROL_HELP, Workbench

if TYPE_CHECKING:
    from notmagic.tui.screens.shell import Shell

SHORTCUTS = {"u": "undo", "h": "hint", "n": "next", "r": "restart", "s": "skip"}
CONFIRMED = {"r": "start this level afresh", "s": "skip this level"}
_STRAY = "stray"
SOLUTION_PACE = 1.0  # seconds a move
AT_ONCE, WIDEST_PROSE = 0.01, 110


class LevelScreen(Workbench):
    def __init__(self, shell: "Shell", game: Game) -> None:
        super().__init__(shell)
        self.game = game
        self.reply = Reply(game.greeting, "dim")
        self._solution: Iterator[str] | None = None
        self._pending = ""  # a key that waits to be pressed again, or _STRAY
        self._step: object = None
        self._refresh()

    def _refresh(self) -> None:
        session = self.game.session
        self.show(session.view(), live=not session.closed, afresh=session.step is not self._step)
        self._step = session.step

    def play(self, text: str) -> None:
        command = text.strip().lower()
        if command == "restart":
            self.game.restart()
            self.reply = Reply("A fresh start.", "dim")
        elif command == "skip":
            self.shell.play(self.shell.course.after(self.game.level.id))
        elif not self.shell.command(command):
            self.reply = self.game.play(text)
            if self.reply.solving:
                self._solution = self.game.session.solution()
        if self.game.session.finished:
            self.shell.celebrate(self.game)
        else:
            self._refresh()

    def enter(self) -> None:
        if self.game.session.goal_met and not (self.focus and self.focus.press):
            self.attempt("next")
        elif self.focus and not (self.focus.press or self.editor or isinstance(self.focus, Entry)):
            self.reply = Reply(f"Not there yet. {self.game.session.goal()}", "dim")
        else:
            super().enter()

    def key(self, key: str) -> bool:
        pending, self._pending = self._pending, ""
        if self._solution and key not in ("q", "ctrl+c"):
            self._solution = None
            self.reply = Reply("Paused. Play on from here, or ask for a hint to see more.")
        elif pending == _STRAY and len(key) == 1 and (key.isalpha() or key == " ") and key != "q":
            self._pending = _STRAY
        elif super().key(key):
            pass
        elif key in CONFIRMED and pending != key:
            self._pending, self.reply = key, Reply(f"Press {key} again to {CONFIRMED[key]}.", "accent")
        elif key in SHORTCUTS:
            self.attempt(SHORTCUTS[key])
        elif len(key) == 1 and key.isalpha() and key.lower() not in "gmq":
            # Someone is typing a word with no box open, and its other letters must not act as commands.
            why = "This takes a number." if isinstance(self.focus, Entry) else "There is no text box here."
            self._pending, self.reply = _STRAY, Reply(f"{why} The keys are on the last line.", "dim")
        else:
            return False
        return True

    def attempt(self, text: str) -> bool:
        self._solution = None  # it was worked out for the state before this move
        return super().attempt(text)

    def pace(self) -> float | None:
        if self._solution and not self.filming:
            return SOLUTION_PACE
        return super().pace() or (AT_ONCE if self.game.session.can_look_ahead else None)

    def tick(self) -> None:
        if (solution := self._solution) is None or self.filming:
            super().tick() if self.running or self.filming else self.game.session.look_ahead()
            return
        text = next(solution, "")
        self.choose(next((c for c in self.controls if c.verb and text.startswith(f"{c.verb} ")), self.focus))
        if self.attempt(text) and text:
            self.reply = Reply(f"Solution: {text}.  {self.reply.text}", "accent")
            self._solution = None if self.game.session.closed else solution

    def draw(self, canvas: Canvas) -> None:
        session, level = self.game.session, self.game.level
        step = f" · {session.number + 1} of {len(level.steps)}" if len(level.steps) > 1 else ""
        count = f"moves {session.moves}"
        if session.step.costs:
            worth = "" if session.goal_met or session.step.star_marks() else " for ★★★"
            count = f"{session.step.costs} {session.spent} (par {session.par}{worth})"
        status = f"{count}  {star_row(session.award.stars)}" if session.goal_met else count
        draw_heading(canvas, f"{self.shell.course.place_of(level.id)} · {level.title}{step}", status)
        tone = "good" if session.goal_met else "accent"
        start = canvas.width - cell_len(self.board.score) - 1
        canvas.put(1, 1, f"{'✓' if session.goal_met else '▸'} {session.goal()}", tone, start)
        canvas.put(start, 1, self.board.score, "strong")
        story = self._story(min(canvas.width - 2, WIDEST_PROSE))
        height = max(len(story), 3)
        draw_rows(canvas, Box(1, 2, canvas.width - 2, height), story)
        self.draw_bench(canvas, 2 + height, self._keys(), self.game.warning)

    def _story(self, width: int) -> Wrapped:
        session = self.game.session
        story = session.story(session.goal_met)
        if session.fallen_back:
            story = (Ink("You met the goal, and your best is kept.", "good"),)
        if session.still_to_earn:
            story = (*story, Ink(f" Play on if you like: {session.still_to_earn}.", "good"))
        return wrap_prose(story, width)

    def _keys(self) -> list[Key]:
        if self._solution:
            return [Key("any key", "pause the solution", " "), QUIT]
        keys = self.control_keys()
        if self.game.session.goal_met:
            taken = any(key.shown == "enter" for key in keys)
            keys.insert(0, Key("n" if taken else "enter", "continue", "n"))
        extras = [Key("r", "restart", "r", 3), Key("s", "skip", "s", 3)]
        return [*keys, *self.standing_keys("hint" if self.game.session.hints else "hint -★", *extras)]

    def help(self) -> Sequence[tuple[str, str]]:
        session = self.game.session
        goals = session.step.star_goals()
        return [
            ("", "This step"),
            ("goal", session.goal()),
            ("story", "".join(ink.text for ink in session.story(won=False))),
            ("stars", f"{STAR_RULES} Here: {goals}." if goals else STAR_RULES),
            ("", "Keys"),
            *CONTROL_HELP,
            ("u", "undo the last move"),
            ("h", "a hint: first a nudge, then a pointer, then the solution played out"),
            ("n", "go on, once the goal is met"),
            ("r, s", "pressed twice: restart the level with a fresh puzzle, or skip to the next"),
            ("", "Moves to type after /"),
            *((usage.form, usage.about) for usage in session.step.verbs().values()),
        ]
