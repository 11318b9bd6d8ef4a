"""A class opens the page at one moment."""

import asyncio
import time
from pathlib import Path
from statistics import median

from bench.load import ROUNDS
from bench.wire import Connection
from tests.harness.server import SERVE, Server

STUDENTS = 100
_CONNECTIONS = 6  # What a browser opens to one host.


def run(folder: Path) -> None:
    with Server(f"sqlite:///{folder}/games.db", command=SERVE) as server:
        seconds = median(asyncio.run(_arrive(server.url)) for _ in range(ROUNDS))
    print(f"{STUDENTS} students have the page after {seconds:.1f} s")


async def _arrive(url: str) -> float:
    """Gives the seconds until every student has every script and style."""
    page = Path("api/mastermind_api/page")
    files = (file for file in page.rglob("*") if file.suffix in (".js", ".css"))
    paths = [f"/{file.relative_to(page)}" for file in files]

    async def fetch(student: int, share: list[str]) -> None:
        async with Connection(url, f"10.0.0.{student}") as connection:
            for path in share:
                answer = await connection.send("GET", path, more="Accept-Encoding: gzip\r\n")
                assert answer.status == 200, path

    shares = [paths[first::_CONNECTIONS] for first in range(_CONNECTIONS)]
    started = time.perf_counter()
    await asyncio.gather(*(fetch(number, share) for number in range(STUDENTS) for share in shares))
    return time.perf_counter() - started
