"""Reading leaderboards: those who have won every round of a challenge."""

from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, func, literal, select, tuple_

from mastermind_api.model.clock import Micros
from mastermind_api.storage.tables import entrants, players
from mastermind_core.rules import MAX_ATTEMPTS
from mastermind_core.standings import MAX_ROUNDS, Entrant, Placing


class Ranked(NamedTuple):
    rank: int
    name: str
    placing: Placing


_ORDER = tuple(entrants.c[Placing._fields])
_HAS_WON = entrants.c.won_at.is_not(None)


def ranking(
    connection: Connection, challenge_id: str, after: tuple[int, int, str] | None, limit: int
) -> list[Ranked]:
    """The best winners, or those behind the one with these attempts, milliseconds and id."""
    if after is None:
        return _ranked(connection, challenge_id, literal(True), limit)
    attempts, milliseconds, player_id = after
    # PostgreSQL raises on more than its column holds.
    attempts = min(attempts, MAX_ROUNDS * MAX_ATTEMPTS + 1)
    # No leaderboard shows when a game was won, so no cursor holds it: look it up.
    won_at = connection.scalar(
        select(entrants.c.won_at).filter_by(id=Entrant.id_of(challenge_id, player_id))
    )
    behind = tuple_(*_ORDER) > Placing(attempts, milliseconds, won_at or 0, player_id)
    return _ranked(connection, challenge_id, behind, limit)


def rank_of(connection: Connection, challenge_id: str, player_id: str) -> Ranked | None:
    theirs = entrants.c.id == Entrant.id_of(challenge_id, player_id)
    return next(iter(_ranked(connection, challenge_id, theirs, 1)), None)


def results_of(connection: Connection, player_id: str) -> dict[str, Micros | None]:
    """For each challenge in which the player has ended a game: when they won it, if they did."""
    query = select(*entrants.c["challenge_id", "won_at"]).filter_by(player_id=player_id)
    rows = connection.execute(query.where(entrants.c.played > 0))
    return {row.challenge_id: row.won_at for row in rows}


def _ranked(
    connection: Connection, challenge_id: str, condition: ColumnElement[Any], limit: int
) -> list[Ranked]:
    winners = (entrants.c.challenge_id == challenge_id) & _HAS_WON
    rows = connection.execute(
        select(players.c.name, *_ORDER)
        .join_from(entrants, players)
        .where(winners, condition)
        .order_by(*_ORDER)
        .limit(limit)
    ).all()
    if not rows:
        return []
    ahead = select(func.count()).where(winners, tuple_(*_ORDER) < tuple(rows[0][1:]))
    first = connection.execute(ahead).scalar_one() + 1
    return [Ranked(rank, row.name, Placing(*row[1:])) for rank, row in enumerate(rows, start=first)]
