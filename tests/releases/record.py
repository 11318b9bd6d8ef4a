"""Pins the commit that is checked out as a release: `python -m tests.releases.record`.

It writes a folder named after the commit, which test_releases.py then holds all later code to.
Before recording, make `play` touch whatever the release has added.
"""

import json
import sqlite3
import subprocess
import tempfile
import uuid
from contextlib import closing
from pathlib import Path

from harness.postgres import Postgres, find_programs
from tests.helpers import ADMIN, ADMIN_TOKEN, keyed, mastermind, serving
from tests.releases.surface import surface

HEADERS = ("content-type", "location")


class Recorder:
    """Keeps the exchanges that can be repeated: reads, refusals, and requests with a key."""

    def __init__(self, api):
        self.api, self.exchanges = api, []

    def send(self, method, path, body=None, headers=None):
        reply = self.api.request(method, path, json=body, headers=headers)
        self.exchanges.append(
            {
                "request": {"method": method, "url": path, "json": body, "headers": headers},
                "status": reply.status_code,
                "headers": {name: reply.headers[name] for name in HEADERS if name in reply.headers},
                "body": reply.text,
            }
        )
        return reply.json()

    def post(self, path, body=None, player=None):
        return self.send("POST", path, body, keyed(uuid.uuid4(), player))

    def get(self, path, player=None):
        return self.send("GET", path, headers=player)

    def game(self, fields, *guesses, player=None):
        game = self.post("/games", fields, player)
        for guess in guesses:
            self.post(f"/games/{game['id']}/guesses", {"guess": guess}, player)
        return game


def play(recorder):
    """Makes every kind of row, then reads it all back."""
    api, game = recorder.api, recorder.game
    host, rival, leaver = map(api.new_player, ["Zoë 李", "Rival", "Leaver"])
    chosen = recorder.post("/challenges", {"code": "BFEB", "max_attempts": 3}, host)["id"]
    drawn = recorder.post("/challenges", {"code_size": 2, "nb_colors": 1}, host)["id"]
    palette = {"colors": "🔴🟢", "color_names": ["red", "green"], "code_size": 2, "seed": "class"}
    painted = recorder.post("/challenges", palette, host)["id"]
    orphaned = api.new_challenge(leaver, code="CAFE")
    api.delete("/players/me", headers=leaver).raise_for_status()
    no_repeats = {"code": "jcah", "nb_colors": 10, "allow_repeats": False, "hard_mode": True}
    games = [
        playing := game({"code": "BFEB"}, "a b c d"),
        won := game({"code": "BFEB", "max_attempts": 10}, list("aabb"), "BFEB"),
        game(no_repeats | {"max_attempts": 1}, "ABCD"),
        resigned := game(None),
        owned := game({"code_size": 5, "nb_colors": 8}, player=host),
        game({"code_size": 1, "nb_colors": 1}, "A", player=host),
        game({"challenge": chosen}, "BFEB", player=host),
        entry := game({"challenge": chosen}, "ABCD", "BFEB", player=rival),
        game({"challenge": drawn}, "AA", player=host),
        game({"challenge": drawn}, "AA", player=rival),
        game({"challenge": orphaned}, "AAAA", player=rival),
        game({"challenge": "daily-2026-01-01"}, player=rival),
        game({"challenge": "daily"}, player=host),
        game({"colors": "0123456789", "allow_repeats": False, "seed": 7}, "0123"),
        game({"challenge": painted}, "red red", player=rival),
    ]
    game({"challenge": chosen}, player=rival)  # Joining again is kept as a 200.
    recorder.post(f"/games/{owned['id']}/guesses", {"guess": "AAAAA", "attempt": 1}, host)
    recorder.post(f"/games/{playing['id']}/hints")
    recorder.post(f"/games/{owned['id']}/hints", {"strategy": "simple"}, host)
    recorder.send("POST", f"/games/{resigned['id']}/resign")

    for made in games:
        recorder.get(f"/games/{made['id']}")
        recorder.get(f"/watch/{made['watch_id']}")
    recorder.get(f"/games/{won['id']}/guesses")
    recorder.get(f"/games/{won['id']}/analysis")
    for challenge in (chosen, drawn, painted, orphaned, "daily-2026-01-01"):
        recorder.get(f"/challenges/{challenge}")
        recorder.get(f"/challenges/{challenge}/leaderboard", rival)
    for player in (host, rival):
        recorder.get("/players/me", player)
    recorder.get("/games?status=lost", ADMIN)
    for path in ("/games?limit=2", f"/challenges/{drawn}/leaderboard?limit=1"):
        recorder.get(f"{path}&cursor={recorder.get(path, host)['next']}", host)
    recorder.send("POST", "/solve", {"history": [{"guess": "AABB", "exact": 0, "misplaced": 3}]})

    for refused in (won, owned):
        recorder.send("POST", f"/games/{refused['id']}/guesses", {"guess": "ABCD"})
    recorder.send("POST", f"/games/{playing['id']}/guesses", {"guess": "1234"})
    recorder.send("POST", f"/games/{entry['id']}/hints", headers=rival)
    recorder.send("DELETE", f"/games/{entry['id']}", headers=host)
    recorder.send("POST", "/games", {"code_size": 0})
    recorder.get("/players/me", leaver)


def dump_sqlite(path):
    with closing(sqlite3.connect(path)) as file:
        return "\n".join(file.iterdump())


def dump_postgresql(source):
    with Postgres(programs := find_programs()) as postgres:
        url = postgres.new_database()
        mastermind("copy", url, database_url=source).check_returncode()
        command = [programs / "pg_dump", "--inserts", "--no-owner", url]
        lines = subprocess.check_output(command, text=True).splitlines()
    # Without comments, settings and psql's own commands, any driver and version can load it.
    return "\n".join(line for line in lines if line and not line.startswith(("--", "\\", "SET ")))


def record(folder):
    with tempfile.TemporaryDirectory() as scratch:
        url = f"sqlite:///{scratch}/games.db"
        with serving(url, admin_token=ADMIN_TOKEN) as (_, api):
            play(recorder := Recorder(api))
            openapi = api.get("/openapi.json").json()
        files = {
            "sqlite.sql": dump_sqlite(f"{scratch}/games.db"),
            "postgresql.sql": dump_postgresql(url),
            "replies.jsonl": "\n".join(map(json.dumps, recorder.exchanges)),
            "openapi.json": json.dumps(openapi),
            "surface.json": json.dumps(surface(), indent=1),
        }
    folder.mkdir()
    for name, text in files.items():
        (folder / name).write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    commit = subprocess.check_output(["git", "rev-parse", "--short", "HEAD"], text=True).strip()
    record(Path(__file__).with_name(commit))
