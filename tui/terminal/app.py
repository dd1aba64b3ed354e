"""Passes Textual's keys, mouse and timers to the shell, and its canvas back."""

import gc
import shutil
import sys
import time
from collections.abc import Iterator

from textual import events
from textual.app import App, ComposeResult
from textual.driver import Driver
from textual.geometry import Size
from textual.message import Message
from textual.timer import Timer

from notmagic.lessons import host
from notmagic.tui.draw.canvas import Canvas
from notmagic.tui.screens.shell import Shell
from notmagic.tui.terminal.surface import Surface

DRAWING = 0.005  # about the seconds that a frame takes


class GameApp(App[None], inherit_bindings=False):
    ENABLE_COMMAND_PALETTE = False
    TITLE = "notmagic"

    def __init__(self, shell: Shell) -> None:
        super().__init__(ansi_color=True)
        self.shell = shell
        self.surface = Surface()
        self._window = Size(0, 0)
        self._timer: Timer | None = None
        self._tick_took = 0.0

    @property
    def fault(self) -> Exception | None:
        return self._exception

    def get_driver_class(self) -> type[Driver]:
        if sys.platform == "win32":
            return super().get_driver_class()
        from notmagic.tui.terminal.driver import SturdyDriver

        return SturdyDriver

    def compose(self) -> ComposeResult:
        yield self.surface

    def on_ready(self) -> None:
        # What is loaded by now lives for good, so the collector need not stall a key to look at it.
        gc.freeze()
        gc.enable()
        if listen := getattr(self._driver, "listen", None):
            listen(self._take)
        self._read_ahead(iter(self.shell.course.unread))

    def _read_ahead(self, levels: Iterator[str]) -> None:
        """Reads the level files one at a time between keys, so that the menu opens at once."""
        if level := next(levels, None):
            self.shell.course.level(level)
            self.set_timer(0.01, lambda: self._read_ahead(levels))

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.InputEvent | events.Paste):
            self._take(event)
            return
        if isinstance(event, events.Compose) and not (self.is_headless or host.shared):
            # Textual's own first frame is a tenth of the wait away. Over SSH, sending two would cost more than that.
            size = shutil.get_terminal_size()
            self.surface.show(Canvas(*size))
            self._write(self.surface.show(self.shell.draw(*size)))
        await super().on_event(event)
        if isinstance(event, events.Resize):
            self._window = event.size
            # Even at the same size, the terminal may have lost the picture, so it must not pass for a repeat.
            self._write("\x1b[H")
            self.surface.refresh()
            self._redraw()

    def _take(self, event: Message) -> None:
        """Input is taken at once and in order, so that a burst of keys cannot outrun a change of screen."""
        shell = self.shell
        if not shell.running:
            return
        match event:
            case events.Key(key="ctrl+j"):  # what enter becomes if it is pressed while the game is starting
                shell.key("enter")
            case events.Key():
                shell.key(event.character if event.is_printable and event.character else event.key)
            case events.Paste():
                shell.screen.paste(event.text)
            case events.MouseDown():
                shell.click(event.screen_x, event.screen_y)
            case events.MouseMove() if event.button:
                shell.screen.drag(event.screen_x, event.screen_y)
            case events.MouseUp():
                shell.screen.release()
            case events.MouseScrollUp() | events.MouseScrollDown():
                hit = shell.canvas.hit_at(event.screen_x, event.screen_y)
                shell.screen.scroll(hit, 1 if isinstance(event, events.MouseScrollUp) else -1)
            case _:
                return
        self._redraw()

    def _write(self, codes: str) -> None:
        if codes and self._driver:
            self._driver.write(codes)

    def _redraw(self) -> None:
        if not self.shell.running:
            self.exit()
            return
        self._write(self.surface.show(self.shell.draw(*self._window)))
        pace = self.shell.screen.pace()
        if pace is None and self._timer:
            self._timer.stop()
            self._timer = None
        elif pace is not None and not self._timer:
            # On a class's server a run rests between ticks, and so never takes more than a third of a core.
            self._timer = self.set_timer(max(pace, 2 * self._tick_took * host.shared), self._tick)

    def _tick(self) -> None:
        self._timer, started = None, time.perf_counter()
        if self.shell.screen.pace() is not None:
            self.shell.screen.tick()
        self._tick_took = time.perf_counter() - started + DRAWING
        self._redraw()
