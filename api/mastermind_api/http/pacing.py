"""Holds each address to its share of the worker. `application.shares` keeps the accounts."""

import asyncio
import time
import types
from collections.abc import Awaitable, Generator
from contextlib import suppress
from typing import Any

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from mastermind_api.http.addresses import address_of
from mastermind_api.http.call import SERVICE
from mastermind_api.http.problems import respond
from mastermind_api.http.rate_limit import is_never_refused
from mastermind_api.model.errors import Cause, Unavailable
from mastermind_api.runtime.quotas import Share

WAIT_SECONDS = 2
_GAP_SECONDS = 0.003
_PARSING_SECONDS = 0.0001  # Spent by the server, before the app is called.
_SECONDS_A_PIECE, _SECONDS_A_BYTE = 0.00005, 1e-8
_ORDINARY_SECONDS = 0.0015
_SMALL_BODY_BYTES = 16 * 1024
_SHARE, _OWES = "mastermind.share", "mastermind.owes"


class Meter:
    """Charges every request, whatever the rate limit makes of it, and delays a debtor's."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        share = scope[_SHARE] = scope[SERVICE].shares.arrive(address_of(scope).name)
        scope[_OWES] = share.must_rest and not await _in_time(share.rest(_GAP_SECONDS))
        share.charge(_PARSING_SECONDS)

        def sending(message: Message) -> Awaitable[None]:
            # By size, since files and streams are sent from tasks of their own, not timed here.
            if message.get("more_body"):
                share.charge(_SECONDS_A_PIECE + len(message["body"]) * _SECONDS_A_BYTE)
            return send(message)

        return await _metered(self._app(scope, receive, sending), share)


class Admit:
    """Refuses what `Meter` has delayed in vain, and bounds what one address has under way."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or is_never_refused(scope):
            return await self._app(scope, receive, send)
        share: Share = scope[_SHARE]
        held: list[asyncio.Semaphore] = []
        received = 0

        async def take(places: asyncio.Semaphore) -> None:
            if not await (_in_time(places.acquire()) if places.locked() else places.acquire()):
                raise _past_its_share()
            held.append(places)

        async def receiving() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if not message.get("more_body"):
                await take(share.requests)
            elif received > _SMALL_BODY_BYTES and not held:
                await take(share.uploads)
            return message

        def finish() -> None:
            if held:
                share.charge(-_ORDINARY_SECONDS)  # Ordinary requests are the rate limit's affair.
            while held:
                held.pop().release()

        def replying(message: Message) -> Awaitable[None]:
            finish()  # Already, since a stream goes on for long.
            return send(message)

        try:
            if scope[_OWES]:
                raise _past_its_share()
            # Its place is taken once a body is whole, or stalled ones would use up all the places.
            if scope["method"] in ("POST", "PATCH"):
                return await self._app(scope, receiving, replying)
            await take(share.requests)
            return await self._app(scope, receive, replying)
        except Unavailable as refusal:
            return await respond(refusal)(scope, receive, send)
        finally:
            finish()


def _past_its_share() -> Unavailable:
    return Unavailable("Your address is asking for more than its share. Slow down.", Cause.ADDRESS)


async def _in_time(waiting: Awaitable[object]) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(WAIT_SECONDS):
            await waiting
        return True
    return False


@types.coroutine
def _metered(work: Awaitable[None], share: Share) -> Generator[Any, Any, None]:
    """Awaits `work`, and charges for each stretch in which it runs, but not for its waits."""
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
            share.charge(time.thread_time() - started)
        try:
            resume, outcome = steps.send, (yield awaited)
        except BaseException as error:  # A cancellation, which `work` must see.
            resume, outcome = steps.throw, error
