import gc
import os
import socket
import threading
from contextlib import ExitStack, closing, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from socketserver import BaseRequestHandler, TCPServer

import httpx
import pytest

from mastermind_api.client import Client, ClientError, ProblemError, Unreachable, transport
from tests.harness.server import free_port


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


def refusal_of(status, error, **headers):
    body = {"type": "t", "title": "t", "status": status, "detail": "d", "error": error}
    return httpx.Response(status, headers=headers, json=body)


def limited(seconds=1):
    return refusal_of(429, "rate-limited", **{"Retry-After": str(seconds)})


def test_waiting_out_the_rate_limit_spends_no_retry(flaky, pauses):
    url, faults = flaky
    faults += [*[limited()] * 10, *["lose the reply"] * 3, limited()]
    with Client(url) as client:
        assert client.create_game().attempts == 0
    assert len(pauses) == 14
    assert all(1 <= pause <= 2 for pause in pauses[:10])
    assert len(set(pauses[:10])) == 10  # Or a class would come back all at once.


@pytest.mark.parametrize(
    ("options", "seconds"),
    [
        ({}, 300),
        ({"rate_limit_wait": 10}, 10),
        ({"retries": 0}, 0),
        ({"retries": 0, "rate_limit_wait": 10}, 10),
    ],
)
def test_the_wait_for_the_rate_limit_has_an_end(pauses, options, seconds):
    with (
        Client(transport=httpx.MockTransport(lambda _: limited()), **options) as client,
        pytest.raises(ProblemError) as refusal,
    ):
        client.create_game()
    assert (refusal.value.error, refusal.value.retry_after) == ("rate-limited", 1)
    assert seconds - 2 <= sum(pauses) <= seconds


@pytest.mark.usefixtures("pauses")
@pytest.mark.parametrize(
    ("call", "arguments", "gone"),
    [
        ("delete_player", [], refusal_of(401, "invalid-token")),
        ("delete_player", ["id"], refusal_of(404, "not-found")),
        ("delete_game", ["id"], refusal_of(404, "game-not-found")),
        ("delete_challenge", ["id"], refusal_of(404, "challenge-not-found")),
        ("delete_duel", ["id"], refusal_of(404, "duel-not-found")),
    ],
)
def test_a_deletion_counts_as_done_only_if_an_earlier_try_can_have_done_it(call, arguments, gone):
    def succeeds(*answers):
        left = list(answers)

        def answer(_request):
            if isinstance(next_answer := left.pop(0), Exception):
                raise next_answer
            return next_answer

        with Client(transport=httpx.MockTransport(answer)) as client, suppress(ClientError):
            getattr(client, call)(*arguments)
            return True
        return False

    lost = httpx.ReadError("lost")
    assert succeeds(lost, gone)
    assert succeeds(httpx.Response(504), limited(), gone)
    assert not succeeds(limited(), gone)
    assert not succeeds(httpx.ConnectError("refused"), gone)
    assert not succeeds(lost, httpx.Response(gone.status_code, html="A proxy's own page"))


@pytest.mark.usefixtures("pauses")
def test_removing_an_unknown_entrant_is_refused_after_a_lost_reply_too(flaky):
    url, faults = flaky
    with Client(url) as client:
        client.register("Host")
        contest = client.create_challenge()
        faults.append("lose the reply")
        with pytest.raises(ProblemError, match="No player has this id"):
            client.remove_entrant(contest.id, "mistyped")


def test_a_client_can_follow_many_streams_and_still_guess(shared_server):
    with Client(shared_server("sqlite").url, timeout=5, retries=0) as client, ExitStack() as opened:
        game = client.create_game(code="BFEB")
        streams = [opened.enter_context(closing(client.events(game.id))) for _ in range(110)]
        assert [next(stream) for stream in streams] == [game] * 110
        client.guess(game.id, "BFEB")
        assert {next(stream).status for stream in streams} == {"won"}


def test_a_long_wait_is_left_to_the_caller(flaky, pauses):
    url, faults = flaky
    faults.append(limited(3600))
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
