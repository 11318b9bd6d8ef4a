"""What one client may cost. How long others then wait is in the benchmark `costly`."""

import asyncio
import json
import time
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from mastermind_api.db.engine import connect
from mastermind_api.db.urls import parse_url
from mastermind_api.games import store as games
from mastermind_api.games import views
from mastermind_api.http import admission
from mastermind_api.metrics import Metrics
from mastermind_api.service import quotas
from mastermind_api.service.hub import Event, Hub, Opening, Source
from mastermind_api.service.reader import Reader
from tests.harness.server import SERVE, wait_for
from tests.helpers import frozen_solver, metric, problem, raw_connection, serving
from tests.in_process import GUARD, LocalApi
from tests.server.test_faults import linux_only

GREEDY, MODEST = ({"X-Forwarded-For": f"203.0.113.{number}"} for number in (1, 2))


def test_long_text_is_never_normalised(local, monkeypatch):
    lengths, normalize = [], unicodedata.normalize
    monkeypatch.setattr(
        unicodedata,
        "normalize",
        lambda form, text: lengths.append(len(text)) or normalize(form, text),
    )
    problem(
        local.post("/players", json={"name": "a" + "\u0301" * 9999}), 422, "invalid-request", "40"
    )
    assert max(lengths) < 200
    assert local.guess(local.new_game(), ["a" + "\u0301" * 50] * 700).status_code == 422
    assert sum(lengths) < 1200
    longest = unicodedata.normalize("NFD", "\u1f82" * 40)
    assert local.post("/players", json={"name": longest}).json()["name"] == "\u1f82" * 40


@pytest.mark.parametrize(
    ("body", "status", "error", "mentions"),
    [
        (json.dumps({"guess": [1] * 80_000}), 413, "body-too-large", "32,000 values"),
        (json.dumps({"guess": ["A"] * 20_000}), 422, "invalid-guess", "far too long"),
        (json.dumps({"guess": [*"ABCD", "x" * 999]}), 422, "invalid-guess", "far too long"),
        (json.dumps({"guess": "A," * 10_000}), 422, "invalid-guess", "far too long"),
        (json.dumps({"guess": "ABCD" + "," * 1000 + "A"}), 422, "invalid-guess", "far too long"),
        (json.dumps(dict.fromkeys(range(20_000), 0)), 422, "invalid-request", "too many fields"),
        ("guess=A&" * 20_000, 413, "body-too-large", "128 fields"),
    ],
    ids=["values", "items", "long item", "text", "cut short", "fields", "form"],
)
def test_a_body_of_many_parts_is_refused_by_their_count(local, body, status, error, mentions):
    refused = local.post(f"/games/{local.new_game()['id']}/guesses", content=body)
    problem(refused, status, error, mentions)


def test_headers_without_end_are_cut_off(sqlite_api):
    with raw_connection(sqlite_api) as connection:
        connection.sendall(b"GET /health HTTP/1.1\r\nEndless: " + b"x" * 66_000)
        connection.settimeout(10)
        assert connection.recv(100).startswith(b"HTTP/1.1 400")


def test_a_list_of_games_reads_only_the_turns_that_its_share_texts_show(api):
    player = api.new_player()
    game = api.play(api.new_game(player), *["ABCD", "BBBB"] * 10, "BFEB", headers=player)
    del game["guesses"]
    assert api.get("/games", headers=player).json()["items"] == [game]
    with connect(parse_url(api.database_url), writes=False) as connection:
        filters = {"status": None, "challenge_id": None, "before": None}
        (read,) = games.newest_first(connection, player_id=game["player_id"], limit=1, **filters)
    assert sum(bool(turn.guess) for turn in read.game.turns) == 13


def test_an_event_is_written_once_for_all_its_streams(local):
    written = []

    def write(_snapshot, ids, _now):
        written.extend(ids)
        return {id: Event.of("game", "{}", 2, is_last=True) for id in ids}

    async def streams():
        reader, first = (
            Reader(parse_url(local.database_url), GUARD),
            Event.of("game", "", 1, is_last=False),
        )
        hub, source = (
            Hub(reader, quotas.Quotas(), local.clock, 400, Metrics().open_streams),
            Source(write, lambda *_: {"g": "2"}),
        )
        with ExitStack() as opened:
            all = [
                opened.enter_context(hub.follow([Opening(source, "g", first)], "one"))
                for _ in range(100)
            ]
            polling = asyncio.create_task(hub.poll())
            last = {[text async for text in stream][-1] for stream in all}
        polling.cancel()
        await reader.close()
        return last

    assert (asyncio.run(streams()), written) == ({b"event: game\ndata: {}\nid: 2\n\n"}, ["g"])


def test_an_address_waits_for_its_quota_only_while_another_is_active():
    accounts = quotas.Quotas()
    greedy = accounts.note_request("greedy")
    greedy.charge(100)
    assert greedy.seconds_to_wait() == 0
    modest = accounts.note_request("modest")
    greedy.charge(100)
    assert greedy.seconds_to_wait() == pytest.approx(100 / quotas.FRACTION, abs=10)
    assert modest.seconds_to_wait() == 0


def burn(real):
    def slowly(*arguments):
        started = time.thread_time()
        while time.thread_time() - started < 0.3:
            pass
        return real(*arguments)

    return slowly


@pytest.mark.parametrize(
    ("module", "function", "method", "path"),
    [
        (views, "guesses", "GET", "/guesses"),
        (games, "find_all", "GET", ""),
        (views, "game", "POST", "/resign"),
    ],
    ids=["on the loop", "in a read", "in a write"],
)
def test_a_costly_address_is_held_back_and_no_other(
    new_database, monkeypatch, module, function, method, path
):
    with LocalApi(new_database("sqlite")) as api:
        path = f"/games/{api.new_game(MODEST)['id']}{path}"
        monkeypatch.setattr(module, function, burn(getattr(module, function)))
        monkeypatch.setattr(quotas, "FRACTION", 0.001)
        monkeypatch.setattr(quotas, "_ACTIVE_SECONDS", 600)
        monkeypatch.setattr(admission, "WAIT_SECONDS", 0.01)
        *served, refused = [api.request(method, path, headers=GREEDY) for _ in range(3)]
        assert served[0].status_code == 200
        problem(refused, 503, "unavailable", "its quota")
        assert api.get("/health", headers=GREEDY).status_code == 200
        assert api.post("/challenges/none", headers=MODEST).status_code == 405


@linux_only
def test_long_questions_to_the_solver_hold_up_no_other_address(new_database):
    with (
        serving(new_database("sqlite")) as (server, api),
        ThreadPoolExecutor() as threads,
        frozen_solver(server, api),
    ):
        long = [threads.submit(api.post, "/solve", headers=GREEDY) for _ in range(2)]
        wait_for(lambda: metric(api, "solver_queue") == 2)
        assert len(server.children()) == 1
        assert api.post("/solve", headers=MODEST).json()["guess"] == "AABC"
        assert not all(question.done() for question in long)


@linux_only
def test_streams_leave_half_the_open_files_to_everything_else(new_database):
    command = ["prlimit", "--nofile=128", *SERVE]
    with serving(new_database("sqlite"), command=command) as (_, api), ExitStack() as opened:
        path, statuses = f"/games/{api.new_game()['id']}/events", []
        for number in range(130):
            with ExitStack() as one:
                headers = {"X-Forwarded-For": f"203.0.113.{number}"}
                reply = one.enter_context(api.stream("GET", path, headers=headers))
                statuses.append(reply.status_code)
                if reply.is_success:
                    opened.push(one.pop_all())
        assert statuses == [200] * 64 + [503] * 66
        assert api.post("/solve").status_code == 200
