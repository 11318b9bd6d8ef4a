"""A short run of the benchmark `chaos`, which also shows that its checks can fail."""

from bench import chaos, invariants
from tests.helpers import sql


def test_mixed_play_under_kills_keeps_every_invariant(tmp_path, monkeypatch, effort):
    checked, check = [], invariants.broken
    monkeypatch.setattr(invariants, "broken", lambda *given: checked.append(given) or check(*given))
    assert chaos.run(tmp_path, kills=effort(1, 4))
    ((url, ledger),) = checked
    sql(url, "DELETE FROM guesses WHERE attempt = 1")
    assert "as acknowledged" in str(check(url, ledger))
