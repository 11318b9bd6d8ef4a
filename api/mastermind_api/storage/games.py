"""Reading games, many at once where that can be."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

from sqlalchemy import Connection, Row, Select, String, bindparam, cast, func, select, tuple_

from mastermind_api.model.clock import Micros
from mastermind_api.model.records import StoredGame
from mastermind_api.storage.tables import games, guesses, kind_from_row, rules_from_row
from mastermind_core import Game, Status, Turn

BY_ID = select(games).where(games.c.id.in_(bindparam("ids", expanding=True)))
_GUESSES = (
    select(guesses)
    .where(guesses.c.game_number.in_(bindparam("numbers", expanding=True)))
    .order_by(guesses.c.game_number, guesses.c.attempt)
)
_STATUSES = {status.value: status for status in Status}


def find_all(connection: Connection, ids: Collection[str]) -> list[StoredGame]:
    return load(connection, BY_ID, ids=list(ids))


def find_watched(connection: Connection, watch_id: str) -> StoredGame | None:
    return next(iter(load(connection, select(games).where(games.c.watch_id == watch_id))), None)


def newest_first(
    connection: Connection,
    *,
    player_id: str | None,
    status: str | None,
    challenge_id: str | None,
    before: tuple[Micros, str] | None,
    limit: int,
) -> list[StoredGame]:
    wanted = {"player_id": player_id, "status": status, "challenge_id": challenge_id}
    query = select(games).filter_by(**{name: value for name, value in wanted.items() if value})
    if before is not None:
        # The first condition follows from the second, and is the one that an index can serve.
        query = query.where(
            games.c.created_at <= before[0], tuple_(games.c.created_at, games.c.id) < before
        )
    query = query.order_by(games.c.created_at.desc(), games.c.id.desc()).limit(limit)
    return load(connection, query)


def versions(connection: Connection, ids: Collection[str]) -> dict[str, int]:
    # As one row: the driver gives up the GIL for each, and a busy worker keeps it.
    pairs = func.aggregate_strings(games.c.id + ":" + cast(games.c.version, String), " ")
    query = select(pairs).where(games.c.id.in_(bindparam("ids", expanding=True)))
    found = (
        pair.split(":") for pair in (connection.scalar(query, {"ids": list(ids)}) or "").split()
    )
    return {game_id: int(version) for game_id, version in found}


def load(connection: Connection, query: Select[Any], **parameters: object) -> list[StoredGame]:
    rows = connection.execute(query, parameters).all()
    turns: dict[int, list[Turn]] = defaultdict(list)
    times: dict[int, list[Micros]] = defaultdict(list)
    if numbers := [row.number for row in rows if row.attempts]:
        played = connection.execute(_GUESSES, {"numbers": numbers}).all()
        for number, _, guess, exact, misplaced, created_at in played:
            turns[number].append(Turn(guess, exact, misplaced))
            times[number].append(created_at)
    return [_assemble(row, turns[row.number], times[row.number]) for row in rows]


def _assemble(row: Row[Any], turns: list[Turn], times: list[Micros]) -> StoredGame:
    return StoredGame(
        id=row.id,
        watch_id=row.watch_id,
        salt=row.salt,
        player_id=row.player_id,
        kind=kind_from_row(row),
        created_at=row.created_at,
        game=Game(rules_from_row(row), row.code, tuple(turns), _STATUSES[row.status]),
        updated_at=row.updated_at,
        guessed_at=tuple(times),
        hints_used=row.hints_used,
        version=row.version,
        number=row.number,
    )
