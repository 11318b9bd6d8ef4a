"""Whole games from other people's clients, and through a proxy."""

import json
import subprocess
from contextlib import ExitStack, suppress
from pathlib import Path

import httpx
import pytest

from mastermind_api.client import Client
from tests.helpers import Api, raw_connection
from tests.nginx import CONNECTIONS

OFFER = b"Host: test\r\nConnection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\nHTTP2-Settings: \r\n"


@pytest.fixture
def url(shared_server):
    server = shared_server("sqlite")
    before = len(server.log)
    yield server.url
    assert "WARNING" not in server.log[before:]


def test_javas_default_client_wins(program, url):
    program("javac")  # Running a source file takes the whole JDK.
    command = [program("java"), Path(__file__).with_name("Play.java"), url]
    game, first, last = map(json.loads, subprocess.check_output(command).splitlines())
    assert (game["code_size"], first["exact"], last["status"]) == (5, 1, "won")


@pytest.mark.parametrize(
    "options", ["--http2 -d", "-F", "--http2 -F", "--http2 -H Transfer-Encoding:chunked -d"]
)
def test_curl_wins(program, url, options):
    def post(path, field):
        command = [program("curl"), "-s", url + path, *options.split(), field]
        return json.loads(subprocess.check_output(command))

    game = post("/games", "code=BFEBA")
    assert post(f"/games/{game['id']}/guesses", "guess=BFEBA").get("status") == "won"


@pytest.mark.usefixtures("url")
@pytest.mark.parametrize("piece", [1, 1000])
def test_offers_of_an_upgrade_keep_their_bodies_however_they_are_split(sqlite_api, piece):
    create = b"POST /games HTTP/1.1\r\n%sContent-Length: 11\r\n\r\ncode_size=%d"
    sent = b"".join(create % (OFFER, size) for size in (5, 6, 7))
    sent += b"GET /health HTTP/1.1\r\nConnection: close\r\n\r\n"
    with raw_connection(sqlite_api) as connection, connection.makefile("rb") as replies:
        for start in range(0, len(sent), piece):
            connection.sendall(sent[start : start + piece])
        _, *sizes = replies.read().split(b'"code_size":')
    assert [size[:1] for size in sizes] == [b"5", b"6", b"7"]


def test_a_request_for_a_tunnel_is_refused(sqlite_api):
    with raw_connection(sqlite_api) as connection:
        connection.sendall(b"CONNECT /games HTTP/1.1\r\nHost: test\r\n\r\n")
        assert connection.recv(100).startswith(b"HTTP/1.1 40")


def test_behind_a_login_and_a_cache_players_stay_themselves(nginx):
    url, _ = nginx
    with Client(url) as ada, Client(url) as grace:
        ada.register("Ada")
        grace.register("Grace")
        assert (ada.me().name, grace.me().name) == ("Ada", "Grace")
        game = ada.create_game(code="BFEB")
        assert ada.game(game.id).player_id == ada.me().id
        ada.guess(game.id, "BFEB")
        assert ada.game(game.id).status == "won"


def test_the_proxy_keeps_metrics_private_and_tells_the_next_one_not_to_buffer(nginx):
    with Api(nginx[0]) as api:
        for path in ("/metrics", "/metrics/", "/%6Detrics", "/mastermind/metrics", "/metrics%0A/"):
            assert api.get(path).status_code == 403
        assert (
            api.head(f"/games/{api.new_game()['id']}/events").headers["x-accel-buffering"] == "no"
        )


def test_the_proxy_logs_that_it_has_run_out_of_connections(nginx, tmp_path):
    with Api(nginx[0]) as api, ExitStack() as opened, suppress(httpx.TransportError):
        path = f"/games/{api.new_game()['id']}/events"
        for _ in range(CONNECTIONS):
            opened.enter_context(api.stream("GET", path))
    assert "worker_connections are not enough" in (tmp_path / "mastermind.log").read_text()


def test_the_proxy_logs_no_game_id_even_when_the_server_is_down(nginx, tmp_path):
    url, server = nginx
    with Api(url) as api:
        game = api.play(api.new_game(), "ABCD")
        server.kill()
        assert api.guess(game, "ABCD").status_code == 502
    assert game["id"] not in "".join(log.read_text() for log in tmp_path.glob("*.log"))
