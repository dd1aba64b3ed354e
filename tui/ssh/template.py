"""The warm process that learners are forked from, so that they start at once and share their memory.

It is forked before the server has an event loop, threads or secrets, and ends when the server does.
"""

import asyncio
import gc
import os
import select
import signal
import socket
import struct
import tempfile
import traceback
from contextlib import suppress
from importlib import import_module
from pathlib import Path

import msgspec

from notmagic.engine.errors import NotmagicError
from notmagic.lessons.levels.catalog import Course
from notmagic.tui.ssh.learner import Order, become_learner

ORDER_SIZE = 8192
NEWS = struct.Struct("qq")  # a learner's number, and the status with which their process ended


def start_template(course: Course) -> tuple[socket.socket, int]:
    """The server's end of the line to a template that is ready, and its process id."""
    ours, theirs = socket.socketpair()
    if (pid := os.fork()) == 0:
        try:
            ours.close()
            for number in (
                signal.SIGINT,
                signal.SIGTERM,
                signal.SIGHUP,
            ):  # it goes when the server does, and not before
                signal.signal(number, signal.SIG_IGN)
            _warm_up(course)
            theirs.sendall(b".")
            _serve(theirs, course)
        except Exception:
            traceback.print_exc()
        finally:
            os._exit(0)
    theirs.close()
    if not ours.recv(1):
        raise NotmagicError("The game could not be started for learners.")
    return ours, pid


def send_order(line: socket.socket, order: Order, *descriptors: int) -> None:
    socket.send_fds(line, [msgspec.json.encode(order).ljust(ORDER_SIZE)], descriptors)


def _warm_up(course: Course) -> None:
    gc.disable()  # freed objects leave holes, and filling those would copy pages that could have been shared
    for name in ("LINES", "COLUMNS", "NO_COLOR", "COLORTERM", "LANG", "LC_ALL", "LC_CTYPE"):
        os.environ.pop(name, None)
    os.environ.update(TEXTUAL_FPS="500", TOKENIZERS_PARALLELISM="false", HF_HUB_OFFLINE="1")
    from notmagic.engine.language import gpt2
    from notmagic.engine.tables.bundled import BUNDLED, bundled
    from notmagic.lessons import formula
    from notmagic.lessons.progress.store import Progress
    from notmagic.lessons.sandboxes import SANDBOXES
    from notmagic.lessons.scenes import scene_class
    from notmagic.tui.screens.shell import Shell
    from notmagic.tui.terminal.app import GameApp

    for module in (
        "notmagic.tui.plain.game",
        "notmagic.tui.screens.fetch",
        "difflib",
        "notmagic.tui.terminal.driver",
    ):
        import_module(module)
    _ = [*map(bundled, BUNDLED), formula.parser(), *(scene_class(s.kind, s.scene) for one in course for s in one.steps)]
    with suppress(NotmagicError):
        gpt2.load(gpt2.locate())
    with tempfile.TemporaryDirectory() as folder, Progress(Path(folder) / "rehearsal.db") as progress:
        shell = Shell(course, progress)
        for name in SANDBOXES:
            shell.explore(name)
        shell.start()

        async def rehearse() -> None:
            """Textual imports and parses much on its first run, which is then done for everyone."""
            async with GameApp(shell).run_test(tooltips=True, notifications=True):
                await asyncio.sleep(0)

        asyncio.run(rehearse())

    gc.freeze()  # or each learner's collector would touch, and so copy, every shared page


def _serve(line: socket.socket, course: Course) -> None:
    learners: dict[int, int] = {}  # from process ids to the server's numbers
    alarm, ringer = socket.socketpair()
    ringer.setblocking(False)
    signal.signal(signal.SIGCHLD, lambda *_: None)
    signal.set_wakeup_fd(ringer.fileno())
    with suppress(ConnectionError):
        while True:
            ready = select.select([line, alarm], [], [])[0]
            if alarm in ready:
                alarm.recv(4096)
            while learners and (ended := os.waitpid(-1, os.WNOHANG))[0]:
                line.sendall(NEWS.pack(learners.pop(ended[0]), os.waitstatus_to_exitcode(ended[1])))
            if line not in ready:
                continue
            message, descriptors, *_ = socket.recv_fds(line, ORDER_SIZE, 1)
            if not message:
                break
            order = msgspec.json.decode(
                message + line.recv(ORDER_SIZE - len(message), socket.MSG_WAITALL)
                if len(message) < ORDER_SIZE
                else message,
                type=Order,
            )
            for pid in [pid for pid, number in learners.items() if number == order.number]:
                os.kill(pid, signal.SIGKILL)
            for descriptor in descriptors:
                try:
                    pid = os.fork()
                except OSError:
                    line.sendall(NEWS.pack(order.number, 1))
                else:
                    if pid == 0:
                        signal.set_wakeup_fd(-1)
                        for unneeded in (line, alarm, ringer):
                            unneeded.close()
                        become_learner(order, descriptor, course)
                    learners[pid] = order.number
                os.close(descriptor)
    for pid in learners:
        os.kill(pid, signal.SIGKILL)
