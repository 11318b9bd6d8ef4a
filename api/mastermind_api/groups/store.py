"""The SQL of groups and their members."""

import heapq
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import asdict, fields
from datetime import date
from typing import Any, NamedTuple

from sqlalchemy import BigInteger, ColumnElement, Connection, Select, case, cast, func, select

from mastermind_api.clock import Micros
from mastermind_api.db.queries import Newest, by_id, newest_rows
from mastermind_api.db.repository import Repository
from mastermind_api.db.tables import entrants, games, groups, members, players, tokens, users
from mastermind_api.errors import GroupNotFound
from mastermind_core import daily
from mastermind_core.challenges import DAILY_PREFIX
from mastermind_core.groups import Group

_ALL = select(*groups.c[tuple(field.name for field in fields(Group))])
_MEMBERS = select(*members.c["group_id", "player_id", "joined_at"])
_GROUPS_AT_ONCE = 100
_FIGURE = 10_000  # More than a year's points.


class Member(NamedTuple):
    group_id: str
    player_id: str
    joined_at: Micros

    @staticmethod
    def id_of(group_id: str, player_id: str) -> str:
        return f"{group_id}:{player_id}"

    @property
    def id(self) -> str:
        return self.id_of(self.group_id, self.player_id)


class Result(NamedTuple):
    """A member's dailies in some period."""

    player_id: str
    name: str
    points: int
    played: int
    won: int


def get(connection: Connection, group_id: str) -> Group:
    if (row := connection.execute(_ALL.filter_by(id=group_id)).first()) is None:
        raise GroupNotFound
    return Group(*row)


def is_member(connection: Connection, group_id: str, player_id: str) -> bool:
    row = select(members.c.id).filter_by(id=Member.id_of(group_id, player_id))
    return connection.scalar(row) is not None


def joined_by(connection: Connection, player_id: str) -> Sequence[str]:
    """The ids of the groups that the player is in."""
    return connection.scalars(select(members.c.group_id).filter_by(player_id=player_id)).all()


def newest_first(
    connection: Connection,
    owner_id: str | None,
    also: Sequence[str],
    before: Newest | None,
    limit: int,
) -> list[Group]:
    """The groups of one owner and those with the ids in `also`, or all if there is no owner."""
    owned = newest_rows(_ALL, {"owner_id": owner_id} if owner_id else {}, before, limit)
    rows = [*connection.execute(owned), *by_id(connection, _ALL, also)]
    dated = {(row.created_at, row.id): Group(*row) for row in rows}
    following = (key for key in dated if before is None or key < before)
    return [dated[key] for key in heapq.nlargest(limit, following)]


def results(connection: Connection, group_id: str, dates: Sequence[date]) -> list[Result]:
    # A subquery for each member keeps both databases to that member's stretch of the index. It
    # gives only one number, so the three sums are its digits in base `_FIGURE`.
    is_won = case((entrants.c.points > 0, _FIGURE**2), else_=0)
    sums = select(cast(func.sum(entrants.c.points + _FIGURE + is_won), BigInteger))
    sums = sums.where(entrants.c.player_id == members.c.player_id, _counts_in(dates))
    name = select(players.c.name).where(players.c.id == members.c.player_id)
    found = []
    for player_id, player_name, total in _for_members(connection, group_id, name, sums):
        rest, points = divmod(total or 0, _FIGURE)
        won, played = divmod(rest, _FIGURE)
        found.append(Result(player_id, player_name, points, played, won))
    return found


def days(
    connection: Connection, player_ids: Collection[str], dates: Sequence[date]
) -> dict[str, dict[str, int]]:
    """By player: the points of each date that they played."""
    query = select(*entrants.c["player_id", "challenge_id", "points"]).where(_counts_in(dates))
    rows: Sequence[Any] = connection.execute(
        query.where(entrants.c.player_id.in_(player_ids))
    ).all()
    found = defaultdict[str, dict[str, int]](dict)
    for player_id, challenge_id, points in sorted(map(tuple, rows)):
        found[player_id][challenge_id.removeprefix(DAILY_PREFIX)] = points
    return found


def game_ids(connection: Connection, group_id: str, day: date) -> list[str]:
    """Of the members' games in that daily."""
    theirs = select(games.c.id).filter_by(challenge_id=daily.id_of(day))
    theirs = theirs.where(games.c.player_id == members.c.player_id)
    return [id for _, id in _for_members(connection, group_id, theirs) if id]


def external_ids(
    connection: Connection, token_hash: str | None, player_ids: Collection[str]
) -> dict[str, str]:
    """By player, for those who are users of the bot that holds this token."""
    holder_id = connection.scalar(select(tokens.c.player_id).filter_by(hash=token_hash))
    if holder_id is None:
        return {}
    known = select(*users.c["player_id", "bot_id", "external_id"])
    rows = connection.execute(known.where(users.c.player_id.in_(player_ids)))
    return {row.player_id: row.external_id for row in rows if row.bot_id == holder_id}


def _counts_in(dates: Sequence[date]) -> ColumnElement[bool]:
    first, last = daily.id_of(dates[0]), daily.id_of(dates[-1])
    id = entrants.c.challenge_id
    return (id >= first) & (id <= last) & entrants.c.points.is_not(None)


def _for_members(connection: Connection, group_id: str, *values: Select[Any]) -> Sequence[Any]:
    """Each member's id, and what these subqueries give for them."""
    query = select(members.c.player_id, *(value.scalar_subquery() for value in values))
    return connection.execute(query.where(members.c.group_id == group_id)).all()


class Groups(Repository[Group]):
    _KEY = groups.c.id

    def require(self, group_id: str) -> Group:
        if (group := self.get(group_id)) is None:
            raise GroupNotFound
        return group

    def with_external_id(self, owner_id: str, external_id: str) -> Group | None:
        self._load_where(groups.c.owner_id == owner_id, groups.c.external_id == external_id)
        wanted = owner_id, external_id
        return next(
            (one for one in self._known() if (one.owner_id, one.external_id) == wanted), None
        )

    def some_of_owner(self, owner_id: str) -> tuple[list[Group], bool]:
        """As many of the player's groups as suit a short transaction, and whether that is all."""
        is_all = self._load_where(groups.c.owner_id == owner_id) < _GROUPS_AT_ONCE
        return [group for group in self._known() if group.owner_id == owner_id], is_all

    def _load_where(self, *conditions: ColumnElement[bool]) -> int:
        self._require_job()
        query = select(groups.c.id).where(*conditions).limit(_GROUPS_AT_ONCE)
        self.get_all(ids := self._connection.scalars(query).all())
        return len(ids)

    def _select(self, ids: Collection[str]) -> Iterable[Group]:
        locking = _ALL.where(groups.c.id.in_(ids)).with_for_update(skip_locked=True)
        return (Group(*row) for row in self._connection.execute(locking))

    def _insert(self, records: list[Group]) -> None:
        self._connection.execute(groups.insert(), list(map(asdict, records)))

    def _update(self, changes: list[tuple[Group, Group]]) -> None:
        for _, group in changes:
            row = groups.update().filter_by(id=group.id)
            self._connection.execute(row.values(**asdict(group), version=groups.c.version + 1))

    def _delete(self, ids: list[str]) -> None:
        self._connection.execute(groups.delete().where(groups.c.id.in_(ids)))


class Members(Repository[Member]):
    """Members are not locked. Get their group first, which locks that."""

    def find(self, group: Group, player_id: str) -> Member | None:
        return self.get(Member.id_of(group.id, player_id))

    def group_ids_of(self, player_id: str) -> set[str]:
        """Of the groups that the player is in. It needs no group's lock, and so keeps no member."""
        self._require_job()
        stored = joined_by(self._connection, player_id)
        unread = {id for id in stored if Member.id_of(id, player_id) not in self._current}
        return unread | {one.group_id for one in self._known() if one.player_id == player_id}

    def earliest(self, group: Group) -> Member | None:
        self._require_job()
        # Enough rows that one is left, even if this batch has removed the earliest ones.
        query = _MEMBERS.filter_by(group_id=group.id).order_by(*members.c["joined_at", "player_id"])
        rows = self._connection.execute(query.limit(len(self._current) + 1))
        stored = [one for one in map(Member._make, rows) if one.id not in self._current]
        known = [one for one in self._known() if one.group_id == group.id]
        return min(stored + known, key=lambda one: (one.joined_at, one.player_id), default=None)

    def _select(self, ids: Collection[str]) -> Iterable[Member]:
        return map(Member._make, self._connection.execute(_MEMBERS.where(members.c.id.in_(ids))))

    def _insert(self, records: list[Member]) -> None:
        rows = [{"id": member.id, **member._asdict()} for member in records]
        self._connection.execute(members.insert(), rows)

    def _update(self, changes: list[tuple[Member, Member]]) -> None:
        """For a member who has left and joined again in one batch."""
        self._delete([member.id for _, member in changes])
        self._insert([member for _, member in changes])

    def _delete(self, ids: list[str]) -> None:
        self._connection.execute(members.delete().where(members.c.id.in_(ids)))
