"""Reading and writing games. Most functions take many at once, as a batch needs."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, Select, String, bindparam, cast, func, select, tuple_

from mastermind_api.model.clock import Micros
from mastermind_api.model.records import StoredGame
from mastermind_api.storage.tables import games, guesses, rules_from_row, rules_to_row
from mastermind_core import Game, Status, Turn


class Loaded(NamedTuple):
    number: int
    stored: StoredGame


_BY_ID = select(games).where(games.c.id.in_(bindparam("ids", expanding=True)))
# Locks are taken in one order, so that two servers' batches cannot deadlock.
_LOCK_BY_ID = _BY_ID.order_by(games.c.number).with_for_update()
_GUESSES = (
    select(guesses)
    .where(guesses.c.game_number.in_(bindparam("numbers", expanding=True)))
    .order_by(guesses.c.game_number, guesses.c.attempt)
)
_UPDATE = games.update().where(games.c.number == bindparam("row"))
_INSERT_GAME, _INSERT_GUESS = games.insert(), guesses.insert()
_STATUSES = {status.value: status for status in Status}


def lock(connection: Connection, ids: Collection[str]) -> list[Loaded]:
    """The games that exist, which nobody else can change until the transaction ends."""
    return _load(connection, _LOCK_BY_ID, ids=list(ids))


def find_all(connection: Connection, ids: Collection[str]) -> list[StoredGame]:
    return [loaded.stored for loaded in _load(connection, _BY_ID, ids=list(ids))]


def find_watched(connection: Connection, watch_id: str) -> StoredGame | None:
    return _first(connection, select(games).where(games.c.watch_id == watch_id))


def find_entry(connection: Connection, player_id: str, challenge_id: str) -> StoredGame | None:
    entered = (games.c.player_id == player_id) & (games.c.challenge_id == challenge_id)
    return _first(connection, select(games).where(entered))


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
    return [loaded.stored for loaded in _load(connection, query)]


def versions(connection: Connection, ids: Collection[str]) -> dict[str, int]:
    # As one row: the driver gives up the interpreter lock for each, and a busy worker keeps it.
    pairs = func.aggregate_strings(games.c.id + ":" + cast(games.c.version, String), " ")
    query = select(pairs).where(games.c.id.in_(bindparam("ids", expanding=True)))
    found = (
        pair.split(":") for pair in (connection.scalar(query, {"ids": list(ids)}) or "").split()
    )
    return {game_id: int(version) for game_id, version in found}


def insert(connection: Connection, new: Collection[StoredGame]) -> None:
    rows = [
        {
            **rules_to_row(stored.game.rules),
            **_progress(stored),
            "id": stored.id,
            "watch_id": stored.watch_id,
            "code": stored.game.code,
            "salt": stored.salt,
            "status": stored.game.status.value,
            "created_at": stored.created_at,
            "player_id": stored.player_id,
            "challenge_id": stored.challenge_id,
            "code_chosen": stored.code_chosen,
        }
        for stored in new
    ]
    connection.execute(_INSERT_GAME, rows)


def update(connection: Connection, changes: Collection[tuple[Loaded, StoredGame]]) -> None:
    """Write each locked game's newer version."""
    new_guesses, going_on, ended = [], [], []
    for (number, before), after in changes:
        for index in range(len(before.guessed_at), len(after.guessed_at)):
            guess, exact, misplaced = after.game.turns[index]
            new_guesses.append(
                {
                    "game_number": number,
                    "attempt": index + 1,
                    "guess": guess,
                    "exact": exact,
                    "misplaced": misplaced,
                    "created_at": after.guessed_at[index],
                }
            )
        # SQLite rewrites the indexes of every column that is set, even to the same value.
        if after.game.is_over:
            ended.append({"row": number, **_progress(after), "status": after.game.status.value})
        else:
            going_on.append({"row": number, **_progress(after)})
    for statement, rows in ((_INSERT_GUESS, new_guesses), (_UPDATE, going_on), (_UPDATE, ended)):
        if rows:
            connection.execute(statement, rows)


def delete(connection: Connection, ids: Collection[str]) -> None:
    connection.execute(games.delete().where(games.c.id.in_(ids)))


def ids_of_player(connection: Connection, player_id: str, limit: int) -> Sequence[str]:
    query = select(games.c.id).where(games.c.player_id == player_id).limit(limit)
    return connection.scalars(query).all()


def _progress(stored: StoredGame) -> dict[str, Any]:
    return {
        "attempts": len(stored.guessed_at),
        "hints_used": stored.hints_used,
        "version": stored.version,
        "updated_at": stored.updated_at,
    }


def _first(connection: Connection, query: Select[Any]) -> StoredGame | None:
    return next((loaded.stored for loaded in _load(connection, query)), None)


def _load(connection: Connection, query: Select[Any], **parameters: object) -> list[Loaded]:
    rows = connection.execute(query, parameters).all()
    turns: dict[int, list[Turn]] = defaultdict(list)
    times: dict[int, list[Micros]] = defaultdict(list)
    if numbers := [row.number for row in rows if row.attempts]:
        played = connection.execute(_GUESSES, {"numbers": numbers}).all()
        for number, _, guess, exact, misplaced, created_at in played:
            turns[number].append(Turn(guess, exact, misplaced))
            times[number].append(created_at)
    return [_assemble(row, turns[row.number], times[row.number]) for row in rows]


def _assemble(row: Row[Any], turns: list[Turn], times: list[Micros]) -> Loaded:
    stored = StoredGame(
        id=row.id,
        watch_id=row.watch_id,
        salt=row.salt,
        player_id=row.player_id,
        challenge_id=row.challenge_id,
        code_chosen=row.code_chosen,
        created_at=row.created_at,
        game=Game(rules_from_row(row), row.code, tuple(turns), _STATUSES[row.status]),
        updated_at=row.updated_at,
        guessed_at=tuple(times),
        hints_used=row.hints_used,
        version=row.version,
    )
    return Loaded(row.number, stored)
