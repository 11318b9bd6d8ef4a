"""Load from wrk, and how its results are reported."""

import re
import subprocess
import tempfile
import time
import uuid
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from typing import NamedTuple

import httpx

from tests.harness.postgres import Postgres, find_programs

ROUNDS = 5
SECONDS = 4


class Result(NamedTuple):
    rate: float  # Successful requests a second.
    p99_ms: float
    failed: int


def databases(running: ExitStack, folder: Path) -> dict[str, Callable[[], str]]:
    """For each kind of database that is installed, a function that gives an empty one's URL."""
    kinds = {"SQLite": lambda: f"sqlite:///{folder}/{uuid.uuid4()}.db"}
    if programs := find_programs():
        kinds["PostgreSQL"] = running.enter_context(Postgres(programs)).new_database
    return kinds


def wrk(url: str, kind: str, games: Sequence[str], connections: int = 64) -> Result:
    """`kind` and the lines of `games` are as requests.lua describes."""
    script = Path(__file__).with_name("requests.lua")
    with tempfile.NamedTemporaryFile("w") as listing:
        listing.write("\n".join(games))
        listing.flush()
        options = [
            "-t1",
            f"-c{connections}",
            f"-d{SECONDS}s",
            "--timeout",
            "10s",
            "-s",
            str(script),
        ]
        output = subprocess.check_output(
            ["wrk", *options, url, "--", kind, listing.name], text=True
        )
    time.sleep(1)  # Lets the server finish what wrk left in flight.
    requests, refused, broken, micros, p99 = map(int, output.split("RESULT")[1].split())
    return Result((requests - refused) / micros * 1e6, p99 / 1000, refused + broken)


def compare(subjects: Mapping[str, Callable[[], Result]]) -> dict[str, Result]:
    """Run the subjects in turns, so that a slow minute hits all alike, and print the medians."""
    rounds = [{name: run() for name, run in subjects.items()} for _ in range(ROUNDS)]
    medians = {}
    for name in subjects:
        rates, p99s, failures = zip(*(results[name] for results in rounds), strict=True)
        medians[name] = result = Result(median(rates), median(p99s), sum(failures))
        print(
            f"{name:34}{result.rate:7.0f}/s ({min(rates):.0f} to {max(rates):.0f})"
            f"  p99 {result.p99_ms:.1f} ms  {result.failed} failed",
            flush=True,
        )
    return medians


def time_request(
    http: httpx.Client, url: str, token: str, method: str = "GET", body: object = None
) -> float:
    """In milliseconds."""
    started, headers = time.perf_counter(), {"Authorization": f"Bearer {token}"}
    http.request(method, url, json=body, headers=headers).raise_for_status()
    return (time.perf_counter() - started) * 1000


def compare_times(
    what: str,
    small: tuple[str, str],
    large: tuple[str, str],
    most: float,
    timed: Callable[[httpx.Client, str, str], float] = time_request,
) -> None:
    """Of two requests, each a URL and a token, taken in turns."""
    with httpx.Client() as http:
        pairs = [(timed(http, *small), timed(http, *large)) for _ in range(200)]
    shorter, longer = map(median, zip(*pairs, strict=True))
    verdict(f"{what}: {longer:.1f} ms / {shorter:.1f} ms", longer / shorter, most=most)


def verdict(
    what: str, value: float, *, least: float | None = None, most: float | None = None
) -> None:
    met = (least is None or value >= least) and (most is None or value <= most)
    target = f"at least {least}" if least is not None else f"at most {most}"
    print(f"{what:58}{value:9.2f}  {target}: {'met' if met else 'MISSED'}", flush=True)


def peak_megabytes(pid: int) -> float:
    status = Path(f"/proc/{pid}/status").read_text()  # On Linux, psutil knows no peak.
    return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) * 1024 / 1e6
