import csv
import io
from datetime import UTC, datetime, timedelta
from urllib.parse import quote

import pytest

from tests.helpers import ADMIN, events, problem

CODES = ["EFDD", "DDAF"]  # Of seed 7.


def compete(api, contest, name, *rounds):
    """Each round is a number of attempts to win in, "lost", or "open"."""
    player = api.new_player(name)
    for round, outcome in enumerate(rounds, start=1):
        game = api.new_game(player, challenge=contest, round=round)
        if outcome == "lost":
            api.resign(game, player)
        elif outcome != "open":
            api.play(game, *["AAAA"] * (outcome - 1), CODES[round - 1], headers=player)
    return player


def exported(reply):
    assert reply.headers["content-type"] == "text/csv; charset=utf-8"
    assert reply.content.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(reply.content.decode("utf-8-sig"))))


@pytest.fixture
def contest(api):
    host = api.new_player("Host")
    contest = api.new_challenge(host, rounds=2, seed=7)
    api.play(api.new_game(host, challenge=contest), CODES[0], headers=host)
    return contest


def test_everyone_who_joined_is_ranked_and_equals_share_a_rank(api, contest):
    played = {
        "Half": (1, "lost"),
        "Best": (2, 2),
        "Twin": (1, 3),
        "Triplet": (3, 1),
        "Slow": (3, 3),
    }
    played |= {"Loser": ("lost", "lost"), "Idle": ("open",)}
    players = {name: compete(api, contest, name, *rounds) for name, rounds in played.items()}
    path = f"/challenges/{contest}/standings"
    rows = api.get(path).json()["items"]
    assert [row["rank"] for row in rows] == [1, 1, 1, 4, 5, 6, 6]
    assert {row["name"]: list(row.values())[3:] for row in rows} == {
        **{name: [2, 2, 2, 4] for name in ("Best", "Twin", "Triplet")},
        **{"Slow": [2, 2, 2, 6], "Half": [2, 2, 1, 1], "Loser": [2, 2, 0, 0], "Idle": [1, 0, 0, 0]},
    }
    assert api.every_item(path, limit=1) == api.every_item(path, limit=2) == rows
    for row in rows:
        assert api.get(path, params={"limit": 1}, headers=players[row["name"]]).json()["you"] == row
    assert api.get(path, params={"cursor": f"{'9' * 18}.{'0' * 32}"}).json()["items"] == []
    as_text = [{name: str(value) for name, value in row.items()} for row in rows]
    assert exported(api.get(path, params={"format": "CSV", "limit": 1})) == as_text
    winners = api.every_item(f"/challenges/{contest}/leaderboard", limit=1)
    assert [winner["attempts"] for winner in winners] == [4, 4, 4, 6]


def test_deleting_a_game_or_a_player_takes_it_out_of_the_rankings(api, contest):
    player = compete(api, contest, "Ada", 1, 2)
    standings, leaderboard = (
        f"/challenges/{contest}/{end}" for end in ("standings", "leaderboard")
    )
    api.delete(f"/games/{api.new_game(player, challenge=contest)['id']}", headers=ADMIN)
    (row,) = api.every_item(standings)
    assert (list(row.values())[3:], api.every_item(leaderboard)) == ([1, 1, 1, 2], [])
    api.play(api.new_game(player, challenge=contest), "AAAA", CODES[0], headers=player)
    assert [winner["attempts"] for winner in api.every_item(leaderboard)] == [4]
    api.delete("/players/me", headers=player)
    assert api.every_item(standings) == api.every_item(leaderboard) == []


@pytest.mark.any_database
def test_names_stay_text_in_a_spreadsheet(api, contest):
    kept = ["Zoë 李", 'Ada, "the first"', "🎉", "3B Ada", "Jean-Luc", "Eve", "a\\b"]
    kept += ["May", "Mark 3", "Team 7", "R2D2", "Sam 5", "#1 fan", "#winning", "PM", "Jan B"]
    guarded = ["=1+1", "+SUM(A1)", "-2", "@cmd", "\uff1d1", "007", "1e5", "3/4", "TRUE"]
    guarded += ["Mar 3", "1-Mar", "SEPT2", "May 3, 2020", "3. März", "1 févr.", "1月2日", "WAHR"]
    guarded += ["5 PM", "5p", "12:30 a.m.", "2020-01-02T03:04", "Mon, Jan 5 2026", "R$ 5", "₹5"]
    guarded += ["#N/A", "#DIV/0!", "#name?", "#NV", "#¡VALOR!"]
    for name in (*kept, *guarded, "a;=1+1"):
        compete(api, contest, name, "open")
    rows = exported(api.get(f"/challenges/{contest}/standings?format=csv"))
    assert {row["name"] for row in rows} == {*kept, *(f"'{name}" for name in guarded), "a;'=1+1"}


@pytest.mark.parametrize(
    ("accept", "query", "kind"),
    [
        ("text/csv", "", "text/csv"),
        ("application/json;q=0.5, Text/CSV; charset=utf-8", "", "text/csv"),
        ("text/csv", "?format=json", "application/json"),
        ("text/csv;q=0.1, application/json", "", "application/json"),
        ("text/html, image/gif, *; q=.2, */*; q=.2", "", "application/json"),
        ("nonsense", "", "application/json"),
    ],
)
def test_the_format_can_be_asked_for_in_a_header(sqlite_api, accept, query, kind):
    path = f"/challenges/{sqlite_api.new_challenge(sqlite_api.new_player())}/standings"
    assert (
        sqlite_api.get(path + query, headers={"Accept": accept})
        .headers["content-type"]
        .startswith(kind)
    )
    problem(sqlite_api.get(f"{path}?format=xlsx"), 422, "invalid-request", "csv")


def test_a_stream_follows_the_standings_on_another_server_until_the_closing(served_api, twin):
    api, host = served_api, served_api.new_player()
    contest = api.new_challenge(host, rounds=2, seed=7)
    path = f"/challenges/{contest}"
    with events(twin, path, "standings", **host) as stream:
        assert next(stream)[1]["items"] == []
        player = compete(api, contest, "Ada", "open")
        assert next(stream)[1] == api.get(f"{path}/standings").json()
        api.patch(f"{path}/players/{api.id_of(player)}", json={"name": "Bo"}, headers=host)
        assert next(stream)[1]["items"][0]["name"] == "Bo"
        api.play(api.new_game(player, challenge=contest), CODES[0], headers=player)
        api.close_challenge(contest, host)
        *_, (last_id, last) = stream
    assert (last, last["items"][0]["won"]) == (api.get(f"{path}/standings").json(), 1)
    assert api.get(f"{path}/events", headers={"Last-Event-ID": last_id}).status_code == 204


def test_a_stream_ends_when_the_time_is_up_or_its_challenge_is_deleted(sqlite_api):
    api, host = sqlite_api, sqlite_api.new_player()
    with events(api, path := f"/challenges/{api.new_challenge(host)}", "standings") as stream:
        next(stream)
        api.delete(path, headers=host)
        assert list(stream) == []
    soon = (datetime.now(UTC) + timedelta(seconds=0.5)).isoformat()
    with events(
        api, path := f"/challenges/{api.new_challenge(host, closes_at=soon)}", "standings"
    ) as stream:
        assert list(stream)
    assert api.get(path).json()["closed"]


@pytest.mark.parametrize("kind", ["standings", "report"])
@pytest.mark.parametrize(
    ("name", "in_ascii", "whole"),
    [
        (None, "", ""),
        ("Class 7b", "Class 7b ", "Class 7b "),
        ('../7"ä; 100%\\李', "7 a 100 ", "7 ä 100 李 "),
        ("?", "", ""),
    ],
)
def test_a_spreadsheet_is_named_after_its_contest(local, kind, name, in_ascii, whole):
    contest = local.new_challenge(host := local.new_player(), name=name, same_codes=False)
    reply = local.get(f"/challenges/{contest}/{kind}?format=csv", headers=host)
    assert reply.headers["content-disposition"] == (
        f"attachment; filename=\"{in_ascii}{kind}.csv\"; filename*=UTF-8''{quote(whole)}{kind}.csv"
    )
