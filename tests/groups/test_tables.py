"""Points, the table, the members' games and a player's own dailies."""

import csv

import pytest

from bench import groups as bench
from mastermind_api.db.engine import connect
from mastermind_api.db.urls import parse_url
from tests.helpers import ADMIN, problem
from tests.in_process import LocalApi
from tests.work import work_of

WEEK = {"from_date": "2026-06-08", "to_date": "2026-06-14"}


@pytest.fixture
def league(timed):
    """It is noon on 11 June, so the 10th has just ended everywhere."""
    api, set_time = timed
    players = {name: api.new_player(name) for name in ("mia", "Bo", "Lee", "=Zed")}
    for date, results in {
        "2026-06-07": {"Lee": 1},
        "2026-06-09": {"mia": 3, "Bo": 10, "Lee": 0},
        "2026-06-10": {"Bo": 4},
    }.items():
        set_time(f"{date}T12:00Z")
        for name, attempts in results.items():
            api.play_daily(players[name], attempts)
    left_open = api.new_game(players["Lee"], challenge="daily")
    set_time("2026-06-11T12:00Z")
    api.resign(left_open, players["Lee"])
    api.play_daily(players["mia"], 1, "2026-06-10")
    return api, api.new_group(players["Bo"], *players.values()), players


def test_only_dailies_that_ended_in_time_count_and_equals_share_a_rank(league):
    api, path, players = league
    rows = api.every_item(f"{path}/standings", limit=1, **WEEK)
    shown = ("rank", "name", "points", "played", "won", "attempts", "days")
    assert [[row[name] for name in shown] for row in rows] == [
        [1, "Bo", 8, 2, 2, 14, {"2026-06-09": 1, "2026-06-10": 7}],
        [1, "mia", 8, 1, 1, 3, {"2026-06-09": 8}],
        [3, "=Zed", 0, 0, 0, 0, {}],
        [3, "Lee", 0, 1, 0, 0, {"2026-06-09": 0}],
    ]
    page = api.get(f"{path}/standings", params=WEEK | {"limit": 1}, headers=players["Lee"]).json()
    assert (page["you"], page.items() >= WEEK.items()) == (rows[3], True)
    today = api.get(f"{path}/standings").json()
    assert (today["from_date"], today["to_date"], today["you"]) == (
        "2026-06-11",
        "2026-06-11",
        None,
    )
    for from_date, has_days in [("2026-05-12", True), ("2026-05-11", False), ("2025-06-11", False)]:
        first = api.get(f"{path}/standings?from_date={from_date}").json()["items"][0]
        assert (first["name"], first["points"], first["days"] is not None) == ("Lee", 10, has_days)


def test_a_deleted_game_and_a_member_who_left_leave_the_table_and_skip_no_row(league):
    api, path, players = league
    first = api.get(f"{path}/standings", params=WEEK | {"limit": 1}).json()
    api.delete(f"{path}/members/me", headers=players["Bo"])
    rest = api.get(f"{path}/standings", params=WEEK | {"cursor": first["next"]}).json()["items"]
    assert [row["name"] for row in rest] == ["mia", "=Zed", "Lee"]
    (game,) = api.every_item("/games", players["mia"], challenge="daily-2026-06-09")
    api.delete(f"/games/{game['id']}", headers=ADMIN)
    assert {row["points"] for row in api.every_item(f"{path}/standings", **WEEK)} == {0}


@pytest.mark.any_database
def test_the_spreadsheet_has_a_column_for_each_day_and_keeps_names_text(league):
    api, path, players = league
    api.put(f"{path}/members/me", headers=api.new_user(players["Bo"], "@lee", "lee"))
    asked = {"from_date": "2026-06-09", "to_date": "2026-06-10", "format": "csv"}
    reply = api.get(f"{path}/standings", params=asked, headers=players["Bo"])
    assert (
        "The office 2026-06-09 to 2026-06-10 standings.csv" in reply.headers["content-disposition"]
    )
    header, *rows = csv.reader(reply.content.decode("utf-8-sig").splitlines())
    assert header == [
        *("rank", "player_id", "name", "external_id", "points", "played", "won", "attempts"),
        *("2026-06-09", "2026-06-10"),
    ]
    assert [row[2:] for row in rows[1:3]] == [
        ["mia", "", "8", "1", "1", "3", "8", ""],
        ["'=Zed", "", "0", "0", "0", "0", "", ""],
    ]
    assert {(row[2][:5], row[3]) for row in rows[3:]} == {("Lee #", ""), ("lee #", "'@lee")}


def test_a_players_dailies_say_which_were_in_time(league):
    api, _, players = league
    api.new_game(players["Lee"], challenge="daily")
    api.new_game(players["Lee"], challenge="daily-2026-06-08")
    items = api.get("/players/me/dailies", params=WEEK, headers=players["Lee"]).json()["items"]
    assert [(one["date"][-2:], one["status"], one["in_time"]) for one in items] == [
        ("08", "in_progress", False),
        ("09", "resigned", True),
        ("10", "resigned", False),
        ("11", "in_progress", True),
    ]
    assert api.reload({"id": items[0]["game_id"]})["challenge"] == "daily-2026-06-08"


def test_guesses_show_only_to_a_member_whose_own_game_of_that_date_has_ended(timed):
    api, _ = timed
    owner, winner, playing, idle, outsider = (api.new_player(name) for name in "OWPIX")
    path = api.new_group(owner, winner, playing, idle)
    won = api.play_daily(winner, 2)
    begun = api.new_game(playing, challenge="daily")
    for finished in (owner, outsider):
        api.play_daily(finished, 0)
    api.play_daily(idle, 1, "2026-06-11")
    for caller in ({}, ADMIN, owner, outsider, idle, playing):
        reply = api.get(f"{path}/games?limit=1", headers=caller)
        assert [game["guesses"] for game in api.every_item(f"{path}/games", caller, limit=1)] == [
            None
        ] * 2
        assert not any(
            game[key] in reply.text for game in (won, begun) for key in ("id", "watch_id")
        )
    api.resign(begun, playing)
    seen = {game["name"]: game for game in api.every_item(f"{path}/games", playing)}
    assert seen["W"] == {
        **{name: won[name] for name in ("player_id", "status", "attempts", "guesses")},
        **{"name": "W", "external_id": None, "in_time": True},
    }
    assert [
        game["guesses"] for game in api.every_item(f"{path}/games", playing, date="2026-06-11")
    ] == [None]


@pytest.mark.parametrize(
    ("query", "mentions"),
    [
        ("from_date=2026-06-02&to_date=2026-06-01", "from_date must not be after"),
        ("from_date=2026-01-01&to_date=2027-01-02", "at most 366"),
        ("from_date=0001-01-01&to_date=9999-12-31", "at most 366"),
        *(
            (f"to_date={date}", "to_date must be a date")
            for date in ("2026-02-30", "0", "1.6.2026")
        ),
    ],
)
def test_bad_dates_are_named(local, query, mentions):
    me = local.new_player()
    for path in (f"{local.new_group(me)}/standings", "/players/me/dailies"):
        problem(local.get(f"{path}?{query}", headers=me), 422, "invalid-request", mentions)
        for extreme in ("0001-01-01", "9999-12-31"):
            assert local.get(f"{path}?to_date={extreme}", headers=me).is_success


def test_a_weeks_table_and_a_days_games_take_no_more_work_after_years(
    new_database, backend, queries
):
    def work(days):
        group_id, _ = bench.league(url := new_database(backend), 12, days)
        with LocalApi(url) as api, connect(parse_url(url), writes=False) as connection:
            queries.clear()
            week = api.get(f"/groups/{group_id}/standings?from_date=2026-01-05&to_date=2026-01-11")
            assert [row["played"] for row in week.json()["items"]] == [7] * 12
            assert len(api.every_item(f"/groups/{group_id}/games", date="2026-01-05")) == 12
            return work_of(connection, list(queries))

    assert work(730) < 1.2 * work(73)
