"""Shapes of query that several tables share."""

from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from typing import Any

from sqlalchemy import (
    Column,
    ColumnElement,
    Connection,
    Select,
    String,
    Table,
    asc,
    bindparam,
    cast,
    desc,
    func,
    select,
    tuple_,
    type_coerce,
)

from mastermind_api.model.clock import Micros

Newest = tuple[Micros, str]
"""The `created_at` and the id of a row."""

_IDS_IN_A_QUERY = 10_000
_END_OF_TIME: Micros = 2**63 - 1


def newest_first(
    query: Select[Any], filters: Mapping[str, object], before: Newest | None, limit: int
) -> Select[Any]:
    created_at, row_id = before or (_END_OF_TIME, "")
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
        .where(*(column.is_not(None) for column in key[:1]))  # Or no partial index could serve.
        .order_by(*map(direction, key))
        .limit(limit)
        .subquery()
    )
    matching = select(following).filter_by(**filters)
    return matching.order_by(*(direction(following.c[name]) for name in after))


def as_one_text(query: Select[*tuple[Any, ...]]) -> Select[Any]:
    """For `rows_in`. The driver gives up the GIL for each row, and is slow to get it back.

    The rows come in any order. No value may be null or hold a control character, as no name does.
    """
    fields: list[ColumnElement[str]] = [cast(column, String) for column in query.subquery().c]
    return select(func.aggregate_strings(reduce(lambda a, b: a + "\t" + b, fields), "\n"))


def rows_in(text: str | None) -> list[list[str]]:
    return [line.split("\t") for line in text.split("\n")] if text else []


def by_id(
    connection: Connection, table: Table, columns: Sequence[ColumnElement[Any]], ids: Sequence[str]
) -> Iterator[list[str]]:
    """The id and these columns of each row that exists, for any number of ids."""
    wanted = table.c.id.in_(bindparam("ids", expanding=True))
    query = as_one_text(select(table.c.id, *columns).where(wanted))
    for start in range(0, len(ids), _IDS_IN_A_QUERY):
        yield from rows_in(connection.scalar(query, {"ids": ids[start : start + _IDS_IN_A_QUERY]}))


def numbers_by_id(
    connection: Connection, column: Column[int], ids: Sequence[str]
) -> dict[str, int]:
    return {id: int(number) for id, number in by_id(connection, column.table, [column], ids)}
