"""Guesses a second, against a handler that stores nothing and against the tutorial's design."""

import sys
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from bench import seed
from bench.load import Result, compare, verdict, wrk
from tests.harness.postgres import Postgres, find_programs
from tests.harness.server import SERVE, Server, free_port


def guesses(server: Server, kind: str = "guess", connections: int = 64) -> Callable[[], Result]:
    return lambda: wrk(server.url, kind, seed.fresh_games(server.database_url), connections)


def baseline(running: ExitStack, folder: Path, design: str) -> Callable[[], Result]:
    command = [sys.executable, "-m", "bench.baselines", design]
    server = Server(f"sqlite:///{folder}/{design}.db", port=free_port(), command=command)
    url = running.enter_context(server).url
    return lambda: wrk(url, "guess", [str(number) for number in range(10_000)])


def run(folder: Path) -> None:
    with ExitStack() as running:

        def service(url: str, workers: int = 1) -> Server:
            return running.enter_context(Server(url, workers=workers, command=SERVE))

        one = service(f"sqlite:///{folder}/one.db")
        tokens = seed.new_players(one.database_url, 1000)
        played = seed.fresh_games(one.database_url)
        wrk(one.url, "guess", played)  # Warms the server, and gives the reads whole games.
        subjects = {
            "(a) bare handler": baseline(running, folder, "bare"),
            "(c) service": guesses(one),
            "with a token": lambda: wrk(
                one.url, "guess", seed.fresh_games(one.database_url, tokens)
            ),
            "with an idempotency key": guesses(one, "keyed"),
            "one connection": guesses(one, connections=1),
            "creations": lambda: wrk(one.url, "create", played),
            "reads": lambda: wrk(one.url, "read", played[:1024]),
            "two workers": guesses(service(f"sqlite:///{folder}/two.db", 2)),
        }
        if programs := find_programs():
            postgres = running.enter_context(Postgres(programs))
            subjects["PostgreSQL"] = guesses(service(postgres.new_database()))
            subjects["PostgreSQL, two workers"] = guesses(service(postgres.new_database(), 2))
        else:
            print("PostgreSQL is not installed, so it is left out.")
        subjects["(b) tutorial design"] = baseline(running, folder, "tutorial")
        results = compare(subjects)
    bare, ours = results["(a) bare handler"], results["(c) service"]
    verdict("(c) / (a)", ours.rate / bare.rate, least=0.4)
    verdict("(c) / (b)", ours.rate / results["(b) tutorial design"].rate, least=6)
    verdict("p99 of (c) / p99 of (a)", ours.p99_ms / bare.p99_ms, most=5)
    verdict("failed requests of (c)", ours.failed, most=0)
    verdict("with a token / without", results["with a token"].rate / ours.rate, least=0.85)
