"""Divides a worker's time among addresses, so that one costly client cannot stall the others.

An address is charged for the time that its requests take, and earns it back at a fixed rate. Once
it has used more than a short burst, its requests wait. That holds only while another address is
active: a client that is alone may have the whole worker.

A school is one address with many players. So an address's share grows with them, up to a cap. That
is only for ordinary requests: costly work has an account of its own, which never grows.
"""

import asyncio
import math
import sys
import time
from collections import Counter, OrderedDict, deque
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from functools import cached_property, lru_cache

from mastermind_api.errors import Cause, Unavailable
from mastermind_api.metrics import SafeGauge

EXEMPT = "exempt"  # Stands for every address to which the limits for one address do not apply.

FRACTION = 0.2  # Of the worker's time, for one address.
_BURST_SECONDS = 0.5
_SCHOOL_FRACTION, _SCHOOL_BURST_SECONDS = 0.6, 5  # With a whole school behind it.
_SCHOOL = 300  # Players.
_ORDINARY_SECONDS = 0.004  # What one step of a request takes beyond this is costly work.
MOST_PLAYERS = 400  # Any more of an address's players earn it nothing.
_PLAYER_SECONDS = 600  # A player counts for this long after a request.
_ACTIVE_SECONDS = 5  # An address counts as active for this long after a request.
_REQUESTS_AT_ONCE = 64
_READS_AT_ONCE = 2  # Half of the reader's threads.


class Quotas:
    def __init__(self) -> None:
        self.of = lru_cache(maxsize=4096)(
            lambda address: (_Unlimited if address == EXEMPT else Quota)(self)
        )
        # The address of the latest request and its time, then the time of any other address's.
        self._latest: Quota | None = None
        self._latest_at = self._other_at = -float("inf")

    def note_request(self, address: str) -> "Quota":
        quota = self.of(address)
        if quota is not self._latest:
            self._latest, self._other_at = quota, self._latest_at
        self._latest_at = time.monotonic()
        quota.forget_absent_players(self._latest_at)
        return quota

    def is_another_active(self, quota: "Quota") -> bool:
        other_at = self._other_at if quota is self._latest else self._latest_at
        return time.monotonic() - other_at < _ACTIVE_SECONDS


class _Account:
    """Seconds that were used, and are not earned back yet."""

    def __init__(self) -> None:
        self.debt = self._as_of = 0.0

    def add(self, seconds: float, fraction: float) -> None:
        now = time.monotonic()
        self.debt = max(0, max(0, self.debt - (now - self._as_of) * fraction) + seconds)
        self._as_of = now


class Quota:
    """What one address may use."""

    def __init__(self, quotas: Quotas, files_of: "Quota | None" = None) -> None:
        self._quotas, self._queue = quotas, asyncio.Lock()
        self._address = files_of or self
        self._all, self._costly = _Account(), _Account()
        self._players: OrderedDict[str, float] = OrderedDict()  # Last uses, by a token's hash.
        self.requests = asyncio.Semaphore(_REQUESTS_AT_ONCE)
        self.uploads = asyncio.Semaphore(_REQUESTS_AT_ONCE)  # Large bodies that are still arriving.
        self.reads = asyncio.Semaphore(_READS_AT_ONCE)

    @cached_property
    def files(self) -> "Quota":
        """The account for the page's files. A school needs them all before it has any players."""
        return type(self)(self._quotas, files_of=self)

    def note_player(self, token_hash: str) -> None:
        if token_hash in self._players or len(self._players) < MOST_PLAYERS:
            self._players[token_hash] = time.monotonic()
            self._players.move_to_end(token_hash)

    def has_player(self, token_hash: str) -> bool:
        return token_hash in self._players

    def forget_absent_players(self, now: float) -> None:
        while self._players and next(iter(self._players.values())) < now - _PLAYER_SECONDS:
            self._players.popitem(last=False)

    def charge(self, seconds: float) -> None:
        self._all.add(seconds, self._fraction())
        if seconds > _ORDINARY_SECONDS and self._players:
            self._costly.add(seconds - _ORDINARY_SECONDS, FRACTION)

    def seconds_to_wait(self) -> float:
        if max(self._all.debt, self._costly.debt) <= _BURST_SECONDS:
            return 0
        size = 1 if self._address is not self else min(1, len(self._players) / _SCHOOL)
        burst = _BURST_SECONDS + size * (_SCHOOL_BURST_SECONDS - _BURST_SECONDS)
        return max(
            self._wait_for(self._all, burst, self._fraction()),
            self._wait_for(self._costly, _BURST_SECONDS, FRACTION),
        )

    def _wait_for(self, account: _Account, burst: float, fraction: float) -> float:
        account.add(0, fraction)
        if account.debt > burst and not self._quotas.is_another_active(self._address):
            account.debt = burst
        return max(0, account.debt - burst) / fraction

    def _fraction(self) -> float:
        return FRACTION + min(1, len(self._players) / _SCHOOL) * (_SCHOOL_FRACTION - FRACTION)

    @property
    def must_wait(self) -> bool:
        return self.seconds_to_wait() > 0 or self._queue.locked()

    async def wait(self, gap: float = 0) -> None:
        """Until the address is within its quota again.

        Waiters go on one at a time, `gap` seconds apart, so each is charged before the next starts.
        """
        if self.must_wait:
            async with self._queue:
                await asyncio.sleep(gap if self._quotas.is_another_active(self._address) else 0)
                while seconds := self.seconds_to_wait():
                    await asyncio.sleep(min(max(seconds, 0.001), 1))


class _Unlimited(Quota):
    def __init__(self, quotas: Quotas, files_of: Quota | None = None) -> None:
        super().__init__(quotas, files_of)
        self.requests = self.uploads = self.reads = asyncio.Semaphore(sys.maxsize)

    def charge(self, seconds: float) -> None:
        pass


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
    """Counts the users of something scarce, such as streams, so that no address takes it all."""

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


class Windows:
    """A rate limit: at most so many events of one key in any stretch of so many seconds."""

    def __init__(self, most: int, seconds: float) -> None:
        self._most, self._seconds = most, seconds
        self._times: OrderedDict[Hashable, deque[float]] = OrderedDict()  # By their latest event.

    def seconds_to_wait(self, key: Hashable) -> int:
        """How long until the key may go on: 0 while it is within its limit."""
        start = time.monotonic() - self._seconds
        while self._times and next(iter(self._times.values()))[-1] <= start:
            self._times.popitem(last=False)
        times = self._times.get(key) or deque()
        return max(0, math.ceil(times[0] - start)) if len(times) >= self._most else 0

    def count(self, key: Hashable) -> None:
        self._times.setdefault(key, deque(maxlen=self._most)).append(time.monotonic())
        self._times.move_to_end(key)
