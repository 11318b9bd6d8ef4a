"""A short run of the benchmark `chaos`, which also shows that its checks can fail."""

from bench import chaos, invariants
from bench.table import Ledger, Told
from tests.helpers import sql
from tests.in_process import LocalApi


def test_mixed_play_under_kills_keeps_every_invariant(tmp_path, monkeypatch, effort):
    checked, check = [], invariants.broken
    monkeypatch.setattr(invariants, "broken", lambda *given: checked.append(given) or check(*given))
    assert chaos.run(tmp_path, kills=effort(1, 4))
    ((url, ledger),) = checked
    sql(url, "DELETE FROM guesses WHERE attempt = 1")
    assert "as acknowledged" in str(check(url, ledger))


def test_a_wrong_mark_and_a_marked_games_lost_guess_are_both_reported(new_database):
    with LocalApi(url := new_database("sqlite")) as api:
        host, player = api.new_player(), api.new_player()
        contest = api.new_challenge(host, code="AB", code_size=2, nb_colors=3)
        game = api.play(api.new_game(player, challenge=contest), "AC", "BC", "AB", headers=player)
        assert api.get(f"/challenges/{contest}/report", headers=host).json()["pending"] == 0
    guesses = {1: ("AC", 1, 0), 2: ("BC", 0, 1), 3: ("AB", 2, 0)}
    ledger = Ledger({game["id"]: Told(game["player_id"], guesses, status="won")}, [contest])
    assert invariants.broken(url, ledger) == []
    sql(url, "DELETE FROM guesses WHERE attempt = 1")
    assert "as acknowledged" in str(invariants.broken(url, ledger))
    assert "mark is right" not in str(invariants.broken(url, ledger))
    sql(url, "UPDATE games SET expected_attempts = expected_attempts + 1")
    assert "mark is right" in str(invariants.broken(url, ledger))
