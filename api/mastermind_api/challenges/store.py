"""The SQL of challenges and their entrants. `rankings.py` has that of their order."""

import heapq
from collections.abc import Callable, Collection, Sequence
from dataclasses import fields
from functools import partial
from operator import attrgetter
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, Select, bindparam, exists, func, select
from sqlalchemy.exc import OperationalError

from mastermind_api.clock import Micros, as_datetime
from mastermind_api.db import faults
from mastermind_api.db.engine import LOCK_WAIT_SECONDS
from mastermind_api.db.idleness import is_old_challenge
from mastermind_api.db.queries import Newest, along_index, by_id, newest_rows
from mastermind_api.db.repository import Locked, Repository
from mastermind_api.db.tables import challenges, entrants, games, players
from mastermind_api.db.values import rules_from_row, rules_to_row
from mastermind_api.errors import ChallengeNotFound
from mastermind_api.players.store import Player
from mastermind_core import daily
from mastermind_core.challenges import DAILY_PREFIX, Challenge
from mastermind_core.standings import MAX_ROUNDS, Entrant, Totals

_ALL: Select[Any] = select(challenges)
_FIXED = ("rounds_key", "rounds", "host_id", "chosen_by")
_CHANGING = (
    *("name", "joinable", "hide_standings", "deleted"),
    *("closes_at", "closed_by_hand", "reopened_at"),
    *("waiting", "join_code", "join_code_expires_at"),
)
_ENTRANT_FIELDS = tuple(field.name for field in fields(Entrant) if field.name != "totals")
_ENTRANTS = select(*entrants.c[(*_ENTRANT_FIELDS, *Totals._fields)]).where(
    entrants.c.id.in_(bindparam("ids", expanding=True))
)
# The filter on the player is redundant, but it keeps PostgreSQL from scanning the table.
_OF_PLAYER = _ENTRANTS.where(entrants.c.player_id == bindparam("player"))
# FOR KEY SHARE: allows concurrent guesses, and blocks a host's change until they have committed.
_HOLD = _ALL.where(challenges.c.id.in_(bindparam("ids", expanding=True))).with_for_update(
    read=True, key_share=True, skip_locked=True
)
_PATIENCE = "50ms"

_IDENTITY = ("challenge_id", "player_id")
_LOCK_ENTRANTS = _ENTRANTS.with_for_update(skip_locked=True)
_INSERT_ENTRANT = entrants.insert()
_UPDATE_ENTRANT = entrants.update().where(entrants.c.id == bindparam("row"))


class StoredChallenge(NamedTuple):
    challenge: Challenge
    created_at: Micros

    @property
    def id(self) -> str:
        return self.challenge.id


class HostedGameRow(NamedTuple):
    game_id: str
    player_id: str
    name: str
    round: int
    status: str
    timed_out: bool
    attempts: int


def _load(
    connection: Connection, query: Select[Any], **parameters: object
) -> list[StoredChallenge]:
    return list(map(_assemble, connection.execute(query, parameters)))


def find(connection: Connection, challenge_id: str) -> StoredChallenge | None:
    return next(iter(_load(connection, _ALL.filter_by(id=challenge_id))), None)


def named(connection: Connection, asked: str, now: Micros) -> Challenge:
    """The challenge with this id, or today's for `daily`. Raises if there is none."""
    return _named(asked, now, partial(find, connection))


def find_all(connection: Connection, ids: Sequence[str]) -> dict[str, Challenge]:
    """By id, without the deleted ones."""
    found = map(_assemble, by_id(connection, _ALL.filter_by(deleted=False), ids))
    return {stored.id: stored.challenge for stored in found}


def find_entrants(connection: Connection, ids: Sequence[str]) -> dict[str, Entrant]:
    return {one.id: one for one in _load_entrants(connection, _ENTRANTS, ids=ids)}


def find_by_join_code(connection: Connection, code: str) -> StoredChallenge | None:
    return next(iter(_load(connection, _ALL.filter_by(join_code=code))), None)


def with_names(query: Select[Any]) -> Select[Any]:
    """Adds each row's `name`: the entrant's own, or in a daily the player's.

    A join might make PostgreSQL read every player.
    """
    row, entry = query.selected_columns, entrants.alias()
    own = select(entry.c.name).where(entry.c.id == row.challenge_id + ":" + row.player_id)
    present = select(players.c.name).where(players.c.id == row.player_id)
    name = func.coalesce(own.scalar_subquery(), present.scalar_subquery())
    return query.add_columns(name.label("name"))


def names(connection: Connection, ids: Collection[str | None]) -> dict[str, str]:
    """The names of these challenges, by id. Unnamed ones are left out."""
    named = select(*challenges.c["id", "name"]).where(challenges.c.name.is_not(None))
    return dict(by_id(connection, named, list(filter(None, ids))))


def entrants_of(
    connection: Connection, player_id: str, challenge_ids: Sequence[str]
) -> dict[str, Entrant]:
    """The player's rows in those challenges, by challenge."""
    ids = [Entrant.id_of(challenge_id, player_id) for challenge_id in challenge_ids]
    found = _load_entrants(connection, _OF_PLAYER, ids=ids, player=player_id)
    return {entrant.challenge_id: entrant for entrant in found}


def _load_entrants(
    connection: Connection, query: Select[Any], **parameters: object
) -> list[Entrant]:
    rows: Sequence[Any] = connection.execute(query, parameters).all()
    plain = len(_ENTRANT_FIELDS)
    return [
        Entrant(**dict(zip(_ENTRANT_FIELDS, row, strict=False)), totals=Totals(*row[plain:]))
        for row in rows
    ]


def results_of(connection: Connection, player_id: str) -> dict[str, Micros | None]:
    """For each challenge in which the player has ended a game: when they won it, if they did."""
    query = select(*entrants.c["challenge_id", "won_at"]).filter_by(player_id=player_id)
    rows = connection.execute(query.where(entrants.c.played > 0))
    return {row.challenge_id: row.won_at for row in rows}


def removed_players(
    connection: Connection, challenge_id: str, after: str, limit: int
) -> Sequence[Row[Any]]:
    """The `player_id` and `name` of those whom the host removed, in the order of their ids."""
    removed = select(*entrants.c["challenge_id", "player_id"]).where(entrants.c.removed)
    page = along_index(removed, {"challenge_id": challenge_id}, {"player_id": after}, limit)
    return connection.execute(with_names(page)).all()


def newest_first(
    connection: Connection, host_id: str | None, before: Newest | None, limit: int
) -> list[StoredChallenge]:
    """The challenges of one host, or of all if `host_id` is None."""
    query, hosted = _ALL.filter_by(deleted=False), {"host_id": host_id} if host_id else {}
    return _load(connection, newest_rows(query, hosted, before, limit))


def entered_by(
    connection: Connection, player_id: str, before: Newest | None, limit: int
) -> list[StoredChallenge]:
    """The contests that the player has entered, newest first. Dailies are left out."""
    has_entered = ~entrants.c.removed & (entrants.c.entered | (entrants.c.started > 0))
    theirs = select(entrants.c.challenge_id).filter_by(player_id=player_id).where(has_entered)
    contests = theirs.where(~entrants.c.challenge_id.startswith(DAILY_PREFIX))
    # No index has this order. Sort one player's contests here, so that no plan reads everybody's.
    ids = connection.scalars(contests).all()
    found = map(_assemble, by_id(connection, _ALL.filter_by(deleted=False), ids))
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
    """A challenge's games, by player and round. `after` is the last round and player shown."""
    last_round, last_player = after or (0, "")
    # Cap the cursor's round, as PostgreSQL fails on a number too large for the column.
    start = max((last_player, min(last_round, MAX_ROUNDS)), (player_id or "", 0))
    progress = ("round", "status", "timed_out", "attempts")
    page = along_index(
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
    rules, plain = rules_from_row(row), {name: getattr(row, name) for name in _FIXED + _CHANGING}
    challenge = Challenge(row.id, rules, row.code and rules.from_letters(row.code), **plain)
    return StoredChallenge(challenge, row.created_at)


class Challenges(Repository[StoredChallenge]):
    _KEY = challenges.c.id

    def named(self, asked: str, now: Micros) -> Challenge:
        return _named(asked, now, self.get)

    def lock(self, challenge_id: str) -> None:
        """Call it before changing a challenge. Then no guess in it is under way on any server.

        Unlike other locks it waits, briefly: a busy challenge is almost never free at once.
        """
        self._require_job()
        if self._connection.dialect.name == "sqlite":
            return
        run = self._connection.exec_driver_sql
        row = select(challenges.c.id).filter_by(id=challenge_id)
        try:
            with self._connection.begin_nested():
                run(f"SET LOCAL lock_timeout = '{_PATIENCE}'")
                self._connection.execute(row.with_for_update())
                run(f"SET LOCAL lock_timeout = '{LOCK_WAIT_SECONDS}s'")
        except OperationalError as error:
            if faults.is_lock_timeout(error):
                raise Locked from None
            raise

    def is_unused(self, stored: StoredChallenge, since: Micros) -> bool:
        """Whether it is old and has nobody in it. It is locked, so that this stays true."""
        self.lock(stored.id)
        unused = is_old_challenge(since) & ~exists().where(games.c.challenge_id == stored.id)
        unused &= ~exists().where(entrants.c.challenge_id == stored.id, entrants.c.entered)
        return bool(self._connection.scalar(select(unused).where(challenges.c.id == stored.id)))

    def replace(self, challenge: Challenge) -> None:
        self.save(StoredChallenge(challenge, self._require_read(challenge).created_at))

    def _select(self, ids: Collection[str]) -> list[StoredChallenge]:
        return _load(self._connection, _HOLD, ids=list(ids))

    def _insert(self, records: list[StoredChallenge]) -> None:
        rows = [
            {
                **rules_to_row(challenge.rules),
                **_fields(challenge, "id", *_FIXED, *_CHANGING),
                "code": challenge.code and challenge.rules.to_letters(challenge.code),
                "created_at": created_at,
            }
            for challenge, created_at in records
        ]
        self._connection.execute(challenges.insert(), rows)

    def _update(self, changes: list[tuple[StoredChallenge, StoredChallenge]]) -> None:
        for (before, _), (now, _) in changes:
            # Only what changed is set: the host's erasure may have cleared the name meanwhile.
            if changed := _fields(now, *_CHANGING).items() - _fields(before, *_CHANGING).items():
                row = challenges.update().filter_by(id=now.id)
                self._connection.execute(
                    row.values(**dict(changed), version=challenges.c.version + 1)
                )

    def _delete(self, ids: list[str]) -> None:
        self._connection.execute(challenges.delete().where(challenges.c.id.in_(ids)))


class Entrants(Repository[Entrant]):
    _KEY = entrants.c.id

    def find(self, challenge: Challenge, player_id: str) -> Entrant | None:
        found = self.get(Entrant.id_of(challenge.id, player_id))
        return found and challenge.bring_up_to_date(found)

    def of(self, challenge: Challenge, player: Player) -> Entrant:
        """The player's row in the challenge, which is added if they are new to it."""
        if (found := self.find(challenge, player.id)) is None:
            self.add(found := challenge.newcomer(player.id, player.name))
        return found

    def in_contests(self, player_id: str) -> list[Entrant]:
        """All the player's rows that keep a name of their own."""
        named = (
            select(entrants.c.id).filter_by(player_id=player_id).where(entrants.c.name.is_not(None))
        )
        self.get_all(self._connection.scalars(named).all())
        return [one for one in self._known() if one.player_id == player_id and one.name]

    def _select(self, ids: Collection[str]) -> list[Entrant]:
        return _load_entrants(self._connection, _LOCK_ENTRANTS, ids=list(ids))

    def _insert(self, records: list[Entrant]) -> None:
        rows = [_fields(entrant, "id", *_IDENTITY) | _progress(entrant) for entrant in records]
        self._connection.execute(_INSERT_ENTRANT, rows)

    def _update(self, changes: list[tuple[Entrant, Entrant]]) -> None:
        rows = [{"row": entrant.id, **_progress(entrant)} for _, entrant in changes]
        self._connection.execute(_UPDATE_ENTRANT, rows)


def _progress(entrant: Entrant) -> dict[str, Any]:
    state = _fields(entrant, *(name for name in _ENTRANT_FIELDS if name not in _IDENTITY))
    keys = {"standing": entrant.rank_key, "fair_standing": entrant.fair_rank_key}
    return {**state, **entrant.totals._asdict(), **keys}


def _fields(record: object, *names: str) -> dict[str, Any]:
    return {name: getattr(record, name) for name in names}


def _named(asked: str, now: Micros, stored: Callable[[str], StoredChallenge | None]) -> Challenge:
    """A daily is stored only once somebody joins it. Until then it is made here, with a code."""
    challenge_id = daily.resolve(asked, as_datetime(now))
    if (found := stored(challenge_id)) and not found.challenge.deleted:
        return found.challenge
    if drawn := daily.draw(challenge_id, as_datetime(now)):
        return drawn
    raise ChallengeNotFound(
        "No challenge has this id. Use one from POST /challenges, `daily`, or "
        f"`daily-YYYY-MM-DD` for a date from {daily.FIRST_DATE} to today."
    )
