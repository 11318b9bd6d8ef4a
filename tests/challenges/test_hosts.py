"""What a host can put right."""

import csv
import io

import pytest

from bench import invariants
from mastermind_api.client import Client
from tests.helpers import ADMIN, events, keyed, mastermind, problem, sql

FUTURE, PAST = "2027-01-01T00:00:00Z", "2025-06-10T13:00:00Z"
CODES = ["EFDD", "DDAF"]  # Of seed 7.


def rows(api, contest, *fields, caller=None, ranking="standings"):
    found = api.every_item(f"/challenges/{contest}/{ranking}", caller)
    return sorted(tuple(row[name] for name in ("name", *fields)) for row in found)


def enter(api, contest, player):
    return api.put(f"/challenges/{contest}/players/me", headers=player)


def test_closed_closes_and_reopens_and_sets_or_clears_the_closing_time(timed):
    api, set_time = timed
    contest = api.new_challenge(host := api.new_player(), closes_at=PAST)

    def change(**fields):
        changed = api.change_challenge(contest, host, **fields)
        return changed["closed"], changed["closes_at"]

    def refused(**fields):
        return api.patch(f"/challenges/{contest}", json={"name": "X", **fields}, headers=host)

    problem(refused(closes_at=FUTURE), 409, "challenge-closed", "closed as false")
    for closed, closes_at in [(False, PAST), (True, FUTURE)]:
        problem(refused(closed=closed, closes_at=closes_at), 422, "invalid-request", "closes_at")
    assert api.get(f"/challenges/{contest}").json()["name"] is None
    assert change(closed=False, closes_at=FUTURE) == change(name="A") == (False, FUTURE)
    assert change(closed=False) == (False, None)
    set_time("2026-06-10T13:00Z")
    assert change(closed=True) == (True, "2026-06-10T13:00:00Z")
    set_time("2026-06-10T14:00Z")
    assert change(closed=True) == (True, "2026-06-10T13:00:00Z")


def test_after_a_reopening_games_play_on_and_those_ended_meanwhile_are_played(timed):
    api, _ = timed  # With the clock standing still, only the order tells the closings apart.
    host, ada = api.new_player(), api.new_player("Ada")
    contest = api.new_challenge(host, rounds=4, seed=7)
    games = [api.new_game(ada, challenge=contest, round=round) for round in (1, 2, 3, 4)]
    for already, game in enumerate(games[1:]):
        api.close_challenge(contest, host)
        api.resign(game, ada)
        assert rows(api, contest, "played") == [("Ada", already)]
        api.change_challenge(contest, ADMIN, closed=False)
        assert rows(api, contest, "played") == [("Ada", already + 1)]
        assert invariants.broken_rules(api.database_url) == []
    assert api.get(f"/challenges/{contest}/standings?format=csv").text.endswith(",4,3,0,0\r\n")
    assert api.guess(games[0], CODES[0], ada).json()["status"] == "won"
    api.close_challenge(contest, host)
    api.delete(f"/games/{games[3]['id']}", headers=ADMIN).raise_for_status()
    assert rows(api, contest, "started", "played", "won") == [("Ada", 3, 3, 1)]
    assert invariants.broken_rules(api.database_url) == []


@pytest.mark.parametrize("same_codes", [True, False])
@pytest.mark.parametrize("plays_first", [True, False])
def test_a_reopening_unranks_a_host_who_could_see_the_codes(api, same_codes, plays_first):
    host = api.new_player("Host")
    contest = api.new_challenge(host, same_codes=same_codes, code_size=1, nb_colors=1)
    steps = [
        lambda: api.guess(api.new_game(host, challenge=contest), "A", host),
        lambda: [api.change_challenge(contest, ADMIN, closed=closed) for closed in (True, False)],
    ]
    api.change_challenge(contest, host, closed=False)  # It had not closed, so this is no reopening.
    for step in steps if plays_first else reversed(steps):
        step()
    for ranking in ("standings", "leaderboard"):
        assert rows(api, contest, ranking=ranking) == ([] if same_codes else [("Host",)])
    assert api.every_item(f"/challenges/{contest}/games", host)[0]["code"] == "A"


def test_whoever_has_entered_is_listed_and_can_play_behind_a_shut_door(api):
    host, ada, late, removed = (api.new_player(name) for name in ("H", "Ada", "Late", "Out"))
    contest = api.new_challenge(host, rounds=2)
    assert [enter(api, contest, ada).status_code for _ in range(2)] == [204, 204]
    assert rows(api, contest, "rank", "started") == [("Ada", 1, 0)]
    assert api.get(f"/challenges/{contest}", headers=ada).json()["entry"] == "entered"
    api.delete(f"/challenges/{contest}/players/{api.id_of(removed)}", headers=host)
    problem(enter(api, contest, removed), 403, "removed-from-challenge")
    api.change_challenge(contest, host, joinable=False)
    problem(enter(api, contest, late), 409, "challenge-not-joinable")
    assert api.new_game(ada, challenge=contest)["round"] == 1
    api.close_challenge(contest, host)
    problem(enter(api, contest, late), 409, "challenge-closed")
    assert enter(api, contest, ada).status_code == 204
    problem(enter(api, "daily", ada), 409, "not-allowed-in-challenge")
    refused = api.put(f"/challenges/{contest}/players/me", json={"nick": "X"}, headers=ada)
    problem(refused, 422, "invalid-request", "nick")


def test_a_removal_is_taken_back_with_the_results(timed):
    api, set_time = timed
    host, absent, stranger, *winners = (api.new_player(name) for name in "HASXY")
    contest = api.new_challenge(host, code="BFEB")
    path = f"/challenges/{contest}"
    for minute, winner in enumerate(winners):
        set_time(f"2026-06-10T13:0{minute}Z")
        api.guess(api.new_game(winner, challenge=contest), "BFEB", winner)
    before = api.get(f"{path}/leaderboard").json()
    ids = [api.id_of(player) for player in (winners[0], absent)]
    for player_id in ids:
        api.delete(f"{path}/players/{player_id}", headers=host)
    listed = api.every_item(f"{path}/removed", host, limit=1)
    assert [(row["player_id"], row["name"]) for row in listed] == sorted(
        zip(ids, "XA", strict=True)
    )
    set_time("2026-06-10T14:00Z")
    api.change_challenge(contest, host, joinable=False)
    for player_id in ids * 2:
        assert api.put(f"{path}/players/{player_id}", headers=host).status_code == 204
    for unknown in (api.id_of(stranger), "x"):
        problem(api.put(f"{path}/players/{unknown}", headers=host), 404, "not-found")
    assert api.get(f"{path}/leaderboard").json() == before
    assert rows(api, contest, "won") == [("A", 0), ("X", 1), ("Y", 1)]
    assert api.every_item(f"{path}/removed", host) == []
    assert api.new_game(absent, challenge=contest)


def test_hidden_standings_give_no_rivals_result_away_until_the_closing(served_api):
    api, host, ada = served_api, served_api.new_player(), served_api.new_player("Ada")
    contest = api.new_challenge(host, seed=7, hide_standings=True)
    path, rival = f"/challenges/{contest}", api.new_player("A rival")
    api.guess(api.new_game(ada, challenge=contest), CODES[0], ada)
    api.put(f"{path}/players/me", headers=rival)  # The headcount is no secret.
    with events(api, path, "standings", **host) as stream:
        first_id, first = next(stream)
        api.guess(api.new_game(rival, challenge=contest), CODES[0], rival)
        with events(api, path, "standings") as later:
            assert next(later) == (first_id, first)
        for caller, sees in [({}, False), (ada, False), (host, True), (ADMIN, True)]:
            for ranking in ("standings", "leaderboard"):
                shown = api.get(f"{path}/{ranking}?limit=1", headers=caller).json()
                assert (shown["hidden"], bool(shown["items"]), bool(shown["next"])) == (
                    not sees,
                    sees,
                    sees,
                )
                assert shown["you"] is None
            file = api.get(f"{path}/standings?format=csv", headers=caller).text
            assert (len(file.splitlines()), "rival" in file) == (1 + 2 * sees, sees)
        assert (first["hidden"], first["items"], first["challenge"]["entry"]) == (True, [], None)
        api.close_challenge(contest, host)
        ((_, last),) = stream
    assert (last["hidden"], len(last["items"]), last["challenge"]["closed"]) == (False, 2, True)
    api.change_challenge(contest, host, closed=False)
    assert rows(api, contest, caller=ada) == []
    api.change_challenge(contest, host, hide_standings=False)
    assert len(rows(api, contest, caller=ada)) == 2


def test_the_admin_stands_in_for_a_host_but_not_on_a_daily(api):
    contest = api.new_challenge(player := api.new_player())
    assert api.get(f"/challenges/{contest}", headers=ADMIN).json()["can_manage"]
    assert not api.get("/challenges/daily", headers=ADMIN).json()["can_manage"]
    entrant = f"/players/{api.id_of(player)}"
    asked = [("PATCH", ""), ("DELETE", entrant), ("PUT", entrant), ("GET", "/games")]
    for method, end in [*asked, ("GET", "/removed")]:
        assert api.request(method, f"/challenges/{contest}{end}", headers=ADMIN).is_success
        refused = api.request(method, f"/challenges/daily{end}", headers=ADMIN)
        problem(refused, 409, "not-allowed-in-challenge")


def test_erasing_a_host_erases_the_names_of_their_challenges(api):
    host = api.new_player()
    contest = api.new_challenge(keyed(1, host), name="Class of a leaver")
    api.delete("/players/me", headers=host).raise_for_status()
    assert api.change_challenge(contest, ADMIN, closed=True)["name"] is None
    assert "a leaver" not in str(sql(api.database_url, "SELECT body FROM kept_replies"))


def test_prune_spares_a_contest_that_somebody_has_just_entered(own_api):
    own_api.clock.set("2020-01-01T00:00Z")
    contest = own_api.new_challenge(own_api.new_player())
    own_api.clock.moment = None
    enter(own_api, contest, own_api.new_player()).raise_for_status()
    for days, gone in [(1, "0 players, 0 challenges"), (0, "2 players, 1 challenge")]:
        for dry_run in (["--dry-run"], []):
            options = ["--older-than", days, "--players", *dry_run]
            assert gone in mastermind("prune", *options, database_url=own_api.database_url).stdout


@pytest.mark.parametrize(("name", "delimiter"), [("Semicolon", ";"), ("tab", "\t")])
def test_the_csv_takes_another_delimiter(sqlite_api, name, delimiter):
    api, contest = sqlite_api, sqlite_api.new_challenge(sqlite_api.new_player())
    for player in ("Zoë; Bo, Cy", "a,=1+1", "=1"):
        enter(api, contest, api.new_player(player))
    path = f"/challenges/{contest}/standings?format=csv&delimiter="
    file = io.StringIO(api.get(path + name).content.decode("utf-8-sig"))
    names = {row["name"] for row in csv.DictReader(file, delimiter=delimiter)}
    assert names == {"Zoë; Bo, Cy", "a,'=1+1", "'=1"}
    problem(api.get(path + "pipe"), 422, "invalid-request", "semicolon")


def test_the_client_makes_every_move_of_a_host(shared_server):
    with Client(url := shared_server("sqlite").url) as host, Client(url) as ada:
        host.register("Host")
        contest, player = host.create_challenge(hide_standings=True).id, ada.register("Ada")
        ada.enter(contest)
        assert ada.standings(contest).hidden
        host.remove_entrant(contest, player.id)
        assert [one.name for one in host.removed_entrants(contest)] == ["Ada"]
        host.restore_entrant(contest, player.id)
        assert host.standings_csv(contest, delimiter="semicolon").endswith(b";Ada;0;0;0;0\r\n")
        changed = host.update_challenge(contest, closed=True, hide_standings=False)
        assert (changed.closed, changed.hide_standings) == (True, False)
