"""Reading a contest's standings. No query here reads a game."""

from typing import Any, NamedTuple

from sqlalchemy import (
    BigInteger,
    Connection,
    Integer,
    Select,
    String,
    bindparam,
    func,
    select,
)

from mastermind_api.storage.queries.common import along_index, as_one_text, rows_in
from mastermind_api.storage.queries.players import with_names
from mastermind_api.storage.schema.tables import entrants
from mastermind_core.standings import Entrant, shared_ranks


class Line(NamedTuple):
    """Lines sort as they rank."""

    standing: int
    player_id: str
    name: str
    started: int
    played: int
    won: int
    attempts: int


Ranked = tuple[int, Line]

_ORDER = entrants.c["standing", "player_id"]
_STANDING, _PLAYER = bindparam("standing", type_=BigInteger), bindparam("player", type_=String)
_IN_CHALLENGE = entrants.c.challenge_id == bindparam("challenge")
_RANKED = select(*_ORDER, *entrants.c[(*Line._fields[3:], "challenge_id")]).where(
    entrants.c.standing.is_not(None)
)


def _as_lines(ranked: Select[Any]) -> Select[Any]:
    return as_one_text(select(*with_names(ranked).subquery().c[Line._fields]))


_EVERYONE = _as_lines(_RANKED.where(_IN_CHALLENGE))
_PAGE = _as_lines(
    along_index(
        _RANKED,
        {"challenge_id": bindparam("challenge")},
        {"standing": _STANDING, "player_id": _PLAYER},
        bindparam("limit", type_=Integer),
    )
)
_ONE = _as_lines(_RANKED.where(entrants.c.id == bindparam("id")))
_COUNT = select(func.count()).where(_IN_CHALLENGE)
_AHEAD = select(
    _COUNT.where(entrants.c.standing < _STANDING).scalar_subquery(),
    _COUNT.where(
        entrants.c.standing == _STANDING, entrants.c.player_id < _PLAYER
    ).scalar_subquery(),
)


def everyone(connection: Connection, challenge_id: str) -> list[Ranked]:
    return _ranked(_lines(connection.scalar(_EVERYONE, {"challenge": challenge_id})))


def page(
    connection: Connection, challenge_id: str, after: tuple[int, str] | None, limit: int
) -> list[Ranked]:
    """The best, or those behind this standing and player."""
    standing, player_id = after or (-1, "")
    asked = {"challenge": challenge_id, "standing": standing, "player": player_id, "limit": limit}
    lines = _lines(connection.scalar(_PAGE, asked))
    if after is None or not lines:
        return _ranked(lines)
    return _ranked(lines, *_ahead(connection, challenge_id, lines[0].standing, lines[0].player_id))


def of_player(connection: Connection, challenge_id: str, player_id: str) -> Ranked | None:
    lines = _lines(connection.scalar(_ONE, {"id": Entrant.id_of(challenge_id, player_id)}))
    return (
        _ranked(lines, *_ahead(connection, challenge_id, lines[0].standing))[0] if lines else None
    )


def _ahead(
    connection: Connection, challenge_id: str, standing: int, player_id: str = ""
) -> tuple[int, int]:
    """How many are better, and how many level and listed before the player."""
    asked = {"challenge": challenge_id, "standing": standing, "player": player_id}
    better, level = connection.execute(_AHEAD, asked).one()
    return better, level


def _lines(text: str | None) -> list[Line]:
    return sorted(
        Line(int(standing), player_id, name, *map(int, totals))
        for standing, player_id, name, *totals in rows_in(text)
    )


def _ranked(lines: list[Line], better: int = 0, level: int = 0) -> list[Ranked]:
    ranks = shared_ranks((line.standing for line in lines), better, level)
    return list(zip(ranks, lines, strict=True))
