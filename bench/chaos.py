"""Mixed play on two servers, under kills and database faults; then every invariant is checked.

`python -m bench.chaos [--database postgresql] [--kills 200] [--seed 1]`. The seed fixes what is
done, though not how it interleaves.
"""

import argparse
import asyncio
import random
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path

from sqlalchemy import make_url

from bench import invariants
from bench.mixed_play import sit
from bench.table import Table
from mastermind_api.db.engine import connect
from mastermind_api.db.urls import parse_url
from tests.harness.postgres import Postgres, find_programs
from tests.harness.relay import Relay
from tests.harness.server import Server, answers, free_port, wait_for

_PLAYERS = 12
_KILLS_FOR_A_FAULT = 10
_FAULT_SECONDS = 3.5  # Longer than a write waits.
_LAST_SWEEP_SECONDS = 4  # A game's one second, and the three in which it must then end.

Fault = Callable[[], Iterator[None]]


class _Mortal:
    """A server that can be killed, and started again on the same port."""

    def __init__(self, database_url: str) -> None:
        self._start = partial(Server, database_url, port=free_port())
        self._server, self._past_logs = self._start().__enter__(), list[str]()
        self.url = self._server.url

    @property
    def logs(self) -> list[str]:
        return [*self._past_logs, self._server.log]

    def kill_and_restart(self) -> None:
        self._past_logs = self.logs
        self.close()
        self._server = self._start().__enter__()

    def close(self) -> None:
        self._server.__exit__()


def run_on_both(folder: Path) -> None:
    if not all([run(folder, "sqlite"), run(folder, "postgresql")]):
        sys.exit(1)


def run(folder: Path, database: str = "sqlite", kills: int = 200, seed: int = 1) -> bool:
    with ExitStack() as running:
        url = served_url = f"sqlite:///{folder}/games.db"
        faults: list[Fault] = [partial(_hold, url, "SELECT 1")]
        if database == "postgresql":
            programs = find_programs() or sys.exit("PostgreSQL is not installed.")
            postgres = running.enter_context(Postgres(programs))
            relay = running.enter_context(Relay(url := postgres.new_database()))
            served_url, faults = relay.url, _postgresql_faults(postgres, relay, url)
        servers = [running.enter_context(closing(_Mortal(served_url))) for _ in range(2)]
        table = Table([server.url for server in servers])
        done = asyncio.run(_play(table, servers, faults, kills, seed))
        broken = table.surprises + invariants.broken(url, table.ledger)
        broken += [f"A server logged:\n{log}" for s in servers for log in s.logs if "ERROR" in log]
    print(f"{database}: {dict(done)}; statuses {dict(sorted(table.statuses.items()))}")
    print(
        f"{len(table.ledger.games)} games, {table.ledger.guesses} guesses, "
        f"{table.replays} replays, {len(table.ledger.challenges)} contests, "
        f"{len(table.ledger.duels)} duels"
    )
    print("\n".join(broken[:20]) or "Every invariant holds.")
    return not broken


async def _play(
    table: Table, servers: list[_Mortal], faults: list[Fault], kills: int, seed: int
) -> Counter[str]:
    chance, done = random.Random(seed), Counter[str]()
    players = [
        asyncio.create_task(sit(table, random.Random(f"{seed}/{n}"))) for n in range(_PLAYERS)
    ]
    for kill in range(1, kills + 1):
        await asyncio.sleep(chance.uniform(0.05, 0.4))
        await asyncio.to_thread(chance.choice(servers).kill_and_restart)
        done["kills"] += 1
        if kill % _KILLS_FOR_A_FAULT == 0:
            with contextmanager(faults[done["database faults"] % len(faults)])():
                await asyncio.sleep(_FAULT_SECONDS)
            done["database faults"] += 1
            for server in servers:
                await asyncio.to_thread(wait_for, partial(answers, f"{server.url}/ready"), 15)
    table.is_closing = True
    await asyncio.gather(*players)
    await asyncio.sleep(_LAST_SWEEP_SECONDS)
    return done


def _hold(url: str, statement: str) -> Iterator[None]:
    with connect(parse_url(url), writes=True) as other:
        other.exec_driver_sql(statement)
        yield


def _postgresql_faults(postgres: Postgres, relay: Relay, url: str) -> list[Fault]:
    name = make_url(url).database

    def crash() -> Iterator[None]:
        postgres.crash()
        yield
        postgres.start()

    def silence() -> Iterator[None]:
        relay.silence()
        yield

    def read_only() -> Iterator[None]:
        postgres.execute(f"ALTER DATABASE {name} SET default_transaction_read_only = on")
        postgres.execute(
            f"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = '{name}'"
        )
        yield
        postgres.execute(f"ALTER DATABASE {name} RESET default_transaction_read_only")

    newest = "SELECT FROM games ORDER BY number DESC LIMIT 5 FOR UPDATE SKIP LOCKED"
    return [crash, silence, read_only, partial(_hold, url, newest)]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m bench.chaos")
    parser.add_argument("--database", choices=["sqlite", "postgresql"], default="sqlite")
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    with tempfile.TemporaryDirectory(prefix="mastermind-chaos-", dir="/var/tmp") as scratch:
        sys.exit(not run(Path(scratch), **vars(parser.parse_args())))
