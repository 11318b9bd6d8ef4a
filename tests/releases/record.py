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

from tests.harness.postgres import Postgres, find_programs
from tests.harness.server import wait_for
from tests.helpers import ADMIN, ADMIN_TOKEN, keyed, mastermind, serving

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
        return reply.json() if "json" in reply.headers.get("content-type", "") else None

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
    """Each part makes its kinds of rows, then reads them back. None changes an earlier one's."""
    for part in (
        *(play_games, play_contests, play_duels, use_spare_tokens),
        *(play_against_clocks, play_the_computer, change_contests, ask_the_solver),
        *(sign_in_by_link, run_a_class, win_dailies),
    ):
        part(recorder)
    for path in ("/games?status=lost", "/challenges", "/players?name=o&limit=2"):
        recorder.get(path, ADMIN)


def play_games(recorder):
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
    recorder.send("POST", "/games", {"challenge": chosen}, rival)  # Joining again.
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


def play_contests(recorder):
    api, game = recorder.api, recorder.game
    teacher, ada, bo, cheat = map(api.new_player, ["Teacher", "Ada", "=Bo", "Cheat"])
    digits = {"colors": "0123456789", "allow_repeats": False, "max_attempts": 2}
    seeded, own_codes, closed, deleted = (
        recorder.post("/challenges", fields, teacher)["id"]
        for fields in (
            {"name": "Klasse 7ä", "rounds": 3, "seed": 7, "closes_at": "2999-01-01T00:00:00Z"},
            {"rounds": 2, "same_codes": False, **digits},
            {"rounds": 2, "code_size": 1, "nb_colors": 1},
            {"name": "Deleted"},
        )
    )
    recorder.exchanges.pop()  # Its key goes when it is deleted.
    games = [
        game({"challenge": seeded}, "EFDD", player=ada),
        game({"challenge": seeded, "round": 2}, "AAAA", "DDAF", player=ada),
        game({"challenge": seeded, "round": 2}, "DDAF", player=bo),
        game({"challenge": seeded, "round": 3}, player=bo),
        removed := game({"challenge": seeded}, "AAAA", player=cheat),
        game({"challenge": own_codes, "round": 2}, "0123", player=ada),
        *(game({"challenge": closed, "round": round}, "A", player=ada) for round in (1, 2)),
        too_late := game({"challenge": closed}, player=bo),
        game({"challenge": deleted}, player=ada),
    ]
    api.close_challenge(closed, teacher)
    api.delete(f"/challenges/{deleted}", headers=teacher).raise_for_status()
    recorder.send("DELETE", f"/challenges/{seeded}/players/{removed['player_id']}", None, teacher)
    recorder.send("PATCH", f"/challenges/{own_codes}", {"joinable": False}, teacher)

    for made in games:
        recorder.get(f"/games/{made['id']}")
    for contest in (seeded, own_codes, closed, deleted):
        for end in ("", "/leaderboard", "/standings", "/standings?format=csv"):
            recorder.get(f"/challenges/{contest}{end}", ada)
        recorder.get(f"/challenges/{contest}/games", teacher)
    for end in ("/standings", "/games"):
        path = f"/challenges/{seeded}{end}?limit=1"
        recorder.get(f"{path}&cursor={recorder.get(path, teacher)['next']}", teacher)
    recorder.get("/challenges", teacher)
    recorder.get(f"/games?challenge={seeded}", ada)

    for player, contest in [(cheat, seeded), (bo, own_codes), (cheat, closed)]:
        recorder.send("POST", "/games", {"challenge": contest}, player)
    recorder.send("POST", f"/games/{too_late['id']}/guesses", {"guess": "A"}, bo)
    recorder.send("PATCH", f"/challenges/{seeded}", {"name": "Mine"}, ada)


def play_duels(recorder):
    api = recorder.api
    cy, di, leaver = map(api.new_player, ["Cy", "Di", "Leaver"])

    def start(path, code, player):
        duel = recorder.post(path, {"code": code}, player)
        return f"/duels/{duel['id']}"

    def guess(duel, player, *guesses):
        for typed in guesses:
            path = f"/games/{api.side(duel, player)['id']}/guesses"
            recorder.post(path, {"guess": typed}, player)

    waiting = recorder.post("/duels", {"color_names": "red,blue", "code": "red blue"}, cy)["id"]
    won = start(start("/duels", "BFEB", cy) + "/join", "CAFE", di)
    guess(won, cy, "CAFE"), guess(won, di, "AAAA", "BFEB")
    drawn = start(f"{won}/rematch", "DDDD", di)
    start(f"{won}/rematch", "EEEE", cy)
    guess(drawn, cy, "DDDD"), guess(drawn, di, "EEEE")
    offered = start(f"{drawn}/rematch", None, cy)
    playing = start(start("/duels", "ABCD", di) + "/join", None, cy)
    guess(playing, cy, "AAAA")
    forfeited, *_ = api.new_duel(leaver, di)
    api.delete("/players/me", headers=leaver).raise_for_status()

    for duel in (f"/duels/{waiting}", won, drawn, offered, playing, forfeited):
        recorder.get(duel), recorder.get(duel, di)
    recorder.get(f"/duels?limit=2&cursor={recorder.get('/duels?limit=2', cy)['next']}", cy)
    recorder.get("/players/me", di)
    recorder.send("POST", f"{forfeited}/join", headers=cy)
    recorder.send("POST", f"{forfeited}/rematch", headers=di)
    recorder.send("DELETE", playing, headers=di)


def use_spare_tokens(recorder):
    def another_device(player):
        token = recorder.api.post("/players/me/tokens", headers=player).json()["token"]
        return {"Authorization": f"Bearer {token}"}

    laptop = another_device(revoked := recorder.api.new_player("Traveller"))
    recorder.api.delete("/players/me/tokens", headers=laptop).raise_for_status()
    phone = another_device(laptop)
    recorder.game({"seed": "spare"}, "ABCD", player=phone)
    for device in (revoked, laptop, phone):
        recorder.get("/games", device)
    lost = recorder.api.id_of(phone)
    token = recorder.api.post(f"/players/{lost}/tokens", headers=ADMIN).json()["token"]
    recorder.api.delete("/players/me/tokens/current", headers=(gone := another_device(phone)))
    for device in ({"Mastermind-Token": token}, gone):
        recorder.get("/players/me", device)


def play_against_clocks(recorder):
    api, game = recorder.api, recorder.game
    host, ed = map(api.new_player, ["Timekeeper", "Ed"])
    contest = recorder.post("/challenges", {"code": "BFEB", "guess_time_limit": 1}, host)["id"]
    games = [
        game({"code": "BFEB", "time_limit": 3600, "guess_time_limit": 600}, "AAAA"),
        game({"code": "BFEB", "time_limit": 3600}, "BFEB"),
        overdue := game({"code": "BFEB", "time_limit": 1}, "AAAA"),
        late_round := game({"challenge": contest}, player=ed),
    ]
    duel, *_ = api.new_duel(host, ed, guess_time_limit=600)
    wait_for(lambda: api.reload(overdue)["timed_out"] and api.reload(late_round)["timed_out"])

    for made in games:
        recorder.get(f"/games/{made['id']}")
    recorder.get(f"/challenges/{contest}/games", host)
    recorder.get(duel, ed)
    recorder.send("POST", f"/games/{overdue['id']}/guesses", {"guess": "BFEB"})


def play_the_computer(recorder):
    flo = recorder.api.new_player("Flo")
    playing, resigned = (
        recorder.post("/duels", {"computer": level, "code": "BFEB", "colors": "ABCDEFG"}, flo)
        for level in ("easy", "hard")
    )
    recorder.post(f"/games/{playing['you']['game_id']}/guesses", {"guess": "GGGG"}, flo)
    recorder.api.resign({"id": resigned["you"]["game_id"]}, flo)
    rematch = recorder.post(f"/duels/{resigned['id']}/rematch", None, flo)
    for duel in (playing, resigned, rematch):
        recorder.get(f"/duels/{duel['id']}", flo)


def change_contests(recorder):
    api, game = recorder.api, recorder.game
    host, gil, hal, ida = map(api.new_player, ["Host", "Gil", "Hal", "Ida"])
    hidden = recorder.post("/challenges", {"hide_standings": True, "rounds": 2}, host)["id"]
    reopened = recorder.post("/challenges", {"code_size": 1, "nb_colors": 1}, host)["id"]
    for player in (gil, hal, ida):
        recorder.send("PUT", f"/challenges/{hidden}/players/me", None, player)
    hals, idas = (f"/challenges/{hidden}/players/{api.id_of(one)}" for one in (hal, ida))
    recorder.exchanges.pop()  # Ida could not enter again.
    api.delete(hals, headers=host).raise_for_status()
    recorder.send("PUT", hals, None, host)
    recorder.send("DELETE", idas, None, host)
    game({"challenge": reopened}, "A", player=host)
    given_up = game({"challenge": reopened}, player=gil)
    api.close_challenge(reopened, host)
    api.resign(given_up, gil)
    api.change_challenge(reopened, host, closed=False)

    for contest in (hidden, reopened):
        for caller in (host, gil, ida):
            for end in ("", "/standings", "/leaderboard"):
                recorder.get(f"/challenges/{contest}{end}", caller)
    recorder.get(f"/challenges/{hidden}/removed", host)


def ask_the_solver(recorder):
    rules = {"allow_repeats": False, "repeats_in_guesses": True}
    played = recorder.game({"code": "ABCD", **rules}, "[A A B B]", "ABCD")
    recorder.get(f"/games/{played['id']}")
    history = [{"guess": "AABB", "exact": 1, "misplaced": 1}]
    recorder.send("POST", "/review", {"history": history, "code": "BFEB"})
    recorder.send("POST", "/solve", {"history": history, "max_attempts": 3})


def sign_in_by_link(recorder):
    player = recorder.api.new_player("Linked")
    unused, spent = (
        {"Mastermind-Token": reply.json()["token"]}
        for reply in (
            recorder.api.post("/players/me/tokens", json={"expires_in": 3600}, headers=player)
            for _ in range(2)
        )
    )
    lasting = recorder.post("/players/me/tokens/exchange", None, spent)["token"]
    for device in (unused, spent, {"Mastermind-Token": lasting}):
        recorder.get("/players/me", device)


def run_a_class(recorder):
    api = recorder.api
    host, jo, kim = map(api.new_player, ["Lecturer", "Jo", "Kim"])
    lobby = recorder.post("/challenges", {"waiting": True, "rounds": 2}, host)["id"]
    marked = recorder.post("/challenges", {"rounds": 3, "seed": 7}, host)["id"]
    recorder.send("PUT", f"/challenges/{lobby}/players/me", None, jo)
    recorder.send("POST", "/games", {"challenge": lobby}, jo)
    recorder.get(f"/join-codes/{api.join_code(lobby, host)}", jo)
    for player, opener in [(jo, "AABC"), (kim, "AAAA")]:
        recorder.game({"challenge": marked}, opener, "EFDD", player=player)
        recorder.game({"challenge": marked, "round": 2}, "ABCD", "DDAF", player=player)
    api.close_challenge(marked, host)
    wait_for(lambda: not api.get(f"/challenges/{marked}/report", headers=host).json()["pending"])
    for caller in (host, kim):
        recorder.get(f"/challenges/{marked}/report", caller)
    recorder.get("/challenges?entered=true", jo)
    recorder.get("/games", jo)


def win_dailies(recorder):
    """One in time, and one too late."""
    api, winner = recorder.api, recorder.api.new_player("Latecomer")
    for daily in ("daily", "daily-2026-03-01"):
        scout = api.new_player("Scout")
        code = api.resign(api.new_game(scout, challenge=daily), scout)["code"]
        recorder.game({"challenge": daily}, code, player=winner)
    recorder.get("/challenges/daily/leaderboard", winner)
    recorder.get("/players/me", winner)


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
        }
    folder.mkdir()
    for name, text in files.items():
        (folder / name).write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    commit = subprocess.check_output(["git", "rev-parse", "--short", "HEAD"], text=True).strip()
    record(Path(__file__).with_name(commit))
