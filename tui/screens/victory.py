"""The moment after a level is won: the stars land, and the idea gets its sentence."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from notmagic.lessons.play.game import Game
from notmagic.lessons.play.stars import STAR_RULES, shortfalls
from notmagic.lessons.showing import prose
from notmagic.lessons.showing.view import Ink, Line
from notmagic.tui.draw.canvas import Box, Canvas
from notmagic.tui.draw.text import draw_rows, wrap
from notmagic.tui.screens.screen import HELP, MENU, QUIT, Key, Screen, draw_heading, draw_keys

if TYPE_CHECKING:
    from notmagic.tui.screens.shell import Shell

_STAR = ("     ▄█▄     ", "▄▄▄▄█████▄▄▄▄", " ▀█████████▀ ", "  ▄███▀███▄  ", " ▄█▀     ▀█▄ ")
_ASCII_STAR = ("      #      ", "#############", "  #########  ", "  #### ####  ", " ##       ## ")


class VictoryScreen(Screen):
    def __init__(self, shell: "Shell", game: Game) -> None:
        super().__init__(shell)
        self.level, self.stars = game.level, game.session.stars
        self.notes = shortfalls(game.session.awards)
        self.next = shell.course.after(self.level.id)
        self._landed = 0

    def pace(self) -> float | None:
        return 0.2 if self._landed < self.stars else None

    def tick(self) -> None:
        self._landed += 1

    def key(self, key: str) -> bool:
        if key in ("enter", "n") and not self.next:
            self.shell.finish_course()
        elif key in ("enter", "n", "r"):
            self.shell.play(self.level.id if key == "r" else self.shell.course.onward(self.level.id))
        return key in ("enter", "n", "r")

    def draw(self, canvas: Canvas) -> None:
        draw_heading(canvas, f"{self.shell.course.place_of(self.level.id)} · {self.level.title}")
        lines: list[Line] = [prose.inked(self.level.closing, {}, "strong"), ""]
        lines += [(Ink(f"{term}: ", "accent"), meaning) for term, meaning in self.level.terms.items()]
        lines += [Ink(f"The code for this: {self.level.code}", "dim")] if self.level.code else []
        lines += ["", Ink(f"For more stars: {self.notes[0]}.", "dim")] if self.notes else []
        rows = [row for line in lines for row in wrap(line, 72)]
        top = max(2, (canvas.height - len(rows) - 9) // 2)
        for n in range(3):
            won = n < self._landed
            for y, art in enumerate(_ASCII_STAR if canvas.ascii else _STAR, top):
                shape = art if won else "".join(" " if glyph == " " else "·" for glyph in art)
                canvas.put(canvas.width // 2 - 23 + 17 * n, y, shape, "warm" if won else "dim")
        canvas.centre(top + 6, f"Level won, with {self.stars} of 3 stars", "good")
        draw_rows(canvas, Box((canvas.width - 72) // 2, top + 8, 72, canvas.height - top - 9), rows)
        onward = f"next: {self.shell.course.level(self.next).title}" if self.next else "what you have built"
        onward = onward if self.shell.course.onward(self.level.id) == self.next else "end of the chapter"
        draw_keys(canvas, [Key("enter", onward, "enter"), Key("r", "replay", "r"), HELP, MENU, QUIT])

    def help(self) -> Sequence[tuple[str, str]]:
        return [
            ("", "Stars"),
            ("rules", STAR_RULES),
            *(("this time", note) for note in self.notes),
            ("", "Keys"),
            ("enter", "go on"),
            ("r", "replay this level with a fresh puzzle"),
        ]
