"""Shapes of query that several tables share."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    Select,
    asc,
    bindparam,
    desc,
    select,
    tuple_,
    type_coerce,
)

from mastermind_api.clock import Micros

Newest = tuple[Micros, str]
"""The `created_at` and the id of a row."""

LATEST: Newest = (2**63 - 1, "")
_IDS_IN_A_QUERY = 10_000


def newest_rows(
    query: Select[Any],
    filters: Mapping[str, object],
    before: tuple[object, object] | None,
    limit: int | ColumnElement[int],
) -> Select[Any]:
    created_at, row_id = before or LATEST
    start = {"created_at": created_at, "id": row_id}
    return along_index(query, filters, start, limit, backwards=True)


def along_index(
    query: Select[Any],
    filters: Mapping[str, object],
    after: Mapping[str, object],
    limit: int | ColumnElement[int],
    *,
    backwards: bool = False,
) -> Select[Any]:
    """The rows that equal `filters`, sorted by the columns of `after`, from beyond its values.

    An index must have the columns of `filters` and then those of `after`. We ask for the next rows
    in that index's order, and apply the filters only to those. Given the filters directly, either
    database may pick another index that looks as good to it, and read a whole contest for a page.
    """
    position = {**filters, **after}
    key = [query.selected_columns[name] for name in position]
    # In subqueries, the values are hidden from PostgreSQL's planner. Otherwise, for a contest that
    # its statistics do not know yet, it would expect so few rows that any plan would do.
    values = map(type_coerce, position.values(), (column.type for column in key))
    start = tuple_(*(select(value).scalar_subquery() for value in values))
    direction = desc if backwards else asc
    following = (
        query.where(tuple_(*key) < start if backwards else tuple_(*key) > start)
        .where(*(column.is_not(None) for column in key[:1]))  # Lets it use a partial index.
        .order_by(*map(direction, key))
        .limit(limit)
        .subquery()
    )
    matching = select(following).filter_by(**filters)
    return matching.order_by(*(direction(following.c[name]) for name in after))


def by_id(connection: Connection, query: Select[Any], ids: Sequence[str]) -> Iterator[Any]:
    """The query's rows that have these ids, however many ids there are."""
    wanted = query.where(query.selected_columns.id.in_(bindparam("ids", expanding=True)))
    for start in range(0, len(ids), _IDS_IN_A_QUERY):
        yield from connection.execute(wanted, {"ids": ids[start : start + _IDS_IN_A_QUERY]}).all()
