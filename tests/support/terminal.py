"""The installed game on a real pseudo-terminal, or in a pipe."""

import os
import subprocess
import sys
import time
from pathlib import Path

import pexpect
import pyte

NOTMAGIC = str(Path(sys.executable).with_name("notmagic"))
KEYS = {"up": "\x1b[A", "down": "\x1b[B", "right": "\x1b[C", "left": "\x1b[D", "enter": "\r", "tab": "\t"}


def run(*arguments, stdin="", **options):
    command = [NOTMAGIC, *map(str, arguments)]
    return subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", timeout=120, **options)


class Terminal:
    def __init__(self, *arguments, size=(80, 24), program=NOTMAGIC, **environment):
        self.screen = pyte.Screen(*size)
        self.stream = pyte.ByteStream(self.screen)
        self.output = b""
        environment = {**os.environ, "TERM": "xterm-256color", "LC_ALL": "C.UTF-8", **environment}
        self.started = time.perf_counter()
        self.child = pexpect.spawn(program, list(map(str, arguments)), dimensions=size[::-1], env=environment)
        self.child.delaybeforesend = None
        self._shown = 0

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.child.isalive():
            self.child.kill(9)
            self.child.wait()
        self.child.ptyproc.delayafterclose = 0
        self.child.close()

    @property
    def text(self):
        self.stream.feed(self.output[self._shown :])
        self._shown = len(self.output)
        return "\n".join(self.screen.display)

    def read(self, timeout):
        try:
            self.output += self.child.read_nonblocking(1 << 16, timeout)
        except (pexpect.TIMEOUT, pexpect.EOF):
            return False
        return True

    def press(self, *keys):
        self.child.send("".join(KEYS.get(key, key) for key in keys))

    def wait_for(self, text, limit=20):
        deadline = time.monotonic() + limit
        while text not in self.text:
            assert time.monotonic() < deadline, f"never saw {text!r} in:\n{self.text}"
            self.read(0.05)

    def wait_for_exit(self):
        self.child.expect(pexpect.EOF, timeout=10)
        self.child.wait()
        return self.child.exitstatus

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        self.child.setwinsize(rows, columns)
