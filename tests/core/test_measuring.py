from collections import defaultdict
from statistics import fmean, pstdev

import pytest

from mastermind_core import Game, Rules, Turn, score_guess
from mastermind_core.solver import candidates, make_puzzle, review, review_history
from mastermind_core.solver.expectation import expected_attempts
from tests.core.test_solver import all_codes, follow_hints


def every_game(codes, guess, history=()):
    """Of a player who opens with this guess, and then plays the middle one of the codes left."""
    parts = defaultdict(list)
    for code in codes:
        parts[Turn(guess, *score_guess(code, guess))].append(code)
    for turn, part in parts.items():
        if part == [guess]:
            yield (*history, turn)
        else:
            yield from every_game(part, part[len(part) // 2], (*history, turn))


@pytest.mark.parametrize(
    ("rules", "opener"),
    [
        (Rules(), "ABCD"),
        (Rules(hard_mode=True), "AABB"),
        (Rules(3, 12), "AAB"),
        (Rules(3, 7, allow_repeats=False, repeats_in_guesses=True), "AAB"),
    ],
    ids=["classic", "hard mode", "past the exact search", "repeats in guesses"],
)
def test_over_every_secret_taking_luck_out_keeps_the_mean_and_cuts_the_spread(rules, opener):
    games = list(every_game(all_codes(rules), opener))
    attempts, expected = [len(g) for g in games], [expected_attempts(rules, g) for g in games]
    assert len(games) == rules.code_count
    assert fmean(expected) == pytest.approx(fmean(attempts), abs=0.0005)  # It has three decimals.
    assert pstdev(expected) < 0.6 * pstdev(attempts)


@pytest.mark.parametrize(("hard_mode", "optimum"), [(False, 4.34), (True, 4.367)])
@pytest.mark.parametrize("code", ["AABC", "FFFF", "BFEB"])
def test_the_best_play_gets_the_optimum_whatever_its_luck(code, hard_mode, optimum):
    assert review(follow_hints(Rules(hard_mode=hard_mode), code)).expected_attempts == optimum


def test_a_wasted_guess_costs_one_and_the_limit_plays_no_part():
    history = [("AABC", 0, 0), ("AABC", 0, 0), ("DDEF", 4, 0)]
    plain = review_history(Rules(), history[1:]).expected_attempts
    assert review_history(Rules(max_attempts=3), history).expected_attempts == round(plain + 1, 3)


def test_only_a_won_game_has_expected_attempts():
    game = Game.start(Rules(max_attempts=2), "BFEB").play("ABCD")
    assert [review(end).expected_attempts for end in (game.resign(), game.play("AAAA"))] == [
        None
    ] * 2


@pytest.mark.parametrize(
    "rules",
    [
        Rules(),
        Rules(1, 1),
        Rules(1, 4),
        Rules(4, allow_repeats=False, colors="0123456789"),
        Rules(5, 8),
    ],
)
def test_a_puzzle_has_one_answer_and_needs_every_clue(rules):
    for seed in range(10):
        puzzle = make_puzzle(rules, seed)
        clues = puzzle.history
        assert (puzzle, candidates(rules, clues)) == (make_puzzle(rules, seed), (puzzle.code,))
        for place, (guess, *score) in enumerate(clues):
            assert (guess != puzzle.code, score_guess(puzzle.code, guess)) == (True, tuple(score))
            assert len(candidates(rules, clues[:place] + clues[place + 1 :])) > 1
