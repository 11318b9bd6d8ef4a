"""Shares a worker's time among addresses, so that one costly client cannot stall the others.

An address is charged the processor time that it causes, and earns it back at a fixed rate. While it
owes, its requests wait. An address that has the worker to itself never owes.
"""

import asyncio
import sys
import time
from functools import lru_cache

SHARE = 0.2  # Of the worker's time.
BURST_SECONDS = 0.5
REQUESTS_AT_ONCE = 64
READS_AT_ONCE = 2  # Half of the reader's threads.
_COMPANY_SECONDS = 5
EXEMPT = "exempt"  # In the place of an address: no limit for one address applies to it.


class Shares:
    def __init__(self) -> None:
        self.of = lru_cache(maxsize=4096)(
            lambda address: (_Unlimited if address == EXEMPT else Share)(self)
        )
        self._latest: Share | None = None
        self._latest_at = self._other_at = -float("inf")

    def arrive(self, address: str) -> "Share":
        share = self.of(address)
        if share is not self._latest:
            self._latest, self._other_at = share, self._latest_at
        self._latest_at = time.monotonic()
        return share

    def has_company(self, share: "Share") -> bool:
        """Whether a request from another address has come lately."""
        other_at = self._other_at if share is self._latest else self._latest_at
        return time.monotonic() - other_at < _COMPANY_SECONDS


class Share:
    def __init__(self, shares: Shares) -> None:
        self._shares, self._line = shares, asyncio.Lock()
        self._earned_back_at = 0.0
        self.requests = asyncio.Semaphore(REQUESTS_AT_ONCE)
        self.uploads = asyncio.Semaphore(REQUESTS_AT_ONCE)  # Large bodies on their way.
        self.reads = asyncio.Semaphore(READS_AT_ONCE)

    def charge(self, seconds: float) -> None:
        self._earned_back_at = max(self._earned_back_at, time.monotonic()) + seconds / SHARE

    def seconds_to_wait(self) -> float:
        limit = time.monotonic() + BURST_SECONDS / SHARE
        if self._earned_back_at > limit and not self._shares.has_company(self):
            self._earned_back_at = limit
        return max(0, self._earned_back_at - limit)

    @property
    def must_rest(self) -> bool:
        return self.seconds_to_wait() > 0 or self._line.locked()

    async def rest(self, gap: float = 0) -> None:
        """Until it owes nothing. Those who wait leave `gap` apart, each charged before the next."""
        if self.must_rest:
            async with self._line:
                await asyncio.sleep(gap if self._shares.has_company(self) else 0)
                while wait := self.seconds_to_wait():
                    await asyncio.sleep(min(max(wait, 0.001), 1))


class _Unlimited(Share):
    def __init__(self, shares: Shares) -> None:
        super().__init__(shares)
        self.requests = self.uploads = self.reads = asyncio.Semaphore(sys.maxsize)

    def charge(self, seconds: float) -> None:
        pass
