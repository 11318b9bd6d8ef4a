"""Which address a request counts against, and holding it to that address's rate limit and quota."""

import asyncio
import ipaddress
import time
import types
from collections.abc import Awaitable, Generator
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

import limits
from starlette.types import Message, Receive, Scope

from mastermind_api.clock import Clock
from mastermind_api.errors import Cause, InvalidToken, RateLimited, Unavailable
from mastermind_api.http import container
from mastermind_api.http.bodies import METHODS_WITH_A_BODY
from mastermind_api.http.routing import token_of
from mastermind_api.service import access
from mastermind_api.service.arrivals import Arrival
from mastermind_api.service.quotas import EXEMPT, Quota, Windows
from mastermind_api.settings import Settings

DEFAULT_RATE = "1000/10 seconds"  # 100 a second, with room for a class that arrives together.
_PLAYERS_RATE = 30, 10  # Beside the default: requests in so many seconds, for each known player.
WAIT_SECONDS = 2
_GAP_SECONDS = 0.003
_SMALL_BODY_BYTES = 16 * 1024
_PARSING_SECONDS = 0.0001  # An estimate of uvicorn's work on a request, which we cannot time.
_SECONDS_PER_PIECE, _SECONDS_PER_BYTE = 0.00005, 1e-8
_FREE_SECONDS = 0.0015  # Refunded to each request, so that ordinary ones cost no quota.


class Address(NamedTuple):
    name: str  # `EXEMPT` for the exempt networks and the admin.
    has_rate_limit: bool = False


class Addresses:
    def __init__(self, settings: Settings) -> None:
        self._exempt = list(map(ipaddress.ip_network, settings.rate_limit_exempt))
        self._hosts_loopback = container.hosts_loopback(settings)
        self._admin_token_hash = access.hash_of_admin_token(settings)
        self._rate = rate = settings.rate_limit
        self._limit = limits.parse(DEFAULT_RATE if rate in ("", "off") else rate)
        self._windows = Windows(self._limit.amount, self._limit.get_expiry())
        self._players_windows = Windows(*_PLAYERS_RATE)
        self._of_host = lru_cache(maxsize=4096)(self._read)

    def of(self, scope: Scope) -> Address:
        """The scope's client has been set from a trusted proxy's header, if there was one."""
        if self._admin_token_hash:
            with suppress(InvalidToken):  # A bad header is for the route to report.
                caller = access.Caller("").with_token(token_of(scope) or "", self._admin_token_hash)
                if caller.is_admin:
                    return Address(EXEMPT)
        return self._of_host((scope.get("client") or [""])[0][:64])

    def count(self, address: Address, path: str, scope: Scope, quota: Quota) -> bool:
        """Raises `RateLimited` past the limit. True if it counts against its player instead."""
        with suppress(InvalidToken):
            token_hash = access.hash_token(token_of(scope) or "")
            has_account = not self._rate and quota.has_player(token_hash)
            if has_account and not self._players_windows.seconds_to_wait(token_hash):
                self._players_windows.count(token_hash)
                return True
        # Scrapes are counted apart, so that metrics can be read while other requests are refused.
        key = (address.name, path == "/metrics")
        if wait := self._windows.seconds_to_wait(key):
            raise RateLimited(f"The limit for one address is {self._limit}. Wait {wait} s.", wait)
        self._windows.count(key)
        return False

    def _limited(self, name: str, *, is_loopback: bool) -> Address:
        """Loopback is exempt from the default limit, but not from one that was set."""
        return Address(name, self._rate != "off" and bool(self._rate or not is_loopback))

    def _read(self, host: str) -> Address:
        try:
            ip = ipaddress.ip_address(host)
        except ValueError:
            # With no address at all it is a Unix socket or Starlette's TestClient, on this machine.
            return self._limited("unknown", is_loopback=host in ("", "testclient"))
        ip = getattr(ip, "ipv4_mapped", None) or ip
        if any(ip in network for network in self._exempt):
            return Address(EXEMPT)
        # Count an IPv6 /64 as one address, as a household usually has a whole one.
        counted = ipaddress.ip_network((ip.packed, 64), strict=False) if ip.version == 6 else ip
        return self._limited(
            str(counted), is_loopback=ip.is_loopback or str(ip) == self._hosts_loopback
        )


class Admission:
    """One request's use of its address's quota. `service/quotas.py` keeps the accounts."""

    def __init__(self, quota: Quota, arrival: Arrival, clock: Clock, receive: Receive) -> None:
        self._quota, self._arrival, self._clock, self._receive = quota, arrival, clock, receive
        self._is_over_quota, self._received = False, 0
        self._held: list[asyncio.Semaphore] = []
        # A player's own allowance buys requests, but no free time, or many would buy the worker.
        self.is_refunded = True

    async def wait_for_quota(self) -> None:
        """Delays a request whose address has used up its quota, even a probe."""
        if self._quota.must_wait:
            self._is_over_quota = not await _ends_in_time(self._quota.wait(_GAP_SECONDS))
        self._quota.charge(_PARSING_SECONDS)

    async def admit(self, method: str) -> Receive:
        """Raises `Unavailable`, as may the function that it gives for reading the body."""
        if self._is_over_quota:
            raise _refusal()
        if method in METHODS_WITH_A_BODY:
            return self._receive_body
        await self._hold(self._quota.requests)
        return self._receive

    @types.coroutine
    def metered(self, work: Awaitable[None]) -> Generator[Any, Any, None]:
        """Awaits `work`, and charges the processor time of each step between two of its waits.

        Size is no guide to cost: charged by size, one address that sent 100 small but intricate
        bodies a second made everybody else wait for 2 s.
        """
        steps = work.__await__()
        resume: Any = steps.send
        outcome = None
        while True:
            started = time.thread_time()
            try:
                awaited = resume(outcome)
            except StopIteration:
                return
            finally:
                self._quota.charge(time.thread_time() - started)
            try:
                resume, outcome = steps.send, (yield awaited)
            except BaseException as error:  # Pass a cancellation on to `work`.
                resume, outcome = steps.throw, error

    def charge_for_piece(self, piece: bytes) -> None:
        """Files and streams are sent by tasks of their own, which `metered` does not see."""
        self._quota.charge(_SECONDS_PER_PIECE + len(piece) * _SECONDS_PER_BYTE)

    def release(self) -> None:
        if self._held and self.is_refunded:
            self._quota.charge(-_FREE_SECONDS)
        while self._held:
            self._held.pop().release()

    async def _receive_body(self) -> Message:
        # Time spent waiting for the body is the client's. Otherwise it could send the headers
        # before a deadline, and go on thinking before it sends the guess.
        started, self._arrival.waits_for_client = self._clock(), True
        message = await self._receive()
        self._arrival.at += self._clock() - started
        self._arrival.waits_for_client = False
        self._received += len(message.get("body", b""))
        # Count a request only once its body is whole, so stalled uploads cannot block others.
        if not message.get("more_body"):
            await self._hold(self._quota.requests)
        elif self._received > _SMALL_BODY_BYTES and not self._held:
            await self._hold(self._quota.uploads)
        return message

    async def _hold(self, limit: asyncio.Semaphore) -> None:
        if not await (_ends_in_time(limit.acquire()) if limit.locked() else limit.acquire()):
            raise _refusal()
        self._held.append(limit)


def _refusal() -> Unavailable:
    return Unavailable("Your address is asking for more than its quota. Slow down.", Cause.ADDRESS)


async def _ends_in_time(waiting: Awaitable[object]) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(WAIT_SECONDS):
            await waiting
        return True
    return False
