"""A class over SSH on loopback: forked learners beside a fresh Python for each, then a hundred at once."""

import asyncio
import contextlib
import gc
import json
import os
import random
import statistics
import time
from pathlib import Path

import asyncssh
import psutil

from benchmarks.report import p95, report
from benchmarks.start import first_frame
from support.classroom import CODE, Server
from support.terminal import Terminal, run

KEY = asyncssh.generate_private_key("ssh-ed25519")
RIGHT, LEFT = b"\x1b[C", b"\x1b[D"


class Learner:
    async def join(self, port, name, new=False):
        self.connection = await asyncssh.connect(
            "127.0.0.1", port, username=name, client_keys=[KEY], known_hosts=None, config=None, agent_path=None
        )
        started = time.perf_counter()
        self.game = await self.connection.create_process(term_type="xterm-256color", term_size=(80, 24), encoding=None)
        self.game.stdin.write(f"{CODE}\r".encode() * new)
        await self.game.stdout.readuntil(b"quit")
        self.first_frame = 1000 * (time.perf_counter() - started)
        return self

    async def drain(self, quiet):
        """The time of the last byte, and how many came."""
        last, size = None, 0
        with contextlib.suppress(TimeoutError):
            while data := await asyncio.wait_for(self.game.stdout.read(1 << 16), quiet if last else 2):
                last, size = time.perf_counter(), size + len(data)
        return last or time.perf_counter(), size

    async def press(self, keys, quiet=0.05):
        sent = time.perf_counter()
        self.game.stdin.write(keys)
        last, size = await self.drain(quiet)
        return 1000 * (last - sent), size

    async def play(self, seconds):
        await asyncio.sleep(random.random())
        started, timings = time.monotonic(), []
        for n in range(seconds):
            timings.append(await self.press(LEFT if n % 2 else RIGHT))
            await asyncio.sleep(started + n + 1 - time.monotonic())
        return timings


def megabytes(processes):
    return sum(process.memory_full_info().pss for process in processes) / 1e6


def compare_memory(server, count):
    with contextlib.ExitStack() as stack:
        fresh = []
        for n in range(count):
            fresh.append(stack.enter_context(Terminal("learner", f"f{n}")))
            fresh[-1].wait_for("quit")
        ours, theirs = megabytes(server.learners) / count, megabytes(psutil.Process(t.child.pid) for t in fresh) / count
    figures = f"{ours:.1f} MB against {theirs:.1f}: {theirs / ours:.2f}x"
    report(f"memory a learner (PSS), with {count}", figures, theirs >= 2 * ours)


async def slow_link(port):
    """A proxy with a round trip of 200 ms, at 256 kbit/s."""

    async def carry(reader, writer):
        loop, free = asyncio.get_running_loop(), 0
        while data := await reader.read(1400):
            free = max(free, loop.time()) + len(data) / 32_000
            loop.call_at(free + 0.1, writer.write, data)

    async def accept(reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        with contextlib.suppress(asyncio.CancelledError, ConnectionError):
            await asyncio.gather(carry(reader, far_writer), carry(far_reader, writer))

    return await asyncio.start_server(accept, "127.0.0.1")


async def measure(server, seconds):
    forked = []
    for n in range(7):
        forked.append((learner := await Learner().join(server.port, "solo", new=not n)).first_frame)
        learner.connection.close()
        await asyncio.sleep(0.2)
    ours, theirs = (
        statistics.median(forked),
        statistics.median(first_frame(Terminal("learner", "fresh")) for _ in range(7)),
    )
    report("first frame", f"{ours:.0f} ms against {theirs:.0f}: {theirs / ours:.1f}x", theirs >= 4 * ours)

    started = time.perf_counter()
    learners = await asyncio.gather(*(Learner().join(server.port, f"l{n}", new=True) for n in range(30)))
    report(
        "30 joining at once", f"{len(learners)} in, after {time.perf_counter() - started:.1f} s", len(learners) == 30
    )
    await asyncio.to_thread(compare_memory, server, 30)
    learners += [await Learner().join(server.port, f"l{n}", new=True) for n in range(30, 100)]
    await asyncio.gather(*(learner.drain(0.5) for learner in learners))
    await asyncio.to_thread(compare_memory, server, 100)
    gc.freeze()
    playing = asyncio.gather(*(learner.play(seconds) for learner in learners))
    await asyncio.sleep(seconds / 3)
    early = await asyncio.to_thread(megabytes, server.learners)
    times, sizes = zip(*(timing for timings in await playing for timing in timings), strict=True)
    rows = json.loads(run("report", "--json").stdout)
    lost = 100 * seconds - sum(row["moves"] for row in rows)
    figures = (
        f"p95 {p95(times):.1f} ms, {sum(sizes) // len(sizes)} bytes a key, "
        f"{lost} moves lost; {early:.0f} then {megabytes(server.learners):.0f} MB"
    )
    report(f"100 learners for {seconds} s", figures, p95(times) < 16 and not lost)

    for heavy in learners[:4]:
        heavy.game.stdin.write(
            b"m" + b"\x1b[A" * 3 + b"\r/set data spiral\r/set layers 6\r/set layer1 64\r/set layer2 64\r "
        )
    draining = [asyncio.create_task(heavy.drain(5)) for heavy in learners[:4]]
    timings = await asyncio.gather(*(learner.play(15) for learner in learners[4:]))
    worst = p95([milliseconds for own in timings for milliseconds, _ in own])
    report("the same, while four train in the lab", f"p95 {worst:.1f} ms", worst < 16)
    for learner in learners:
        learner.connection.abort()
    await asyncio.gather(*draining, return_exceptions=True)

    with contextlib.closing(await slow_link(server.port)) as proxy:
        learner = await Learner().join(proxy.sockets[0].getsockname()[1], "solo")
        await learner.drain(0.5)
        times = [(await learner.press(LEFT if n % 2 else RIGHT, quiet=0.15))[0] for n in range(20)]
        report(
            "200 ms and 256 kbit/s",
            f"first frame {learner.first_frame:.0f} ms, a key {p95(times):.0f} ms",
            p95(times) < 300,
        )
        learner.connection.abort()


def main(seconds=300):
    with Server(Path(os.environ["NOTMAGIC_HOME"])) as server:
        asyncio.run(measure(server, int(seconds)))
