"""Games as other people write them, their reviews, and puzzles."""

import pytest

from mastermind_api.client import Client
from mastermind_core import Game, Rules
from tests.helpers import problem

DIGITS = {"colors": "0123456789", "allow_repeats": False, "repeats_in_guesses": True}


def history(*turns):
    return [dict(zip(("guess", "exact", "misplaced"), turn, strict=True)) for turn in turns]


@pytest.mark.parametrize(
    ("board", "typed", "guess"),
    [
        ({"colors": "123456", "code": "4213"}, "[1 2 3 4]", "1234"),
        ({"color_names": "red,green,blue", "code": "AAB"}, "['red', 'blue', \"red\"]", "ACA"),
        ({}, " (a, b, c, d)\r", "ABCD"),
        ({"colors": "AB[]", "code": "[BA]"}, "[AB]", "[AB]"),
        ({"colors": "AB[]", "code": "[BA]"}, "[ABBA]", "ABBA"),
        ({**DIGITS, "code": "5039"}, "0099", "0099"),
    ],
)
def test_a_guess_is_read_as_benchmarks_write_it(sqlite_api, board, typed, guess):
    assert sqlite_api.guess(sqlite_api.new_game(**board), typed).json()["guess"] == guess


@pytest.mark.parametrize("typed", ["[A B C D", "[A B C D)", "[[ABCD]]", "[]"])
def test_only_one_whole_pair_of_brackets_is_dropped(sqlite_api, typed):
    problem(sqlite_api.guess(sqlite_api.new_game(), typed), 422, "invalid-guess")


def test_repeats_in_guesses_frees_the_guesses_and_not_the_code(api):
    problem(api.post("/games", json={**DIGITS, "code": "5539"}), 422, "invalid-request", "repeat")
    stricter = api.post("/games", json={"repeats_in_guesses": False})
    problem(stricter, 422, "invalid-request", "repeats_in_guesses")
    game = api.play(api.new_game(**DIGITS, code="5039"), "0099")
    hint = api.post(f"/games/{game['id']}/hints").json()
    assert (game["repeats_in_guesses"], hint["exhaustive"]) == (True, False)
    api.play(game, "5039")
    assert api.get(f"/games/{game['id']}/analysis").json()["moves"][0]["could_win"] is False
    body = {**DIGITS, "code_size": 3, "history": history(("000", 1, 0))}
    assert api.post("/solve", json=body).json()["remaining"] == 216


def test_a_seed_gives_the_same_code_in_python_whatever_guesses_may_repeat(sqlite_api):
    game = sqlite_api.resign(sqlite_api.new_game(**DIGITS, code=None, seed=7))
    rules = Rules(colors="0123456789", allow_repeats=False)
    assert game["code"] == Game.start(rules, seed=7).code


def test_a_review_of_a_history_equals_the_analysis_of_its_game(sqlite_api):
    game = sqlite_api.play(sqlite_api.new_game(max_attempts=4), "AABB", "ACDE", "BFEB")
    reviewed = sqlite_api.post("/review", json={"history": game["guesses"], "max_attempts": 4})
    assert reviewed.json() == sqlite_api.get(f"/games/{game['id']}/analysis").json()
    assert reviewed.json()["expected_attempts"] > 4.34


@pytest.mark.parametrize(
    ("body", "solver_attempts"),
    [
        ({}, None),
        ({"history": history(("AABB", 1, 1))}, None),
        ({"history": history(("AABB", 1, 1)), "code": "BFEB"}, 4),
        ({"history": history(("BBFE", 1, 3), ("EBBF", 0, 4), ("BEFB", 2, 2))}, 4),
    ],
)
def test_an_unfinished_game_names_the_solvers_attempts_once_its_code_is_known(
    sqlite_api, body, solver_attempts
):
    reply = sqlite_api.post("/review", json=body).json()
    assert (reply["solver_attempts"], reply["expected_attempts"]) == (solver_attempts, None)


@pytest.mark.parametrize(
    ("turns", "more", "status", "error", "cause"),
    [
        ([("AABC", 1, 1)], {"code": "FFFF"}, 422, "contradictory-history", "attempt 1"),
        ([("AABC", 0, 0), ("AAAA", 1, 0)], {}, 422, "contradictory-history", "attempt 2"),
        ([("AABC", 9, 9)], {}, 422, "contradictory-history", "attempt 1"),
        ([("AABC", 0, 0), ("ADDD", 0, 0)], {"hard_mode": True}, 422, "invalid-guess", "Attempt 2"),
        ([("AABC", 4, 0), ("AABC", 4, 0)], {}, 409, "game-over", "after the win"),
        ([("AAAA", 0, 0), ("BBBB", 0, 0)], {"max_attempts": 1}, 409, "game-over", "max_attempts"),
        ([], {"code_size": 20}, 422, "board-too-large", "16,777,216"),
        ([], {"code": "ZZZZ"}, 422, "invalid-request", "code"),
    ],
)
def test_an_impossible_game_gets_no_review(sqlite_api, turns, more, status, error, cause):
    reply = sqlite_api.post("/review", json={"history": history(*turns), **more})
    problem(reply, status, error, cause)


def test_the_client_makes_a_puzzle_that_it_can_solve_and_review(shared_server):
    with Client(shared_server("sqlite").url) as client:
        puzzle = client.puzzle(seed=7, colors="123456")
        assert puzzle == client.puzzle(seed="7", colors="123456")
        assert client.solve(puzzle.history, colors=puzzle.colors).candidates == [puzzle.code]
        assert client.review(puzzle.history, colors=puzzle.colors).moves[-1].remaining_after == 1


@pytest.mark.parametrize("field", ["max_attempts", "hard_mode"])
def test_a_puzzle_has_no_limit_and_no_mode(sqlite_api, field):
    problem(sqlite_api.post("/puzzles", json={field: 1}), 422, "invalid-request", field)


def test_a_replys_board_can_be_sent_back_even_if_its_colors_look_like_a_count(sqlite_api):
    puzzle = sqlite_api.post("/puzzles", json={"colors": [1, 0]}).json()
    assert (puzzle["colors"], sqlite_api.post("/review", json=puzzle).status_code) == ("10", 200)
