"""The SQL of standings and leaderboards. No query here reads a game."""

import itertools
from collections.abc import Sequence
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
    tuple_,
)

from mastermind_api.challenges.store import with_names
from mastermind_api.db.queries import along_index
from mastermind_api.db.tables import entrants
from mastermind_core.challenges import Challenge
from mastermind_core.rules import MAX_ATTEMPTS
from mastermind_core.standings import MAX_ROUNDS, UNMARKED, Entrant, Winner, shared_ranks

_STANDING, _PLAYER = bindparam("standing", type_=BigInteger), bindparam("player", type_=String)
_IN_CHALLENGE = entrants.c.challenge_id == bindparam("challenge")
_COUNT = select(func.count()).where(_IN_CHALLENGE)
_IS_UNMARKED = entrants.c.fair_standing == UNMARKED
_ALL_RANKED = _COUNT.where(entrants.c.standing.is_not(None))
_BETTER = _COUNT.where(entrants.c.standing < _STANDING)
_EQUAL_AND_EARLIER = _COUNT.where(entrants.c.standing == _STANDING, entrants.c.player_id < _PLAYER)
_AHEAD = select(_BETTER.scalar_subquery(), _EQUAL_AND_EARLIER.scalar_subquery())
_ORDER = tuple(entrants.c[Winner._fields])
_WINNERS = select(*_ORDER, entrants.c.challenge_id).where(entrants.c.won_at.is_not(None))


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

    def up_to_date(self, contest: Challenge) -> "StandingsRow":
        played = contest.rounds_played(self.played, self.late, self.reopened_at)
        return self._replace(played=played) if self.late else self


_RANKED = select(*entrants.c[StandingsRow._fields[1:-1]]).where(entrants.c.standing.is_not(None))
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


def everyone(connection: Connection, challenge_id: str) -> list[StandingsRow]:
    return _ranked(connection, _EVERYONE, {"challenge": challenge_id}, is_top=True)


def count(connection: Connection, challenge_id: str) -> int:
    return connection.execute(_ALL_RANKED, {"challenge": challenge_id}).scalar_one()


def page(
    connection: Connection, challenge_id: str, after: tuple[int, str] | None, limit: int
) -> list[StandingsRow]:
    """A page of the standings: from the top, or after the row with this standing and player."""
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


class LeaderboardRow(NamedTuple):
    rank: int
    name: str
    winner: Winner


def unmarked(connection: Connection, challenge_id: str, limit: int) -> dict[str, int]:
    """Entrants whose fair standing is not known yet, with the number of their wins."""
    query = select(*entrants.c["player_id", "won"]).where(_IN_CHALLENGE, _IS_UNMARKED).limit(limit)
    return {
        row.player_id: row.won for row in connection.execute(query, {"challenge": challenge_id})
    }


def fair_rank(connection: Connection, challenge_id: str, key: int) -> int:
    """The rank of that key, among the entrants whose fair standing is known."""
    better = _COUNT.where(entrants.c.fair_standing > UNMARKED, entrants.c.fair_standing < key)
    return connection.execute(better, {"challenge": challenge_id}).scalar_one() + 1


def count_winners(connection: Connection, challenge_id: str) -> int:
    query = _COUNT.where(entrants.c.won_at.is_not(None))
    return connection.execute(query, {"challenge": challenge_id}).scalar_one()


def winners(
    connection: Connection, challenge_id: str, after: tuple[int, int, str] | None, limit: int
) -> list[LeaderboardRow]:
    """A page of the leaderboard: from the top, or after these attempts, milliseconds and id."""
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
    return _placed(connection, challenge_id, page)


def winner(connection: Connection, challenge_id: str, player_id: str) -> LeaderboardRow | None:
    theirs = _WINNERS.filter_by(id=Entrant.id_of(challenge_id, player_id))
    return next(iter(_placed(connection, challenge_id, theirs)), None)


def _placed(connection: Connection, challenge_id: str, query: Select[Any]) -> list[LeaderboardRow]:
    rows = connection.execute(with_names(query)).all()
    placed = [Winner(*row[: len(_ORDER)]) for row in rows]
    if not placed:
        return []
    ahead = _WINNERS.filter_by(challenge_id=challenge_id).where(tuple_(*_ORDER) < placed[0])
    first = connection.execute(ahead.with_only_columns(func.count())).scalar_one() + 1
    return list(map(LeaderboardRow, itertools.count(first), (row.name for row in rows), placed))
