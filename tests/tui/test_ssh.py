import asyncio
import csv
import json
import os
import re
import shutil
import signal
import sys
import time
from pathlib import Path

import psutil
import pytest

from notmagic.tui.ssh import throttle
from support.classroom import CODE, Server
from support.terminal import Terminal, run

pytestmark = pytest.mark.skipif(not shutil.which("ssh"), reason="needs the OpenSSH client")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    with Server(folder, home=folder / "home") as started:
        yield started
    assert "asyncio" not in (folder / "server.log").read_text()


def eventually(holds):
    deadline = time.monotonic() + 10
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def teacher(server, *arguments):
    return run(*arguments, env=server.environment).stdout


def test_it_listens_on_loopback_and_keeps_its_files_private(server):
    assert f"ssh -p {server.port} NAME@127.0.0.1" in server.announcement
    assert [one.laddr.ip for one in psutil.Process(server.process.pid).net_connections()] == ["127.0.0.1"]
    assert all(file.stat().st_mode & 0o077 == 0 for file in (server.folder / "home").rglob("*"))


def test_a_learner_joins_plays_drops_and_resumes(server):
    with server.join("ada") as terminal:
        terminal.press("right", "enter")
        terminal.wait_for("2 gives")
        terminal.resize(100, 30)
        terminal.wait_for("Then fill in the blank")  # which is on one line only in a wider window
        while terminal.read(0.2):
            pass
        terminal.press(f"\x1b[<0;{terminal.text.splitlines()[-1].index('hint') + 1};30M")
        terminal.wait_for("Hint 1")
    eventually(lambda: not server.learners)
    with server.connect("ADA", "ada") as terminal:
        terminal.wait_for("tries 1")
        assert b"\x1b[38;5;" in terminal.output
        terminal.press("q")
        assert terminal.wait_for_exit() == 0


def choose_password(terminal, code, password):
    terminal.wait_for("code")
    terminal.press(code, "enter")
    for prompt in ("New password:", "And again:"):
        terminal.wait_for(prompt)
        terminal.press(password, "enter")
    terminal.wait_for("The sealed layer")


def test_a_name_without_a_key_belongs_to_its_password_until_the_teacher_resets_it(server):
    with server.connect("bo") as terminal:
        choose_password(terminal, CODE.upper(), "correct horse")
        terminal.press("enter")
        terminal.wait_for("tries 1")
    assert not any(b"correct horse" in file.read_bytes() for file in (server.folder / "home").rglob("*.*"))
    with server.connect("bo", "stranger") as terminal:
        terminal.wait_for("Password for bo")
        terminal.press(CODE, "enter")
        terminal.wait_for("Password: ")
        assert "not right" in terminal.text
        terminal.press("correct horse", "enter")
        terminal.wait_for("tries 1")
    one_time = teacher(server, "reset-login", "Bo").split()[-1]
    status, said = server.pipe("bo", "bo", "-T", "127.0.0.1", stdin=f"{CODE}\n{one_time}\n")
    assert (status, said.count("not right"), "Tries: 1" in said) == (0, 1, True)
    assert server.pipe("bo", "stranger", "-T", "127.0.0.1", stdin=f"{one_time}\n")[0] == 255


def test_neither_another_key_nor_the_class_code_opens_a_taken_name(server):
    server.pipe("cy", "cy", "-T", "127.0.0.1", stdin=f"{CODE}\n")
    for key in ("stranger", None):
        with server.connect("cy", key) as terminal:
            terminal.wait_for("That name is taken")


def test_wrong_codes_are_slow_and_claim_nothing(server):
    started = time.monotonic()
    status, said = server.pipe("di", "di", "-T", "127.0.0.1", stdin="a\nb\nc\n" + f"{CODE}\n")
    assert (status, "Too many wrong tries" in said, time.monotonic() - started > 2.9) == (1, True, True)
    assert "di " not in teacher(server, "report")


async def test_guesses_queue_once_the_allowance_is_spent_but_a_right_one_gets_in(monkeypatch):
    monkeypatch.setattr(throttle, "PAUSE", 0)
    gate, started = throttle.Throttle(2, 0.05), time.monotonic()
    answers = [False] * 6 + [True]
    tries = (gate.attempt("school", lambda right=right: asyncio.sleep(0, right)) for right in answers)
    assert await asyncio.gather(*tries) == answers
    assert time.monotonic() - started > 0.2


def test_there_is_no_shell_no_transfer_no_forwarding_and_no_saving(server):
    moves = f"{CODE}\nplay lab\nexport {server.folder}/made.py\nmenu\nplay real-gpt\n"
    said = server.pipe("ed", "ed", "-T", "127.0.0.1", stdin=moves)[1]
    assert "cannot be saved" in said
    assert "Your teacher can add it" in said
    assert "runs no commands" in server.pipe("ed", "ed", "127.0.0.1", f"touch {server.folder}/made.py")[1]
    assert not (server.folder / "made.py").exists()
    assert server.pipe("ed", "ed", "127.0.0.1", program="sftp")[0] != 0
    assert "open failed" in server.pipe("ed", "ed", "-W", f"127.0.0.1:{server.port}", "127.0.0.1")[1]
    backwards = ("-N", "-oExitOnForwardFailure=yes", "-R", f"0:127.0.0.1:{server.port}", "127.0.0.1")
    assert "forwarding failed" in server.pipe("ed", "ed", *backwards)[1]


def test_names_are_data_and_the_report_finds_who_is_stuck(server):
    for name in ("../x", "=1+1"):
        assert server.pipe(name, "odd", "-T", "127.0.0.1", stdin=f"{CODE}\nhint\nhint\n")[0] == 0
    server.pipe("flo", "flo", "-T", "127.0.0.1", stdin=f"{CODE}\n" + "hint\nhint\nhint\nnext\n" * 3)
    assert server.pipe("a\x1b[2Jb", "odd", "-T", "127.0.0.1", stdin=f"{CODE}\n")[0] == 255
    assert [path.name for path in (server.folder / "home").iterdir()] == ["classroom"]
    rows = json.loads(teacher(server, "report", "--json"))
    assert [(r["level"], r["stars"], r["hints"]) for r in rows if r["learner"] == "flo"] == [
        ("sealed-layer", 1, 9),
        ("age-layer", 0, 0),
    ]
    assert {"'=1+1", "../x"} <= {
        row["learner"] for row in csv.DictReader(teacher(server, "report", "--csv").splitlines())
    }
    assert re.search(r"sealed-layer, step 1: \d learners \(\.\./x, =1\+1", teacher(server, "report"))


def test_a_mistyped_name_is_pointed_out_and_can_be_removed(server):
    server.pipe("ivy", "ivy", "-T", "127.0.0.1", stdin=f"{CODE}\n")
    assert "It already has: ivy." in server.pipe("iyv", "ivy", "-T", "127.0.0.1", stdin=f"{CODE}\nhint\n")[1]
    kept = teacher(server, "remove-learner", "IYV").split("kept in ")[1].strip()
    assert ("iyv" in teacher(server, "report"), Path(kept).exists()) == (False, True)


def test_one_learner_connected_twice_loses_nothing_and_a_crash_touches_only_one(server):
    eventually(lambda: not server.learners)
    with server.join("gus") as first:
        (process,) = server.learners
        with server.connect("gus", "gus") as second:
            second.wait_for("tries 0")
            first.press("enter")
            first.wait_for("tries 1")
            process.send_signal(signal.SIGSEGV)
            first.wait_for("hit a fault")
            second.press("5", "enter")
            second.wait_for("tries 2")


def test_a_flood_of_input_is_refused(server):
    assert "too much input" in server.pipe("hal", "hal", "-T", "127.0.0.1", stdin=f"{CODE}\n" + "x" * 1_000_000)[1]


def test_a_full_class_an_idle_learner_and_a_killed_server(tmp_path):
    with Server(tmp_path, "--max-learners", 1) as server, server.join("ida") as terminal:
        terminal.press("enter")
        terminal.wait_for("tries 1")
        assert "class is full" in server.pipe("jo", "jo", "-T", "127.0.0.1", stdin=f"{CODE}\n")[1]
        family = psutil.Process(server.process.pid).children(recursive=True)
        server.process.kill()
        eventually(lambda: not any(one.is_running() and one.status() != "zombie" for one in family))
    with Server(tmp_path, "--idle-minutes", 0.02) as server, server.connect("ida", "ida") as terminal:
        terminal.wait_for("tries 1")
        terminal.wait_for("your seat is free")


RIGGED = """
import sys
from notmagic.tui import cli
from notmagic.tui.ssh import learner
learner.CPU_MINUTES = 1 / 60
def rig(course):
    from notmagic.tui.screens.shell import Shell
    tricks = {"1": lambda: 1 / 0, "2": lambda: bytearray(10**9), "3": lambda: sum(range(10**12))}
    Shell.key = lambda shell, key: tricks[key]()
    warm_up(course)
from notmagic.tui.ssh import template
warm_up, template._warm_up = template._warm_up, rig
sys.exit(cli.main())
"""


def test_a_fault_too_much_memory_and_too_much_processor_each_get_a_message_and_no_traceback(tmp_path):
    with Server(tmp_path, command=(sys.executable, "-c", RIGGED)) as server:
        server.pipe("kit", "kit", "-T", "127.0.0.1", stdin=f"{CODE}\n")
        for key, message in (("1", "hit a fault"), ("2", "MB of memory"), ("3", "processor time")):
            with server.connect("kit", "kit") as terminal:
                terminal.wait_for("The sealed layer")
                terminal.press(key)
                terminal.wait_for(message)
                assert b"Traceback" not in terminal.output
    assert "ZeroDivisionError" in (tmp_path / "server.log").read_text()


def test_a_learner_under_another_sshd_is_in_the_same_class():
    with Terminal("learner", "Lee") as terminal:
        terminal.wait_for("The sealed layer")
        terminal.press("h")
        terminal.wait_for("Hint 1")
    assert json.loads(run("report", "--json").stdout)[0]["learner"] == "lee"
    assert not os.path.exists(os.environ["NOTMAGIC_HOME"] + "/progress.db")  # noqa: PTH110
