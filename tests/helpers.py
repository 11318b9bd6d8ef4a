import json
import os
import pty
import select
import signal
import socket
import subprocess
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import httpx
from prometheus_client.parser import text_string_to_metric_families
from sqlalchemy import text

from mastermind_api.db.engine import connect
from mastermind_api.db.urls import parse_url
from tests.harness.forking import Forked
from tests.harness.server import Server, environment

ROOT = Path(__file__).resolve().parents[1]
ADMIN_TOKEN = "the-admin-token-of-the-tests"
ADMIN = {"Authorization": f"Bearer {ADMIN_TOKEN}"}
CLOSE = {"Connection": "close"}  # So that both workers get requests.


class Shortcuts:
    """For the steps that only set a test up."""

    def new_game(self, headers=None, **fields):
        body = fields if "challenge" in fields else {"code": "BFEB", **fields}
        return self.post("/games", json=body, headers=headers).raise_for_status().json()

    def guess(self, game, guess, headers=None):
        return self.post(f"/games/{game['id']}/guesses", json={"guess": guess}, headers=headers)

    def play(self, game, *guesses, headers=None):
        for guess in guesses:
            self.guess(game, guess, headers).raise_for_status()
        return self.reload(game)

    def reload(self, game):
        return self.get(f"/games/{game['id']}").raise_for_status().json()

    def new_player(self, name="Player"):
        """The headers that act as the player."""
        token = self.post("/players", json={"name": name}).raise_for_status().json()["token"]
        return {"Authorization": f"Bearer {token}"}

    def new_challenge(self, headers, **fields):
        return (
            self.post("/challenges", json=fields, headers=headers).raise_for_status().json()["id"]
        )

    def join_code(self, challenge, host):
        reply = self.post(f"/challenges/{challenge}/join-code", headers=host)
        return reply.raise_for_status().json()["join_code"]

    def id_of(self, player):
        return self.get("/players/me", headers=player).raise_for_status().json()["id"]

    def resign(self, game, headers=None):
        return self.post(f"/games/{game['id']}/resign", headers=headers).raise_for_status().json()

    def close_challenge(self, challenge, host):
        return self.change_challenge(challenge, host, closed=True)

    def change_challenge(self, challenge, host, **fields):
        reply = self.patch(f"/challenges/{challenge}", json=fields, headers=host)
        return reply.raise_for_status().json()

    def new_duel(self, maker, guest, **rules):
        """Its path, and the two games. The maker must break CAFE, and the guest BFEB."""
        made = self.post("/duels", json={"code": "BFEB", **rules}, headers=maker)
        path = made.raise_for_status().headers["location"]
        self.post(f"{path}/join", json={"code": "CAFE"}, headers=guest).raise_for_status()
        return path, *(self.side(path, player) for player in (maker, guest))

    def side(self, duel_path, player):
        return {"id": self.get(duel_path, headers=player).json()["you"]["game_id"]}

    def new_group(self, owner, *members, name="The office"):
        """Its path."""
        made = self.post("/groups", json={"name": name}, headers=owner).raise_for_status()
        for member in members:
            self.put(f"{made.headers['location']}/members/me", headers=member).raise_for_status()
        return made.headers["location"]

    def new_user(self, bot, external_id, name="User"):
        """The headers that act as the user."""
        body = {"external_id": external_id, "name": name}
        self.post("/players/me/users", json=body, headers=bot).raise_for_status()
        return bot | {"Mastermind-User": external_id}

    def play_daily(self, player, attempts, date=None):
        """Wins in so many attempts, or with 0 gives up. A stranger finds the code out first."""
        challenge, spy = f"daily-{date}" if date else "daily", self.new_player()
        code = self.resign(self.new_game(spy, challenge=challenge), spy)["code"]
        game = self.new_game(player, challenge=challenge)
        misses = ["BBBB" if code == "AAAA" else "AAAA"] * (attempts - 1)
        return (
            self.play(game, *misses, code, headers=player)
            if attempts
            else self.resign(game, player)
        )

    def every_item(self, path, headers=None, **query):
        items, cursor = [], ""
        while cursor is not None:
            reply = self.get(path, params={**query, "cursor": cursor}, headers=headers)
            items, cursor = items + reply.raise_for_status().json()["items"], reply.json()["next"]
        return items

    def operations(self):
        paths = self.get("/openapi.json").json()["paths"]
        return [
            (method.upper(), path, paths[path][method]) for path in paths for method in paths[path]
        ]


class Api(Shortcuts, httpx.Client):
    """Plain HTTP to a real server."""

    def __init__(self, url, **options):
        super().__init__(base_url=url, timeout=60, verify=False, **options)


@contextmanager
def serving(database_url, **options):
    with Server(database_url, **options) as server, Api(server.url) as api:
        yield server, api


@contextmanager
def frozen_solver(server, api):
    """The solver's first process answers nothing until the block ends. Linux only."""
    api.post("/solve").raise_for_status()
    (solver,) = server.children()
    os.kill(solver, signal.SIGSTOP)
    try:
        yield
    finally:
        os.kill(solver, signal.SIGCONT)


def metric(api, name, **labels):
    families = text_string_to_metric_families(api.get("/metrics", headers=CLOSE).text)
    samples = (sample for family in families for sample in family.samples)
    wanted = (f"mastermind_{name}", labels)
    return next((sample.value for sample in samples if sample[:2] == wanted), None)


@contextmanager
def events(api, path, named="game", **headers):
    """Yields an iterator of `(id, data)`."""

    def read(lines):
        event = {}
        for line in lines:
            name, _, value = line.partition(": ")
            if name:
                event[name] = value
            elif event:
                assert event["event"] == named
                yield event["id"], json.loads(event["data"])
                event = {}

    with api.stream("GET", f"{path}/events", headers=headers) as response:
        assert response.headers["content-type"].startswith("text/event-stream")
        yield read(response.iter_lines())


def problem(response, status, error, mentions=""):
    """Checks that the response is this problem, and gives its body."""
    body = response.json()
    assert (response.status_code, body["status"], body["error"]) == (status, status, error)
    assert response.headers["content-type"] == "application/problem+json"
    assert body["type"].endswith(error)
    assert body["title"]
    assert mentions in body["detail"]
    if status in (429, 503):
        assert int(response.headers["retry-after"]) >= 1
    if status == 401:
        assert response.headers["www-authenticate"] == "Bearer"
    return body


def keyed(key, headers=None):
    return {"Idempotency-Key": str(key), **(headers or {})}


def together(count, action):
    """The results of `action(number)` in threads that start at one moment."""
    start = threading.Barrier(count)

    def run(number):
        start.wait()
        return action(number)

    with ThreadPoolExecutor(count) as threads:
        return list(threads.map(run, range(count)))


def sql(database_url, statement, **parameters):
    with connect(parse_url(database_url), writes=True) as connection, connection.begin():
        result = connection.execute(text(statement), parameters)
        # As tuples, since the text of a row leaves out the middle of a long value.
        return list(map(tuple, result)) if result.returns_rows else None


def mastermind(*arguments, typed="", **settings):
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, name) for name in ("in", "out", "err")]
        files[0].write_text(typed)
        status = Forked(list(map(str, arguments)), environment(**settings), *files).wait(120)
        return subprocess.CompletedProcess(arguments, status, *(f.read_text() for f in files[1:]))


def on_a_terminal(*arguments, **settings):
    """As `mastermind`, with standard error on a terminal, which gets progress bars."""
    screen, its_end = pty.openpty()
    with tempfile.NamedTemporaryFile("r") as out, os.fdopen(screen, "rb", 0) as shown:
        files = map(Path, (os.devnull, out.name, os.ttyname(its_end)))
        env = environment(**settings) | {"TERM": "xterm", "NO_COLOR": "1"}
        process, said = Forked(list(map(str, arguments)), env, *files), b""
        while (is_ready := select.select([shown], [], [], 0.1)[0]) or process.poll() is None:
            said += shown.read(4096) if is_ready else b""
        os.close(its_end)
        return subprocess.CompletedProcess(arguments, process.wait(), out.read(), said.decode())


def failure(result):
    """Checks that a command ended with one line of error, and gives the line."""
    assert result.returncode != 0
    assert len(result.stderr.splitlines()) == 1, result.stderr
    return result.stderr


def raw_connection(api):
    return socket.create_connection((api.base_url.host, api.base_url.port), timeout=60)
