"""A million stored games against a hundred thousand, and pruning them while serving."""

import subprocess
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from bench import seed
from bench.load import compare, compare_times, peak_megabytes, verdict
from bench.throughput import guesses
from tests.harness.server import MASTERMIND, SERVE, Server, environment

_ADMIN = "the-benchmark-admin-token"
_SMALL, _LARGE = "100,000 games", "1,000,000 games"


def run(folder: Path) -> None:
    with ExitStack() as running:
        servers, reads = {}, {}
        for name, count in ((_SMALL, 100_000), (_LARGE, 1_000_000)):
            path = folder / f"{count}.db"
            token, challenge = seed.history(path, count)
            server = running.enter_context(
                Server(f"sqlite:///{path}", command=SERVE, admin_token=_ADMIN)
            )
            servers[name], reads[name] = server, _reads(server.url, token, challenge)
        for what in reads[_SMALL]:
            compare_times(what, reads[_SMALL][what], reads[_LARGE][what], most=1.25)
        results = compare({name: guesses(server) for name, server in servers.items()})
        verdict(
            "guesses a second, large / small",
            results[_LARGE].rate / results[_SMALL].rate,
            least=0.8,
        )
        verdict("peak MB of the worker", peak_megabytes(servers[_LARGE].process.pid), most=150)
        _prune(servers[_SMALL], results[_SMALL].rate)


def _prune(server: Server, usual_rate: float) -> None:
    """With 0 days, only the few players whose last game is dated ahead are spared."""
    command = [*MASTERMIND, "prune", "--older-than", "0", "--players"]
    started, meanwhile = time.perf_counter(), []
    with subprocess.Popen(command, env=environment(database_url=server.database_url)) as pruning:
        while pruning.poll() is None:
            meanwhile.append(guesses(server)())
    if pruning.returncode:
        raise RuntimeError("The pruning failed.")
    rates, p99s, failures = zip(*meanwhile, strict=True)
    print(f"pruned in {time.perf_counter() - started:.0f} s; p99 meanwhile {median(p99s):.0f} ms")
    verdict("guesses while pruning / usual", median(rates) / usual_rate, least=0.4)
    verdict("failed requests while pruning", sum(failures), most=0)


def _reads(url: str, token: str, challenge: str) -> dict[str, tuple[str, str]]:
    return {
        "a player's games": (f"{url}/games?limit=50", token),
        "a player's won games": (f"{url}/games?status=won", token),
        "everybody's games": (f"{url}/games", _ADMIN),
        "everybody's lost games": (f"{url}/games?status=lost", _ADMIN),
        "a leaderboard": (f"{url}/challenges/{challenge}/leaderboard", token),
        "a player's statistics": (f"{url}/players/me", token),
    }
