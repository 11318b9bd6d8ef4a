import gc
import os
import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from socketserver import BaseRequestHandler, TCPServer

import httpx
import pytest

from harness.server import free_port
from mastermind_api.client import Client, ProblemError, Unreachable, transport


@pytest.fixture
def client(shared_server):
    with Client(shared_server("sqlite").url) as client:
        yield client


@pytest.fixture
def pauses(monkeypatch):
    asked = []
    monkeypatch.setattr(transport, "sleep", asked.append)
    return asked


@pytest.fixture
def flaky(shared_server):
    """A proxy's URL, and a list of what it does to the next requests before it behaves."""
    faults, target = [], shared_server("sqlite").url

    class Proxy(BaseHTTPRequestHandler):
        def relay(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            fault = faults.pop(0) if faults else None
            reply = fault
            if not isinstance(fault, httpx.Response):
                headers = dict(self.headers)
                reply = httpx.request(
                    self.command, target + self.path, content=body, headers=headers
                )
            if fault != "lose the reply":
                self.send_response_only(reply.status_code)
                for header in reply.headers.items():
                    self.send_header(*header)
                self.end_headers()
                self.wfile.write(reply.content)

        do_GET = do_POST = do_DELETE = relay

    with ThreadingHTTPServer(("127.0.0.1", 0), Proxy) as proxy:
        threading.Thread(target=proxy.serve_forever, args=[0.01]).start()
        yield f"http://127.0.0.1:{proxy.server_port}", faults
        proxy.shutdown()


def test_a_game_with_typed_results(client):
    game = client.create_game(code="BFEB", max_attempts=10)
    first = client.guess(game.id, "abcd")
    assert (first.exact, first.misplaced, first.attempts_left) == (0, 1, 9)
    assert client.hint(game.id) == client.solve([first]) == client.solve([("ABCD", 0, 1)])
    assert client.watch(game.watch_id).guesses[0].created_at == first.created_at
    assert client.resign(game.id) == client.game(game.id)
    assert client.analysis(game.id).moves[0].verdict == "good"
    client.delete_game(game.id)
    with pytest.raises(ProblemError) as refusal:
        client.game(game.id)
    assert (refusal.value.status, refusal.value.error) == (404, "game-not-found")


def test_a_player_with_typed_results(client):
    player = client.register("Ada")
    challenge = client.create_challenge(code_size=1, nb_colors=1)
    assert client.challenge(challenge.id) == challenge
    client.guess(client.join(challenge.id).id, "A")
    assert client.rename("Grace") == client.me()
    assert client.leaderboard(challenge.id).you.player_id == player.id
    ids = [client.create_game().id for _ in range(52)]
    assert [game.id for game in client.games(status="in_progress")] == ids[::-1]
    client.delete_player()
    with pytest.raises(ProblemError, match="No player has this token"):
        client.me()


@pytest.mark.usefixtures("pauses")
def test_a_lost_reply_is_asked_for_again_and_counts_once(flaky):
    url, faults = flaky
    with Client(url) as client:
        game = client.create_game(code="BFEB")
        faults += ["lose the reply"] * 2
        assert client.guess(game.id, "ABCD").attempt == client.game(game.id).attempts == 1
        faults.append("lose the reply")
        client.delete_game(game.id)
    assert faults == []


def test_retry_after_is_honoured(flaky, pauses):
    url, faults = flaky
    faults += [httpx.Response(503, headers={"Retry-After": "7"}), httpx.Response(502)]
    with Client(url) as client:
        assert client.create_game().attempts == 0
    assert pauses[0] == 7 > pauses[1]


def test_a_long_wait_is_left_to_the_caller(flaky, pauses):
    url, faults = flaky
    limited = {"type": "t", "title": "t", "status": 429, "detail": "d", "error": "rate-limited"}
    faults.append(httpx.Response(429, headers={"Retry-After": "3600"}, json=limited))
    with Client(url) as client, pytest.raises(ProblemError) as refusal:
        client.create_game()
    assert (refusal.value.retry_after, pauses) == (3600, [])


def test_another_kind_of_server_is_named(flaky):
    url, faults = flaky
    faults.append(httpx.Response(200, html="<h1>Welcome</h1>"))
    with Client(url) as client, pytest.raises(Unreachable, match="not as a Mastermind server"):
        client.create_game()


def test_a_silent_server_times_out():
    with socket.create_server(("127.0.0.1", 0)) as silent:
        address = f"127.0.0.1:{silent.getsockname()[1]}"
        with (
            Client(address, timeout=0.1, retries=0) as client,
            pytest.raises(Unreachable, match=address),
        ):
            client.create_game()


def test_fields_and_values_from_a_newer_server_are_tolerated(flaky, sqlite_api):
    url, faults = flaky
    faults.append(httpx.Response(200, json=sqlite_api.new_game() | {"status": "paused", "new": 1}))
    with Client(url) as client:
        assert client.game("any").status == "paused"


@pytest.fixture
def set_proxy(monkeypatch):
    for name in list(os.environ):
        if name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)
    return monkeypatch.setenv


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
@pytest.mark.parametrize(("name", "scheme"), [("http_proxy", "http"), ("ALL_PROXY", "socks4")])
def test_loopback_is_never_reached_through_a_proxy(shared_server, set_proxy, host, name, scheme):
    url = shared_server("sqlite").url.replace("127.0.0.1", host)
    set_proxy(name, f"{scheme}://127.0.0.1:{free_port()}")
    with Client(url, retries=0) as client:
        assert client.create_game().attempts == 0


@pytest.mark.filterwarnings("ignore::ResourceWarning")
@pytest.mark.parametrize("scheme", ["socks5", "socks4"])
def test_a_proxy_that_cannot_be_used_is_a_client_error(set_proxy, scheme):
    class Refuse(BaseRequestHandler):
        def handle(self):
            self.request.recv(100)

    with TCPServer(("127.0.0.1", 0), Refuse) as proxy:
        threading.Thread(target=proxy.serve_forever, args=[0.01], daemon=True).start()
        set_proxy("ALL_PROXY", f"{scheme}://ada:hunter2@127.0.0.1:{proxy.server_address[1]}")
        with pytest.raises(Unreachable) as failure, Client("games.invalid", retries=0) as client:
            client.create_game()
        proxy.shutdown()
    assert "hunter2" not in str(failure.value)
    del failure
    gc.collect()  # httpcore leaves the socket of a failed SOCKS handshake to the collector.
