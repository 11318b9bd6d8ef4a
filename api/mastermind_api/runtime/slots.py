"""Counts the users of something scarce, such as streams, so that no address can take it all."""

import asyncio
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from mastermind_api.metrics import SafeGauge
from mastermind_api.model.errors import Cause, Unavailable
from mastermind_api.runtime.quotas import EXEMPT


def open_file_limit() -> int:
    """How many files and sockets this process can have open. Call it in the event loop."""
    if sys.platform == "win32":
        # With several workers uvicorn uses `select` there, which fails past this many sockets.
        uses_select = isinstance(asyncio.get_running_loop(), asyncio.SelectorEventLoop)
        return 512 if uses_select else sys.maxsize
    import resource

    allowed, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return sys.maxsize if allowed == resource.RLIM_INFINITY else allowed


class Slots:
    def __init__(
        self, what: str, total: int, per_address: int, cause: Cause, gauge: SafeGauge
    ) -> None:
        self._what, self._total, self._per_address = what, total, per_address
        self._cause, self._gauge = cause, gauge
        self._held: Counter[str] = Counter()
        self._taken = 0

    @contextmanager
    def hold(self, address: str) -> Iterator[None]:
        if self._held[address] >= self._per_address and address != EXEMPT:
            raise Unavailable(
                f"Your address already has {self._per_address} {self._what}, the most allowed. "
                "Try again when one has ended.",
                Cause.ADDRESS,
            )
        if self._taken >= self._total:
            raise Unavailable(
                f"The server has too many {self._what}. Try again shortly.", self._cause
            )
        self._count(address, 1)
        try:
            yield
        finally:
            self._count(address, -1)

    def _count(self, address: str, change: int) -> None:
        self._taken += change
        self._gauge.set(self._taken)
        self._held[address] += change
        if not self._held[address]:
            del self._held[address]
