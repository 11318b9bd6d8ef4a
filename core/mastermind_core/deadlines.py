"""When a game runs out of time. Times are in microseconds."""

from collections.abc import Sequence
from dataclasses import replace

from mastermind_core.game import Game, Status

_SECOND = 1_000_000


def deadline_of(game: Game, started_at: int, guessed_at: Sequence[int]) -> int | None:
    """The last moment at which a guess counts. None if the game has no clock, or is over."""
    whole, each = game.rules.time_limit, game.rules.guess_time_limit
    if not (whole or each) or game.is_over:
        return None
    clocks = ((started_at, whole), (guessed_at[-1] if guessed_at else started_at, each))
    return min(start + seconds * _SECOND for start, seconds in clocks if seconds)


def as_of(game: Game, deadline: int | None, now: int) -> Game:
    """The game as it stands at that time: lost, once its deadline has passed."""
    if deadline is None or now <= deadline:
        return game
    return replace(game, status=Status.LOST, timed_out=True)
