"""What clocks cost: for games without one, for an idle worker, and when many run out together."""

import re
import threading
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median

import httpx
import psutil

from bench import seed
from bench.load import SECONDS, Result, compare, databases, verdict, wrk
from bench.throughput import guesses
from mastermind_api import clock
from tests.harness.server import SERVE, Server, wait_for

_DUE_TOGETHER = 10_000
_OPEN_AND_TIMED = 1000


def run(folder: Path) -> None:
    _idle_workers(folder)
    with ExitStack() as running:
        for name, new_database in databases(running, folder).items():
            with Server(new_database(), command=SERVE) as server:
                _due_together(name, server)


def _idle_workers(folder: Path) -> None:
    """An idle worker does nothing but sweep, so its processor time is the sweep's."""
    with ExitStack() as running:
        pids = []
        for count in (1000, 1_000_000):
            seed.history(path := folder / f"{count}.db", count)
            seed.games_due(url := f"sqlite:///{path}", _OPEN_AND_TIMED, clock.now() + clock.DAY)
            pids.append(running.enter_context(Server(url, command=SERVE)).process.pid)
        time.sleep(5)
        before = list(map(_processor_seconds, pids))
        time.sleep(30)
        small, large = (
            _processor_seconds(pid) - was for pid, was in zip(pids, before, strict=True)
        )
    print(f"ms of processor time in an idle second: {small / 0.03:.1f} and {large / 0.03:.1f}")
    verdict("an idle worker, a million games / a thousand", large / small, most=1.25)


def _processor_seconds(pid: int) -> float:
    return float(sum(psutil.Process(pid).cpu_times()[:2]))


def _due_together(database: str, server: Server) -> None:
    seconds_under_load = []

    def while_they_end() -> Result:
        playing, due = seed.fresh_games(server.database_url), clock.now() + 3 * clock.SECOND
        ended = _let_run_out(server, due)
        result = wrk(server.url, "guess", playing)
        ended.join()
        seconds_under_load.append(ended.seconds)
        return result

    idle = _let_run_out(server, clock.now() + 3 * clock.SECOND)
    idle.join()
    usual, meanwhile = compare({"usual": guesses(server), "meanwhile": while_they_end}).values()
    print(
        f"{database}: {_DUE_TOGETHER:,} games end in {idle.seconds:.1f} s on an idle server, "
        f"and in {median(seconds_under_load):.1f} s if it is fully loaded for the first {SECONDS}"
    )
    verdict(f"{database}: guesses meanwhile / usual", meanwhile.rate / usual.rate, least=0.5)
    verdict(f"{database}: refused meanwhile", meanwhile.failed, most=0)


def _let_run_out(server: Server, due: clock.Micros) -> "_Stopwatch":
    """Returns as the sweep is about to start on them."""
    seed.games_due(server.database_url, _DUE_TOGETHER, due)
    wait_for(lambda: _overdue(server))
    (stopwatch := _Stopwatch(server, due)).start()
    return stopwatch


class _Stopwatch(threading.Thread):
    """From the deadline until the metrics show no overdue game."""

    def __init__(self, server: Server, due: clock.Micros) -> None:
        super().__init__()
        self._server, self._due, self.seconds = server, due, 0.0

    def run(self) -> None:
        while _overdue(self._server):
            time.sleep(0.2)
        self.seconds = (clock.now() - self._due) / clock.SECOND


def _overdue(server: Server) -> float:
    metrics = httpx.get(f"{server.url}/metrics", verify=False).text
    return float(re.findall(r"^mastermind_overdue_games (\S+)", metrics, re.MULTILINE)[0])
