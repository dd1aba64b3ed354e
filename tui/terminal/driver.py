"""Textual's driver for Linux and macOS, made to cope with real terminals.

It reads and writes on the event loop: handing each key to a thread and back costs more than drawing its frame.
"""

import codecs
import os
import signal
from collections.abc import Callable
from functools import cached_property

from textual._xterm_parser import XTermParser
from textual.constants import ESCAPE_DELAY
from textual.drivers.linux_driver import LinuxDriver
from textual.events import InputEvent, Paste
from textual.message import Message

_ARROWS = ("\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D")
HUNG_UP = 129  # the status of a process that a hang-up ended


class SturdyDriver(LinuxDriver):
    _take: Callable[[Message], object] | None = None
    _last_written = ""

    def listen(self, take: Callable[[Message], object]) -> None:
        """Until now, what was typed has waited in the terminal."""
        self._take = take
        self._loop.add_reader(self.fileno, self._guarded, self._read)

    def start_application_mode(self) -> None:
        super().start_application_mode()  # type: ignore[no-untyped-call]
        # A plain handler does not wake a sleeping loop, and can break in on a frame that is half written.
        for number in (signal.SIGWINCH, signal.SIGTSTP, signal.SIGCONT):
            if callable(handler := signal.getsignal(number)) and handler.__module__ == LinuxDriver.__module__:
                self._loop.add_signal_handler(number, handler, number, None)
        if self._take:  # back from being suspended
            self.listen(self._take)

    def disable_input(self) -> None:
        self._loop.remove_reader(self.fileno)
        super().disable_input()

    def run_input_thread(self) -> None:
        return

    def send_message(self, message: Message) -> None:
        if self._take and isinstance(message, InputEvent | Paste):
            self._take(message)
        else:
            super().send_message(message)

    def write(self, data: str) -> None:
        assert self._file is not None
        if data == self._last_written:  # Textual paints its first frame three times, which a slow link would feel
            return
        self._last_written = data
        try:
            self._file.write(data)
            self._file.flush()
        except OSError:
            os._exit(HUNG_UP)

    @cached_property
    def _parser(self) -> XTermParser:
        return XTermParser()

    @cached_property
    def _decoder(self) -> codecs.IncrementalDecoder:
        return codecs.getincrementaldecoder("utf-8")("ignore")

    def _guarded(self, work: Callable[[], None]) -> None:
        try:
            work()
        except Exception as error:
            self._loop.remove_reader(self.fileno)
            self._app._handle_exception(error)

    def _read(self) -> None:
        try:
            data = os.read(self.fileno, 4096)
        except OSError:
            data = b""
        if not data:  # the terminal has gone, so there is nothing to tidy, and every move is saved
            os._exit(HUNG_UP)
        if text := self._decoder.decode(data):
            for event in self._parser.feed(text):
                self.process_message(event)
        if text not in _ARROWS:  # a lone Escape is only known by the silence after it
            self._loop.call_later(ESCAPE_DELAY + 0.01, self._guarded, self._notice_silence)

    def _notice_silence(self) -> None:
        for event in self._parser.tick():
            self.process_message(event)
