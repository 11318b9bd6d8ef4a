"""What goes wrong in production, done to real processes."""

import contextlib
import os
import random
import resource
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import httpx
import pytest

from mastermind_api.db.engine import connect
from mastermind_api.db.urls import parse_url
from tests.harness.postgres import Postgres
from tests.harness.server import SERVE, Server, answers, is_running, wait_for
from tests.helpers import Api, keyed, problem, raw_connection, serving, sql
from tests.slow import sampled

linux_only = pytest.mark.skipif(not Path("/proc/self/task").exists(), reason="needs Linux")

IMPATIENT = {
    "mastermind_api.db.engine.LOCK_WAIT_SECONDS": 1,
    "mastermind_api.service.writer.BATCH_SECONDS": 1.5,
    "mastermind_api.service.reader.READ_SECONDS": 1.5,
}
HALF_WRITTEN = """
    SELECT id FROM games
    WHERE attempts != (SELECT count(*) FROM guesses WHERE game_number = number)
    OR attempts != (SELECT count(*) FROM kept_replies WHERE game_id = games.id)
    OR (status = 'lost') != (attempts = max_attempts)
"""


def play_until_cut_off(api, acknowledged):
    """Gives the game and the attempt whose reply never came, if it was a guess."""
    with contextlib.suppress(httpx.TransportError):
        for _ in range(1000):
            game = api.new_game(max_attempts=5)
            for attempt in range(1, 6):
                try:
                    api.guess(game, "AAAA", keyed(attempt)).raise_for_status()
                except httpx.TransportError:
                    return game, attempt
                acknowledged.add((game["id"], attempt))
    return None


def test_kills_under_load_lose_and_double_nothing(database_url, effort):
    acknowledged, unanswered, chance = set(), [], random.Random(1)
    for _ in range(effort(3, 20)):
        with serving(database_url) as (server, api), ThreadPoolExecutor(8) as threads:
            for game, attempt in filter(None, unanswered):
                assert api.guess(game, "AAAA", keyed(attempt)).json()["attempt"] == attempt
            enough = len(acknowledged) + chance.randint(10, 60)
            players = [threads.submit(play_until_cut_off, api, acknowledged) for _ in range(8)]
            wait_for(lambda enough=enough: len(acknowledged) >= enough)
            server.kill()
            unanswered = [player.result() for player in players]
    stored = sql(database_url, "SELECT id, attempt FROM games JOIN guesses ON game_number = number")
    assert acknowledged <= set(map(tuple, stored))
    assert sql(database_url, HALF_WRITTEN) == []


def start_guess(api, game):
    """A connection whose request has begun, and lacks the body `guess=ABCD`."""
    connection = raw_connection(api)
    head = "HTTP/1.1\r\nHost: test\r\nContent-Length: 10\r\nExpect: 100-continue\r\n\r\n"
    connection.sendall(f"POST /games/{game['id']}/guesses {head}".encode())
    assert connection.recv(100).startswith(b"HTTP/1.1 100")
    return connection


@pytest.mark.any_database
@pytest.mark.parametrize("workers", sampled([1], [2]))
def test_sigterm_finishes_the_request_in_flight(database_url, workers):
    with serving(database_url, workers=workers) as (server, api):
        with start_guess(api, api.new_game()) as connection:
            server.process.terminate()
            time.sleep(1)  # For the stop to begin; the test holds if it has not.
            connection.sendall(b"guess=ABCD")
            assert connection.recv(100).startswith(b"HTTP/1.1 201")
        assert server.process.wait(60) == 0
        assert "Traceback" not in server.log
    assert sql(database_url, "SELECT guess FROM guesses") == [("ABCD",)]


def test_clients_that_hang_up_harm_nobody(served_api, server):
    theirs, ours = served_api.new_game(), served_api.new_game()
    for number, sent in enumerate([b"", b"guess=A", b"guess=ABCD"] * 5, start=1):
        with start_guess(served_api, theirs) as connection:
            connection.sendall(sent)
        assert served_api.guess(ours, "AAAA").json()["attempt"] == number
    assert {guess["guess"] for guess in served_api.reload(theirs)["guesses"]} <= {"ABCD"}
    assert "ERROR" not in server.log


def refused_then_recovers(api, game, mend, ready=503):
    attempts = game["attempts"]
    problem(api.guess(game, "ABCD"), 503, "unavailable")
    assert api.get("/health").status_code == 200
    assert ready in (None, api.get("/ready").status_code)
    mend()
    reply = wait_for(lambda: (r := api.guess(game, "ABCD")).status_code != 503 and r)
    assert reply.json()["attempt"] == attempts + 1
    assert api.get("/ready").status_code == 200


def test_a_locked_database_is_a_503_until_it_is_free(database_url, backend):
    with (
        serving(database_url, constants=IMPATIENT) as (_, api),
        connect(parse_url(database_url), writes=True) as other,
    ):
        game = api.new_game()
        other.exec_driver_sql("SELECT 1" if backend == "sqlite" else "LOCK games IN EXCLUSIVE MODE")
        assert api.reload(game) == game
        refused_then_recovers(api, game, other.rollback)


@linux_only
def test_a_full_disk_is_a_503_until_there_is_room(tmp_path):
    with serving(f"sqlite:///{tmp_path}/games.db") as (server, api):
        game = api.play(api.new_game(), "AAAA")

        def allow_files_up_to(size):
            resource.prlimit(
                server.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY)
            )

        allow_files_up_to((tmp_path / "games.db-wal").stat().st_size + 100)
        refused_then_recovers(api, game, lambda: allow_files_up_to(resource.RLIM_INFINITY))


def test_postgresql_restarting_is_a_503_until_it_is_back(postgres_programs):
    with Postgres(postgres_programs) as postgres, serving(postgres.new_database()) as (_, api):
        game = api.play(api.new_game(), "AAAA")
        postgres.crash()
        refused_then_recovers(api, game, postgres.start)


def test_a_frozen_postgresql_is_a_503_whose_guess_never_counts(postgres_programs):
    with (
        Postgres(postgres_programs) as postgres,
        serving(url := postgres.new_database(), constants=IMPATIENT) as (_, api),
    ):
        game = api.play(api.new_game(), "AAAA")
        others = "SELECT pid FROM pg_stat_activity WHERE datname = current_database() "
        backends = [pid for (pid,) in sql(url, others + "AND pid != pg_backend_pid()")]

        def signal_backends(number):
            for pid in backends:
                with contextlib.suppress(ProcessLookupError):
                    os.kill(pid, number)

        signal_backends(signal.SIGSTOP)
        try:
            refused_then_recovers(api, game, lambda: signal_backends(signal.SIGCONT), ready=None)
        finally:
            signal_backends(signal.SIGCONT)


def test_servers_that_start_together_migrate_once(empty_database):
    starting = [Server(empty_database) for _ in range(4)]
    with ExitStack() as running:
        for server in starting:
            running.callback(server.__exit__)
        clients = [running.enter_context(Api(server.__enter__().url)) for server in starting]
        game = clients[0].new_game()
        attempts = [client.guess(game, "AAAA").json()["attempt"] for client in clients]
    assert attempts == [1, 2, 3, 4]
    assert len(sql(empty_database, "SELECT * FROM alembic_version")) == 1


@linux_only
@pytest.mark.parametrize("workers", sampled([2], [1]))
def test_no_child_outlives_a_killed_server(new_database, workers):
    with serving(new_database("sqlite"), workers=workers, command=SERVE) as (server, api):
        api.post("/solve").raise_for_status()
        children = server.children()
        assert len(children) == workers
        server.process.kill()
        wait_for(lambda: not any(map(is_running, children)))
        assert not answers(f"{server.url}/health")


@linux_only
def test_a_killed_solver_is_started_again(new_database):
    with serving(new_database("sqlite")) as (server, api):
        api.post("/solve").raise_for_status()
        os.kill(server.children()[0], signal.SIGKILL)
        problem(api.post("/solve"), 503, "unavailable")
        assert api.post("/solve").json()["guess"] == "AABC"
