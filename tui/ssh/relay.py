"""Carries bytes and window sizes between one SSH session and its learner's process."""

import asyncio
import fcntl
import os
import re
import signal
import socket
import struct
import termios
import time
import tty
from collections.abc import Mapping
from contextlib import suppress
from typing import TYPE_CHECKING

import asyncssh

from notmagic.tui.ssh.door import MOST_TRIES, TOO_MANY_TRIES, Door, code_prompt, is_open
from notmagic.tui.ssh.learner import CPU_MINUTES, MEMORY_MB, OUT_OF_MEMORY
from notmagic.tui.ssh.throttle import Allowance

if TYPE_CHECKING:
    from notmagic.tui.ssh.server import Classroom

INPUT_BURST, INPUT_RATE = 200_000, 10_000  # bytes, and bytes a second
LARGEST_WINDOW = (400, 150)
_PASSED_ON = ("COLORTERM", "NO_COLOR", "LANG", "LC_ALL", "LC_CTYPE")
_MODES_OFF = "".join(f"\x1b[?{mode}l" for mode in (1000, 1003, 1015, 1006, 1004, 2004, 2048))  # the mouse, and so on
_RESTORE_TERMINAL = f"{_MODES_OFF}\x1b[<u\x1b[?7h\x1b[?1049l\x1b[?25h\x1b[0m"
_SAVED = "Your moves are saved: connect again to go on."
_ENDINGS = {
    OUT_OF_MEMORY: f"That needed more than your {MEMORY_MB} MB of memory.",
    -signal.SIGXCPU: f"This visit has used its {CPU_MINUTES} minutes of processor time.",
}


class Relay(asyncssh.SSHServerSession[bytes]):
    def __init__(self, classroom: "Classroom", door: Door) -> None:
        self.classroom, self.door = classroom, door
        self.number = 0  # the template's name for the process, once there is one
        self.last_heard = time.monotonic()
        self._line: int | None = None
        self._typed = bytearray()  # input that has not been taken yet
        self._arrived, self._allowance = asyncio.Event(), Allowance(INPUT_BURST, INPUT_RATE)
        self._input_over = self._closed = self._drawn = False
        self._loop = asyncio.get_running_loop()

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self.channel = chan

    @property
    def terminal(self) -> bool:
        return self.channel.get_terminal_type() is not None

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        return True  # only so that it can be refused in words

    def session_started(self) -> None:
        self._welcoming = self._loop.create_task(self._welcome())

    async def _welcome(self) -> None:
        if self.channel.get_command() is not None:
            self.end("This server only plays the game: it runs no commands. Connect with none.")
        elif is_open(self.door.login) and not await self._enrol_key():
            self.end("")
        elif refusal := self.classroom.refusal(self.door.name):
            self.end(refusal)
        elif not self._closed:
            self._start()

    async def _enrol_key(self) -> bool:
        self.say("Welcome to notmagic. Your SSH key will keep this name for you.\n")
        if self.door.key and (names := self.classroom.roster.names_with(self.door.key)):
            self.say(f"It already has: {', '.join(names)}. If {self.door.name} is a slip, press Ctrl+C.\n")
        for _ in range(MOST_TRIES if self.door.key else 0):
            self.say(code_prompt(self.door.login))
            if (given := await self._read_line()) is None:
                break
            if await self.door.knows_secret(given):
                return self.door.key is not None and await self.door.enrol(self.door.key)
            self.say("That is not right.\n")
        else:  # said in the session, since a client that is still sending can miss the reason for a disconnect
            self.say(TOO_MANY_TRIES)
        return False

    async def _read_line(self) -> str | None:
        line = bytearray()
        while len(line) < 200 and not self._closed and (self._typed or not self._input_over):
            if not self._typed:
                self._arrived.clear()
                await self._arrived.wait()
                continue
            byte, self._typed[:1] = self._typed[0], b""
            if byte in b"\x03\x04":
                break
            if byte == ord("\n") or (byte == ord("\r") and self.terminal):
                self.say("\n" * self.terminal)
                return line.decode(errors="replace")
            rubbing_out = byte in b"\x08\x7f"
            if self.terminal and (line if rubbing_out else byte >= 32):
                self.channel.write(b"\b \b" if rubbing_out else bytes([byte]))
            line = line[:-1] if rubbing_out else line + bytes([byte])
        return None

    def _environment(self) -> Mapping[str, str]:
        given = {name: value for name, value in self.channel.get_environment().items() if name in _PASSED_ON}
        given["TERM"] = self.channel.get_terminal_type() or "dumb"
        return {"TERM": "xterm"} | {
            name: value for name, value in given.items() if re.fullmatch(r"[\w.@+-]{1,40}", value)
        }

    def _start(self) -> None:
        self._drawn = self.terminal and self._environment()["TERM"] != "dumb"
        if self.terminal:
            self._line, theirs = os.openpty()
            if self._drawn:
                tty.setraw(theirs)
            self.terminal_size_changed(*self.channel.get_terminal_size())
        else:
            self._line, theirs = (end.detach() for end in socket.socketpair())
        os.set_blocking(self._line, False)
        self.number = self.classroom.seat(self, theirs, self._environment())
        os.close(theirs)
        self.resume_writing()
        self._pass_in()

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._line is not None and self.terminal:
            size = struct.pack("HHHH", min(height or 24, LARGEST_WINDOW[1]), min(width or 80, LARGEST_WINDOW[0]), 0, 0)
            fcntl.ioctl(self._line, termios.TIOCSWINSZ, size)

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        self.last_heard = time.monotonic()
        self._typed += data
        if self._allowance.spend(len(data)) < 0 or len(self._typed) > INPUT_BURST:
            self.end(f"That was too much input at once: the limit is {INPUT_BURST // 1000} KB. {_SAVED}")
        self._pass_in()

    def eof_received(self) -> bool:
        self._input_over = True
        self._pass_in()
        return True

    def _pass_in(self) -> None:
        self._arrived.set()
        if self._line is None:
            return
        with suppress(BlockingIOError):
            try:
                del self._typed[: os.write(self._line, self._typed) if self._typed else 0]
            except (BrokenPipeError, ConnectionResetError):
                self._typed.clear()
        if self._typed:
            self._loop.add_writer(self._line, self._pass_in)
            return
        self._loop.remove_writer(self._line)
        if self._input_over and not self.terminal:
            with socket.socket(fileno=os.dup(self._line)) as line, suppress(OSError):
                line.shutdown(socket.SHUT_WR)

    def _pass_out(self) -> bool:
        if self._line is None:
            return False
        try:
            data = os.read(self._line, 1 << 16)
        except BlockingIOError:
            return False
        except OSError:  # how a pseudo-terminal says that its process has gone
            data = b""
        if data:
            with suppress(BrokenPipeError):
                self.channel.write(data)
        else:
            self.pause_writing()
        return bool(data)

    def pause_writing(self) -> None:
        """A slow link holds up its own learner's process, so nothing piles up here."""
        if self._line is not None:
            self._loop.remove_reader(self._line)

    def resume_writing(self) -> None:
        if self._line is not None:
            self._loop.add_reader(self._line, self._pass_out)

    def say(self, text: str) -> None:
        with suppress(BrokenPipeError):
            self.channel.write(text.replace("\n", "\r\n" if self.terminal else "\n").encode())

    def process_ended(self, status: int) -> None:
        while self._pass_out():
            pass
        cause = _ENDINGS.get(status, "The game has hit a fault, which is in the server's log.")
        self.end(f"{cause} {_SAVED}" if status else "", status=int(bool(status)))

    def end(self, message: str, status: int = 1) -> None:
        if not self._closed:
            self.say(f"{_RESTORE_TERMINAL * self._drawn}{message}\n" if message else "")
            self.connection_lost(None)
            self.channel.exit(status)
            self._loop.call_later(5, self.door.connection.close)

    def connection_lost(self, exc: Exception | None) -> None:
        self._closed = True
        self._typed.clear()
        self._arrived.set()
        self.classroom.leave(self)
        if self._line is not None:
            self._loop.remove_reader(self._line)
            self._loop.remove_writer(self._line)
            os.close(self._line)
            self._line = None
