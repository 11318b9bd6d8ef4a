"""Ranges that hold a player's true figure 95 times in 100."""

import math
from collections.abc import Sequence
from statistics import NormalDist, fmean

Interval = tuple[float, float]

_Z = NormalDist().inv_cdf(0.975)
_FEW_VALUES = {2: 12.706, 3: 4.303, 4: 3.182}  # Student's t, where the series below falls short.


def mean_of(values: Sequence[float]) -> float | None:
    return round(fmean(values), 3) if values else None


def interval_of_mean(values: Sequence[float]) -> Interval | None:
    """Of values that are never negative."""
    interval = interval_of_differences(values)
    return interval and (max(0.0, interval[0]), interval[1])


def interval_of_differences(values: Sequence[float]) -> Interval | None:
    """Of their mean, by Student's t. One value says nothing about the spread, and so has none."""
    if (count := len(values)) < 2:
        return None
    series = (_Z, 2.372, 2.823, 2.556, 1.590)  # Fisher's, in powers of 1 / (count - 1).
    t = _FEW_VALUES.get(count) or sum(term / (count - 1) ** n for n, term in enumerate(series))
    mean = fmean(values)  # `statistics.stdev` works in fractions, which is slow for a large class.
    variance = math.fsum((value - mean) ** 2 for value in values) / (count - 1)
    return _around(mean, t * math.sqrt(variance / count))


def interval_of_paired_rates(only_first: int, only_second: int, pairs: int) -> Interval:
    """Of the first's rate of wins less the second's, by Agresti and Min. It suits few pairs."""
    first, second, padded = only_first + 0.5, only_second + 0.5, pairs + 2
    margin = _Z * math.sqrt(first + second - (first - second) ** 2 / padded) / padded
    low, high = _around((first - second) / padded, margin)
    return max(-1.0, low), min(1.0, high)


def interval_of_rate(wins: int, games: int) -> Interval:
    """Wilson's, which stays between 0 and 1, and is not empty when every game is won."""
    padded = games + _Z**2
    margin = _Z * math.sqrt(wins * (games - wins) / games + _Z**2 / 4) / padded
    low, high = _around((wins + _Z**2 / 2) / padded, margin)
    return max(0.0, low), high


def _around(middle: float, margin: float) -> Interval:
    return round(middle - margin, 3), round(middle + margin, 3)
