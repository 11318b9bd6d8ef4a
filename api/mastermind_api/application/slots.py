"""A bounded resource, shared so that no one address can take all of it."""

import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from mastermind_api.application.shares import EXEMPT
from mastermind_api.metrics import Level
from mastermind_api.model.errors import Cause, Unavailable


def at_most_half_the_open_files(wanted: int) -> int:
    """The other half stays free for requests, the database and the solver."""
    if sys.platform == "win32":
        return wanted
    import resource

    allowed, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return wanted if allowed == resource.RLIM_INFINITY else min(wanted, allowed // 2)


class Slots:
    def __init__(self, what: str, total: int, per_address: int, cause: Cause, level: Level) -> None:
        self._what, self._total, self._per_address = what, total, per_address
        self._cause, self._level = cause, level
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
        self._level.set(self._taken)
        self._held[address] += change
        if not self._held[address]:
            del self._held[address]
