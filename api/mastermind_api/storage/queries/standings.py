"""Reading a contest's standings. No query here reads a game."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import BigInteger, Connection, Integer, Select, String, bindparam, func, select

from mastermind_api.storage.queries.common import along_index
from mastermind_api.storage.queries.players import with_names
from mastermind_api.storage.schema.tables import entrants
from mastermind_core.standings import Entrant, shared_ranks


class StandingsRow(NamedTuple):
    rank: int
    standing: int
    player_id: str
    started: int
    played: int
    won: int
    attempts: int
    late: int
    reopened_at: int | None
    challenge_id: str
    name: str


_STANDING, _PLAYER = bindparam("standing", type_=BigInteger), bindparam("player", type_=String)
_RANKED = select(*entrants.c[StandingsRow._fields[1:-1]]).where(entrants.c.standing.is_not(None))
_IN_CHALLENGE = entrants.c.challenge_id == bindparam("challenge")
_EVERYONE = with_names(_RANKED.where(_IN_CHALLENGE).order_by(*entrants.c["standing", "player_id"]))
_ONE = with_names(_RANKED.where(entrants.c.id == bindparam("id")))
_PAGE = with_names(
    along_index(
        _RANKED,
        {"challenge_id": bindparam("challenge")},
        {"standing": _STANDING, "player_id": _PLAYER},
        bindparam("limit", type_=Integer),
    )
)
_COUNT = select(func.count()).where(_IN_CHALLENGE)
_ALL_RANKED = _COUNT.where(entrants.c.standing.is_not(None))
_BETTER = _COUNT.where(entrants.c.standing < _STANDING)
_EQUAL_AND_EARLIER = _COUNT.where(entrants.c.standing == _STANDING, entrants.c.player_id < _PLAYER)
_AHEAD = select(_BETTER.scalar_subquery(), _EQUAL_AND_EARLIER.scalar_subquery())


def everyone(connection: Connection, challenge_id: str) -> list[StandingsRow]:
    return _ranked(connection, _EVERYONE, {"challenge": challenge_id}, is_top=True)


def count(connection: Connection, challenge_id: str) -> int:
    return connection.execute(_ALL_RANKED, {"challenge": challenge_id}).scalar_one()


def page(
    connection: Connection, challenge_id: str, after: tuple[int, str] | None, limit: int
) -> list[StandingsRow]:
    """The best, or those behind this standing and player."""
    standing, player_id = after or (-1, "")
    asked = {"challenge": challenge_id, "standing": standing, "player": player_id, "limit": limit}
    return _ranked(connection, _PAGE, asked, is_top=after is None)


def of_player(connection: Connection, challenge_id: str, player_id: str) -> StandingsRow | None:
    found = _ranked(connection, _ONE, {"id": Entrant.id_of(challenge_id, player_id)}, is_top=False)
    return found[0] if found else None


def _ranked(
    connection: Connection, query: Select[Any], parameters: dict[str, Any], *, is_top: bool
) -> list[StandingsRow]:
    """Unless the rows start at the top, their ranks need a count of those ahead of them."""
    rows: Sequence[Any] = connection.execute(query, parameters).all()
    ahead = (0, 0)
    if rows and not is_top:
        standing, player_id, *_, challenge_id, _ = rows[0]
        first = {"challenge": challenge_id, "standing": standing, "player": player_id}
        ahead = tuple(connection.execute(_AHEAD, first).one())
    ranks = shared_ranks((row[0] for row in rows), *ahead)
    return [StandingsRow(rank, *row) for rank, row in zip(ranks, rows, strict=True)]
