"""Backups, and copies from one database to another. Neither overwrites anything."""

import os
import sqlite3
import tempfile
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from sqlalchemy import URL, Connection, MetaData, Table, func, inspect, select
from sqlalchemy.exc import DBAPIError

from mastermind_api.db import migration
from mastermind_api.db.drafts import drafting
from mastermind_api.db.engine import connect, unusable
from mastermind_api.db.tables import games, metadata
from mastermind_api.db.transactions import VERSION_TABLE
from mastermind_api.db.urls import file_of, file_url, label
from mastermind_api.errors import SetupError

Progress = Callable[[str, int, int], None]
"""A callback that gets a table's name, the rows done so far and the rows in all."""

_CHUNK = 5000


def backup(source: URL, target: Path, progress: Progress) -> None:
    """Write one moment of the database to a new SQLite file, which appears whole or not at all.

    It keeps the source's schema, so that the release that wrote the source can open it.
    """
    revision = migration.require_existing(source)
    if os.path.lexists(target):
        raise SetupError(f"{target} already exists. Name a new file.")
    if leftovers := _sidecars(target):
        raise SetupError(f"{leftovers[0]} would damage a backup of that name. Name another file.")
    try:
        with drafting(target) as draft:
            if (source_file := file_of(source)) is None:
                schema = _create_schema(file_url(draft), revision)
                _copy_tables(schema, source, file_url(draft), progress)
            else:
                _copy_pages(source_file, draft)
    except (OSError, sqlite3.Error) as error:
        cause = getattr(error, "strerror", None) or error
        raise SetupError(f"Cannot write the backup {target}: {cause}") from None


def copy(source: URL, target: URL, progress: Progress) -> dict[str, int]:
    """Copy one moment of every table into an empty database: all of it or none. Gives counts."""
    is_current = migration.require_existing(source) == migration.newest_revision()
    if migration.revision_of(target) is not None:
        with connect(target, writes=False) as existing:
            _require_empty(target, existing)  # Check before migrating, which would change it.
    migration.migrate(target)
    if is_current:
        return _copy_tables(metadata, source, target, progress)
    # The source must stay as it is, so a temporary backup is upgraded in its place.
    with tempfile.TemporaryDirectory(prefix="mastermind-copy-") as folder:
        backup(source, file := Path(folder, "games.db"), progress)
        migration.migrate(upgraded := file_url(file))
        return _copy_tables(metadata, upgraded, target, progress)


def _create_schema(url: URL, revision: str) -> MetaData:
    """Creates that revision's schema, and gives its tables, which may not be today's."""
    migration.migrate(url, revision)
    with connect(url, writes=False) as connection:
        schema = MetaData()
        schema.reflect(connection, only=lambda name, _: name != VERSION_TABLE)
    return schema


def _copy_tables(schema: MetaData, source: URL, target: URL, progress: Progress) -> dict[str, int]:
    with connect(source, writes=False) as reading, connect(target, writes=True) as writing:
        _require_empty(target, writing)
        counts = {}
        for table in schema.sorted_tables:
            counts[table.name] = total = _count(reading, table)
            _copy_rows(table, total, source, reading, writing, progress)
            if _count(writing, table) != total:
                raise SetupError(f"The rows of {table.name} do not add up. Nothing was copied.")
        if writing.dialect.name == "postgresql":
            # The rows were copied with their numbers, so move the sequence past them.
            sequence = func.pg_get_serial_sequence(games.name, games.c.number.name)
            writing.execute(select(func.setval(sequence, func.max(games.c.number))))
            writing.exec_driver_sql(f"ANALYZE {', '.join(counts)}")  # Gives the planner statistics.
        writing.commit()
    return counts


def _copy_rows(
    table: Table,
    total: int,
    source: URL,
    reading: Connection,
    writing: Connection,
    progress: Progress,
) -> None:
    done = 0
    progress(table.name, done, total)
    with reading.execute(select(table).execution_options(yield_per=_CHUNK)) as result:
        while True:
            try:
                rows = result.mappings().fetchmany(_CHUNK)
            except DBAPIError as error:  # Blame the source here, not the target.
                raise unusable(source, error.orig) from None
            if not rows:
                return
            writing.execute(table.insert(), [dict(row) for row in rows])
            done += len(rows)
            progress(table.name, done, total)


def _count(connection: Connection, table: Table) -> int:
    return connection.execute(select(func.count()).select_from(table)).scalar_one()


def _require_empty(url: URL, connection: Connection) -> None:
    present = inspect(connection).get_table_names()
    for table in metadata.sorted_tables:
        if table.name in present and _count(connection, table):
            raise SetupError(
                f"{label(url)} is not empty: it holds {table.name}. Nothing was copied."
            )


def _sidecars(database: Path) -> list[Path]:
    paths = (Path(f"{database}{suffix}") for suffix in ("-wal", "-journal"))
    return [path for path in paths if path.exists()]


def _copy_pages(source: Path, draft: Path) -> None:
    # Copying the file itself would miss the commits that are still in its WAL.
    with (
        closing(sqlite3.connect(source, timeout=60)) as live,
        closing(sqlite3.connect(draft)) as new,
    ):
        live.backup(new)
