import re
import time
import uuid

import pytest

from tests.harness.server import wait_for
from tests.helpers import CLOSE, keyed, metric, problem, raw_connection, serving
from tests.in_process import LocalApi

ORIGIN = {"Origin": "https://frontend.example"}


def test_a_trailing_slash_changes_nothing(sqlite_api):
    game = sqlite_api.post("/games/").json()
    assert sqlite_api.post(f"/games/{game['id']}/guesses/", content="guess=ABCD").status_code == 201
    assert sqlite_api.get(f"/games/{game['id']}/").json()["attempts"] == 1


@pytest.mark.parametrize("path", ["", "/guesses", "/events"])
def test_head_works_where_get_does(sqlite_api, path):
    response = sqlite_api.head(f"/games/{sqlite_api.new_game()['id']}{path}")
    assert (response.status_code, response.content) == (200, b"")
    assert sqlite_api.get("/health").status_code == 200  # The connection is still in step.


@pytest.mark.parametrize(
    ("method", "path", "allowed"),
    [
        ("PUT", "/games", "GET, HEAD, POST"),
        ("POST", "/games/x", "DELETE, GET, HEAD"),
        ("GET", "/games/x/resign", "POST"),
        ("OPTIONS", "/players/me", "DELETE, GET, HEAD, PATCH"),
        ("POST", "/openapi.json", "GET, HEAD"),
    ],
)
def test_405_lists_every_method(sqlite_api, method, path, allowed):
    response = sqlite_api.request(method, path)
    problem(response, 405, "method-not-allowed", allowed)
    assert response.headers["allow"] == allowed


def test_a_page_may_send_and_read_the_headers_it_needs(sqlite_api):
    asked = {
        "Access-Control-Request-Method": "PATCH",
        "Access-Control-Request-Headers": "mastermind-token, idempotency-key",
    }
    preflight = sqlite_api.options("/players/me", headers=ORIGIN | asked)
    assert preflight.headers["access-control-allow-headers"] == "mastermind-token, idempotency-key"
    missing = sqlite_api.get("/nothing", headers=ORIGIN)
    problem(missing, 404, "not-found")
    assert missing.headers["access-control-allow-origin"] == "*"
    exposed = set(missing.headers["access-control-expose-headers"].split(", "))
    assert exposed >= {"Location", "Retry-After", "Idempotent-Replayed"}


def test_cors_origins_can_be_narrowed(new_database):
    origins = "https://other.example, https://Frontend.example/"
    with LocalApi(new_database("sqlite"), cors_origins=origins) as api:
        allowed = api.get("/health", headers=ORIGIN).headers["access-control-allow-origin"]
        assert allowed == ORIGIN["Origin"]
        stranger = {"Origin": "https://stranger.example", "Access-Control-Request-Method": "POST"}
        refused = api.options("/games", headers=stranger)
        problem(refused, 422, "invalid-request", "origin")
        assert "access-control-allow-origin" not in refused.headers


def test_the_docs_page_loads_nothing_from_elsewhere(sqlite_api):
    links = re.findall(r'(?:src|href)="([^"]+)"', sqlite_api.get("/docs").text)
    assert len(links) == 3
    assert all(link.startswith("/") and sqlite_api.get(link).is_success for link in links)


def test_root_path_is_in_every_link_whether_or_not_the_proxy_strips_it(new_database):
    with LocalApi(new_database("sqlite"), root_path="play/") as api:
        location = api.post("/games").headers["location"]
        assert location.startswith("/play/games/")
        assert api.get(location).json() == api.get(location.removeprefix("/play")).json()
        assert api.get("/openapi.json").json()["servers"] == [{"url": "/play"}]
        assert "/play/openapi.json" in api.get("/docs").text


def test_a_set_rate_limit_counts_each_forwarded_address_and_loopback(new_database):
    with LocalApi(new_database("sqlite"), rate_limit="2/hour") as api:

        def statuses(forwarded):
            headers = {"X-Forwarded-For": forwarded} if forwarded else {}
            return [api.get("/games/x", headers=headers).status_code for _ in range(3)]

        assert (
            statuses(None) == statuses("203.0.113.7") == statuses("2001:db8::1") == [404, 404, 429]
        )
        assert statuses("made-up, 203.0.113.7") == statuses("2001:db8::2") == [429] * 3
        refused = api.post("/games", headers=ORIGIN)
        problem(refused, 429, "rate-limited", "2 per 1 hour")
        assert refused.headers["access-control-allow-origin"] == "*"
        spared = ("/health", "/ready", "/metrics", "/", "/static/main.js")
        assert all(api.get(path).is_success for path in spared)


def test_a_step_of_the_wall_clock_does_not_lengthen_the_wait(new_database, monkeypatch):
    with LocalApi(new_database("sqlite"), rate_limit="1/minute") as api:
        api.get("/games/x")
        monkeypatch.setattr(time, "time", lambda real=time.time: real() - 3600)
        assert 1 <= int(api.get("/games/x").headers["retry-after"]) <= 60


def test_an_untrusted_peer_cannot_choose_its_address(new_database):
    with LocalApi(new_database("sqlite"), rate_limit="2/hour", trusted_proxies="") as api:
        replies = [
            api.get("/games/x", headers={"X-Forwarded-For": f"203.0.113.{n}"}) for n in range(3)
        ]
        assert [reply.status_code for reply in replies] == [404, 404, 429]


def test_the_default_rate_limit_exempts_only_loopback(sqlite_api):
    def burst(header):
        requests = b"GET /nothing HTTP/1.1\r\nHost: test\r\n%s\r\n" % header * 1500
        with raw_connection(sqlite_api) as connection, connection.makefile("rb") as replies:
            connection.sendall(requests + b"GET /health HTTP/1.1\r\nConnection: close\r\n\r\n")
            return replies.read().count(b"HTTP/1.1 429")

    assert burst(b"") == 0
    assert 0 < burst(b"X-Forwarded-For: 203.0.113.9\r\n") <= 500


def test_metrics_and_logs_name_routes_and_sum_over_workers(new_database):
    with serving(new_database("sqlite"), workers=2) as (server, api):
        game = api.new_game()
        for _ in range(20):
            api.get(f"/games/{game['id']}", headers=CLOSE)
        api.get(f"/lost/{game['id']}")
        text = api.get("/metrics").text
        found = metric(api, "http_requests_total", method="GET", route="/games/{id}", status="200")
        missed = metric(api, "http_requests_total", method="GET", route="other", status="404")
        assert (found, missed) == (20, 1)
        wait_for(lambda: server.log.count("GET /games/{id} 200") == 20)
        assert game["id"] not in text + server.log


def test_every_json_reply_ends_with_one_newline(sqlite_api):
    api, key = sqlite_api, keyed(uuid.uuid4())
    preflight = {"Origin": "https://a.example", "Access-Control-Request-Method": "NONE"}
    replies = [
        *(api.post("/games", headers=key) for _ in range(2)),
        *map(api.get, ["/health", "/openapi.json", "/challenges/daily", "/games/x", "/nowhere"]),
        api.options("/games", headers=preflight),
    ]
    assert [reply.text[-2:] for reply in replies] == ["}\n"] * len(replies)
    assert api.head("/health").headers["content-length"] == str(len(replies[2].content))
