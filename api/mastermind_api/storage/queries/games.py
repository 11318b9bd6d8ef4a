"""Reading games, many at once where that can be."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import reduce
from typing import Any

from sqlalchemy import BindParameter, Connection, Row, Select, String, bindparam, cast, func, select

from mastermind_api.model.clock import Micros
from mastermind_api.model.records import StoredGame
from mastermind_api.storage.queries import common
from mastermind_api.storage.schema.tables import RULE_NAMES, challenges, games, guesses
from mastermind_api.storage.schema.values import kind_of, rules_of
from mastermind_core import Game, Status, Turn
from mastermind_core.share import MAX_ROWS

_COLUMNS = (
    *games.c["number", "id", "watch_id", "salt", "player_id"],
    *games.c["challenge_id", "round", "duel_id", "code_chosen"],
    *games.c["code", "status", "timed_out", "created_at", "updated_at", "hints_used", "version"],
    games.c.attempts,
    *games.c[RULE_NAMES],
)
_ALL = select(*_COLUMNS)
BY_ID = _ALL.where(games.c.id.in_(bindparam("ids", expanding=True)))
_NUMBERS: BindParameter[Any] = bindparam("numbers", expanding=True)
_EVERY_GUESS = select(guesses).where(guesses.c.game_number.in_(_NUMBERS))
_FIRST_GUESSES = _EVERY_GUESS.where(guesses.c.attempt <= MAX_ROWS)
_LAST_GUESSES = (
    select(guesses)
    .join(
        games, (games.c.number == guesses.c.game_number) & (games.c.attempts == guesses.c.attempt)
    )
    .where(games.c.number.in_(_NUMBERS), games.c.attempts > MAX_ROWS)
)
# Stands for each turn that a list does not read, so that the game still knows its length. Reading
# them all made a page of very long games take 13 times as long, and doubled the worker's memory.
_UNREAD = Turn("", 0, 0)
_OVERDUE = select(games.c.id).where(games.c.deadline < bindparam("now"))
_LONGEST_OVERDUE = _OVERDUE.order_by(games.c.deadline).limit(bindparam("limit"))
_STATUSES = {status.value: status for status in Status}


def find_all(connection: Connection, ids: Collection[str]) -> dict[str, StoredGame]:
    return {stored.id: stored for stored in load(connection, BY_ID, ids=list(ids))} if ids else {}


def find_watched(connection: Connection, watch_id: str) -> StoredGame | None:
    return next(iter(load(connection, _ALL.where(games.c.watch_id == watch_id))), None)


def newest_first(
    connection: Connection,
    *,
    player_id: str | None,
    status: str | None,
    challenge_id: str | None,
    before: common.Newest | None,
    limit: int,
) -> list[StoredGame]:
    """For summaries: of a long game, only the turns that its `share` shows are read."""
    if challenge_id and player_id:  # No index sorts these by age, so sort them: 1,000 at most.
        rounds = select(func.coalesce(func.max(challenges.c.rounds), 0))
        most = rounds.where(challenges.c.id == challenge_id).scalar_subquery()
        entrant = {"challenge_id": challenge_id, "player_id": player_id}
        theirs = select(common.along_index(_ALL, entrant, {"round": 0}, most).subquery())
        query = theirs.filter_by(status=status) if status else theirs
        query = common.newest_first(query, {}, before, limit)
    else:
        wanted = {"challenge_id": challenge_id, "player_id": player_id, "status": status}
        filters = {name: value for name, value in wanted.items() if value}
        query = common.newest_first(_ALL, filters, before, limit)
    return _complete(connection, connection.execute(query).all(), _FIRST_GUESSES, _LAST_GUESSES)


def overdue(connection: Connection, now: Micros, limit: int) -> tuple[Sequence[str], int]:
    """The ids of the open games that are longest past their deadline, and how many there are."""
    ids = connection.scalars(_LONGEST_OVERDUE, {"now": now, "limit": limit}).all()
    if len(ids) < limit:
        return ids, len(ids)
    count = _OVERDUE.with_only_columns(func.count(games.c.deadline))
    return ids, connection.execute(count, {"now": now}).scalar_one()


def won_in(
    connection: Connection, challenge_id: str
) -> Iterator[tuple[str, str, int, int, float | None]]:
    """The id, player, round, attempts and `expected_attempts` of each won game.

    A player's games come as one text. Each row lets go of the GIL, which under load costs far more
    than splitting it.
    """
    columns = games.c["id", "round", "attempts", "expected_attempts"]
    cells: list[Any] = [func.coalesce(cast(column, String), "") for column in columns]
    game = reduce(lambda left, right: left + "," + right, cells)
    won = select(games.c.player_id, func.aggregate_strings(game, " ")).group_by(games.c.player_id)
    theirs = won.where(games.c.challenge_id == challenge_id, games.c.status == Status.WON.value)
    for player_id, text in connection.execute(theirs):
        for game_id, round, attempts, mark in (one.split(",") for one in text.split()):
            yield game_id, player_id, int(round), int(attempts), float(mark) if mark else None


def turns_in_letters(connection: Connection, ids: Sequence[str]) -> dict[str, list[Turn]]:
    """By game. It costs far less than loading the games whole."""
    played = select(games.c.id, *guesses.c[Turn._fields]).join_from(games, guesses)
    turns = defaultdict(list)
    for game_id, *turn in common.by_id(connection, played.order_by(guesses.c.attempt), ids):
        turns[game_id].append(Turn(*turn))
    return turns


def versions(connection: Connection, ids: Sequence[str]) -> dict[str, int]:
    return dict(common.by_id(connection, select(games.c.id, games.c.version), ids))


def attempts(connection: Connection, ids: Sequence[str]) -> dict[str, int]:
    return dict(common.by_id(connection, select(games.c.id, games.c.attempts), ids))


def load(connection: Connection, query: Select[Any], **parameters: object) -> list[StoredGame]:
    return _complete(connection, connection.execute(query, parameters).all(), _EVERY_GUESS)


def _complete(
    connection: Connection, rows: Sequence[Row[Any]], *guess_queries: Select[Any]
) -> list[StoredGame]:
    turns = {row[0]: [_UNREAD] * row.attempts for row in rows}
    times = {number: [0] * len(played) for number, played in turns.items()}
    if numbers := [number for number, played in turns.items() if played]:
        for query in guess_queries:
            found: Sequence[Any] = connection.execute(query, {"numbers": numbers}).all()
            for number, attempt, guess, exact, misplaced, created_at in found:
                turns[number][attempt - 1] = Turn(guess, exact, misplaced)
                times[number][attempt - 1] = created_at
    return [_assemble(row, turns[row[0]], times[row[0]]) for row in rows]


def _assemble(row: Sequence[Any], turns: list[Turn], times: list[Micros]) -> StoredGame:
    # Unpack by position, which is far faster than reading a row by name.
    number, game_id, watch_id, salt, player_id, challenge_id, round, duel_id, chosen, *rest = row
    code, status, timed_out, created_at, updated_at, hints_used, version, _, *rule_columns = rest
    rules = rules_of(*rule_columns)
    if rules.palette:
        turns = [turn._replace(guess=rules.from_letters(turn.guess)) for turn in turns]
    return StoredGame(
        id=game_id,
        watch_id=watch_id,
        salt=salt,
        player_id=player_id,
        kind=kind_of(challenge_id, round, duel_id, chosen),
        created_at=created_at,
        game=Game(rules, rules.from_letters(code), tuple(turns), _STATUSES[status], timed_out),
        updated_at=updated_at,
        guessed_at=tuple(times),
        hints_used=hints_used,
        version=version,
        number=number,
    )
