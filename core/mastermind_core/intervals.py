"""Ranges that hold a player's true figure 95 times in 100. `bench/ranges.py` checks that."""

import math
from collections.abc import Sequence
from statistics import NormalDist, fmean

Interval = tuple[float, float]

_Z = NormalDist().inv_cdf(0.975)
_FEW_VALUES = {2: 12.706, 3: 4.303, 4: 3.182}  # Student's t, where the series below falls short.
# Two players are compared twice, by wins and by attempts. Ranges that are this much wider
# (2.24 deviations for 1.96) each mislead half as often, and so together no more often than one.
_FOR_TWO_COMPARISONS = 1.144


def mean_of(values: Sequence[float]) -> float | None:
    return round(fmean(values), 3) if values else None


def standard_error(values: Sequence[float]) -> float:
    mean = fmean(values)  # `statistics.stdev` works in fractions, which is slow for a large class.
    squares = math.fsum((value - mean) ** 2 for value in values)
    return math.sqrt(squares / (len(values) - 1) / len(values))


def interval_of_mean(attempts: Sequence[float]) -> Interval | None:
    """One game says nothing about the spread, and so has none.

    A few games often miss a player's rare bad move, and then look better and steadier than the
    player is. So the upper end also counts an imagined game that is a whole move worse.
    """
    if len(attempts) < 2:
        return None
    return max(0.0, _end(attempts, -1)), _end([*attempts, fmean(attempts) + 1], +1)


def interval_of_differences(extra: Sequence[float]) -> Interval | None:
    """Of one player's attempts less another's. Either may have a bad move that was not seen."""
    if len(extra) < 2:
        return None
    low, high = (
        _end([*extra, fmean(extra) + side], side * _FOR_TWO_COMPARISONS) for side in (-1, +1)
    )
    return low, high


def interval_of_paired_rates(leads: Sequence[float]) -> Interval:
    """Of one player's rate of wins less another's, from that difference on each code.

    It is Agresti and Min's, which suits few pairs, with half a game more for continuity.
    """
    lead, padded = math.fsum(leads), len(leads) + 2
    spread = math.sqrt(math.fsum(one**2 for one in leads) + 1 - lead**2 / padded)
    margin = _FOR_TWO_COMPARISONS * _Z * spread + 0.5
    low, high = (round((lead + side * margin) / padded, 3) for side in (-1, +1))
    return max(-1.0, low), min(1.0, high)


def interval_of_rate(wins: float, games: int) -> Interval:
    """Wilson's, with half a win more on each side for continuity. It stays between 0 and 1."""

    def end(side: int) -> float:
        won = min(max(wins + side / 2, 0), games)
        margin = _Z * math.sqrt(won * (games - won) / games + _Z**2 / 4)
        return abs(round((won + _Z**2 / 2 + side * margin) / (games + _Z**2), 3))

    return end(-1), end(+1)


def _end(values: Sequence[float], side: float) -> float:
    """One end of Student's range: the lower for a `side` of -1, and the upper for +1."""
    count, series = len(values), (_Z, 2.372, 2.823, 2.556, 1.590)  # Fisher's series for t.
    t = _FEW_VALUES.get(count) or sum(term / (count - 1) ** n for n, term in enumerate(series))
    return round(fmean(values) + side * t * standard_error(values), 3)
