"""Asks before GPT-2 is downloaded, then shows the download."""

import threading
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from notmagic.lessons import download
from notmagic.lessons.errors import NotmagicError
from notmagic.lessons.showing.view import Bar, Ink, Line
from notmagic.tui.draw.canvas import Box, Canvas
from notmagic.tui.draw.text import draw_piece, draw_rows, wrap
from notmagic.tui.screens.screen import HELP, MENU, QUIT, Key, Screen, draw_heading, draw_keys

if TYPE_CHECKING:
    from notmagic.tui.screens.shell import Shell


class FetchScreen(Screen):
    def __init__(self, shell: "Shell", ready: Callable[[], object], declined: Callable[[], object]) -> None:
        super().__init__(shell)
        self.ready, self.declined = ready, declined
        self.obstacle = download.obstacle()
        self.share, self.trouble = 0.0, ""
        self._worker: threading.Thread | None = None

    def _fetch(self) -> None:
        def report(share: float) -> None:
            if self._worker is not threading.current_thread():
                raise KeyboardInterrupt
            self.share = share

        try:
            download.fetch(report)
        except NotmagicError as error:
            self.trouble = str(error)
        except KeyboardInterrupt:
            return

    def key(self, key: str) -> bool:
        if key == "y" and not self._worker and not self.obstacle:
            self._worker, self.trouble = threading.Thread(target=self._fetch, daemon=True), ""
            self._worker.start()
        elif key in ("n", "escape", "m") and self._worker:
            self._worker, self.trouble = None, "Stopped. You can try again at any time."
            return key != "m"
        elif key in ("n", "escape") or (key == "enter" and self.obstacle):
            self.declined()
        else:
            return False
        return True

    def pace(self) -> float | None:
        return 0.1 if self._worker else None

    def tick(self) -> None:
        if self._worker and not self._worker.is_alive():
            self._worker = None
            if not self.trouble:
                self.ready()

    def draw(self, canvas: Canvas) -> None:
        draw_heading(canvas, "GPT-2 is not on this computer yet")
        lines: list[Line] = [self.obstacle or download.OFFER, "", download.OPTIONAL, "", Ink(self.trouble, "bad")]
        rows = [row for line in lines for row in wrap(line, 72)]
        draw_rows(canvas, Box(4, 3, 72, canvas.height - 8), rows)
        keys = [Key("y", "download it", "y")] * (not self.obstacle) + [Key("n", "go on without it", "n")]
        if self._worker:
            canvas.put(4, 4 + len(rows), f"{self.share:4.0%}", "strong")
            draw_piece(canvas, 10, 4 + len(rows), Bar(self.share), 76)
            keys = [Key("n", "stop", "n")]
        draw_keys(canvas, [*keys, HELP, MENU, QUIT])

    def help(self) -> Sequence[tuple[str, str]]:
        return [("", "Keys"), ("y", "download GPT-2"), ("n", "stop the download, or go on without it")]
