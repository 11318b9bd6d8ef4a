"""The benchmarks write one database in plain SQL, which a new migration can leave behind."""

from bench import seed
from tests.in_process import LocalApi


def test_the_service_reads_a_seeded_history(tmp_path):
    token, challenge = seed.history(path := tmp_path / "games.db", seed.GAMES_FOR_A_CHALLENGE)
    player = {"Authorization": f"Bearer {token}"}
    with LocalApi(f"sqlite:///{path}") as api:
        (game,) = api.get("/games?limit=1", headers=player).json()["items"]
        guesses = api.get(f"/games/{game['id']}", headers=player).json()["guesses"]
        board = api.get(f"/challenges/{challenge}/leaderboard", headers=player).json()
    assert [guess["exact"] for guess in guesses] == [0, 0, 0, 0, 4]
    assert board["you"]["attempts"] == 5
