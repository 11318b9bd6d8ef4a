"""Time limits. The clock of `timed` starts at 12:00, and stands still until it is set."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest

from bench import invariants, seed
from mastermind_api import clock
from mastermind_api.db.engine import connect
from mastermind_api.db.urls import parse_url
from mastermind_api.http.admission import Admission
from tests.harness.server import wait_for
from tests.helpers import ROOT, events, keyed, metric, problem, raw_connection, sql
from tests.in_process import LocalApi


def at(time):
    return f"2026-06-10T{time}Z"


def outcome(game):
    return game["status"], game["timed_out"], game["finished_at"], game["deadline"]


def test_the_deadline_is_the_earlier_clock_and_only_a_guess_moves_it(timed):
    api, set_time = timed
    game = api.new_game(time_limit=100, guess_time_limit=60)
    assert (game["time_limit"], game["guess_time_limit"]) == (100, 60)
    assert game["deadline"] == at("12:01:00")
    set_time(at("12:00:30"))
    api.post(f"/games/{game['id']}/hints").raise_for_status()
    problem(api.guess(game, "?"), 422, "invalid-guess")
    assert api.reload(game)["deadline"] == at("12:01:00")
    assert api.guess(game, "AAAA").json()["deadline"] == at("12:01:30")
    set_time(at("12:01:30"))
    counted = api.guess(game, "CCCC", keyed(1))
    assert counted.json()["deadline"] == at("12:01:40")
    set_time(at("12:01:40.000001"))
    problem(api.guess(game, "BFEB"), 409, "game-over", "ran out of time")
    stored = sql(api.database_url, "SELECT status, attempts, deadline FROM games")
    assert stored == [("lost", 2, None)]
    assert outcome(lost := api.reload(game)) == ("lost", True, at("12:01:40"), None)
    assert (lost["code"], "lost after 2, out of time" in lost["share"]) == ("BFEB", True)
    assert api.guess(game, "CCCC", keyed(1)).text == counted.text
    assert api.play(api.new_game(time_limit=1), "BFEB")["deadline"] is None


def test_whoever_touches_an_overdue_game_finds_it_ended(timed):
    api, set_time = timed
    player = api.new_player()
    contest = api.new_challenge(player, time_limit=1)
    games = [api.new_game(time_limit=1) for _ in range(5)]
    api.new_game(player, challenge=contest)
    set_time(at("12:00:01.1"))  # Too soon for a sweep.
    lost = ("lost", True, at("12:00:01"), None)
    assert outcome(api.reload(games[0])) == lost
    assert outcome(api.get(f"/watch/{games[1]['watch_id']}").json()) == lost
    assert outcome(api.new_game(player, challenge=contest)) == lost
    problem(api.post(f"/games/{games[2]['id']}/resign"), 409, "game-over")
    problem(api.post(f"/games/{games[3]['id']}/hints"), 409, "game-over")
    assert api.get(f"/games/{games[4]['id']}/analysis").json()["moves"] == []
    assert sql(api.database_url, "SELECT DISTINCT status FROM games") == [("lost",)]


@pytest.mark.parametrize("field", ["time_limit", "guess_time_limit"])
def test_a_limit_is_whole_seconds_up_to_thirty_days(sqlite_api, field):
    api, player = sqlite_api, sqlite_api.new_player()
    for path in ("/games", "/challenges", "/duels"):
        assert api.post(path, content=f"{field}=2592000.0", headers=player).json()[field] == 2592000
        for wrong in (0, -1, 2592001, 1.5, True, "soon"):
            refused = api.post(path, json={field: wrong}, headers=player)
            assert problem(refused, 422, "invalid-request")["errors"][0]["pointer"] == f"#/{field}"
    problem(api.post("/solve", json={field: 9}), 422, "invalid-request", field)
    daily = api.post("/games", json={"challenge": "daily", field: 9}, headers=player)
    problem(daily, 422, "invalid-request", field)


def test_duels_standings_and_statistics_follow_with_no_request_for_the_game(timed):
    api, set_time = timed
    ada, bo = api.new_player(), api.new_player()
    path = api.post("/duels", json={"time_limit": 60}, headers=ada).headers["location"]
    contest = api.new_challenge(bo, rounds=2, time_limit=60, closes_at=at("13:01:30"))
    set_time(at("13:00"))  # No clock runs before its game starts.
    api.post(f"{path}/join", json={"code": "CAFE"}, headers=bo)
    api.play(api.side(path, ada), "AAAA", "CAFE", headers=ada)
    api.new_game(ada, challenge=contest)
    set_time(at("13:00:45"))
    api.new_game(ada, challenge=contest, round=2)  # It runs out after the closing.
    set_time(at("14:00"))
    wait_for(lambda: not sql(api.database_url, "SELECT 1 FROM games WHERE deadline > 0"))
    duel = api.get(path).json()
    assert (duel["winner"], duel["players"][1]["game"]["finished_at"]) == (0, at("13:01:00"))
    (row,) = api.every_item(f"/challenges/{contest}/standings")
    assert (row["started"], row["played"]) == (2, 1)
    assert api.get("/players/me", headers=bo).json()["stats"][0]["played"] == 1
    assert api.post(f"{path}/rematch", headers=bo).json()["time_limit"] == 60
    assert invariants.broken_rules(api.database_url) == []


def test_a_clock_runs_on_after_a_closing_or_a_removal_as_the_manual_says(timed):
    api, set_time = timed
    host, player = api.new_player(), api.new_player()
    closed, left = (api.new_challenge(host, time_limit=60) for _ in range(2))
    games = [api.new_game(player, challenge=contest) for contest in (closed, left)]
    api.close_challenge(closed, host)
    api.delete(f"/challenges/{left}/players/{api.id_of(player)}", headers=host).raise_for_status()
    set_time(at("12:01:01"))
    assert [api.reload(game)["timed_out"] for game in games] == [True, True]
    assert "clock runs on while" in (ROOT / "docs/contests.md").read_text()


def test_the_clock_runs_while_the_server_is_down_and_many_games_end_together(database_url):
    with LocalApi(database_url):
        pass
    seed.games_due(database_url, 1100, clock.now() - clock.DAY)
    with LocalApi(database_url) as api:
        wait_for(lambda: metric(api, "games_ended_total", outcome="lost") == 1100)
        wait_for(lambda: metric(api, "overdue_games") == 0)
    assert invariants.broken_rules(database_url) == []


def test_a_stream_on_another_server_ends_when_its_game_runs_out(served_api, twin):
    game = served_api.new_game(time_limit=1)
    with events(twin, f"/watch/{game['watch_id']}") as stream:
        *_, (_, last) = stream
    assert outcome(last) == ("lost", True, game["deadline"], None)


def test_a_guess_that_came_in_time_counts_however_long_it_waits_in_the_server(timed, monkeypatch):
    api, set_time = timed
    game, other = api.new_game(time_limit=60), api.new_game(time_limit=60)
    arrived, wait_for_quota = [], Admission.wait_for_quota
    still_open = "SELECT id FROM games WHERE status = 'in_progress'"

    async def wait_until_a_sweep_has_passed(admission):
        monkeypatch.setattr(Admission, "wait_for_quota", wait_for_quota)
        arrived.append(True)
        await asyncio.to_thread(wait_for, lambda: len(sql(api.database_url, still_open)) < 2)

    monkeypatch.setattr(Admission, "wait_for_quota", wait_until_a_sweep_has_passed)
    with ThreadPoolExecutor() as threads:
        guess = threads.submit(api.guess, game, "BFEB")
        wait_for(lambda: arrived)
        set_time(at("12:01:02"))
        assert outcome(api.reload(game)) == ("won", False, at("12:01:00"), None)
    assert (guess.result().status_code, api.reload(other)["timed_out"]) == (201, True)


@pytest.mark.parametrize("is_read_meanwhile", [False, True])
@pytest.mark.any_database
def test_a_guess_whose_body_comes_late_is_late(sqlite_api, is_read_meanwhile):
    game, body = sqlite_api.new_game(time_limit=1), b"guess=BFEB"
    head = f"POST /games/{game['id']}/guesses HTTP/1.1\r\nHost: x\r\nContent-Length: 10\r\n\r\n"
    with raw_connection(sqlite_api) as connection:
        connection.sendall(head.encode())
        wait_for(lambda: datetime.now(UTC) > datetime.fromisoformat(game["deadline"]))
        if is_read_meanwhile:
            assert sqlite_api.reload(game)["timed_out"]
        connection.sendall(body)
        assert connection.recv(4096).startswith(b"HTTP/1.1 409")


def test_a_held_row_does_not_keep_other_games_from_ending(new_database):
    with LocalApi(url := new_database("postgresql")) as api:
        api.clock.set(at("12:00"))
        held, _ = api.new_game(time_limit=1), api.new_game(time_limit=2)
        with connect(parse_url(url), writes=True) as other:
            other.exec_driver_sql(f"SELECT FROM games WHERE id = '{held['id']}' FOR UPDATE")
            api.clock.set(at("13:00"))
            wait_for(lambda: metric(api, "games_ended_total", outcome="lost") == 1)
            wait_for(lambda: metric(api, "overdue_games") == 1)
        wait_for(lambda: metric(api, "overdue_games") == 0)


def test_a_frontend_can_read_the_servers_time(sqlite_api):
    reply = sqlite_api.post("/games", headers={"Origin": "https://a.example"})
    assert "Date" in reply.headers["access-control-expose-headers"].split(", ")
    assert reply.headers["date"].endswith("GMT")
