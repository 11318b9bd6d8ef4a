"""Today's code against the last release's, in the same run."""

import subprocess
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from bench import seed
from bench.load import Result, compare, verdict, wrk
from bench.throughput import baseline, guesses
from harness.server import SERVE, Server
from mastermind_api.storage.engines import parse_url
from mastermind_api.storage.migration import migrate

RELEASE = "ebdc497"
_LEAST = {"guesses": 0.95, "reads": 0.95, "creations": 0.95}


@contextmanager
def released(folder: Path) -> Iterator[Server]:
    """`mastermind serve` from the release's source, with today's libraries."""
    archive = subprocess.check_output(["git", "archive", RELEASE, "api", "core", "migrations"])
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
    command = ["env", f"PYTHONPATH={folder / 'api'}:{folder / 'core'}", *SERVE]
    with Server(f"sqlite:///{folder}/old.db", command=command) as server:
        migrate(parse_url(server.database_url))  # For the seeding. Games alone still work in it.
        yield server


def run(folder: Path) -> None:
    with ExitStack() as running:
        old = running.enter_context(released(folder))
        new = running.enter_context(Server(f"sqlite:///{folder}/new.db", command=SERVE))
        loads = {"released": _loads(old), "today's": _loads(new)}
        subjects = {f"{code} {kind}": loads[code][kind] for kind in _LEAST for code in loads}
        results = compare(subjects | {"bare handler": baseline(running, folder, "bare")})
    rates = {name: result.rate for name, result in results.items()}
    for kind, least in _LEAST.items():
        ratio = rates[f"today's {kind}"] / rates[f"released {kind}"]
        verdict(f"{kind}, today's / released", ratio, least=least)
    verdict("guesses / bare handler", rates["today's guesses"] / rates["bare handler"], least=0.8)
    verdict("reads / guesses", rates["today's reads"] / rates["today's guesses"], least=1)


def _loads(server: Server) -> dict[str, Callable[[], Result]]:
    played = seed.fresh_games(server.database_url)
    wrk(server.url, "guess", played)  # Warms the server, and gives the reads whole games.
    return {
        "guesses": guesses(server),
        "reads": lambda: wrk(server.url, "read", played[:1024]),
        "creations": lambda: wrk(server.url, "create", played),
    }
