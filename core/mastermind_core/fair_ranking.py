"""A contest's entrants, by wins and then by attempts with the luck taken out."""

import math
from collections.abc import Collection, Mapping
from typing import NamedTuple

from mastermind_core.intervals import Interval, interval_of_mean, mean_of
from mastermind_core.standings import shared_ranks


class Win(NamedTuple):
    attempts: int
    expected_attempts: float | None  # None while its luck is not known.


class Place(NamedTuple):
    rank: int
    player_id: str
    won: int
    attempts: int  # Summed over won rounds, as in the standings.
    expected_attempts: float | None
    expected_attempts_interval: Interval | None


def places(wins: Mapping[str, Collection[Win]]) -> list[Place]:
    """From each player's wins. Equals share a rank, and stay in the order given."""
    unranked = sorted((_place(*player) for player in wins.items()), key=_merit)
    ranks = shared_ranks(map(_merit, unranked))
    return [place._replace(rank=rank) for place, rank in zip(unranked, ranks, strict=True)]


def _place(player_id: str, wins: Collection[Win]) -> Place:
    expected = [win.expected_attempts for win in wins if win.expected_attempts is not None]
    attempts = sum(win.attempts for win in wins)
    return Place(0, player_id, len(wins), attempts, mean_of(expected), interval_of_mean(expected))


def _merit(place: Place) -> tuple[int, float]:
    return -place.won, math.inf if place.expected_attempts is None else place.expected_attempts
