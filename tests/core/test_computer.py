from collections import defaultdict
from itertools import product
from statistics import fmean

import pytest

from mastermind_core import Game, Rules, score_guess
from mastermind_core.solver import plan_game
from mastermind_core.strategies import Level

CODES = ["".join(pegs) for pegs in product("ABCDEF", repeat=4)]


@pytest.mark.parametrize(
    ("level", "least", "most"),
    [(Level.EASY, 6, 8), (Level.MEDIUM, 4.57, 4.71), (Level.HARD, 4.29, 4.39)],
)
def test_each_level_has_its_average(level, least, most):
    plans = [plan_game(Rules(), level, code, seed) for seed, code in enumerate(CODES)]
    assert [plan.guesses[-1] for plan in plans] == CODES
    assert least <= fmean(len(plan.guesses) for plan in plans) <= most
    assert len({plan.guesses[0] for plan in plans}) > 300


@pytest.mark.parametrize("level", Level)
def test_it_knows_only_its_scores(level):
    next_guesses = defaultdict(set)
    for code in CODES[::5]:
        scores = ()
        for guess in plan_game(Rules(), level, code, seed=1).guesses:
            next_guesses[scores].add(guess)
            scores += (score_guess(code, guess),)
    assert {len(guesses) for guesses in next_guesses.values()} == {1}


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize(
    "rules",
    [
        Rules(hard_mode=True),
        Rules(max_attempts=2),
        Rules(3, colors="0123456789", allow_repeats=False),
        Rules(1, 26),
        Rules(5, 1),
    ],
)
def test_it_keeps_the_rules_and_never_repeats_a_guess(level, rules):
    for seed in range(5):
        plan = plan_game(
            rules, level, rules.colors[-rules.code_size :].ljust(rules.code_size, "A"), seed
        )
        game = Game.start(rules, plan.code)
        for guess in plan.guesses:
            game = game.play(guess)
        assert game.is_over
        assert len(set(plan.guesses)) == len(plan.guesses)
