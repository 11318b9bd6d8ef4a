"""How a contest's entrant did, with the luck taken out."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from mastermind_core.intervals import Interval, interval_of_mean, mean_of
from mastermind_core.standings import fair_key

# Two 95% ranges that just touch are far more than 95% sure to differ, since both players would
# have to be at their extremes at once. Ranges that are narrowed by this much touch at about 95%.
_FOR_A_PAIR = math.sqrt(0.5)


class Win(NamedTuple):
    attempts: int
    expected_attempts: float | None  # None while its luck is not known.


class FairScore(NamedTuple):
    won: int
    attempts: int  # Summed over won rounds, as in the standings.
    expected_attempts: float | None
    expected_attempts_interval: Interval | None

    @classmethod
    def of(cls, wins: Collection[Win]) -> "FairScore":
        marks = [win.expected_attempts for win in wins if win.expected_attempts is not None]
        attempts = sum(win.attempts for win in wins)
        return cls(len(wins), attempts, mean_of(marks), interval_of_mean(marks))

    @property
    def rank_key(self) -> int:
        return fair_key(self.won, self.expected_attempts)


def rank_ranges(ranked: Sequence[FairScore]) -> Iterator[tuple[int, int]]:
    """For each score, the best and the worst rank that chance leaves open. The best come first.

    More wins are always ahead. Of equal wins, a player is ahead of those whom they clearly beat.
    """
    ahead = 0
    for won, equals in groupby(ranked, lambda score: score.won):
        spans = list(map(_span, equals))
        lows, highs = map(sorted, zip(*spans, strict=True))
        for low, high in spans:
            best = ahead + 1 + bisect_left(highs, low)
            yield best, ahead + bisect_right(lows, high) if won else best
        ahead += len(spans)


def _span(score: FairScore) -> Interval:
    mean, ends = score.expected_attempts, score.expected_attempts_interval
    if mean is None or ends is None:
        return -math.inf, math.inf
    low, high = (mean + _FOR_A_PAIR * (end - mean) for end in ends)
    return low, high
