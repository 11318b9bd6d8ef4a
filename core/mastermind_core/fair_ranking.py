"""How a contest's entrant did, with the luck taken out."""

from collections.abc import Collection
from typing import NamedTuple

from mastermind_core.intervals import Interval, interval_of_mean, mean_of
from mastermind_core.standings import fair_key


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
