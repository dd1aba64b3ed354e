"""The listening server, and the seats in its class."""

import asyncio
import gc
import itertools
import os
import signal
import socket
import time
from collections import Counter
from collections.abc import Callable, Mapping
from pathlib import Path

import asyncssh

from notmagic.lessons.classroom.roster import Roster
from notmagic.lessons.errors import NotmagicError
from notmagic.lessons.progress.database import cause_of
from notmagic.lessons.showing.figures import counted, figure
from notmagic.tui.ssh.door import Door, Porter
from notmagic.tui.ssh.learner import Order
from notmagic.tui.ssh.relay import Relay
from notmagic.tui.ssh.template import NEWS, send_order

MOST_WINDOWS = 3  # for one learner at once
LOGIN_SECONDS, MOST_WAITING = 180, 300  # connections from one address that have no seat yet


class Classroom:
    def __init__(
        self, template: socket.socket, roster: Roster, code: str, most_learners: int, idle_minutes: float
    ) -> None:
        self.template, self.roster, self.porter = template, roster, Porter(roster, code)
        self.most_learners, self.idle_minutes = most_learners, idle_minutes
        self.seats: dict[int, Relay] = {}
        self.connections = Counter[str]()
        self._numbers = itertools.count(1)

    def refusal(self, name: str) -> str:
        windows = Counter(relay.door.name for relay in self.seats.values())
        if windows[name] >= MOST_WINDOWS:
            return f"You are already connected {MOST_WINDOWS} times. Close one of those first."
        if name not in windows and len(windows) >= self.most_learners:
            return f"The class is full, with {counted(self.most_learners, 'learner')}. Try again when someone has left."
        return ""

    def seat(self, relay: Relay, line: int, environment: Mapping[str, str]) -> int:
        number, file = next(self._numbers), self.roster.progress_file(relay.door.name)
        self.seats[number] = relay
        send_order(self.template, Order(number, str(file), relay.terminal, dict(environment)), line)
        return number

    def leave(self, relay: Relay) -> None:
        if self.seats.pop(relay.number, None):
            send_order(self.template, Order(relay.number))

    def hear_template(self, lost: Callable[[], object]) -> None:
        if not (news := self.template.recv(NEWS.size, socket.MSG_WAITALL)):
            asyncio.get_running_loop().remove_reader(self.template)
            lost()
            return
        number, status = NEWS.unpack(news)
        if relay := self.seats.pop(number, None):
            relay.process_ended(status)

    async def send_idlers_home(self) -> None:
        while True:
            await asyncio.sleep(min(10 * self.idle_minutes, 30))
            for relay in list(self.seats.values()):
                if time.monotonic() - relay.last_heard > 60 * self.idle_minutes:
                    relay.end(
                        f"No key for {figure(self.idle_minutes)} minutes, "
                        "so your seat is free again. Your moves are saved."
                    )


class _Entrance(Door):
    """asyncssh refuses forwarding and file transfer unless a server asks for them, and this one does not."""

    def __init__(self, classroom: Classroom) -> None:
        super().__init__(classroom.porter)
        self.classroom = classroom
        self.relay: Relay | None = None

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        super().connection_made(conn)
        connections = self.classroom.connections
        connections[self.address] += 1
        self._deadline = asyncio.get_running_loop().call_later(LOGIN_SECONDS, self._close_unless_seated)
        if connections[self.address] > MOST_WAITING + self.classroom.most_learners:
            conn.abort()

    def _close_unless_seated(self) -> None:
        if self.relay and self.relay.number in self.classroom.seats:
            self._deadline = asyncio.get_running_loop().call_later(LOGIN_SECONDS, self._close_unless_seated)
        else:
            self.connection.close()

    def connection_lost(self, exc: Exception | None) -> None:
        self._deadline.cancel()
        self.classroom.connections -= Counter([self.address])

    def session_requested(self) -> Relay | bool:
        if self.relay:
            return False
        self.relay = Relay(self.classroom, self)
        return self.relay


def host_key(file: Path) -> asyncssh.SSHKey:
    if not file.exists():
        draft = file.with_suffix(".part")  # so that a crash cannot leave half a key
        with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "wb") as opened:
            opened.write(asyncssh.generate_private_key("ssh-ed25519").export_private_key())
        draft.replace(file)
    try:
        return asyncssh.read_private_key(file)
    except asyncssh.KeyImportError:
        raise NotmagicError(f"{file} is damaged. Restore it, or remove it to have a new one made.") from None


async def serve(classroom: Classroom, host: str, port: int, announce: Callable[[int, str], None]) -> int:
    """Runs until it is told to stop. `announce` is given the port and the host key's fingerprint."""
    key, loop = host_key(classroom.roster.folder / "host_key"), asyncio.get_running_loop()
    try:
        listener = await asyncssh.listen(
            host, port, server_factory=lambda: _Entrance(classroom), server_host_keys=[key], backlog=512,
            encoding=None, line_editor=False, agent_forwarding=False, x11_forwarding=False, allow_scp=False,
            gss_host=None, config=None, password_auth=False, login_timeout=LOGIN_SECONDS, max_startups=None,
            keepalive_interval=20, keepalive_count_max=3,
        )  # fmt: skip
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else cause_of(error)
        raise NotmagicError(f"Cannot listen on {host} port {port}: {cause}.") from None
    statuses: asyncio.Queue[int] = asyncio.Queue()
    for number in (signal.SIGINT, signal.SIGTERM):
        loop.add_signal_handler(number, statuses.put_nowait, 0)
    loop.add_reader(classroom.template, classroom.hear_template, lambda: statuses.put_nowait(1))
    patrol = loop.create_task(classroom.send_idlers_home())
    gc.freeze()  # so that no learner's key waits while the collector looks through all this
    announce(listener.get_port(), key.get_fingerprint())
    status = await statuses.get()
    patrol.cancel()
    listener.close()
    relays, classroom.seats = list(classroom.seats.values()), {}
    for relay in relays:
        relay.end("The server is stopping. Your moves are saved.")
    await asyncio.sleep(0.2 * bool(relays))
    return status
