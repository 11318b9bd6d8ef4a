"""Reading challenges and their leaderboards."""

from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Row, Select, func, literal, select, tuple_

from mastermind_api.model.clock import Micros
from mastermind_api.model.records import StoredChallenge
from mastermind_api.storage.tables import challenges, players, rules_from_row, winners
from mastermind_core.challenges import Challenge, Placing
from mastermind_core.rules import MAX_ATTEMPTS


class Ranked(NamedTuple):
    rank: int
    name: str
    placing: Placing


ALL: Select[Any] = select(challenges)
_ORDER = tuple(winners.c[Placing._fields])


def load(connection: Connection, query: Select[Any]) -> list[StoredChallenge]:
    return list(map(_assemble, connection.execute(query)))


def find(connection: Connection, challenge_id: str) -> StoredChallenge | None:
    return next(iter(load(connection, ALL.filter_by(id=challenge_id))), None)


def ranking(
    connection: Connection, challenge_id: str, after: tuple[int, int, str] | None, limit: int
) -> list[Ranked]:
    """The best winners, or those behind the one with these attempts, milliseconds and id."""
    if after is None:
        return _ranked(connection, challenge_id, literal(True), limit)
    attempts, milliseconds, player_id = after
    attempts = min(attempts, MAX_ATTEMPTS + 1)  # PostgreSQL raises on more than its column holds.
    # No leaderboard shows when a game was won, so no cursor holds it: look it up.
    won_at = connection.scalar(
        select(winners.c.won_at).filter_by(player_id=player_id, challenge_id=challenge_id)
    )
    behind = tuple_(*_ORDER) > Placing(attempts, milliseconds, won_at or 0, player_id)
    return _ranked(connection, challenge_id, behind, limit)


def rank_of(connection: Connection, challenge_id: str, player_id: str) -> Ranked | None:
    return next(iter(_ranked(connection, challenge_id, winners.c.player_id == player_id, 1)), None)


def wins_of(connection: Connection, player_id: str) -> dict[str, Micros]:
    """When the player won each challenge that ranks them."""
    query = select(winners.c.challenge_id, winners.c.won_at).filter_by(player_id=player_id)
    return {row.challenge_id: row.won_at for row in connection.execute(query)}


def _ranked(
    connection: Connection, challenge_id: str, condition: ColumnElement[Any], limit: int
) -> list[Ranked]:
    in_challenge = winners.c.challenge_id == challenge_id
    rows = connection.execute(
        select(players.c.name, *_ORDER)
        .join_from(winners, players, winners.c.player_id == players.c.id)
        .where(in_challenge, condition)
        .order_by(*_ORDER)
        .limit(limit)
    ).all()
    if not rows:
        return []
    ahead = select(func.count()).where(in_challenge, tuple_(*_ORDER) < tuple(rows[0][1:]))
    first = connection.execute(ahead).scalar_one() + 1
    return [Ranked(rank, row.name, Placing(*row[1:])) for rank, row in enumerate(rows, start=first)]


def _assemble(row: Row[Any]) -> StoredChallenge:
    rules = rules_from_row(row)
    challenge = Challenge(row.id, rules, rules.from_letters(row.code), row.chosen_by)
    return StoredChallenge(challenge, row.created_at)
