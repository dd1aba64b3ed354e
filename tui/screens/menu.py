"""The map of the course: every chapter and level, with its stars."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from notmagic.lessons.levels.catalog import Chapter, Level
from notmagic.lessons.play.game import level_reached
from notmagic.lessons.play.stars import STAR_RULES, star_row
from notmagic.lessons.sandboxes import SANDBOXES, Listing
from notmagic.tui.draw.canvas import Box, Canvas, Hit
from notmagic.tui.screens.screen import GLOSSARY, HELP, QUIT, Key, Screen, draw_heading, draw_keys

if TYPE_CHECKING:
    from notmagic.tui.screens.shell import Shell


class MenuScreen(Screen):
    def __init__(self, shell: "Shell") -> None:
        super().__init__(shell)
        self.course = shell.course
        self.stars = shell.progress.stars()
        self.next = level_reached(self.course, shell.progress)
        self.chosen = self.next or self.course.ids[0]
        half = (len(self.course.chapters) + 1) // 2
        self.columns = (self.course.chapters[:half], self.course.chapters[half:])

    def key(self, key: str) -> bool:
        ids = [*self.course.ids, *SANDBOXES]
        place, left = ids.index(self.chosen), sum(len(chapter.levels) for chapter in self.columns[0])
        if key in ("up", "down", "tab", "shift+tab"):
            self.chosen = ids[(place + (1 if key in ("down", "tab") else -1)) % len(ids)]
        elif key in ("left", "right"):
            self.chosen = ids[min(place + left, len(ids) - 1) if place < left else min(place - left, left - 1)]
        elif key == "w":
            self.shell.finish_course()
        elif key == "enter":
            self._open(self.chosen)
        else:
            return False
        return True

    def _open(self, name: str) -> None:
        (self.shell.play if name in self.course.ids else self.shell.explore)(name)

    def _entry(self, name: str) -> Level | Listing:
        return self.course.level(name) if name in self.course.ids else SANDBOXES[name]

    def click(self, hit: Hit, x: int, y: int) -> None:
        if hit.key in (*self.course.ids, *SANDBOXES):
            self._open(hit.key)
        else:
            super().click(hit, x, y)

    def draw(self, canvas: Canvas) -> None:
        earned = sum(self.stars.get(level, 0) for level in self.course.ids)
        draw_heading(
            canvas,
            "notmagic · how neural networks work, by hand",
            f"★ {earned} of {3 * len(self.course.ids)}",
        )
        width, room = min(canvas.width // 2, 100), canvas.height - 3
        tallest = max(sum(len(chapter.levels) + 1 for chapter in column) for column in self.columns)
        airy = room >= tallest + len(SANDBOXES) + 2 * len(self.columns[0])
        for side, chapters in enumerate(self.columns):
            lines: list[Chapter | str | None] = []
            for chapter in chapters:
                lines += [*([None] if airy else []), chapter, *chapter.levels]
            lines += [*[None] * airy, *SANDBOXES] if side else []
            first = max(0, lines.index(self.chosen) - room + 1) if self.chosen in lines else 0
            for y, line in enumerate(lines[first : first + room], 1):
                box = Box(side * width + 1, y, width - 3)
                if isinstance(line, Chapter):
                    title = f"{self.course.chapters.index(line) + 1} {line.title} "
                    x = canvas.put(box.x, y, title, "strong", box.right)
                    canvas.put(x, y, "─" * (box.right - x), "dim")
                elif line:
                    self._draw_level(canvas, box, line)
        canvas.put(1, canvas.height - 2, self._entry(self.chosen).blurb, "cool")
        draw_keys(
            canvas,
            [
                Key("arrows", "choose"),
                Key("enter", "play", "enter"),
                Key("w", "what you have built", "w"),
                GLOSSARY,
                HELP,
                QUIT,
            ],
        )

    def _draw_level(self, canvas: Canvas, box: Box, name: str) -> None:
        level, stars, chosen = self._entry(name), self.stars.get(name, 0), name == self.chosen
        canvas.put(box.x, box.y, "▸" if chosen else " ", "accent")
        canvas.put(box.x + 2, box.y, star_row(stars) if name in self.course.ids else "free", "warm" if stars else "dim")
        x = canvas.put(box.x + 6, box.y, f" {level.title} ", "focus" if chosen else "plain", box.right)
        if name == self.next:
            canvas.put(x, box.y, "◂ next", "accent", box.right + 2)
        if box.width > 36 + len(level.blurb):
            canvas.put(box.x + 36, box.y, level.blurb, "dim")
        canvas.hits.append(Hit(box, name))

    def help(self) -> Sequence[tuple[str, str]]:
        return [
            ("", "The course"),
            (
                "levels",
                "Each takes a few minutes and builds on the last, but you may play them in any order.",
            ),
            ("free", "A sandbox, with no goal. Open one at any time."),
            ("saving", "Every move is saved as you make it."),
            ("stars", STAR_RULES),
            ("", "Keys"),
            ("arrows", "choose a level"),
            ("enter", "play it (or click it)"),
        ]
