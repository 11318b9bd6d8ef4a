"""What a player's games in a challenge add up to, and who ranks where."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple

from mastermind_core.errors import RemovedFromChallenge
from mastermind_core.rules import MAX_ATTEMPTS

MAX_ROUNDS = 1000
_WIN = MAX_ROUNDS * MAX_ATTEMPTS + 1  # Worth more than any number of attempts.
_FAIR_WIN = 10**8  # The same in thousandths of an attempt, with room to spare.
UNMARKED = -1  # The fair rank key of an entrant who has a win that is not marked yet.


class Entry(StrEnum):
    ENTERED = "entered"
    REMOVED = "removed"


class Totals(NamedTuple):
    """Sums over one round or many. `attempts` and `milliseconds` count won rounds only."""

    started: int = 0
    played: int = 0
    won: int = 0
    attempts: int = 0
    milliseconds: int = 0
    late: int = 0  # Ended after the closing, and so not played unless the challenge is reopened.


class Winner(NamedTuple):
    """A row of a leaderboard. Winners rank as tuples sort: by these fields, in this order."""

    attempts: int
    milliseconds: int
    won_at: int
    player_id: str


@dataclass(frozen=True, slots=True)
class Entrant:
    """A player in a challenge. Times are in microseconds."""

    challenge_id: str
    player_id: str
    chose_codes: bool = False
    removed: bool = False
    # When they had won every round. None unless they have, and are ranked.
    won_at: int | None = None
    totals: Totals = field(default_factory=Totals)
    entered: bool = False  # True if they entered explicitly, perhaps with no round started.
    reopened_at: int | None = None  # The latest reopening that the totals take into account.
    name: str | None = None  # The one that they entered with. None in a daily.
    mark: float | None = None  # The mean `expected_attempts` of their wins, once all are marked.
    points: int | None = None  # In a daily, once the game has ended in time.

    @staticmethod
    def id_of(challenge_id: str, player_id: str) -> str:
        return f"{challenge_id}:{player_id}"

    @property
    def id(self) -> str:
        return self.id_of(self.challenge_id, self.player_id)

    @property
    def entry(self) -> Entry | None:
        if self.removed:
            return Entry.REMOVED
        return Entry.ENTERED if self.entered or self.totals.started else None

    @property
    def rank_key(self) -> int | None:
        """Sorts by more wins, then fewer attempts: lower is better. None means unranked."""
        if self.chose_codes or self.entry is not Entry.ENTERED:
            return None
        return (MAX_ROUNDS - self.totals.won) * _WIN + self.totals.attempts

    @property
    def fair_rank_key(self) -> int | None:
        """As `rank_key`, with the luck taken out. A daily has no such ranking."""
        if self.rank_key is None or self.name is None:
            return None
        is_known = self.mark is not None or not self.totals.won
        return fair_key(self.totals.won, self.mark) if is_known else UNMARKED

    def recount(self, before: Totals, after: Totals, rounds: int, now: int) -> "Entrant":
        """The entrant after one round's totals have changed from `before` to `after`."""
        sums = (all - old + new for all, old, new in zip(self.totals, before, after, strict=True))
        mark = self.mark if before.won == after.won else None
        return replace(self, totals=Totals(*sums), mark=mark)._placed(rounds, now)

    def enter(self) -> "Entrant":
        return replace(self, entered=True)

    def restore(self, rounds: int, last_played_at: int) -> "Entrant":
        return replace(self, removed=False, entered=True)._placed(rounds, last_played_at)

    def remove(self) -> "Entrant":
        return replace(self, removed=True, won_at=None)

    def require_not_removed(self) -> None:
        if self.removed:
            raise RemovedFromChallenge("The host has removed you from this challenge.")

    def _placed(self, rounds: int, won_at: int) -> "Entrant":
        is_a_winner = self.totals.won >= rounds and self.rank_key is not None
        return replace(self, won_at=won_at if is_a_winner else None)


def fair_key(won: int, mark: float | None) -> int:
    """Sorts by more wins, then fewer attempts without luck. Unknown luck comes last."""
    return (MAX_ROUNDS - won) * _FAIR_WIN + (_FAIR_WIN - 1 if mark is None else round(mark * 1000))


def shared_ranks(rank_keys: Iterable[object], better: int = 0, equal: int = 0) -> Iterator[int]:
    """Ranks such as 1, 1, 3 for sorted keys. `better` and `equal` count rows on earlier pages."""
    rank = better + 1
    previous: object = None
    for position, key in enumerate(rank_keys, start=better + equal + 1):
        if previous not in (None, key):
            rank = position
        previous = key
        yield rank
