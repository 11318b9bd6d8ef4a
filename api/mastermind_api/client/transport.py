"""The two ways to carry out a call's steps: blocking, and awaiting."""

import asyncio
import contextlib
import ipaddress
from collections.abc import AsyncIterator, Generator, Iterator
from time import sleep
from typing import Any, TypeVar

import httpx

from mastermind_api.client.errors import Unreachable
from mastermind_api.client.exchange import LOST
from mastermind_api.client.steps import Give, Pause, ReadLine, Send, Step

Http = TypeVar("Http", httpx.Client, httpx.AsyncClient)
AnySteps = Generator[Step | Give[Any], Any, Any]

# Each open stream holds a connection, so httpx's usual limit of 100 would block every other call.
_LIMITS = httpx.Limits(max_connections=None, max_keepalive_connections=20)


def open_http(kind: type[Http], base: httpx.URL, timeout: float, transport: Any) -> Http:
    if transport is None and _is_this_machine(base.host):
        # Given a transport, httpx ignores the environment's proxies.
        direct = httpx.HTTPTransport if kind is httpx.Client else httpx.AsyncHTTPTransport
        transport = direct(limits=_LIMITS)
    patience = httpx.Timeout(timeout, connect=min(timeout, 3))
    try:
        return kind(base_url=base, timeout=patience, transport=transport, limits=_LIMITS)
    except (ValueError, httpx.InvalidURL):  # Its text may hold the proxy's password.
        raise Unreachable(
            f"Cannot reach {base.host}: http_proxy, https_proxy, all_proxy or no_proxy cannot be "
            "used. A proxy's URL starts with http://, https:// or socks5://."
        ) from None


def run(http: httpx.Client, steps: AnySteps) -> Iterator[Any]:
    """Yields what the steps give."""
    lines: Iterator[str] = iter(())
    answer: object = None
    with contextlib.ExitStack() as opened:
        while (step := _advance(steps, answer)) is not None:
            try:
                match step:
                    case Send(request, stream):
                        opened.close()
                        answer = response = http.send(request, stream=stream)
                        opened.callback(response.close)
                        if stream and response.status_code != 200:
                            response.read()
                        lines = response.iter_lines()
                    case ReadLine():
                        answer = next(lines, None)
                    case Pause(seconds):
                        answer = None
                        sleep(seconds)
                    case Give(item):
                        answer = yield item
            except LOST as error:
                answer = error


async def run_async(http: httpx.AsyncClient, steps: AnySteps) -> AsyncIterator[Any]:
    answer: object = None
    async with contextlib.AsyncExitStack() as opened:
        while (step := _advance(steps, answer)) is not None:
            try:
                match step:
                    case Send(request, stream):
                        await opened.aclose()
                        answer = response = await http.send(request, stream=stream)
                        opened.push_async_callback(response.aclose)
                        if stream and response.status_code != 200:
                            await response.aread()
                        lines = response.aiter_lines()
                    case ReadLine():
                        answer = await anext(lines, None)
                    case Pause(seconds):
                        answer = None
                        await asyncio.sleep(seconds)
                    case Give(item):
                        answer = yield item
            except LOST as error:
                answer = error


def _advance(steps: AnySteps, answer: object) -> Step | Give[Any] | None:
    with contextlib.suppress(StopIteration):
        return steps.throw(answer) if isinstance(answer, Exception) else steps.send(answer)
    return None


def _is_this_machine(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return f".{host}".rstrip(".").endswith(".localhost")
    return address.is_loopback or address.is_unspecified
