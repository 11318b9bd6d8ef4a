"""A class of bots with live standings, and standings of many rounds or many entrants."""

import asyncio
import json
import time
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, ExitStack, asynccontextmanager, nullcontext
from pathlib import Path
from statistics import quantiles

import httpx

from bench import seed
from bench.load import Result, compare, compare_times, databases, time_request, verdict
from bench.wire import Connection
from tests.harness.server import SERVE, Server

BOTS, ROUNDS, STREAMS = 30, 100, 30
_GUESSES = [b"guess=" + guess for guess in (b"AABC", b"BCDD", b"DEAB", b"CAEE", b"EBBA")]

Players = list[tuple[str, str]]
Beside = Callable[[], AbstractAsyncContextManager[None]]


def run(folder: Path) -> None:
    with ExitStack() as running:
        for name, new_database in databases(running, folder).items():
            print(name)
            with Server(url := new_database(), command=SERVE) as server:
                _measure(server, seed.new_players(url, 10_000))


def _measure(server: Server, players: Players) -> None:
    def standings(entrants: int, rounds: int) -> tuple[str, str]:
        contest = seed.contest(server.database_url, players[:entrants], rounds)
        return f"{server.url}/challenges/{contest}/standings", players[0][1]

    few, many, thousand, crowd = (
        standings(*size) for size in ((BOTS, 10), (BOTS, 1000), (1000, 1), (10_000, 1))
    )
    compare_times("a page, 1,000 rounds / 10", few, many, most=1.25)
    compare_times("a page, 10,000 entrants / 1,000", thousand, crowd, most=2)
    export = crowd[0].removeprefix(server.url) + "?format=csv"
    bots, export_seconds = players[:BOTS], list[float]()
    ordinary, contest, exporting = compare(
        {
            "ordinary games": lambda: asyncio.run(_play(server.url, bots)),
            "a contest, with streams": lambda: asyncio.run(_compete(server.url, bots)),
            "ordinary games, during exports": lambda: asyncio.run(
                _play(server.url, bots, beside=lambda: _exports(server.url, export, export_seconds))
            ),
        }
    ).values()
    verdict("a contest's guesses / ordinary", contest.rate / ordinary.rate, least=0.7)
    verdict("guesses during exports / ordinary", exporting.rate / ordinary.rate, least=0.7)
    print(f"the slowest of {len(export_seconds)} exports took {max(export_seconds):.2f} s")
    # Last, because it takes the host out of the standings.
    compare_times("reopening, 10,000 entrants / 30", few, crowd, most=1.25, timed=_time_reopening)


def _time_reopening(http: httpx.Client, standings: str, host_token: str) -> float:
    contest = standings.removesuffix("/standings")
    time_request(http, contest, host_token, "PATCH", {"closed": True})
    return time_request(http, contest, host_token, "PATCH", {"closed": False})


async def _compete(url: str, bots: Players) -> Result:
    async with Connection(url) as host:
        body = f"rounds={ROUNDS}&max_attempts={len(_GUESSES)}".encode()
        contest = json.loads((await host.send("POST", "/challenges", body, bots[0][1])).body)["id"]
    return await _play(url, bots, contest, lambda: _streams(url, f"/challenges/{contest}"))


async def _play(url: str, bots: Players, contest: str = "", beside: Beside = nullcontext) -> Result:
    """Each bot starts its games and guesses, one request after another. Guesses are counted."""
    seconds, failed = list[float](), 0

    async def bot(token: str) -> None:
        nonlocal failed
        async with Connection(url) as connection:
            for round in range(1, ROUNDS + 1):
                asked = f"challenge={contest}&round={round}" if contest else "max_attempts=5"
                made = await connection.send("POST", "/games", asked.encode(), token)
                for guess in _GUESSES:
                    started, path = time.perf_counter(), f"{made.headers['location']}/guesses"
                    answer = await connection.send("POST", path, guess, token)
                    seconds.append(time.perf_counter() - started)
                    failed += answer.status != 201
                    if b"in_progress" not in answer.body:
                        break

    async with beside():
        started = time.perf_counter()
        await asyncio.gather(*(bot(token) for _, token in bots))
        rate = (len(seconds) - failed) / (time.perf_counter() - started)
    return Result(rate, quantiles(seconds, n=100)[-1] * 1000, failed)


@asynccontextmanager
async def _streams(url: str, path: str) -> AsyncIterator[None]:
    streams = [Connection(url) for _ in range(STREAMS)]
    await asyncio.gather(*(stream.open(f"{path}/events") for stream in streams))
    counts = asyncio.gather(*(stream.count_events() for stream in streams))
    yield
    for stream in streams:
        stream.close()
    if min(await counts) < 2:
        raise RuntimeError("A stream did not follow the standings.")


@asynccontextmanager
async def _exports(url: str, path: str, seconds: list[float]) -> AsyncIterator[None]:
    """One after another, a second apart."""

    async def export() -> None:
        async with Connection(url) as connection:
            while True:
                started = time.perf_counter()
                answer = await connection.send("GET", path)
                if answer.body.count(b"\n") != 10_001:
                    raise RuntimeError(f"An export got {answer.status}: {answer.body[:300]!r}")
                seconds.append(time.perf_counter() - started)
                await asyncio.sleep(1)

    exporting = asyncio.create_task(export())
    yield
    if not exporting.cancel():
        exporting.result()
