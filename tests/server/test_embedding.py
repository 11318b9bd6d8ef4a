"""`create_app` in other people's programs."""

import gc
import logging
import resource
import signal
import sys

import pytest
from fastapi import FastAPI
from starlette.testclient import TestClient

from mastermind_api.app import Settings, create_app
from tests.harness.server import Server, free_port
from tests.helpers import Api, problem


def mounted(database_url, *, started=True, **settings):
    game = create_app(Settings(database_url=database_url, **settings))
    host = FastAPI(lifespan=game.lifespan if started else None)
    host.mount("/mastermind", game)
    return TestClient(host)


@pytest.mark.any_database
def test_mounted_it_migrates_plays_and_links_under_its_prefix(empty_database):
    with mounted(empty_database) as client:
        path = client.post("/mastermind/games/", data={"code": "AABC"}).headers["location"]
        assert path.startswith("/mastermind/games/")
        hint = client.post(f"{path}/hints").json()
        assert client.post(f"{path}/guesses", data={"guess": hint["guess"]}).json()["exact"] == 4
        assert client.head(path).status_code == 200
        assert client.get(f"{path}/events").text.startswith("event: game")
        assert client.put(path).headers["allow"] == "DELETE, GET, HEAD"
        assert '"/mastermind/static/main.js"' in client.get("/mastermind/").text
        assert client.get("/mastermind/static/main.js").status_code == 200
        assert "/mastermind/openapi.json" in client.get("/mastermind/docs").text
        assert client.get("/mastermind/openapi.json").json()["servers"] == [{"url": "/mastermind"}]
        assert client.get("/games").json() == {"detail": "Not Found"}  # The host's own answer.


def test_a_root_path_is_the_whole_public_prefix(new_database):
    with mounted(new_database("sqlite"), root_path="/site/play") as client:
        assert client.post("/mastermind/games").headers["location"].startswith("/site/play/games/")


def test_mounted_without_its_lifespan_it_says_so(new_database, caplog):
    with mounted(new_database("sqlite"), started=False) as client:
        problem(client.post("/mastermind/games"), 500, "internal-error", "lifespan=game.lifespan")
    assert "lifespan" in caplog.text


def process_state():
    return (
        [signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)],
        (gc.get_threshold(), gc.get_freeze_count(), sys.getswitchinterval()),
        resource.getrlimit(resource.RLIMIT_NOFILE),
        [(log.level, log.handlers[:]) for log in map(logging.getLogger, ("", "mastermind"))],
    )


def test_two_apps_in_one_process_are_independent_and_change_no_global_state(
    new_database, monkeypatch
):
    monkeypatch.setenv("MASTERMIND_DATABASE_URL", new_database("sqlite"))
    before = process_state()
    other = create_app(Settings(database_url=new_database("sqlite")))
    with TestClient(create_app()) as first, TestClient(other) as second:
        path = first.post("/games").headers["location"]
        assert {first.get(path).status_code for _ in range(250)} == {200}  # Past the rate limit.
        assert second.get(path).status_code == 404
        assert 'status="201"' not in second.get("/metrics").text
        assert process_state() == before
    with TestClient(first.app) as again:
        assert again.get(path).status_code == 200


@pytest.mark.parametrize("framing", [{}, {"Transfer-Encoding": "chunked"}])
def test_under_plain_uvicorn_it_plays_and_never_misreads_a_dropped_body(new_database, framing):
    command = [sys.executable, "-m", "uvicorn", "--factory", "mastermind_api.app:create_app"]
    with (
        Server(new_database("sqlite", empty=True), port=free_port(), command=command) as server,
        Api(server.url) as api,
    ):
        assert api.play(api.new_game(), "BFEB")["status"] == "won"
        offer = {"Connection": "Upgrade", "Upgrade": "h2c", **framing}
        body = iter([b"code_size=5"]) if framing else b"code_size=5"
        reply = api.post("/games", content=body, headers=offer)
        problem(reply, 400, "malformed-body", "did not arrive")
