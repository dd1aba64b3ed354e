"""One line of text being typed."""

from rich.cells import cell_len

from notmagic.lessons.play.history import LONGEST_MOVE
from notmagic.lessons.showing.controls import Entry
from notmagic.tui.draw.canvas import Box, Canvas
from notmagic.tui.glyphs import printable

ROOMY = 40  # cells in which a longer line may scroll


class Editor:
    def __init__(self, verb: str, text: str = "") -> None:
        self.verb = verb
        self.before, self.after = text, ""  # the cursor is between them
        self.stale = False  # refused text stays for mending, but typing replaces it

    @property
    def text(self) -> str:
        return self.before + self.after

    @property
    def move(self) -> str:
        """A slash makes the line a whole move or command, wherever it is typed."""
        text = self.text.strip()
        return text[1:] if text.startswith("/") else f"{self.verb} {text}".strip()

    def insert(self, text: str) -> None:
        if self.stale:
            self.before, self.after, self.stale = "", "", False
        # A little over the limit is kept, so that a long paste is refused and not silently cut.
        self.before += printable(text[: max(0, LONGEST_MOVE + 10 - len(self.text))])

    def key(self, key: str) -> bool:
        before, after = self.before, self.after
        if len(key) == 1:
            self.insert(key)
            return True
        self.stale = False
        edits = {
            "backspace": (before[:-1], after),
            "delete": (before, after[1:]),
            "left": (before[:-1], before[-1:] + after),
            "right": (before + after[:1], after[1:]),
            "home": ("", before + after),
            "end": (before + after, ""),
            "ctrl+u": ("", after),
            "ctrl+w": (before[: before.rstrip().rfind(" ") + 1], after),
        }
        self.before, self.after = edits.get(key, (before, after))
        return key in edits

    def draw_in_place(self, canvas: Canvas, entry: Entry) -> bool:
        """Over the entry that is being typed into, if there is room to its right."""
        label = next((hit.box for hit in canvas.hits if hit.control == entry), None)
        if label is None:
            return False
        row = canvas.cells[label.y]
        room = next((x for x in range(label.right, canvas.width) if row[x] != " "), canvas.width) - 1 - label.x
        if room < (min(cell_len(self.text) + 5, ROOMY) if self.text else label.width + 2):
            return False
        canvas.clear(box := label._replace(width=max(room, label.width)))
        self.draw(canvas, box, entry.text, named=False)
        return True

    def draw(self, canvas: Canvas, box: Box, example: str = "", named: bool = True) -> None:
        prompt = self.verb if named and not self.text.startswith("/") else ""
        x = canvas.put(box.x, box.y, f"{prompt} ▸ ".lstrip(), "accent")
        before = self.before[-(box.right - x - 3) :]
        while cell_len(before) > box.right - x - 3:
            before = before[1:]
        x = canvas.put(x, box.y, before, "dim" if self.stale else "strong")
        x = canvas.put(x, box.y, self.after[:1] or "_", "focus")
        canvas.put(x, box.y, self.after[1 : box.right - x], "strong", box.right)
        canvas.put(x + 1, box.y, "" if self.text else example, "dim")
