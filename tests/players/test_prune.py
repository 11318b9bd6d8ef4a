"""`prune`. The clock is set back for what is old; the command has the real one."""

import uuid

import pytest

from bench import invariants
from mastermind_api import clock
from mastermind_api.db.urls import parse_url
from mastermind_api.erase import prune_players
from mastermind_api.service.pruning import pruning
from tests.helpers import ADMIN, keyed, mastermind, on_a_terminal, sql
from tests.in_process import LocalApi


@pytest.fixture
def api(own_api):
    own_api.clock.set("2026-02-01T00:00Z")
    return own_api


def today(api):
    api.clock.moment = None


def prune(api, *options):
    result = on_a_terminal("prune", "--older-than", 30, *options, database_url=api.database_url)
    assert result.returncode == 0, result.stderr
    assert invariants.broken_rules(api.database_url) == []
    return result


def names(api):
    return {player["name"] for player in api.every_item("/players", ADMIN)}


@pytest.mark.any_database
def test_idle_players_and_their_unused_data_are_deleted_as_a_dry_run_predicts(api):
    teacher, pupil, rival, regular = map(api.new_player, ["Teacher", "Pupil", "Rival", "Regular"])
    mutual = [api.new_challenge(host) for host in (teacher, pupil)]
    for player in (teacher, pupil):
        for challenge in (*mutual, "daily"):
            api.new_game(player, challenge=challenge)
    for _ in range(205):  # More than go at once.
        api.new_game(pupil)
    api.new_game(), api.new_duel(pupil, rival)
    unanswered = api.post("/duels", headers=regular).headers["location"]
    shared, *games = api.new_duel(regular, rival)
    api.resign(games[0], regular), api.resign(games[1], rival)
    today(api)
    api.post(f"{shared}/rematch", headers=regular)

    assert prune(api, "--dry-run").stdout == "Would delete 1 game.\n"
    counts = "215 games, 3 players, 3 challenges, 3 duels.\n"
    assert prune(api, "--players", "--dry-run").stdout == f"Would delete {counts}"
    assert len(names(api)) == 4
    done = prune(api, "--players")
    assert (done.stdout, "3/3" in done.stderr) == (f"Deleted {counts}", True)
    assert (names(api), api.every_item("/challenges", ADMIN)) == ({"Regular"}, [])
    assert api.get(unanswered).status_code == 404
    assert [seat["name"] for seat in api.get(shared).json()["players"]] == ["Regular", None]
    assert prune(api, "--players").stdout == "Deleted 0 games, 0 players, 0 challenges, 0 duels.\n"


def test_a_player_with_any_recent_activity_is_kept(api):
    def delete_by_admin(player, game):
        api.guess(game, "AAAA", player)
        api.delete(f"/games/{game['id']}", headers=ADMIN)

    def undo(collection):
        return lambda player, _: api.delete(
            api.post(collection, headers=player).headers["location"], headers=player
        )

    acts = {
        "Guessed": lambda player, game: api.guess(game, "AAAA", player),
        "Made a token": lambda player, _: api.post("/players/me/tokens", headers=player),
        "Deleted a game": undo("/games"),
        "Withdrew a duel": undo("/duels"),
        "Deleted a challenge": undo("/challenges"),
        "Lost a game to the admin": delete_by_admin,
        "Only looked": lambda player, _: api.get("/players/me", headers=player),
    }
    old = {name: (player := api.new_player(name), api.new_game(player)) for name in acts}
    today(api)
    for name, act in acts.items():
        act(*old[name])
    api.new_player("New")
    prune(api, "--players")
    assert names(api) == {*acts, "New"} - {"Only looked"}


def test_open_contests_and_the_hosts_of_kept_challenges_are_kept(api):
    people = ["Planner", "Entrant", "Host", "Host's host", "Regular", "Deleter", "Idle"]
    planner, entrant, host, earlier_host, regular, deleter, idle = map(api.new_player, people)
    api.new_game(entrant, challenge=api.new_challenge(planner, closes_at="2999-01-01T00:00:00Z"))
    api.new_challenge(planner, closes_at="2999-01-01T00:00:00Z")
    api.new_game(host, challenge=api.new_challenge(earlier_host))
    kept, deleted = api.new_challenge(host), api.new_challenge(deleter)
    for challenge in (kept, deleted):
        api.new_game(regular, challenge=challenge), api.new_game(idle, challenge=challenge)
    api.delete(f"/challenges/{deleted}", headers=deleter)
    today(api)
    api.new_game(regular)
    assert prune(api, "--players").stdout == "Deleted 2 games, 2 players, 0 challenges, 0 duels.\n"
    assert names(api) == set(people) - {"Deleter", "Idle"}
    assert [row["name"] for row in api.every_item(f"/challenges/{kept}/standings")] == ["Regular"]


def test_a_host_is_kept_if_an_entrant_returns_while_prune_runs(api):
    host, entrant = api.new_player("Host"), api.new_player("Entrant")
    api.new_game(entrant, challenge=api.new_challenge(host))
    today(api)

    def come_back(what, done, _total):
        if (what, done) == ("players", 0):
            api.new_game(entrant)

    with pruning(parse_url(api.database_url), clock.now() - 30 * clock.DAY) as database:
        assert prune_players(database, come_back, dry_run=False) == {}


def test_what_is_used_while_prune_runs_is_kept(api):
    returning, host, maker = map(api.new_player, ["Returning", "Host", "Maker"])
    game, challenge = api.new_game(returning), api.new_challenge(host)
    duel = api.post("/duels", headers=maker).headers["location"]
    today(api)

    def come_back(what, done, _total):
        if (what, done) == ("players", 0):  # After they were found idle.
            api.guess(game, "AAAA", returning).raise_for_status()
            api.new_game(returning, challenge=challenge)
            api.post(f"{duel}/join", headers=returning).raise_for_status()

    with pruning(parse_url(api.database_url), clock.now() - 30 * clock.DAY) as database:
        assert prune_players(database, come_back, dry_run=True)["players"] == 3
        assert prune_players(database, come_back, dry_run=False) == {}
    assert names(api) == {"Returning", "Host", "Maker"}


def test_prune_deletes_only_old_games_without_a_player(database_url):
    with LocalApi(database_url) as api:
        old = api.play(api.new_game(keyed(uuid.uuid4())), "AAAA")
        owned, revived = api.new_game(api.new_player()), api.new_game()
        sql(database_url, "UPDATE games SET updated_at = updated_at - :age", age=31 * clock.DAY)
        api.guess(revived, "AAAA")
        games = [old, owned, revived, api.new_game()]

        def prune(*options):
            said = mastermind("prune", "--older-than", *options, database_url=database_url).stdout
            return said, [api.get(f"/games/{game['id']}").status_code for game in games]

        assert prune(30, "--dry-run") == ("Would delete 1 game.\n", [200] * 4)
        assert prune(30) == ("Deleted 1 game.\n", [404, 200, 200, 200])
    left = [len(sql(database_url, f"SELECT * FROM {name}")) for name in ("guesses", "kept_replies")]
    assert left == [1, 0]


def test_a_player_who_stays_keeps_their_bot_and_the_owners_of_their_groups(api):
    bot, idle_bot, owner, idle_owner, host = map(api.new_player, ["Bot", "b", "Owner", "o", "Host"])
    user, idle_user = api.new_user(bot, "1", "User"), api.new_user(bot, "2", "u")
    api.put(f"/challenges/{api.new_challenge(host)}/players/me", headers=owner)
    kept = api.new_group(owner, bot, idle_user)
    gone = api.new_group(idle_owner, idle_user, api.new_user(idle_bot, "1", "v"))
    today(api)
    api.new_game(user)
    assert "4 players" in (predicted := prune(api, "--players", "--dry-run").stdout)
    assert prune(api, "--players").stdout.split()[1:] == predicted.split()[2:]
    assert names(api) == {"Bot", "User", "Owner", "Host"}
    assert (api.get(kept).json()["member_count"], api.get(gone).status_code) == (1, 404)
