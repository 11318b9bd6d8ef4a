"""Duels against the computer."""

import pytest

from bench import invariants
from mastermind_api.client import Client
from tests.helpers import ADMIN, keyed, mastermind, problem, sql
from tests.in_process import LocalApi

SLOW = {"computer": "easy", "code_size": 6, "nb_colors": 7}  # Nobody wins in two by chance.


def start(api, player, **fields):
    """The duel's path, and the player's game."""
    made = api.post("/duels", json=SLOW | fields, headers=player).raise_for_status()
    return made.headers["location"], {"id": made.json()["you"]["game_id"]}


def its_game(api, path):
    return api.get(path).json()["players"][1]["game"]


def code_of(api, game):
    return sql(api.database_url, "SELECT code FROM games WHERE id = :id", **game)[0][0]


def test_it_guesses_with_its_opponent_and_plays_out_when_they_end(api):
    ada = api.new_player()
    path, hers = start(api, ada, code="GFEDCB")
    duel = api.get(path, headers=ada).json()
    assert (duel["status"], duel["can_join"]) == ("in_progress", False)
    seats = [(one["name"], one["computer"], one["player_id"]) for one in duel["players"]]
    assert seats == [("Player", None, api.id_of(ada)), ("Computer", "easy", None)]
    problem(api.post(f"{path}/join", headers=api.new_player()), 409, "duel-full")
    problem(api.guess(hers, "?", ada), 422, "invalid-guess")
    for _ in range(2):
        api.guess(hers, "AAAAAA", keyed(1, ada))
        assert its_game(api, path)["attempts"] == 1
    api.guess(hers, code_of(api, hers), ada)
    assert (its_game(api, path)["status"], its_game(api, path)["code"]) == ("won", "GFEDCB")
    assert api.get(path).json()["winner"] == 0
    (stats,) = api.get("/players/me", headers=ada).json()["stats"]
    assert (stats["played"], stats["distribution"]) == (1, {"2": 1})

    again = api.post(f"{path}/rematch", json={"code": "AABBCC"}, headers=ada).json()
    assert (again["status"], again["you"]["code"]) == ("in_progress", "AABBCC")
    assert [(one["wins"], one["computer"]) for one in again["players"]] == [(1, None), (0, "easy")]
    assert api.post(f"{path}/rematch", headers=ada).json() == again


def test_it_never_runs_out_of_time_and_wins_when_its_opponent_does(timed):
    api, set_time = timed
    path, hers = start(api, api.new_player(), guess_time_limit=5, colors="🔴🟡🟢🔵🟣🟤⚫")
    assert its_game(api, path)["deadline"] is None
    set_time("2026-06-11T00:00Z")
    assert api.reload(hers)["timed_out"]
    assert (api.get(path).json()["winner"], its_game(api, path)["status"]) == (1, "won")
    assert invariants.broken_rules(api.database_url) == []


def test_only_making_the_duel_asks_the_solver_and_only_once(own_api):
    api, ada, asked = own_api, own_api.new_player(), []
    api.solver.meanwhile += [lambda: asked.append(1)] * 9
    problem(api.post("/duels", json=SLOW, headers={"Mastermind-Token": "x"}), 401, "invalid-token")
    problem(api.post("/duels", json=SLOW | {"code_size": 12}, headers=ada), 422, "board-too-large")
    problem(api.post("/duels", json={"computer": "x"}, headers=ada), 422, "invalid-request", "hard")
    path, hers = start(api, keyed(1, ada))
    assert start(api, keyed(1, ada), computer=" EASY") == (path, hers)
    api.guess(hers, "AAAAAA", ada), api.resign(hers, ada)
    assert asked == [1]


@pytest.mark.parametrize("deleted", [0, 1])
def test_nobody_plays_its_game_and_a_deleted_game_forfeits(own_api, deleted):
    api, ada = own_api, own_api.new_player()
    path, hers = start(api, ada)
    (its,) = [game for game in api.every_item("/games", ADMIN) if game["id"] != hers["id"]]
    for caller in ({}, ada):
        problem(api.guess(its, "AAAAAA", caller), 403, "not-your-game")
    api.delete(f"/games/{(hers, its)[deleted]['id']}", headers=ADMIN).raise_for_status()
    assert api.get(path).json()["winner"] == 1 - deleted
    if deleted:
        assert api.guess(hers, "AAAAAA", ada).is_success
    else:
        assert its_game(api, path)["status"] == "won"
    api.delete("/players/me", headers=ada).raise_for_status()
    assert sql(api.database_url, "SELECT id FROM games UNION SELECT id FROM duels") == []


@pytest.mark.any_database
def test_its_seat_survives_prune_and_a_copy_and_goes_with_its_opponent(
    own_api, backend, new_database, tmp_path
):
    api, ada, url = own_api, own_api.new_player(), own_api.database_url
    first, hers = start(api, keyed(1, ada))
    api.resign(hers, ada)
    second = api.post(f"{first}/rematch", headers=keyed(2, ada)).json()
    assert "0 games" in mastermind("prune", "--older-than", 0, database_url=url).stdout
    mastermind("backup", file := tmp_path / "backup.db", database_url=url).check_returncode()
    copy = new_database("postgresql" if backend == "sqlite" else "sqlite")
    mastermind("copy", copy, database_url=f"sqlite:///{file}").check_returncode()
    with LocalApi(copy) as restored:
        restored.resign({"id": second["you"]["game_id"]}, ada)
        assert its_game(restored, f"/duels/{second['id']}")["status"] == "won"

    for dry_run in (["--dry-run"], []):
        said = mastermind("prune", "--older-than", 0, "--players", *dry_run, database_url=copy)
        assert "4 games, 1 player, 0 challenges, 2 duels" in said.stdout
    api.delete("/players/me", headers=ada).raise_for_status()
    for table in ("games", "guesses", "duels", "kept_replies"):
        assert sql(url, f"SELECT * FROM {table}") == sql(copy, f"SELECT * FROM {table}") == []


def test_the_client_plays_the_real_solver_against_a_clock(shared_server):
    with Client(shared_server("sqlite").url) as client:
        client.register("Ada")
        duel = client.create_duel(computer="hard", code="BFEB", guess_time_limit=600)
        assert client.game(duel.you.game_id).deadline > duel.created_at
        client.resign(duel.you.game_id)
        computer = client.duel(duel.id).players[1]
        assert (computer.computer, computer.game.guesses[-1].guess) == ("hard", "BFEB")
