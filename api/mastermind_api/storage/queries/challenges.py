"""Reading challenges, and the games that their hosts see."""

import heapq
from collections.abc import Collection, Sequence
from dataclasses import fields
from operator import attrgetter
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, Select, bindparam, select

from mastermind_api.model.records import StoredChallenge
from mastermind_api.storage.queries import common
from mastermind_api.storage.queries.players import with_names
from mastermind_api.storage.schema.tables import challenges, entrants, games
from mastermind_api.storage.schema.values import rules_from_row
from mastermind_core.challenges import DAILY_PREFIX, Challenge
from mastermind_core.standings import MAX_ROUNDS, Entrant, Totals

ALL: Select[Any] = select(challenges)
FIXED = ("rounds_key", "rounds", "host_id", "chosen_by")
CHANGING = (
    *("name", "joinable", "hide_standings", "deleted"),
    *("closes_at", "closed_by_hand", "reopened_at"),
    *("waiting", "join_code", "join_code_expires_at"),
)
ENTRANT_FIELDS = tuple(field.name for field in fields(Entrant) if field.name != "totals")
ENTRANTS = select(*entrants.c[(*ENTRANT_FIELDS, *Totals._fields)]).where(
    entrants.c.id.in_(bindparam("ids", expanding=True))
)
# The filter on the player is redundant, but it keeps PostgreSQL from scanning the table.
_OF_PLAYER = ENTRANTS.where(entrants.c.player_id == bindparam("player"))


class HostedGameRow(NamedTuple):
    game_id: str
    player_id: str
    name: str
    round: int
    status: str
    timed_out: bool
    attempts: int


def load(connection: Connection, query: Select[Any], **parameters: object) -> list[StoredChallenge]:
    return list(map(_assemble, connection.execute(query, parameters)))


def find(connection: Connection, challenge_id: str) -> StoredChallenge | None:
    return next(iter(load(connection, ALL.filter_by(id=challenge_id))), None)


def find_by_join_code(connection: Connection, code: str) -> StoredChallenge | None:
    return next(iter(load(connection, ALL.filter_by(join_code=code))), None)


def names(connection: Connection, ids: Collection[str | None]) -> dict[str, str]:
    """Of those that have one."""
    named = select(*challenges.c["id", "name"]).where(challenges.c.name.is_not(None))
    return dict(common.by_id(connection, named, list(filter(None, ids))))


def entrants_of(
    connection: Connection, player_id: str, challenge_ids: Sequence[str]
) -> dict[str, Entrant]:
    """The player's rows in those challenges, by challenge."""
    ids = [Entrant.id_of(challenge_id, player_id) for challenge_id in challenge_ids]
    found = load_entrants(connection, _OF_PLAYER, ids=ids, player=player_id)
    return {entrant.challenge_id: entrant for entrant in found}


def load_entrants(
    connection: Connection, query: Select[Any], **parameters: object
) -> list[Entrant]:
    rows: Sequence[Any] = connection.execute(query, parameters).all()
    plain = len(ENTRANT_FIELDS)
    return [
        Entrant(**dict(zip(ENTRANT_FIELDS, row, strict=False)), totals=Totals(*row[plain:]))
        for row in rows
    ]


def removed_players(
    connection: Connection, challenge_id: str, after: str, limit: int
) -> Sequence[Row[Any]]:
    """The `player_id` and `name` of each, in the order of their ids."""
    removed = select(*entrants.c["challenge_id", "player_id"]).where(entrants.c.removed)
    page = common.along_index(removed, {"challenge_id": challenge_id}, {"player_id": after}, limit)
    return connection.execute(with_names(page)).all()


def newest_first(
    connection: Connection, host_id: str | None, before: common.Newest | None, limit: int
) -> list[StoredChallenge]:
    """The challenges of one host, or of all if `host_id` is None."""
    query, hosted = ALL.filter_by(deleted=False), {"host_id": host_id} if host_id else {}
    return load(connection, common.newest_first(query, hosted, before, limit))


def entered_by(
    connection: Connection, player_id: str, before: common.Newest | None, limit: int
) -> list[StoredChallenge]:
    """Newest first, without the dailies."""
    has_entered = ~entrants.c.removed & (entrants.c.entered | (entrants.c.started > 0))
    theirs = select(entrants.c.challenge_id).filter_by(player_id=player_id).where(has_entered)
    contests = theirs.where(~entrants.c.challenge_id.startswith(DAILY_PREFIX))
    # No index has this order. Sort one player's contests here, so that no plan reads everybody's.
    ids = connection.scalars(contests).all()
    found = map(_assemble, common.by_id(connection, ALL.filter_by(deleted=False), ids))
    dated = {(stored.created_at, stored.id): stored for stored in found}
    following = (key for key in dated if before is None or key < before)
    return [dated[key] for key in heapq.nlargest(limit, following)]


def hosted_games(
    connection: Connection,
    challenge_id: str,
    player_id: str | None,
    after: tuple[int, str] | None,
    limit: int,
) -> list[HostedGameRow]:
    """By player and then round. `after` is a round and its player."""
    last_round, last_player = after or (0, "")
    # Cap the cursor's round, as PostgreSQL fails on a number too large for the column.
    start = max((last_player, min(last_round, MAX_ROUNDS)), (player_id or "", 0))
    progress = ("round", "status", "timed_out", "attempts")
    page = common.along_index(
        select(*games.c[("id", "player_id", "challenge_id", *progress)]),
        {"challenge_id": challenge_id},
        {"player_id": start[0], "round": start[1]},
        limit,
    )
    return [
        HostedGameRow(row.id, row.player_id, row.name, *attrgetter(*progress)(row))
        for row in connection.execute(with_names(page))
        if player_id in (None, row.player_id)
    ]


def _assemble(row: Row[Any]) -> StoredChallenge:
    rules, plain = rules_from_row(row), {name: getattr(row, name) for name in FIXED + CHANGING}
    challenge = Challenge(row.id, rules, row.code and rules.from_letters(row.code), **plain)
    return StoredChallenge(challenge, row.created_at)
