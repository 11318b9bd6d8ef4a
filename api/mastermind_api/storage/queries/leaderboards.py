"""Reading leaderboards: those who have won every round of a challenge."""

from itertools import count
from typing import Any, NamedTuple

from sqlalchemy import Connection, Select, func, select, tuple_

from mastermind_api.model.clock import Micros
from mastermind_api.storage.queries.common import along_index
from mastermind_api.storage.queries.players import with_names
from mastermind_api.storage.schema.tables import entrants
from mastermind_core.rules import MAX_ATTEMPTS
from mastermind_core.standings import MAX_ROUNDS, Entrant, Winner


class LeaderboardRow(NamedTuple):
    rank: int
    name: str
    winner: Winner


_ORDER = tuple(entrants.c[Winner._fields])
_WINNERS = select(*_ORDER, entrants.c.challenge_id).where(entrants.c.won_at.is_not(None))


def ranking(
    connection: Connection, challenge_id: str, after: tuple[int, int, str] | None, limit: int
) -> list[LeaderboardRow]:
    """The best winners, or those behind the one with these attempts, milliseconds and id."""
    last = Winner(0, 0, 0, "")
    if after is not None:
        attempts, milliseconds, player_id = after
        # Cap the cursor's value, as PostgreSQL fails on a number too large for the column.
        attempts = min(attempts, MAX_ROUNDS * MAX_ATTEMPTS + 1)
        # No leaderboard shows when a game was won, so no cursor holds it: look it up.
        won_at = connection.scalar(
            select(entrants.c.won_at).filter_by(id=Entrant.id_of(challenge_id, player_id))
        )
        last = Winner(attempts, milliseconds, won_at or 0, player_id)
    page = along_index(_WINNERS, {"challenge_id": challenge_id}, last._asdict(), limit)
    return _ranked(connection, challenge_id, page)


def rank_of(connection: Connection, challenge_id: str, player_id: str) -> LeaderboardRow | None:
    theirs = _WINNERS.filter_by(id=Entrant.id_of(challenge_id, player_id))
    return next(iter(_ranked(connection, challenge_id, theirs)), None)


def results_of(connection: Connection, player_id: str) -> dict[str, Micros | None]:
    """For each challenge in which the player has ended a game: when they won it, if they did."""
    query = select(*entrants.c["challenge_id", "won_at"]).filter_by(player_id=player_id)
    rows = connection.execute(query.where(entrants.c.played > 0))
    return {row.challenge_id: row.won_at for row in rows}


def _ranked(
    connection: Connection, challenge_id: str, winners: Select[Any]
) -> list[LeaderboardRow]:
    rows = connection.execute(with_names(winners)).all()
    placed = [Winner(*row[: len(_ORDER)]) for row in rows]
    if not placed:
        return []
    ahead = _WINNERS.filter_by(challenge_id=challenge_id).where(tuple_(*_ORDER) < placed[0])
    first = connection.execute(ahead.with_only_columns(func.count())).scalar_one() + 1
    return list(map(LeaderboardRow, count(first), (row.name for row in rows), placed))
