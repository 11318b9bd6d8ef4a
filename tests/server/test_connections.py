"""Clients that are silent, that send half a request, or that are too many."""

import time
from contextlib import ExitStack, suppress

import pytest

from tests.harness.server import SERVE, wait_for
from tests.helpers import Api, events, problem, raw_connection, serving
from tests.server.test_faults import linux_only, start_guess
from tests.slow import sampled

HEALTH = b"GET /health HTTP/1.1\r\nHost: test\r\n\r\n"
HALF_A_HEAD = b"POST /games HTTP/1.1\r\nHost: te"
HALF_A_BODY = b"POST /games HTTP/1.1\r\nHost: test\r\nContent-Length: %d\r\n\r\ncode="
IMPATIENT = {"mastermind_api.server.protocol.ARRIVAL_SECONDS": 1}


@pytest.fixture(scope="module")
def impatient(new_database):
    """A server that gives a request 1 s to arrive, in the place of 30."""
    with serving(new_database("sqlite"), constants=IMPATIENT) as (server, api):
        yield api
        assert "Traceback" not in server.log


def is_dropped(connection):
    connection.setblocking(False)
    try:
        while connection.recv(1000):
            pass
    except BlockingIOError:
        return False
    except ConnectionError:
        pass
    return True


def test_a_request_that_never_arrives_is_dropped_and_nothing_else_is(impatient):
    game = impatient.new_game()
    stalled = [b"", b"\r\n", HALF_A_HEAD, HALF_A_BODY % 9, HEALTH + HALF_A_HEAD]
    stalled += [HALF_A_BODY % 999_999]  # Refused at once, with the rest still to come.
    with ExitStack() as opened, events(impatient, f"/games/{game['id']}") as stream:
        idle, *others = (opened.enter_context(raw_connection(impatient)) for _ in [0, *stalled])
        idle.sendall(HEALTH)
        for connection, sent in zip(others, stalled, strict=True):
            connection.sendall(sent)
        wait_for(lambda: all(map(is_dropped, others)), 20)
        assert not is_dropped(idle)
        impatient.guess(game, "BFEB")
        assert [state["status"] for _, state in stream] == ["in_progress", "won"]


def test_a_request_sent_byte_by_byte_is_still_dropped(impatient):
    def trickle():
        with suppress(ConnectionError):
            connection.sendall(b"x")
        time.sleep(0.1)
        return is_dropped(connection)

    with raw_connection(impatient) as connection:
        connection.sendall(HALF_A_HEAD)
        assert wait_for(trickle, 20)


def test_half_sent_bodies_lock_nobody_out_and_do_not_hold_up_a_stop(new_database):
    with serving(new_database("sqlite")) as (server, api), ExitStack() as opened:
        game = api.new_game()
        for _ in range(70):
            opened.enter_context(start_guess(api, game))
        assert api.play(game, "ABCD")["attempts"] == 1
        assert server.stop() == 0
        assert "ERROR" not in server.log


def test_an_address_has_only_so_many_large_bodies_on_their_way(new_database):
    with serving(new_database("sqlite")) as (_, api), ExitStack() as opened:
        for _ in range(64):
            opened.enter_context(raw_connection(api)).sendall(HALF_A_BODY % 99_999 + b" " * 50_000)
        with raw_connection(api) as last:
            assert api.play(api.new_game(), "ABCD")["attempts"] == 1
            last.sendall(HALF_A_BODY % 99_999 + b" " * 50_000)
            assert last.recv(100).startswith(b"HTTP/1.1 503")
        problem(api.post("/games", content=b" " * 300_000), 413, "body-too-large")


@linux_only
@pytest.mark.parametrize(
    "sent", sampled([HALF_A_BODY % 9], [b"", HEALTH]), ids=["half", "silent", "idle"]
)
def test_when_open_files_run_short_the_longest_waiting_connections_are_dropped(new_database, sent):
    command = ["prlimit", "--nofile=256", *SERVE]
    with serving(new_database("sqlite"), command=command) as (server, api), ExitStack() as opened:
        game = api.new_game()
        with Api(server.url) as watcher, events(watcher, f"/games/{game['id']}") as stream:
            for _ in range(400):
                opened.enter_context(raw_connection(api)).sendall(sent)
            with Api(server.url) as newcomer:
                assert newcomer.get("/health").status_code == 200
                assert newcomer.post("/solve").status_code == 200
                newcomer.play(game, "BFEB")
            assert [state["status"] for _, state in stream] == ["in_progress", "won"]
        assert server.log.count("open files") == 1
