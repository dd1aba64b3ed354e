"""Letting learners in: by their key or password or, for a new name, by the class code."""

import asyncio
import hmac
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import asyncssh

from notmagic.lessons.classroom import roster as logins
from notmagic.lessons.classroom.roster import SHORTEST_PASSWORD, Login, Roster, tidy_code, tidy_name
from notmagic.lessons.errors import NotmagicError
from notmagic.tui.ssh.throttle import Throttle

MOST_TRIES = 3
Challenge = bool | tuple[str, str, str, Sequence[tuple[str, bool]]]
TOO_MANY_TRIES = "Too many wrong tries. If this name is not yours, choose another; if it is, ask your teacher.\n"
TAKEN = "That name is taken, and this is not its key. Choose another name, or ask your teacher to reset it.\n"


class Porter:
    """Checks secrets for every connection."""

    def __init__(self, roster: Roster, code: str) -> None:
        self.roster, self._code = roster, tidy_code(code).encode(errors="replace")
        # A whole class may share one address, so an address gets many slips, and a name only a few.
        self._by_address, self._by_name = Throttle(60, 2), Throttle(5, 5)
        self._hashers = ThreadPoolExecutor(1)

    async def off_loop(self, work: Callable[..., Any], *given: Any) -> Any:
        return await asyncio.get_running_loop().run_in_executor(self._hashers, work, *given)

    async def is_class_code(self, given: str) -> bool:
        return hmac.compare_digest(tidy_code(given).encode(errors="replace"), self._code)

    async def is_secret(self, name: str, address: str, login: Login | None, given: str) -> bool:
        """Is this the class code for a new name, the one-time code for a reset one, or else the password?"""
        if login is None:
            return await self._by_address.attempt(address, lambda: self.is_class_code(given))
        secret = tidy_code(given) if login.kind == "reset" else given
        return await self._by_name.attempt(name, lambda: self.off_loop(logins.matches, secret, login.proof))


def is_open(login: Login | None) -> bool:
    return login is None or login.kind == "reset"


def code_prompt(login: Login | None) -> str:
    return "One-time code from your teacher: " if login else "Class code: "


class Door(asyncssh.SSHServer):
    """One connection. A new learner with a key is asked for the code once their session opens."""

    def __init__(self, porter: Porter) -> None:
        self.porter, self.name = porter, ""
        self.login: Login | None = None  # the name's, as it stood when they knocked
        self.key: Login | None = None  # the key last offered, which asyncssh has verified if they got in by it
        self._tries, self._vouched = 0, False

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self.connection, self.address = conn, str(conn.get_extra_info("peername")[0])

    def begin_auth(self, username: str) -> bool:
        if self.name:  # what was proved for one name must never carry over to another
            self.connection.abort()
            return True
        try:
            self.name = tidy_name(username)
            self.login = self.porter.roster.login(self.name)
        except NotmagicError as error:
            self.turn_away(str(error))
        return True

    def turn_away(self, reason: str) -> None:
        self.connection.disconnect(asyncssh.DISC_BY_APPLICATION, reason.strip())

    def public_key_auth_supported(self) -> bool:
        return is_open(self.login) or (self.login is not None and self.login.kind == "key")

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        self.key = Login("key", key.get_fingerprint())
        return bool(self.name) and (is_open(self.login) or self.key == self.login)

    def kbdint_auth_supported(self) -> bool:
        return True

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> Challenge:
        self.key, self._vouched = None, False
        if is_open(self.login):
            return ("", "Welcome to notmagic.", "", [(code_prompt(self.login), True)])
        if self.login and self.login.kind == "password":
            return ("", "", "", [(f"Password for {self.name}: ", False)])
        self.turn_away(TAKEN)
        return False

    async def validate_kbdint_response(self, username: str, responses: Sequence[str]) -> Challenge:
        if self._vouched:
            return await self._set_password(responses)
        if not await self.knows_secret("".join(responses[:1])):
            self._tries += 1
            if self._tries >= MOST_TRIES:
                self.turn_away(TOO_MANY_TRIES)
            return (
                "",
                "That is not right.",
                "",
                [(code_prompt(self.login), True) if is_open(self.login) else ("Password: ", False)],
            )
        if not is_open(self.login):
            return True
        self._vouched = True
        return self._ask_password(
            f"Choose a password of {SHORTEST_PASSWORD} characters or more. You will need it each time you come back."
        )

    async def knows_secret(self, given: str) -> bool:
        guessable = is_open(self.login) or (self.login is not None and self.login.kind == "password")
        return (
            guessable
            and bool(self.name)
            and await self.porter.is_secret(self.name, self.address, self.login, given[:1000])
        )

    def _ask_password(self, why: str) -> Challenge:
        return ("", why, "", [("New password: ", False), ("And again: ", False)])

    async def _set_password(self, responses: Sequence[str]) -> Challenge:
        if len(responses) != 2 or responses[0] != responses[1]:
            return self._ask_password("Those two differ.")
        if len(responses[0]) < SHORTEST_PASSWORD:
            return self._ask_password(f"It needs at least {SHORTEST_PASSWORD} characters.")
        if await self.porter.is_class_code(responses[0]):
            return self._ask_password("The whole class knows that one.")
        return await self.enrol(Login("password", await self.porter.off_loop(logins.hashed, responses[0][:1000])))

    async def enrol(self, login: Login) -> bool:
        try:
            if await self.porter.off_loop(self.porter.roster.enrol, self.name, login, self.login):
                self.login = login
                return True
            self.turn_away(TAKEN)
        except NotmagicError as error:
            self.turn_away(str(error))
        return False
