"""`scripts/bench measuring` tries the ranges on real strategies, and at many more sizes."""

import random
from math import comb

import pytest

from mastermind_core import intervals


def test_ranges_agree_with_the_tables():
    assert intervals.interval_of_rate(81, 263) == (0.254, 0.368)  # From Newcombe, 1998.
    assert intervals.interval_of_rate(0, 20) == (0, 0.2)
    assert intervals.interval_of_rate(20, 20) == (0.8, 1)
    assert intervals.interval_of_mean([4]) is None
    # Student's t is 2.262 for ten values, and 2.228 with the imagined eleventh, which is 11.
    assert intervals.interval_of_mean([9, 11] * 5) == (9.246, 10.793)
    assert intervals.interval_of_differences([-1, 1] * 5) == (-0.894, 0.894)
    assert intervals.interval_of_paired_rates([1] * 86 + [-1] * 150 + [0] * 1364) == (
        -0.062,
        -0.018,
    )


@pytest.mark.parametrize("games", [3, 4, 5, 10, 20, 50])
def test_a_rate_of_wins_is_held_whatever_it_is(games):
    ranges = [intervals.interval_of_rate(won, games) for won in range(games + 1)]
    for rate in (percent / 200 for percent in range(201)):
        held = (won for won, (low, high) in enumerate(ranges) if low <= rate <= high)
        assert sum(comb(games, n) * rate**n * (1 - rate) ** (games - n) for n in held) >= 0.94


@pytest.mark.parametrize("games", [3, 5, 20])
def test_a_player_who_rarely_blunders_is_held_and_is_not_told_from_themselves(games):
    chance, held, told_apart = random.Random(1), 0, 0

    def marks():
        return [4.34 + sum(chance.random() < 0.05 for _ in range(4)) for _ in range(games)]

    for _ in range(1000):
        low, high = intervals.interval_of_mean(first := marks())
        held += low <= 4.54 <= high
        low, high = intervals.interval_of_differences([*map(float.__sub__, first, marks())])
        told_apart += not low <= 0 <= high
    assert (held >= 940, told_apart <= 30) == (True, True)
