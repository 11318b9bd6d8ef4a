"""A contest's ranking with the luck taken out. test_measuring.py has the command for it."""

import csv
import time

import pytest

from bench import invariants
from mastermind_api.challenges import report as marking
from mastermind_core import Game, Rules
from mastermind_core.solver import review
from tests.helpers import ADMIN, problem

PLAYS = {"Lucky": ["AAAA", "BFEB"], "Sound": ["AABC", "ACAD", "BFEB"], "Slow": ["ABCD"]}


def contest_with_plays(api):
    """Its host, its report's path, and the players by name."""
    contest = api.new_challenge(host := api.new_player(), code="BFEB", colors="FEDCBA")
    players = {name: api.new_player(name) for name in PLAYS}
    for name, player in players.items():
        api.play(api.new_game(player, challenge=contest), *PLAYS[name], headers=player)
    return host, f"/challenges/{contest}/report", players


def test_each_call_marks_some_games_and_none_twice(own_api, monkeypatch):
    api, (host, path, _) = own_api, contest_with_plays(own_api)
    monkeypatch.setattr(marking, "MARKING_SECONDS", 0.2)
    answers_meanwhile = []

    def slowly():
        answers_meanwhile.append(api.get(path, headers=ADMIN).json()["pending"])
        time.sleep(0.2)

    monkeypatch.setattr(marking, "_GAMES_AT_ONCE", 1)
    api.solver.meanwhile = [slowly] * 3
    problem(api.get(path, params={"format": "csv"}, headers=host), 503, "unavailable", "marked: 1")
    whole = api.get(path, headers=host).json()
    assert api.get(path, headers=host).json() == whole
    assert (answers_meanwhile, whole["pending"], len(api.solver.meanwhile)) == ([2, 1], 0, 1)
    game = Game.start(Rules(colors="FEDCBA"), "BFEB").play("AABC").play("ACAD").play("BFEB")
    assert [row["name"] for row in whole["items"]] == ["Sound", "Lucky", "Slow"]
    assert whole["items"][0]["expected_attempts"] == review(game).expected_attempts


def test_a_player_who_is_erased_while_their_game_is_marked_harms_nothing(own_api, monkeypatch):
    api, (host, path, players) = own_api, contest_with_plays(own_api)
    monkeypatch.setattr(marking, "_GAMES_AT_ONCE", 1)
    monkeypatch.setattr(marking, "MARKING_SECONDS", 60)
    api.solver.meanwhile = [
        lambda: [api.delete("/players/me", headers=p) for p in players.values()]
    ]
    assert api.get(path, headers=host).json()["pending"] == 0
    assert api.get(path, headers=host).json()["items"] == []


def test_an_entrant_gets_their_own_row_once_it_has_closed_and_never_the_file(api):
    host, path, players = contest_with_plays(api)
    contest = path.removesuffix("/report")
    problem(api.get(path, headers=players["Lucky"]), 403, "not-your-challenge")
    api.delete(f"{contest}/players/{api.id_of(players['Slow'])}", headers=host)
    api.patch(contest, json={"closed": True}, headers=host)
    own = api.get(path, headers=players["Lucky"]).json()
    row = api.get(path, headers=host).json()["items"][1]
    assert own == {"items": [], "you": row, "pending": 0, "rank_ranges": {}}
    as_file = players["Lucky"] | {"Accept": "text/csv"}
    for caller in (as_file, players["Slow"], api.new_player()):
        problem(api.get(path, headers=caller), 403, "not-your-challenge")


@pytest.mark.parametrize(
    ("fields", "status", "error"),
    [
        ({}, 409, "not-allowed-in-challenge"),
        ({"same_codes": False, "code_size": 20}, 422, "board-too-large"),
    ],
)
def test_there_is_none_while_the_host_could_play_or_on_a_huge_board(api, fields, status, error):
    contest = api.new_challenge(host := api.new_player(), **fields)
    for caller in (host, ADMIN):
        problem(api.get(f"/challenges/{contest}/report", headers=caller), status, error)
    problem(api.get("/challenges/daily/report", headers=host), 409, "not-allowed-in-challenge")


def test_the_file_has_each_figure_of_the_report_in_its_own_column(api):
    contest = api.new_challenge(host := api.new_player(), rounds=3, seed=7)
    player = api.new_player("Ada")
    for round, guesses in [(1, ["AAAA", "EFDD"]), (2, ["AABC", "DDAF"])]:
        api.play(api.new_game(player, challenge=contest, round=round), *guesses, headers=player)
    (row,) = api.get(f"/challenges/{contest}/report", headers=host).json()["items"]
    file = api.get(f"/challenges/{contest}/report?format=csv", headers=host)
    (cells,) = csv.DictReader(file.content.decode("utf-8-sig").splitlines())
    low, mean, high = (
        float(cells[name]) for name in ("interval_low", "expected_attempts", "interval_high")
    )
    assert low < mean < high
    assert ([low, high], mean) == (row["expected_attempts_interval"], row["expected_attempts"])
    assert (cells["won"], cells["attempts"], cells["round_3"]) == ("2", "4", "")
    assert float(cells["round_1"]) > mean > float(cells["round_2"])


def test_more_wins_outrank_better_play(local):
    contest = local.new_challenge(host := local.new_player(), rounds=2, seed=7)
    for name, rounds in {"Twice": [["AAAA", "EFDD"], ["AAAA", "DDAF"]], "Once": [["EFDD"]]}.items():
        player = local.new_player(name)
        for round, guesses in enumerate(rounds, start=1):
            game = local.new_game(player, challenge=contest, round=round)
            local.play(game, *guesses, headers=player)
    first, second = local.get(f"/challenges/{contest}/report", headers=host).json()["items"]
    assert (first["name"], first["rank"], second["rank"]) == ("Twice", 1, 2)
    assert first["expected_attempts"] > second["expected_attempts"]


def test_each_entrants_own_row_is_the_hosts_after_every_kind_of_change(own_api):
    api, host = own_api, own_api.new_player()
    path = f"/challenges/{(contest := api.new_challenge(host, rounds=2, seed=7))}"
    players = {opener: api.new_player() for opener in ("AABC", "BBAC", "AAAA", "ABCD")}
    games = [
        api.play(api.new_game(player, challenge=contest), opener, "EFDD", headers=player)
        for opener, player in players.items()
    ]
    api.put(f"{path}/players/me", headers=(idle := api.new_player()))

    def check():
        api.close_challenge(contest, host)
        own = [api.get(f"{path}/report", headers=one).json() for one in (*players.values(), idle)]
        rows = [report["you"] for report in own if report.get("pending") == 0]
        whole = api.get(f"{path}/report", headers=host).json()["items"]
        assert sorted(rows, key=lambda row: (row["rank"], row["player_id"])) == sorted(
            whole, key=lambda row: (row["rank"], row["player_id"])
        )
        assert invariants.broken_rules(api.database_url) == []
        return [row["rank"] for row in rows]

    assert check() == [1, 1, 4, 3, 5]
    api.change_challenge(contest, host, closed=False)
    api.play(
        api.new_game(players["AAAA"], challenge=contest, round=2), "DDAF", headers=players["AAAA"]
    )
    assert check() == [2, 2, 1, 4, 5]
    api.delete(f"/games/{games[0]['id']}", headers=ADMIN)
    api.delete(f"{path}/players/{games[1]['player_id']}", headers=host)
    assert check() == [1, 2, 3]
