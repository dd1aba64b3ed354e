"""Textual's driver for Linux and macOS, with an input loop that copes with real terminals."""

import asyncio
import codecs
import os
import select
import signal
from functools import cached_property

from textual._xterm_parser import XTermParser
from textual.drivers.linux_driver import LinuxDriver

_ARROWS = ("\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D")
HUNG_UP = 129  # the status of a process that a hang-up ended


class SturdyDriver(LinuxDriver):
    @cached_property
    def _alarm(self) -> tuple[int, int]:
        return os.pipe()

    def start_application_mode(self) -> None:
        _ = self._alarm  # made before the input thread can race to make it
        super().start_application_mode()  # type: ignore[no-untyped-call]
        # A plain handler can leave a resize unnoticed until the next key, as it does not wake a sleeping loop.
        if callable(resized := signal.getsignal(signal.SIGWINCH)):
            asyncio.get_running_loop().add_signal_handler(signal.SIGWINCH, resized, signal.SIGWINCH, None)

    def disable_input(self) -> None:
        os.write(self._alarm[1], b".")
        super().disable_input()

    def run_input_thread(self) -> None:
        parser = XTermParser()
        decode = codecs.getincrementaldecoder("utf-8")("ignore").decode
        recent = 0
        while True:
            # A lone Escape is only known by the silence after it. Otherwise sleep until there is input.
            ready = select.select([self.fileno, self._alarm[0]], [], [], 0.05 if recent else None)[0]
            if self._alarm[0] in ready:
                os.read(self._alarm[0], 64)
                return
            text = decode(self._read()) if ready else ""
            whole_key = text in _ARROWS or "\x1b" not in text
            recent = max(recent - 1, 0) if whole_key else 5
            for event in (*(parser.feed(text) if text else ()), *parser.tick()):
                self.process_message(event)

    def _read(self) -> bytes:
        try:
            data = os.read(self.fileno, 4096)
        except OSError:
            data = b""
        if not data:  # the terminal has gone, so there is nothing to tidy, and every move is saved
            os._exit(HUNG_UP)
        return data
