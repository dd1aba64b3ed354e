"""Slows wrong guesses. Nobody is ever locked out: at worst, a right answer waits its turn."""

import asyncio
import time
from collections.abc import Awaitable, Callable

PAUSE = 1.0  # seconds after any wrong guess


class Allowance:
    """Starts at `most`, and grows back to it at `rate` a second."""

    def __init__(self, most: float, rate: float) -> None:
        self.most, self.rate = most, rate
        self._left, self._then = most, time.monotonic()

    def spend(self, amount: float) -> float:
        """Gives what is left, which may be below 0."""
        now = time.monotonic()
        self._left, self._then = min(self._left + (now - self._then) * self.rate, self.most) - amount, now
        return self._left


class Throttle:
    def __init__(self, free: int, seconds: float) -> None:
        """Each subject has `free` wrong guesses, and then one every so many `seconds`."""
        self.free, self.seconds = free, seconds
        self._subjects: dict[str, tuple[Allowance, asyncio.Lock]] = {}

    async def attempt(self, subject: str, check: Callable[[], Awaitable[bool]]) -> bool:
        if len(self._subjects) > 10_000:
            self._subjects = {key: one for key, one in self._subjects.items() if one[0].spend(0) < self.free}
        allowance, queue = self._subjects.setdefault(subject, (Allowance(self.free, 1 / self.seconds), asyncio.Lock()))
        async with queue:  # one at a time, or many connections could guess at once
            await asyncio.sleep(max(1 - allowance.spend(0), 0) * self.seconds)
            allowance.spend(1)  # paid first, so that hanging up early does not make a guess free
            if right := await check():
                allowance.spend(-1)
        await asyncio.sleep(0 if right else PAUSE)
        return right
