"""Shapes of query that several tables share."""

from collections.abc import Iterator, Sequence
from functools import reduce
from typing import Any

from sqlalchemy import (
    Column,
    ColumnElement,
    Connection,
    Select,
    String,
    Table,
    bindparam,
    cast,
    func,
    select,
    tuple_,
)

from mastermind_api.model.clock import Micros

Newest = tuple[Micros, str]
"""The `created_at` and the id of a row."""

_IDS_IN_A_QUERY = 10_000


def newest_first(
    query: Select[Any], table: Table, before: Newest | None, limit: int
) -> Select[Any]:
    created_at, row_id = table.c["created_at", "id"]
    if before is not None:
        # The first condition follows from the second, and is the one that an index can serve.
        query = query.where(created_at <= before[0], tuple_(created_at, row_id) < before)
    return query.order_by(created_at.desc(), row_id.desc()).limit(limit)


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
