"""notmagic serve, report, reset-login, remove-learner and learner"""

import os
import socket
import sys
from argparse import Namespace

from notmagic.lessons import host
from notmagic.lessons.classroom.roster import Login, Roster, tidy_code, tidy_name
from notmagic.lessons.errors import NotmagicError
from notmagic.lessons.levels.packs import open_course
from notmagic.tui.glyphs import printable

SHORTEST_CODE = 4


def _share_this_computer() -> None:
    if sys.platform == "win32":
        raise NotmagicError("A class needs Linux or macOS. On Windows, run the server under WSL.")
    os.umask(0o077)
    host.shared = True
    host.use_one_core()


def serve(options: Namespace) -> int:
    _share_this_computer()
    if options.code is not None and len(tidy_code(options.code)) < SHORTEST_CODE:
        raise NotmagicError(f"A class code needs at least {SHORTEST_CODE} characters.")
    import asyncio
    import resource

    from notmagic.tui.ssh.template import start_template

    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (8192 if most_files < 0 else min(8192, most_files), most_files))
    template, pid = start_template(open_course(options.pack, rehearse=True))
    try:
        from notmagic.tui.ssh import server

        roster = Roster()
        code = options.code or roster.class_code()
        classroom = server.Classroom(template, roster, code, options.max_learners, options.idle_minutes)
        return asyncio.run(
            server.serve(
                classroom, options.host, options.port, lambda *listening: _announce(options.host, code, *listening)
            )
        )
    finally:
        template.close()
        os.waitpid(pid, 0)


def _announce(address: str, code: str, port: int, fingerprint: str) -> None:
    name = socket.gethostname() if address in ("0.0.0.0", "::", "") else address
    print(f"Learners connect with:  ssh -p {port} NAME@{name}")
    print(f"Class code:             {code}")
    print(f"Host key:               {fingerprint}")
    if address.startswith("127.") or address in ("localhost", "::1"):
        print("Only this computer can connect. To let others in, add: --host 0.0.0.0")
    print("Stop with Ctrl+C. See how they are doing with: notmagic report", flush=True)


def reset_login(options: Namespace) -> int:
    code = Roster(create=False).reset(options.name)
    print(f"{printable(options.name)} keeps their progress, and can set a new key or password with this one-time code:")
    print(code)
    return 0


def remove_learner(options: Namespace) -> int:
    file = Roster(create=False).remove(options.name)
    print(f"{printable(options.name)} is out of the class, and the name is free. Their progress is kept in {file}")
    return 0


def report(options: Namespace) -> int:
    from notmagic.lessons.classroom import report as reports

    course, files = open_course(options.pack), Roster(create=False).progress_files()
    steps = reports.steps_of(files)
    if options.json:
        print(reports.by_level(steps, course).to_json(orient="records", indent=2))
    elif options.csv:
        print(reports.as_csv(reports.by_level(steps, course)), end="")
    else:
        print(*map(printable, reports.summary(course, list(files), steps)), sep="\n")
    return 0


def learner(options: Namespace) -> int:
    """For an sshd that has already checked who this is."""
    _share_this_computer()
    from notmagic.tui.commands.play import wants_plain
    from notmagic.tui.ssh.learner import play_as_learner

    roster, name = Roster(), tidy_name(options.name)
    roster.enrol(name, Login("outside", ""))
    course, plain = open_course(options.pack), wants_plain(Namespace(plain=False))
    with (roster.folder / "faults.log").open("a") as sys.stderr:
        return play_as_learner(course, roster.progress_file(name), plain)
