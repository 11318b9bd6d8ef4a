import asyncio
from contextlib import closing
from functools import partial

import pytest

from mastermind_api.errors import Unavailable
from mastermind_api.metrics import Metrics
from mastermind_api.service import solver_pool as pool
from mastermind_core import Rules
from tests.helpers import problem, together

pytestmark = pytest.mark.any_database


def test_solve_with_no_body_opens_the_classic_game(sqlite_api):
    hint = sqlite_api.post("/solve").json()
    assert (hint["candidates"][:2], len(hint.pop("candidates"))) == (["AAAA", "AAAB"], 20)
    assert hint == {
        "guess": "AABC",
        "could_win": True,
        "remaining": 1296,
        "strategy": "optimal",
        "exhaustive": True,
    }


@pytest.mark.parametrize(
    ("body", "strategy"),
    [
        ("max_attempts=5", "optimal"),
        ("code_size=5&nb_colors=8", "optimal"),
        ("code_size=5&nb_colors=9", "entropy"),
        ("strategy=Simple", "simple"),
    ],
)
def test_the_reply_names_the_strategy_used(sqlite_api, body, strategy):
    assert sqlite_api.post("/solve", content=body).json()["strategy"] == strategy


def test_hints_win_are_counted_and_agree_with_solve(api):
    game = api.new_game()
    while game["status"] == "in_progress":
        hint = api.post(f"/games/{game['id']}/hints").json()
        assert hint == api.post("/solve", json={"history": game["guesses"]}).json()
        game = api.play(game, hint["guess"])
    assert (game["status"], game["hints_used"]) == ("won", game["attempts"])
    problem(api.post(f"/games/{game['id']}/hints"), 409, "game-over")
    analysis = api.get(f"/games/{game['id']}/analysis").json()
    assert (analysis["skill"], analysis["solver_attempts"]) == (100, game["attempts"])


def test_a_hint_is_found_again_if_a_guess_came_in_meanwhile(own_api):
    game = own_api.new_game()
    own_api.solver.meanwhile = [lambda: own_api.guess(game, "ABCD")]
    assert own_api.post(f"/games/{game['id']}/hints").json()["remaining"] == 152
    assert own_api.reload(game)["hints_used"] == 1


@pytest.mark.parametrize(
    ("guesses", "status", "error"),
    [(["BFEB"], 409, "game-over"), (["AAAA"] * 3, 503, "unavailable")],
)
def test_no_hint_is_counted_if_the_game_ends_or_keeps_changing(own_api, guesses, status, error):
    game = own_api.new_game()
    own_api.solver.meanwhile = [partial(own_api.guess, game, guess) for guess in guesses]
    problem(own_api.post(f"/games/{game['id']}/hints"), status, error)
    assert own_api.reload(game)["hints_used"] == 0


def test_a_history_won_at_the_first_guess_gives_that_code(sqlite_api):
    history = [{"guess": "BFEB", "exact": 4, "misplaced": 0}]
    assert sqlite_api.post("/solve", json={"history": history}).json()["guess"] == "BFEB"


def test_only_an_ended_game_has_an_analysis(api):
    game = api.play(api.new_game(), "AABB")
    problem(api.get(f"/games/{game['id']}/analysis"), 409, "game-in-progress")
    api.post(f"/games/{game['id']}/resign")
    assert api.get(f"/games/{game['id']}/analysis").json()["moves"] == [
        {
            "attempt": 1,
            "guess": "AABB",
            "remaining_before": 1296,
            "remaining_after": 208,
            "could_win": True,
            "best_guess": "AABC",
            "skill": 94.1,
            "luck": 67.28,  # 768 codes would have left more, and 208 as many.
            "verdict": "good",
        }
    ]


def test_a_contradiction_is_a_problem_with_its_attempt(sqlite_api):
    history = [{"guess": guess, "exact": 4, "misplaced": 0} for guess in ("aaaa", "AAAA", "BBBB")]
    refused = sqlite_api.post("/solve", json={"history": history})
    assert problem(refused, 422, "contradictory-history")["attempt"] == 3


def test_a_history_has_at_most_a_thousand_entries(sqlite_api):
    entry = {"guess": "AAAA", "exact": "0", "misplaced": 0.0}
    assert sqlite_api.post("/solve", json={"history": [entry] * 999}).json()["remaining"] == 625
    problem(sqlite_api.post("/solve", json={"history": [entry] * 1000}), 409, "game-over", "1000")
    refused = sqlite_api.post("/solve", json={"history": [entry] * 1001})
    problem(refused, 422, "invalid-request", "1000")


def test_bad_solver_input_names_its_cause(sqlite_api):
    problem(sqlite_api.post("/solve", json={"strategy": "x"}), 422, "invalid-request", "'knuth'")
    entry = {"guess": "AAAZ", "exact": 0, "misplaced": 0}
    problem(sqlite_api.post("/solve", json={"history": [entry]}), 422, "invalid-guess", "Attempt 1")
    refused = sqlite_api.post("/solve", json={"history": [entry | {"exact": True}]})
    assert problem(refused, 422, "invalid-request")["errors"][0]["pointer"] == "#/history/0/exact"


def test_a_board_that_is_too_large_costs_no_hint(api):
    game = api.new_game(code="A" * 10)
    problem(api.post(f"/games/{game['id']}/hints"), 422, "board-too-large")
    assert api.post(f"/games/{game['id']}/resign").json()["hints_used"] == 0
    problem(api.get(f"/games/{game['id']}/analysis"), 422, "board-too-large")


def test_a_flood_of_heavy_requests_gets_503_while_play_goes_on(sqlite_api):
    game = sqlite_api.new_game()
    heavy = {
        "code_size": 7,
        "nb_colors": 8,
        "history": [{"guess": "ABCDEFG", "exact": 1, "misplaced": 2}],
    }

    def act(number):
        return sqlite_api.post("/solve", json=heavy) if number else sqlite_api.guess(game, "ABCD")

    guess, *solves = together(60, act)
    assert guess.status_code == 201
    assert {reply.status_code for reply in solves} == {200, 503}


def test_addresses_take_turns_and_none_can_fill_the_queue(monkeypatch):
    monkeypatch.setattr(pool, "PROCESSES", 1)
    solver, answered = pool.SolverPool(Metrics().solver_queue), []

    async def ask(address):
        await solver.run(address, "suggest", Rules())
        answered.append(address)

    async def run():
        addresses = ["greedy"] * (pool.MAX_WAITING_PER_ADDRESS + 1) + ["modest"]
        return await asyncio.gather(*map(ask, addresses), return_exceptions=True)

    with closing(solver):
        *_, refused, _ = asyncio.run(run())
    assert isinstance(refused, Unavailable)
    assert answered[:3] == ["greedy", "modest", "greedy"]
