"""Hints and marks when the attempts are limited."""

import dataclasses
import math
import random
from collections import defaultdict
from functools import cache

import pytest

from mastermind_core import Game, GameOver, Rules, Turn, score_guess
from mastermind_core.solver import review, suggest
from tests.core.test_solver import CLASSIC, all_codes, fitting, follow_hints, random_turns


def parts_of(codes, guess):
    parts = defaultdict(tuple)
    for code in codes:
        if code != guess:
            parts[Turn(guess, *score_guess(code, guess))] += (code,)
    return parts


def wins_by_hints(rules, history, codes):
    """The attempts taken by each of these codes that the hints find in time."""
    if len(history) == rules.max_attempts:
        return []
    hint = suggest(rules, history)
    assert (hint.strategy, hint.exhaustive) == ("optimal", True)
    wins = [len(history) + 1] * (hint.guess in codes)
    for turn, part in parts_of(codes, hint.guess).items():
        wins += wins_by_hints(rules, (*history, turn), part)
    return wins


@cache
def best_by_trying_everything(rules, codes, left):
    """Codes lost, guesses over those won, whether the guess is a mere probe, and the guess."""
    if not left:
        return len(codes), 0
    guesses = codes if rules.hard_mode else all_codes(rules)
    return min(result_of(guess, rules, codes, left) for guess in guesses)


def result_of(guess, rules, codes, left):
    parts = parts_of(codes, guess).values()
    if codes in parts:
        return (math.inf,)
    results = [best_by_trying_everything(rules, part, left - 1) for part in parts]
    lost, guesses = (sum(result[place] for result in results) for place in (0, 1))
    return lost, guesses + len(codes) - lost, guess not in codes, guess


@pytest.mark.parametrize(
    "rules",
    [
        *(Rules(3, 4), Rules(2, 8), Rules(5, 2), Rules(3, 5, allow_repeats=False)),
        *(Rules(3, 6, hard_mode=True), Rules(4, 6, hard_mode=True)),
    ],
)
def test_the_search_agrees_with_trying_everything_for_any_attempts_left(rules, effort):
    for seed in range(effort(3, 10)):
        turns = random_turns(rules, seed, most_left=24 if rules.hard_mode else 14)
        codes = fitting(rules, turns)
        for left in (1, 2, 3, 4, math.inf):
            limit = None if left == math.inf else len(turns) + left
            hint = suggest(dataclasses.replace(rules, max_attempts=limit), turns)
            assert hint.exhaustive
            best = best_by_trying_everything(rules, codes, left)
            assert result_of(hint.guess, rules, codes, left)[:-1] == best[:-1]
            assert hint.guess == best[-1] or len(turns) == 1  # A book may break a tie otherwise.


@pytest.mark.parametrize(
    ("attempts", "hard_mode", "won"),
    [(2, False, 14), (3, False, 132), (4, False, 768), (3, True, 129), (4, True, 700)],
)
def test_classic_hints_win_the_most_codes_that_can_be_won(attempts, hard_mode, won):
    rules = Rules(max_attempts=attempts, hard_mode=hard_mode)
    assert len(wins_by_hints(rules, (), all_codes(CLASSIC))) == won


@pytest.mark.parametrize(("attempts", "total"), [(5, 5626), (6, 5625)])
def test_classic_hints_win_every_code_in_the_fewest_guesses(attempts, total):
    wins = wins_by_hints(Rules(max_attempts=attempts), (), all_codes(CLASSIC))
    assert (len(wins), sum(wins)) == (1296, total)


def test_a_limit_that_the_unlimited_hints_keep_changes_none_of_them():
    for code in random.Random(1).sample(all_codes(CLASSIC), 60):
        assert follow_hints(Rules(max_attempts=6), code).turns == follow_hints(CLASSIC, code).turns


def test_a_move_that_risks_a_sure_win_is_no_longer_the_hint_nor_marked_as_good():
    game = Game.start(Rules(max_attempts=4), "FEAA").play("AABC").play("BDCD")
    codes = fitting(CLASSIC, game.turns)
    assert len(wins_by_hints(game.rules, game.turns, codes)) == len(codes)
    assert suggest(CLASSIC, game.turns).guess == "EEAA"

    risky = review(game.play("EEAA").play("EFAA")).moves[2]
    assert (risky.skill, risky.verdict) == (75, "inaccuracy")  # It wins three codes of four.
    assert risky.best_guess == suggest(game.rules, game.turns).guess
    assert review(game.play("AEAE").play("FEAA")).moves[2].verdict == "best"


def test_a_move_that_wins_fewer_codes_is_marked_by_its_wins():
    game = Game.start(Rules(max_attempts=2), "BFEB").play("AAAA").resign()
    assert review(game).moves[0].skill == round(100 * 5 / 14, 1)


def test_a_move_that_wins_one_code_fewer_is_never_good():
    game = Game.start(Rules(max_attempts=2), "BFEB").play("AABB").resign()  # 13 codes, of 14.
    assert review(game).moves[0].skill == 84.9


def test_a_hint_says_when_it_could_not_plan_for_the_limit():
    roomy, tight = (suggest(Rules(4, 7, limit), [("AABC", 0, 2)]) for limit in (6, 5))
    assert (roomy.strategy, tight.exhaustive) == ("optimal", False)


@pytest.mark.parametrize("limit", [3, None])
def test_there_is_no_hint_once_the_attempts_are_used_up(limit):
    rules, win = Rules(max_attempts=limit), ("BFEB", 4, 0)
    wrong = [("AAAA", 0, 0)] * rules.attempt_limit
    assert suggest(rules, wrong[1:]).could_win
    assert suggest(rules, [*wrong[1:], win]).guess == "BFEB"
    for history in (wrong, [*wrong, win]):
        with pytest.raises(GameOver, match=str(rules.attempt_limit)):
            suggest(rules, history)
