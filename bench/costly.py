"""What one costly address does to another player's waits, and to the worker's memory."""

import asyncio
import json
import random
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from bench import seed
from bench.load import peak_megabytes, verdict
from bench.wire import Connection
from mastermind_api.server.worker import tune_process
from tests.harness.server import SERVE, Server

SECONDS = 8
RATE = 100  # All that the default limit lets through.
COSTLY, MODEST = "203.0.113.1", "203.0.113.2"


class Request(NamedTuple):
    method: str
    path: str
    body: object = None
    token: str = ""


Load = Callable[[str], Awaitable[Counter[int]]]


def run(folder: Path, command: Sequence[str] = SERVE) -> None:
    tune_process()  # For its limit on open files.
    token, _ = seed.history(path := folder / "games.db", 100_000, games_for_a_player=100_000)
    url = f"sqlite:///{path}"
    ((owner_id, owner),) = seed.new_players(url, 1)
    long_games = seed.long_games(url, owner_id, 400)
    worst_ratio, refused, worst_peak = 0.0, 0, 0.0
    for name, load in _loads(token, owner, long_games).items():
        limited = ["prlimit", "--nofile=1024"] if "1,024" in name else []
        with Server(url, command=[*limited, *command]) as server:
            quiet, (busy, failures), statuses = asyncio.run(_measure(server.url, load))
            peak = peak_megabytes(server.process.pid)
        ratio, kind = max((busy[kind] / quiet[kind], kind) for kind in quiet)
        print(
            f"{name:44} {ratio:4.1f} times ({kind}, {busy[kind]:.1f} ms), {failures} refused, "
            f"{peak:.0f} MB; its own statuses {dict(statuses)}",
            flush=True,
        )
        worst_ratio, worst_peak = max(worst_ratio, ratio), max(worst_peak, peak)
        refused += failures
    verdict("the other player's worst median / quiet", worst_ratio, most=2)
    verdict("the other player's refusals", refused, most=0)
    verdict("peak MB of the worker", worst_peak, most=300)


def _loads(veteran: str, owner: str, long_games: list[str]) -> dict[str, Load]:
    game = f"/games/{long_games[0]}"
    useless = {"guess": "AAAAA", "exact": 0, "misplaced": 0}
    history = {"code_size": 5, "nb_colors": 26, "history": [useless] * 999}
    marks = "a" + "\u0301" * 32_000 + "\u0316" * 32_000
    guesses = [Request("POST", f"/games/{g}/guesses", {"guess": "AAAA"}, owner) for g in long_games]
    return {
        "A name of 64,000 combining marks": _steady(Request("POST", "/players", {"name": marks})),
        "A guess of 1,000 words of such marks": _steady(
            guesses[0]._replace(body={"guess": ["a" + "\u0301" * 50 + "\u0316" * 49] * 1000})
        ),
        "A guess of 130,000 items": _steady(guesses[0]._replace(body={"guess": [1] * 130_000})),
        "25,000 unknown fields": _steady(
            Request("POST", "/games", dict.fromkeys(range(25_000), 0))
        ),
        "A body of 15,000 objects": _steady(Request("POST", "/solve", {"x": [{}] * 15_000})),
        "A 999-entry 5x26 history": _steady(Request("POST", "/solve", history)),
        "Pages of 200 games of 980 guesses": _steady(
            Request("GET", "/games?limit=200", token=owner)
        ),
        "Reads of such games": _steady(*(Request("GET", f"/games/{g}") for g in long_games)),
        "Guesses in such games": _steady(*guesses[10:]),
        "Statistics of 100,000 games": _steady(Request("GET", "/players/me", token=veteran)),
        "The OpenAPI document": _steady(Request("GET", "/openapi.json")),
        "The script of /docs": _steady(Request("GET", "/static-offline-docs/swagger-ui-bundle.js")),
        "/health, without pause": _flood("/health"),
        "/ready, without pause": _flood("/ready"),
        "1,000 streams on one such game": _streams([game] * 1000, guesses[0]),
        "1,000 streams on 400 such games": _streams(
            [f"/games/{g}" for g in (long_games * 3)[:1000]], guesses[1]
        ),
        "Streams, with 1,024 open files": _streams([game] * 1100, None),
        "Such pages, after making 400 players": _with_players(
            _steady(Request("GET", "/games?limit=200", token=owner))
        ),
        "Such names, after making 400 players": _with_players(
            _steady(Request("POST", "/players", {"name": marks}))
        ),
        "Erasing 400 such games": _steady(Request("DELETE", "/players/me", token=owner)),
    }


def _steady(*requests: Request) -> Load:
    """At the rate limit, each on a connection of its own, without waiting for the answers."""
    texts = (json.dumps(r.body, separators=(",", ":"), ensure_ascii=False) for r in requests)
    bodies = [text.encode() for text in texts]

    async def send(url: str, number: int) -> int:
        await asyncio.sleep(number / RATE)
        method, path, _, token = requests[number := number % len(requests)]
        async with Connection(url, COSTLY) as connection:
            body = bodies[number] if method == "POST" else b""
            return (await connection.send(method, path, body, token)).status

    async def load(url: str) -> Counter[int]:
        return Counter(await asyncio.gather(*(send(url, n) for n in range(RATE * SECONDS))))

    return load


def _with_players(costly: Load) -> Load:
    """An address that poses as a school."""

    async def load(url: str) -> Counter[int]:
        async def enrol() -> None:
            async with Connection(url, COSTLY) as connection:
                for _ in range(20):
                    made = await connection.send("POST", "/players", b"name=Student")
                    await connection.send("GET", "/news", token=json.loads(made.body)["token"])

        await asyncio.gather(*(enrol() for _ in range(20)))
        return await costly(url)

    return load


def _flood(path: str) -> Load:
    async def load(url: str) -> Counter[int]:
        statuses, end = Counter[int](), time.monotonic() + SECONDS

        async def ask() -> None:
            async with Connection(url, COSTLY) as connection:
                while time.monotonic() < end:
                    statuses[(await connection.send("GET", path)).status] += 1

        await asyncio.gather(*(ask() for _ in range(64)))
        return statuses

    return load


def _streams(games: list[str], guess: Request | None) -> Load:
    """Streams that nobody reads, opened at the rate limit, and then a guess a second."""

    async def load(url: str) -> Counter[int]:
        statuses, opened, games_left = Counter[int](), list[Connection](), iter(games)

        async def open_some() -> None:
            for game in games_left:
                while (
                    status := await (stream := Connection(url, COSTLY)).open(f"{game}/events")
                ) != 200:
                    stream.close()
                    statuses[status] += 1
                    await asyncio.sleep(0.1)
                    if guess is None:
                        break
                else:
                    statuses[200] += 1
                    opened.append(stream)
                await asyncio.sleep(10 / RATE)

        await asyncio.gather(*(open_some() for _ in range(10)))
        async with Connection(url, COSTLY) as connection:
            for _ in range(SECONDS):
                if guess is not None:
                    await connection.send("POST", guess.path, b"guess=AAAA", guess.token)
                await asyncio.sleep(1)
        for stream in opened:
            stream.close()
        return statuses

    return load


async def _measure(
    url: str, load: Load
) -> tuple[dict[str, float], tuple[dict[str, float], int], Counter[int]]:
    await _play(url, asyncio.create_task(asyncio.sleep(1.5)))  # Starts the solver.
    quiet, _ = await _play(url, asyncio.create_task(asyncio.sleep(2)))
    loading = asyncio.ensure_future(load(url))
    return quiet, await _play(url, loading), await loading


async def _play(url: str, until: asyncio.Future[Any]) -> tuple[dict[str, float], int]:
    """The modest player's median for each kind of request, in ms, and how many were refused."""
    times: dict[str, list[float]] = {}
    statuses, turns = Counter[int](), []

    async def timed(kind: str, method: str, path: str, body: bytes = b"") -> bytes:
        started, status, text = time.perf_counter(), 0, b""
        with suppress(OSError, EOFError):
            async with Connection(url, MODEST) as connection:
                status, _, text = await connection.send(method, path, body)
        times.setdefault(kind, []).append((time.perf_counter() - started) * 1000)
        statuses[status] += 1
        return text

    async def turn() -> None:
        game = "/games/" + (await timed("creation", "POST", "/games", b"code=BFEB"))[7:39].decode()
        await timed("guess", "POST", f"{game}/guesses", b"guess=AABC")
        await timed("read", "GET", game)
        await timed("hint", "POST", f"{game}/hints")
        await timed("leaderboard", "GET", "/challenges/daily/leaderboard")
        await timed("health", "GET", "/health")

    while not until.done():  # Turns start by the clock, so a stall counts for as long as it lasts.
        turns.append(asyncio.create_task(turn()))
        await asyncio.sleep(random.uniform(0.1, 0.2))
    await asyncio.gather(*turns)
    failures = statuses.total() - statuses[200] - statuses[201]
    return {kind: median(each) for kind, each in times.items()}, failures
