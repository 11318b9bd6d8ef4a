"""A class opens the page at one moment, on today's server and on the last release's."""

import asyncio
import time
from pathlib import Path
from statistics import median

from bench.load import ROUNDS, verdict
from bench.release import Version, both_versions
from bench.wire import Connection

STUDENTS = 100
_CONNECTIONS = 6  # What a browser opens to one host.


def run(folder: Path) -> None:
    with both_versions(folder) as versions:
        rounds = [[asyncio.run(_arrive(one)) for one in versions.values()] for _ in range(ROUNDS)]
    released, todays = map(median, zip(*rounds, strict=True))
    verdict(f"{STUDENTS} students: {todays:.1f} s / {released:.1f} s", todays / released, most=1)


async def _arrive(version: Version) -> float:
    """Gives the seconds until every student has every script and style."""
    page = version.source / "api/mastermind_api/page"
    files = (file for file in page.rglob("*") if file.suffix in (".js", ".css"))
    paths = [f"/{file.relative_to(page)}" for file in files]

    async def fetch(student: int, share: list[str]) -> None:
        async with Connection(version.server.url, f"10.0.0.{student}") as connection:
            for path in share:
                answer = await connection.send("GET", path, more="Accept-Encoding: gzip\r\n")
                assert answer.status == 200, path

    shares = [paths[first::_CONNECTIONS] for first in range(_CONNECTIONS)]
    started = time.perf_counter()
    await asyncio.gather(*(fetch(number, share) for number in range(STUDENTS) for share in shares))
    return time.perf_counter() - started
