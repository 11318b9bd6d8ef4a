"""Today's code against the last release's, or the commit in BENCH_AGAINST, in the same run."""

import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from bench.load import Result, compare, verdict, wrk
from tests.harness.server import SERVE, Server

RELEASE = "cce2154"
_LEAST_RATIO = 0.95
_SEED = """
import json, sys
from bench import seed
function, *arguments = json.load(sys.stdin)
json.dump(getattr(seed, function)(*arguments), sys.stdout)
"""


class Version(NamedTuple):
    server: Server
    source: Path

    def seed(self, function: str, *arguments: object) -> Any:
        """Calls a function of its own `bench.seed`, which knows its schema."""
        asked = json.dumps([function, self.server.database_url, *arguments])
        command = [*_using(self.source), sys.executable, "-c", _SEED]
        return json.loads(subprocess.check_output(command, input=asked, cwd=self.source, text=True))


def _using(source: Path) -> list[str]:
    """What to put before a command for it to run on this source."""
    return ["env", f"PYTHONPATH={source / 'api'}:{source / 'core'}:{source / 'tools'}"]


@contextmanager
def _both_versions(folder: Path) -> Iterator[dict[str, Version]]:
    """`mastermind serve` from the release's source and from today's, with today's libraries."""
    archive = subprocess.check_output(["git", "archive", os.environ.get("BENCH_AGAINST", RELEASE)])
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
    with ExitStack() as running:
        versions = {}
        for number, (name, source) in enumerate([("released", folder), ("today's", Path.cwd())]):
            server = Server(f"sqlite:///{folder}/{number}.db", command=[*_using(source), *SERVE])
            versions[name] = Version(running.enter_context(server), source)
        yield versions


def run(folder: Path) -> None:
    with _both_versions(folder) as versions:
        loads = {name: _loads(version) for name, version in versions.items()}
        kinds = list(loads["released"])
        subjects = {f"{name} {kind}": loads[name][kind] for kind in kinds for name in loads}
        results = compare(subjects)
    rates = {name: result.rate for name, result in results.items()}
    for kind in kinds:
        ratio = rates[f"today's {kind}"] / rates[f"released {kind}"]
        verdict(f"{kind}, today's / released", ratio, least=_LEAST_RATIO)


def _loads(version: Version) -> dict[str, Callable[[], Result]]:
    url, played = version.server.url, version.seed("fresh_games")
    players = version.seed("new_players", 1000)
    wrk(url, "guess", played)  # Warms the server, and gives the reads whole games.
    return {
        "guesses": lambda: wrk(url, "guess", version.seed("fresh_games")),
        "guesses with a token": lambda: wrk(url, "guess", version.seed("fresh_games", players)),
        "reads": lambda: wrk(url, "read", played[:1024]),
        "creations": lambda: wrk(url, "create", played),
    }
