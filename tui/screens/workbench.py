"""Turns keys and the mouse into moves on a board's controls. Levels and sandboxes build on it."""

from abc import abstractmethod
from functools import cache
from typing import TYPE_CHECKING

from notmagic.lessons.errors import NotmagicError
from notmagic.lessons.play.history import Reply
from notmagic.lessons.showing.controls import Button, Control, Dial, Entry, Pin, Switch
from notmagic.lessons.showing.view import Board, Film, Ink, Shortcut, controls, pieces
from notmagic.tui.draw.board import draw_layout
from notmagic.tui.draw.canvas import Box, Canvas, Hit
from notmagic.tui.draw.text import draw_rows, wrap
from notmagic.tui.screens.editor import Editor
from notmagic.tui.screens.map_viewer import CURSOR_KEYS, MAP_KEYS, MapViewer
from notmagic.tui.screens.screen import GLOSSARY, HELP, MENU, QUIT, Key, Screen, draw_keys

if TYPE_CHECKING:
    from notmagic.tui.screens.shell import Shell

ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, 1), "down": (0, -1)}
STRIDE = 5  # presses that one shifted arrow stands for
PIN_EXAMPLES = ("two numbers: across, then up", "two numbers: latitude, then longitude")
CONTROL_HELP = (
    ("↑ ↓ tab", "choose what to work on; tab goes along a row, and from pin to pin on a map"),
    ("← →", "adjust it, or with shift go five times as far; on a map all four arrows move"),
    ("enter", "do what the bar at the foot says"),
    ("space", "run or pause, where something can run"),
    ("= or 0-9", "type a value"),
    ("/", "type any move, or /hint /undo /restart /skip /menu /quit, even in a text box"),
    ("z, x", "zoom a map in and out (or scroll on it); drag it to pan"),
    ("c", "a cursor on the map, which pans at the edge; enter starts the ruler there"),
    ("mouse", "click to choose, scroll to adjust, drag a slider or a pin"),
)


class Workbench(Screen):
    board: Board

    def __init__(self, shell: "Shell") -> None:
        super().__init__(shell)
        self.reply = Reply()
        self.editor: Editor | None = None
        self.controls: list[Control] = []
        self.focus: Control | None = None
        self.running = False
        self.viewer = MapViewer()
        self._suggested = ""
        self._film, self._frame = "", 0
        self._grip: tuple[str, int, int] | None = None  # what is being dragged, and from where on it

    @abstractmethod
    def play(self, text: str) -> None:
        """Makes a move or runs a command. Raises NotmagicError if it is neither."""

    def show(self, board: Board, live: bool = True, afresh: bool = False) -> None:
        place = self.controls.index(self.focus) if self.focus and not afresh else 0
        self.board, self.controls = board, controls(board) if live else []
        self.viewer.show(board, afresh)
        film = board.film or Film("", 0, lambda _: board.layout)
        if afresh or film.name != self._film:
            self._film, self._frame = film.name, 0
        self._last_frame, self._layout = film.last, cache(film.frame)  # or each letter typed would build it again
        kept = [control for control in self.controls if self.focus and control.name == self.focus.name]
        suggested = [control for control in self.controls if control.name == board.focus]
        fresh_suggestion, self._suggested = afresh or board.focus != self._suggested, board.focus
        self.running = self.running and live and bool(board.run) and not afresh
        if suggested and fresh_suggestion:
            self.choose(suggested[0])
        elif kept and not afresh:
            self.focus = kept[0]
        else:
            self.choose(self.controls[min(place, len(self.controls) - 1)] if self.controls else None)

    def choose(self, control: Control | None) -> None:
        self.focus = control
        self.editor = Editor(control.verb) if isinstance(control, Entry) and control.letters else None

    def attempt(self, text: str) -> bool:
        try:
            if text:
                self.play(text)
        except NotmagicError as error:
            self.reply, self.running = Reply(str(error), "bad"), False
            return False
        self.running = self.running and not self.reply.halts
        return True

    def enter(self) -> None:
        if self.focus and self.focus.press:
            self.attempt(self.focus.press)
        elif self.focus and self.focus.verb:
            self.editor = Editor(self.focus.verb)

    def key(self, key: str) -> bool:
        wanted = [" "] * bool(self.board.run) + [one.key for one in self._box_shortcuts()]
        idle_box = self.editor and not self.editor.text and key in wanted
        if self.editor and not idle_box and self._edit(self.editor, key):
            return True
        arrow, stride = ARROWS.get(key.removeprefix("shift+")), STRIDE if key.startswith("shift+") else 1
        if self.viewer.key(key, arrow and (arrow[0] * stride, arrow[1] * stride), self.focus):
            return True
        if arrow and self.focus and isinstance(self.focus, Pin if arrow[1] else Pin | Dial | Switch):
            self.attempt(self.focus.nudge(arrow[0] * stride, arrow[1] * stride))
        elif arrow or key in ("tab", "shift+tab"):
            self._step_focus(-1 if key in ("shift+tab", "up", "left") else 1, key)
        elif key == "enter":
            self.enter()
        elif key == " " and self.board.run and self.controls:
            self.running, self.reply = not self.running, self.reply._replace(halts=False)
        elif shortcut := next((one for one in self.board.shortcuts if one.key == key and self.focus), None):
            self.attempt(shortcut.move)
        elif key == "/":
            self.editor = Editor("", key)
        elif self.focus and self.focus.verb and len(key) == 1 and key in self._openers():
            self.editor = Editor(self.focus.verb, key.strip("="))
        else:
            return False
        return True

    @property
    def filming(self) -> bool:
        return self._frame < self._last_frame

    def pace(self) -> float | None:
        return self.board.pace if self.running or self.filming else None

    def tick(self) -> None:
        if self.filming:
            self._frame += 1
        else:
            self.attempt(self.board.run)

    def _box_shortcuts(self) -> list[Shortcut]:
        """Those that are digits work in an empty box for words too."""
        in_box = isinstance(self.focus, Entry) and self.focus.letters
        return [one for one in self.board.shortcuts if in_box and one.key.isdigit()]

    def _openers(self) -> str:
        """What may begin a typed value. An answer may also begin with a bracket, or with sqrt."""
        return "=0123456789-." + "(√s" * isinstance(self.focus, Entry)

    def _edit(self, editor: Editor, key: str) -> bool:
        if key == "enter" and editor.text.strip():
            self.choose(self.focus)
            if not self.attempt(editor.move) and self.editor:
                editor.stale = True
                self.editor = editor
        elif key in ("up", "down", "tab") and editor.text.strip() and isinstance(self.focus, Dial | Switch):
            self.editor = None  # moving on accepts the value, as in a spreadsheet
            return not self.attempt(editor.move)
        elif key == "escape" or (key == "backspace" and not editor.text and not isinstance(self.focus, Entry)):
            self.editor = None
        else:
            return editor.key(key)
        return True

    def _step_focus(self, by: int, key: str) -> None:
        if self.focus:
            order = controls(self.board, across="tab" in key)
            if key in ("up", "down"):
                order = [one for one in order if one == self.focus or not _is_beside(one)]
            self.choose(order[(order.index(self.focus) + by) % len(order)])

    def paste(self, text: str) -> None:
        self.editor = self.editor or Editor(self.focus.verb if self.focus else "")
        self.editor.insert(text)

    def click(self, hit: Hit, x: int, y: int) -> None:
        if hit.position:
            self.viewer.click(hit.position(x, y), x, y)
        elif hit.control is None:
            self.editor = self.editor if hit.key == "enter" else None
            super().click(hit, x, y)
        elif hit.control in self.controls:
            again = hit.control == self.focus
            self.viewer.put_away()
            self.choose(hit.control)
            if hit.drag:
                # A label is carried from where it was grasped, so its pin does not jump.
                anchor = self._handle(hit.control.name) if isinstance(hit.control, Pin) else None
                self._grip = (hit.control.name, *((anchor.box.x - x, anchor.box.y - y) if anchor else (0, 0)))
                self.drag(x, y)
            elif isinstance(hit.control, Button):
                self.attempt(hit.control.press)
            elif again and (isinstance(hit.control, Switch) or x in (hit.box.x, hit.box.right - 1)):
                self.attempt(hit.control.nudge(-1 if x == hit.box.x else 1))

    def drag(self, x: int, y: int) -> None:
        self.viewer.drag(x, y)
        if self._grip and (handle := self._handle(self._grip[0])) and handle.drag:
            self.attempt(handle.drag(x + self._grip[1], y + self._grip[2]))

    def release(self) -> None:
        self._grip = None
        self.viewer.release()

    def _handle(self, name: str) -> Hit | None:
        hits = reversed(self.shell.canvas.hits)
        return next((hit for hit in hits if hit.drag and hit.control and hit.control.name == name), None)

    def scroll(self, hit: Hit | None, up: int) -> None:
        if hit and isinstance(hit.control, Dial | Switch) and hit.control in self.controls:
            self.choose(hit.control)
            self.attempt(hit.control.nudge(up))
        elif hit and (hit.position or isinstance(hit.control, Pin)):
            self.viewer.zoom(up, self.focus)

    def control_keys(self) -> list[Key]:
        focus, several = self.focus, len(self.controls) > 1
        action = focus.action if focus else ""
        if self.viewer.camera.cursor and not self.editor:
            return CURSOR_KEYS.copy()
        if self.editor:
            keys = [Key("enter", action if isinstance(focus, Entry) and action else "done", "enter")]
            if self.board.run and not self.editor.text:
                keys.append(Key("space", "pause" if self.running else "run", " "))
            keys += [Key(one.key, one.label, one.key) for one in self._box_shortcuts() if not self.editor.text]
            return keys + ([Key("↑↓", "leave the box", "down", 1)] if several else [])
        if isinstance(focus, Pin):
            keys = [Key("arrows/drag", "move"), *([Key("tab", "next pin", "tab")] if several else [])]
        else:
            keys = [Key("←→", "adjust")] if isinstance(focus, Dial | Switch) else []
            row = self.controls[self.controls.index(focus) :][:2] if focus else []
            keys += [Key("←→", "along", "right")] if isinstance(focus, Button) and any(map(_is_beside, row)) else []
            grid = several and self.controls != controls(self.board, across=True)
            keys += [Key("↑↓/tab" if grid else "↑↓", "choose", "down")] if several else []
        if self.board.run and self.controls:
            keys.insert(0, Key("space", "pause" if self.running else "run", " "))
        keys += [Key(one.key, one.label, one.key, min(n, 1) * 2) for n, one in enumerate(self.board.shortcuts) if focus]
        keys += MAP_KEYS if self.viewer.chart else []
        if isinstance(focus, Entry) and not focus.letters:
            return [Key("0-9", "type a number", "="), *keys]
        return keys + (
            [Key("enter", action, "enter")] if action else [Key("=", "type", "=", 2)] if focus and focus.verb else []
        )

    def standing_keys(self, hint: str, *extras: Key) -> list[Key]:
        """The keys that work whatever is in hand. In a text box letters are text, so commands stand in."""
        if self.editor:
            return [
                *(Key(f"/{name}", "", name[0]) for name in ("hint", "undo", "menu", "quit")),
                Key("F1", "help", "f1"),
            ]
        return [Key("u", "undo", "u", 1), Key("h", hint, "h"), *extras, GLOSSARY, HELP, MENU._replace(rank=1), QUIT]

    def draw_bench(self, canvas: Canvas, top: int, keys: list[Key], warning: str = "") -> None:
        """The board, then the reply to the last move, then the line being typed, then the keys."""
        canvas.focus, canvas.live = self.focus.name if self.focus else "", bool(self.controls)
        canvas.camera = self.viewer.camera
        width = canvas.width - 2
        said = wrap(Ink(self.reply.text, self.reply.tone), width)[:5]
        said += wrap(Ink(warning, "bad"), width) if warning else []
        height = max(2, len(said) + bool(self.editor))
        foot = Box(1, canvas.height - 1 - height, width, height)
        if self.board.banner:
            draw_rows(canvas, Box(1, top, width), [list(pieces(self.board.banner))])
            top += 1
        layout = self._layout(self._frame)
        foot = foot._replace(y=draw_layout(canvas, Box(0, top, canvas.width, foot.y - top), layout))
        draw_rows(canvas, foot, said)
        if self.editor and not (isinstance(self.focus, Entry) and self.editor.draw_in_place(canvas, self.focus)):
            example = PIN_EXAMPLES[self.focus.up_first] if isinstance(self.focus, Pin) else ""
            self.editor.draw(canvas, Box(1, foot.bottom - 1, width), example)
        draw_keys(canvas, keys)


def _is_beside(control: Control) -> bool:
    return isinstance(control, Button) and control.beside
