"""Recognising our database, and bringing its schema up to date."""

import sqlite3
import threading
import time
from contextlib import closing, suppress
from functools import cache
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, func, inspect, select

from mastermind_api.db import sqlite
from mastermind_api.db.engine import connect, unusable
from mastermind_api.db.transactions import VERSION_QUERY, VERSION_TABLE
from mastermind_api.db.urls import file_of, label
from mastermind_api.errors import SetupError

_FIRST_TABLES = {VERSION_TABLE, "games", "guesses"}
# The tables in our schema, except those that belong to an extension.
_TABLES_IN_OUR_WAY = """
    SELECT relname FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
    WHERE relkind IN ('r', 'p') AND nspname = current_schema() AND NOT EXISTS (
        SELECT FROM pg_depend
        WHERE classid = 'pg_class'::regclass AND objid = pg_class.oid AND deptype = 'e'
    )
"""
_MIGRATION_LOCK = 0x4D6173746572  # Any number that other programs are unlikely to pick.
_ALEMBIC = threading.Lock()  # Alembic has global state, and a process may hold several apps.


def migrate(url: URL, target: str | None = None) -> str:
    """Create or upgrade the schema, once, however many processes try together.

    It goes to the newest revision, or to `target`. Gives a sentence that says what was done.
    """
    target = target or newest_revision()
    revision = revision_of(url)
    path = file_of(url)
    if path is not None:
        _create(url, path)
        _use_wal(url, path)
    if revision != target:
        with _ALEMBIC, connect(url, writes=True) as connection:
            revision = _upgrade(url, connection, target)
    if revision is None:
        return f"Created the schema {target}."
    if revision == target:
        return f"The schema was {target} already."
    return f"Upgraded the schema from {revision} to {target}."


def newest_revision() -> str:
    return _revisions()[0]


def _upgrade(url: URL, connection: Connection, target: str) -> str | None:
    """Gives the revision that it found."""
    is_sqlite = file_of(url) is not None
    if is_sqlite:
        # With foreign keys on, rebuilding a table would delete the rows that refer to it.
        connection.connection.cursor().execute("PRAGMA foreign_keys = OFF")
    else:
        connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
    found = _revision_in(url, connection)  # Read it again, now that we hold the lock.
    config = _config(connection)
    if found and not is_sqlite:  # Servers read this table first, so they now wait for us.
        connection.exec_driver_sql(f"LOCK {VERSION_TABLE}")
    elif not is_sqlite:  # Or Alembic would use another program's table, later in the search path.
        config.attributes["schema"] = inspect(connection).default_schema_name
    command.upgrade(config, target)
    connection.commit()
    return found


def revision_of(url: URL) -> str | None:
    """The schema's revision, or None if there is nothing yet. Refuses what is not ours."""
    path = file_of(url)
    if path is not None:
        return _revision_in_file(url, path)
    with connect(url, writes=False) as connection:
        return _revision_in(url, connection)


def require_existing(url: URL) -> str:
    revision = revision_of(url)
    if revision is None:
        raise SetupError(f"There is no database at {label(url)}. Check MASTERMIND_DATABASE_URL.")
    return revision


def require_current(url: URL) -> None:
    if require_existing(url) != newest_revision():
        raise SetupError(f"{label(url)} is from an older release. Run `mastermind migrate` first.")


def _revision_in(url: URL, connection: Connection) -> str | None:
    tables = set(inspect(connection).get_table_names())
    versioned = tables >= _FIRST_TABLES
    revision = connection.exec_driver_sql(VERSION_QUERY).scalar() if versioned else None
    if revision is None and connection.dialect.name == "postgresql":
        tables = set(connection.exec_driver_sql(_TABLES_IN_OUR_WAY).scalars())
    return _recognise(url, tables, revision)


def _revision_in_file(url: URL, path: Path) -> str | None:
    try:
        if not path.parent.is_dir():
            raise unusable(url, "its folder does not exist")
        if not path.exists():
            return None
        # Closing a read-write connection folds a leftover WAL into the file, and a read-only
        # one leaves a new WAL behind. Each mode is used where it changes nothing.
        mode = "ro" if Path(f"{path}-wal").exists() else "rw"
        uri = f"{sqlite.uri_of(path)}?mode={mode}"
        with closing(sqlite3.connect(uri, timeout=30, uri=True)) as file:
            file.execute("BEGIN")
            tables = {name for (name,) in file.execute("SELECT name FROM sqlite_master")}
            row = file.execute(VERSION_QUERY).fetchone() if tables >= _FIRST_TABLES else None
    except (sqlite3.Error, OSError) as error:
        raise unusable(url, error) from None
    if not tables and path.stat().st_size == 1:  # SQLite takes any one byte for an empty database.
        raise unusable(url, "file is not a database")
    revision = _recognise(url, tables, row[0] if row else None)
    sqlite.make_private(path)
    return revision


def _recognise(url: URL, tables: set[str], revision: str | None) -> str | None:
    if not tables or revision in _revisions():
        return revision
    if revision is None:
        raise SetupError(
            f"{label(url)} is not a Mastermind database: it holds other tables. "
            "It was left untouched; name an empty database instead."
        )
    raise SetupError(
        f"{label(url)} has the unknown schema {revision!r}, so it comes from a newer release. "
        "It was left untouched; upgrade Mastermind to open it."
    )


def _create(url: URL, path: Path) -> None:
    """Makes the empty file ourselves, since SQLite would let everybody read it."""
    try:
        with suppress(FileExistsError):
            path.resolve().touch(sqlite.PRIVATE, exist_ok=False)
    except OSError as error:
        raise unusable(url, error.strerror) from None


def _use_wal(url: URL, path: Path) -> None:
    # SQLite does not wait for the lock that this switch needs, so servers starting together retry.
    for tries_left in reversed(range(200)):
        try:
            with closing(sqlite3.connect(path)) as file:
                (mode,) = file.execute("PRAGMA journal_mode = WAL").fetchone()
            break
        except sqlite3.Error as error:
            if error.sqlite_errorname != "SQLITE_BUSY" or not tries_left:
                raise unusable(url, error) from None
            time.sleep(0.05)
    if mode != "wal":
        raise unusable(url, "its file system does not support SQLite's WAL mode")


@cache
def _revisions() -> list[str]:
    """The names of all our schemas, newest first."""
    return [script.revision for script in ScriptDirectory.from_config(_config()).walk_revisions()]


def _config(connection: Connection | None = None) -> Config:
    package = Path(__file__).resolve().parents[1]
    in_wheel, in_checkout = package / "migrations", package.parents[1] / "migrations"
    location = in_wheel if in_wheel.is_dir() else in_checkout
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(location).replace("%", "%%"))
    return config
