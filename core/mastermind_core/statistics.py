"""A player's record on each board."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from mastermind_core.game import Status
from mastermind_core.kinds import Kind


class BoardShape(NamedTuple):
    code_size: int
    nb_colors: int
    allow_repeats: bool


class Tally(NamedTuple):
    """A group of a player's games that agree in every field here. `games` is how many."""

    board: BoardShape
    kind: Kind
    status: Status
    attempts: int
    hints_used: int
    games: int


class BoardRecord(NamedTuple):
    board: BoardShape
    played: int
    won: int
    hinted: int
    distribution: dict[int, int]  # Attempts, to the number of wins without hints.

    @property
    def average_attempts(self) -> float | None:
        wins = sum(self.distribution.values())
        return sum(n * games for n, games in self.distribution.items()) / wins if wins else None


def board_records(tallies: Iterable[Tally]) -> list[BoardRecord]:
    """Smallest board first. A game counts once it has ended, and only if it was fair."""
    counted = defaultdict(list)
    for tally in tallies:
        if tally.status is not Status.IN_PROGRESS and tally.kind.is_fair:
            counted[tally.board].append(tally)
    return [_record(board, counted[board]) for board in sorted(counted)]


def _record(board: BoardShape, tallies: list[Tally]) -> BoardRecord:
    won = [tally for tally in tallies if tally.status is Status.WON]
    unaided: Counter[int] = Counter()
    for tally in won:
        if not tally.hints_used:
            unaided[tally.attempts] += tally.games
    return BoardRecord(
        board,
        played=sum(tally.games for tally in tallies),
        won=sum(tally.games for tally in won),
        hinted=sum(tally.games for tally in tallies if tally.hints_used),
        distribution=dict(sorted(unaided.items())),
    )
