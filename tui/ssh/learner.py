"""One learner's process, from just after it is forked."""

import os
import resource
import signal
import sys
import traceback
from argparse import Namespace
from pathlib import Path
from typing import NoReturn

from msgspec import Struct

from notmagic.lessons.levels.catalog import Course
from notmagic.lessons.progress.store import Progress
from notmagic.tui.commands.play import play_course

CPU_MINUTES, MEMORY_MB, PROGRESS_MB = 20, 600, 200  # for each connection; memory is on top of what is shared
OUT_OF_MEMORY, CRASHED = 71, 70


class Order(Struct):
    """What the server asks of the template: to start a learner or, with no file, to stop one."""

    number: int
    file: str = ""
    terminal: bool = False
    environment: dict[str, str] = {}


def limit_resources() -> None:
    limits = {
        resource.RLIMIT_CPU: round(CPU_MINUTES * 60),
        resource.RLIMIT_FSIZE: PROGRESS_MB << 20,
        resource.RLIMIT_CORE: 0,
    }
    if (sizes := Path("/proc/self/statm")).exists():  # only Linux says, and only Linux enforces it
        limits[resource.RLIMIT_AS] = int(sizes.read_text().split()[0]) * resource.getpagesize() + (MEMORY_MB << 20)
    for kind, most in limits.items():
        hard = resource.getrlimit(kind)[1]
        resource.setrlimit(kind, (most if hard == resource.RLIM_INFINITY else min(most, hard), hard))


def play_as_learner(course: Course, file: Path, plain: bool) -> int:
    """Any traceback goes to sys.stderr, which the caller has pointed away from the learner."""
    try:
        limit_resources()
        with Progress(file) as progress:
            status = play_course(Namespace(plain=plain, ascii=False, level=None, seed=None), course, progress)
        sys.stdout.flush()
    except MemoryError:
        return OUT_OF_MEMORY
    except (BrokenPipeError, ConnectionResetError, KeyboardInterrupt):
        return 0
    except Exception:
        traceback.print_exc()
        return CRASHED
    return status


def become_learner(order: Order, line: int, course: Course) -> NoReturn:
    """`line` is the learner's pseudo-terminal or socket."""
    import fcntl
    import termios

    status = CRASHED
    try:
        log = os.dup(2)
        os.setsid()
        if order.terminal:  # so that a hang-up ends this process, even in the middle of a long sum
            fcntl.ioctl(line, termios.TIOCSCTTY, 0)
        for standard in (0, 1, 2):
            os.dup2(line, standard)
        os.close(line)
        for number in (signal.SIGCHLD, signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            signal.signal(number, signal.SIG_DFL)
        for name, descriptor, mode in (("stdin", 0, "r"), ("stdout", 1, "w"), ("stderr", 2, "w")):
            stream = os.fdopen(descriptor, mode, encoding="utf-8", errors="replace", closefd=False)
            setattr(sys, f"__{name}__", stream)  # where Textual draws
            setattr(sys, name, os.fdopen(log, "w", 1) if name == "stderr" else stream)
        os.environ.update(order.environment)
        status = play_as_learner(course, Path(order.file), plain=not order.terminal)
    finally:
        os._exit(status)
