"""Challenges with rounds, a closing time and a host."""

import pytest

from bench import seed
from mastermind_api import clock
from mastermind_api.db import migration
from mastermind_api.db.engine import connect
from mastermind_api.db.urls import parse_url
from mastermind_api.service import paging
from mastermind_api.service.unit import Batch, Expected
from tests.helpers import ADMIN, keyed, problem, sql

LARGE = {"code_size": 12, "nb_colors": 26}  # No two draws agree by chance.


def join(api, player, challenge, **fields):
    return api.post("/games", json={"challenge": challenge, **fields}, headers=player)


def codes(api, challenge, *rounds):
    player = api.new_player()
    games = (api.new_game(player, challenge=challenge, round=round) for round in rounds)
    return [api.resign(game, player)["code"] for game in games]


def test_rounds_are_played_in_any_order_and_once_each(api):
    player = api.new_player()
    contest = api.new_challenge(player, rounds=3)
    third, first = join(api, player, contest, round=3), join(api, player, contest)
    assert [(r.status_code, r.json()["round"]) for r in (third, first)] == [(201, 3), (201, 1)]
    again = api.post("/games", content=f"challenge={contest}&round=3", headers=player)
    assert (again.status_code, again.json()) == (200, third.json())
    for round in (0, 4, 10**30):
        problem(join(api, player, contest, round=round), 422, "invalid-request", "rounds 1 to 3")
    problem(join(api, player, "daily", round=2), 422, "invalid-request", "only round 1")
    problem(api.post("/games", json={"round": 1}), 422, "invalid-request", "challenge")
    assert api.new_game()["round"] is None


def test_a_seed_derives_every_round_and_own_codes_are_all_different(api):
    host = api.new_player()
    seeded = [api.new_challenge(host, rounds=3, seed="s", **LARGE) for _ in range(2)]
    first, second = (codes(api, contest, 1, 2, 3) for contest in seeded)
    assert (first, len(set(first))) == (second, 3)
    assert first[0] == api.resign(api.new_game(code=None, seed="s", **LARGE))["code"]
    own = api.new_challenge(host, rounds=2, same_codes=False, **LARGE)
    assert len({*codes(api, own, 1, 2), *codes(api, own, 1, 2)}) == 4


@pytest.mark.parametrize(
    ("fields", "pointer"),
    [
        ({"rounds": 0}, "rounds"),
        ({"rounds": 1001}, "rounds"),
        ({"rounds": 2, "code": "ABCD"}, "code"),
        ({"same_codes": False, "seed": 1}, "same_codes"),
        ({"name": "x" * 41}, "name"),
        ({"name": "a\nb"}, "name"),
        ({"joinable": False}, "joinable"),
        *(
            ({"closes_at": time}, "closes_at")
            for time in ("2027-01-31T17:00:00", "2027-01-31", 1800000000, "1800000000", "tomorrow")
        ),
        ({"closes_at": "2027-02-30T00:00:00Z"}, "closes_at"),
        ({"closes_at": "9999-12-31T23:59:59-05:00"}, "closes_at"),
    ],
)
def test_invalid_contest_settings_are_refused_with_their_field(sqlite_api, fields, pointer):
    refused = sqlite_api.post("/challenges", json=fields, headers=sqlite_api.new_player())
    assert problem(refused, 422, "invalid-request")["errors"][0]["pointer"] == f"#/{pointer}"


@pytest.mark.parametrize(
    "time",
    [
        *("2999-01-31T16:00:00Z", "2999-01-31t16:00z", "2999-01-31T17:00:00%2B01:00"),
        *("2999-01-31T17:00:00+01:00", "2999-01-31 11:00:00.000000000-0500"),
    ],
)
def test_a_closing_time_may_be_spelt_in_many_ways(sqlite_api, time):
    made = sqlite_api.post(
        "/challenges", content=f"closes_at={time}", headers=sqlite_api.new_player()
    )
    assert (made.json()["closes_at"], made.json()["closed"]) == ("2999-01-31T16:00:00Z", False)


def test_a_key_tells_contests_and_rounds_apart(api):
    host = api.new_player()
    plain = api.new_challenge(keyed(1, host))
    assert api.new_challenge(keyed(1, host), rounds=1, same_codes=True, name="") == plain
    for other in ({"rounds": 2}, {"name": "A"}, {"closes_at": "2999-01-01T00:00:00Z"}):
        refused = api.post("/challenges", json=other, headers=keyed(1, host))
        problem(refused, 422, "idempotency-key-reused")
    one_code = {"nb_colors": 1, "rounds": 2}
    contest = api.new_challenge(keyed(2, host), seed=1, **one_code)
    refused = api.post("/challenges", json={"seed": 2, **one_code}, headers=keyed(2, host))
    problem(refused, 422, "idempotency-key-reused")
    join(api, keyed(3, host), contest)
    assert join(api, keyed(3, host), contest, round=1).headers["idempotent-replayed"]
    problem(join(api, keyed(3, host), contest, round=2), 422, "idempotency-key-reused")


def test_after_the_closing_time_only_resigning_is_left(timed):
    api, set_time = timed
    host, player = api.new_player(), api.new_player()
    contest = api.new_challenge(host, rounds=3, closes_at="2026-06-10T13:00:00Z", **LARGE)
    game, ended = (api.new_game(player, challenge=contest, round=round) for round in (1, 2))
    set_time("2026-06-10T12:59:59.999999Z")
    api.resign(ended, player)
    counted = api.guess(game, "A" * 12, keyed(1, player))
    set_time("2026-06-10T13:00Z")
    assert api.guess(game, "A" * 12, keyed(1, player)).text == counted.text
    stale = api.post(
        f"/games/{game['id']}/guesses", json={"guess": "?", "attempt": 9}, headers=player
    )
    problem(stale, 409, "challenge-closed")
    problem(api.guess(ended, "A" * 12, player), 409, "game-over")
    problem(join(api, player, contest, round=3), 409, "challenge-closed")
    problem(join(api, api.new_player(), contest), 409, "challenge-closed")
    assert join(api, player, contest).status_code == 200
    assert api.resign(game, player)["code"]
    (row,) = api.every_item(f"/challenges/{contest}/standings")
    assert (row["started"], row["played"]) == (2, 1)
    later = {"closes_at": "2027-01-01T00:00:00Z"}
    problem(api.patch(f"/challenges/{contest}", json=later, headers=host), 409, "challenge-closed")


def test_patch_keeps_omitted_fields_and_a_past_closes_at_closes_now(timed):
    api, _ = timed
    host, early = api.new_player(), api.new_player()
    contest = api.new_challenge(host, name=" 7b ", rounds=2)
    join(api, early, contest)

    def change(**fields):
        changed = api.patch(f"/challenges/{contest}", json=fields, headers=host).json()
        assert api.get(f"/challenges/{contest}", headers=host).json() == changed
        return [changed[name] for name in ("name", "joinable", "closes_at", "closed")]

    assert change(joinable=False, name=None) == change() == ["7b", False, None, False]
    problem(join(api, api.new_player(), contest), 409, "challenge-not-joinable")
    assert join(api, early, contest, round=2).status_code == 201
    assert change(closes_at="2026-06-11T00:00:00Z")[1:] == [False, "2026-06-11T00:00:00Z", False]
    assert change(closes_at="2001-01-01T00:00:00Z")[2:] == ["2026-06-10T12:00:00Z", True]
    assert change(name="Ω", joinable=True) == ["Ω", True, "2026-06-10T12:00:00Z", True]


def test_a_removed_player_leaves_every_ranking_and_cannot_play_on(api):
    host, cheat, absent = (api.new_player() for _ in range(3))
    contest = api.new_challenge(host, code="BFEB")
    won = api.play(api.new_game(cheat, challenge=contest), "BFEB", headers=cheat)
    for player in (cheat, cheat, absent):
        path = f"/challenges/{contest}/players/{api.id_of(player)}"
        assert api.delete(path, headers=host).status_code == 204
        problem(join(api, player, contest), 403, "removed-from-challenge")
    problem(api.guess(won, "BFEB", cheat), 403, "removed-from-challenge")
    for ranking in ("standings", "leaderboard"):
        found = api.get(f"/challenges/{contest}/{ranking}", headers=cheat).json()
        assert (found["items"], found["next"], found["you"]) == ([], None, None)
    api.delete(f"/games/{won['id']}", headers=ADMIN).raise_for_status()
    problem(join(api, cheat, contest), 403, "removed-from-challenge")
    problem(api.delete(f"/challenges/{contest}/players/x", headers=host), 404, "not-found")


def test_a_deleted_challenge_is_gone_with_its_name_and_its_games_stay(api):
    host, player = api.new_player(), api.new_player()
    contest = api.new_challenge(keyed(1, host), name="A regrettable name")
    game = api.new_game(player, challenge=contest)
    assert api.delete(path := f"/challenges/{contest}", headers=host).status_code == 204
    for method, route, _ in api.operations():
        if route.startswith("/challenges/"):
            asked = route.format(id=contest, player_id=game["player_id"])
            body = (
                {"to": "x"}
                if "hand-over" in route
                else {"name": "X"}
                if method == "PATCH"
                else None
            )
            problem(api.request(method, asked, json=body, headers=host), 404, "challenge-not-found")
    problem(join(api, player, contest), 404, "challenge-not-found")
    problem(api.guess(game, "ABCD", player), 409, "challenge-closed")
    assert api.resign(game, player)["challenge"] == path.rpartition("/")[2]
    assert api.every_item("/challenges", host) == []
    for table in ("challenges", "kept_replies"):
        assert "regrettable" not in str(sql(api.database_url, f"SELECT * FROM {table}"))


def test_a_daily_has_only_its_leaderboard(api):
    player = api.new_player()
    for method, path in [("GET", "/standings"), ("GET", "/events"), ("DELETE", "")]:
        for caller in (player, ADMIN):
            refused = api.request(method, f"/challenges/daily{path}", headers=caller)
            problem(refused, 409, "not-allowed-in-challenge")
    problem(api.patch("/challenges/daily", headers=player), 403, "not-your-challenge")
    assert api.get("/challenges/daily").json()["host_id"] is None


def test_hosts_list_their_own_and_the_admin_all(own_api):
    host, other = own_api.new_player(), own_api.new_player()
    first = own_api.new_challenge(host)
    daily = own_api.new_game(host, challenge="daily")["challenge"]
    theirs, last = own_api.new_challenge(other), own_api.new_challenge(host)
    own_api.delete("/players/me", headers=other)
    assert [one["id"] for one in own_api.every_item("/challenges", host, limit=1)] == [last, first]
    everyones = own_api.every_item("/challenges", ADMIN, limit=1)
    assert [one["id"] for one in everyones] == [last, theirs, daily, first]
    assert everyones[1]["host_id"] is None


@pytest.mark.parametrize(
    ("fields", "sees_at_once"), [({"seed": 1}, True), ({}, True), ({"same_codes": True}, False)]
)
def test_a_host_sees_guesses_and_codes_once_they_cannot_help(api, fields, sees_at_once):
    host, ada, bo = api.new_player(), api.new_player("Ada"), api.new_player("Bo")
    contest = api.new_challenge(host, rounds=2, **LARGE, **fields)
    api.new_game(bo, challenge=contest)
    playing = api.play(api.new_game(ada, challenge=contest, round=2), "A" * 12, headers=ada)
    ended = api.resign(api.new_game(ada, challenge=contest), ada)
    path, who = f"/challenges/{contest}/games", {"player_id": ended["player_id"], "name": "Ada"}
    fields = ("round", "status", "timed_out", "attempts", "guesses", "code")
    seen = [who | {name: game[name] for name in fields} for game in (ended, playing)]
    hidden = [game | {"guesses": None, "code": None} for game in seen]
    assert len(api.every_item(path, host, limit=1)) == 3
    assert api.every_item(path, host, limit=1, **who) == (seen if sees_at_once else hidden)
    api.close_challenge(contest, host)
    assert api.every_item(path, host, **who) == seen
    assert api.get(path, params={"cursor": f"{'9' * 18}.{'f' * 32}"}, headers=host).is_success


def test_a_page_of_very_long_games_is_cut_short(api):
    host = api.new_player()
    contest, ids = (
        api.new_challenge(host, rounds=6, seed=1),
        seed.long_games(api.database_url, api.id_of(host), 6),
    )
    for round, game_id in enumerate(ids, start=1):
        entered = "UPDATE games SET challenge_id = :contest, round = :round WHERE id = :id"
        sql(api.database_url, entered, contest=contest, round=round, id=game_id)
    path = f"/challenges/{contest}/games"
    assert len(api.get(path, headers=host).json()["items"]) == 4
    assert [game["round"] for game in api.every_item(path, host)] == [1, 2, 3, 4, 5, 6]
    sql(api.database_url, "DELETE FROM games WHERE challenge_id = :contest", contest=contest)
    assert paging.limit_by_guesses([10**6, 1], 50) == 1


def test_postgresql_finds_a_round_without_reading_a_contest_that_is_new_to_it(new_database):
    migration.migrate(parse_url(url := new_database("postgresql")))
    sql(url, "ALTER TABLE games SET (autovacuum_enabled = false)")
    players = seed.new_players(url, 10)
    seed.contest(url, players, 200)
    sql(url, "ANALYZE")
    contest, (player_id, _) = seed.contest(url, players, 20), players[0]
    with connect(parse_url(url), writes=True) as connection, connection.begin():
        batch = Batch(connection, clock.now, [Expected()])
        assert batch.run(lambda unit: unit.games.of_round(player_id, contest, 20).kind.round) == 20
        assert batch.run(lambda unit: unit.games.of_round(player_id, contest, 21)) is None
        read = "SELECT seq_tup_read + idx_tup_fetch FROM pg_stat_xact_user_tables"
        assert connection.exec_driver_sql(f"{read} WHERE relname = 'games'").scalar() < 10
