"""Database URLs, and engines set up for durability."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError

from mastermind_api.model.errors import SetupError

LOCK_WAIT_SECONDS = 2
_COMMAND_LOCK_WAIT_SECONDS = 60
_EXAMPLES = "Use sqlite:///FILE or postgresql://USER:PASSWORD@HOST/DATABASE."
_PASSWORD_WITH_AT = re.compile(r"(postgres[\w+]*://[^:/]*:)([^@]*@[^/?]*)(?=@)")
_STRAY_AT = re.compile(r"(?!sqlite)[\w+]*://[^:/]*:[^@]*@[^=]*@[^=]*/")
_SET_UP_TRANSACTION = """
    SELECT set_config('lock_timeout', '{wait}s', true), {serving}
        CASE current_setting('synchronous_commit')
            WHEN 'off' THEN set_config('synchronous_commit', 'on', true)
        END
"""
# The second, so that a server that freezes does not keep its games locked from the others.
_WHILE_SERVING = """
    set_config('statement_timeout', '5s', true),
    set_config('idle_in_transaction_session_timeout', '10s', true),
"""


def parse_url(text: str) -> URL:
    if login := _PASSWORD_WITH_AT.match(text):
        text = login[1] + login[2].replace("@", "%40") + text[login.end() :]
    if _STRAY_AT.match(text):  # Part of the password would pass for the host, and be printed.
        raise SetupError("The database URL cannot be read. Write an @ in its password as %40.")
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        raise SetupError(f"The database URL cannot be read. {_EXAMPLES}") from None
    backend = url.get_backend_name()
    if backend == "sqlite":
        if not url.database or url.database == ":memory:" or url.query:
            raise SetupError(f"A SQLite database URL must name a file, and no more. {_EXAMPLES}")
        return file_url(Path(url.database))
    if backend not in ("postgres", "postgresql"):
        raise SetupError(f"The database URL names {backend!r}, which is not supported. {_EXAMPLES}")
    if find_spec("psycopg") is None:
        raise SetupError("PostgreSQL needs the extra `postgres`: pip install 'psycopg[binary]'")
    return url.set(drivername="postgresql+psycopg")


def file_url(path: Path) -> URL:
    return URL.create("sqlite", database=str(path.expanduser().absolute()))


def file_of(url: URL) -> Path | None:
    return Path(str(url.database)) if url.drivername == "sqlite" else None


def has_wal_reset_race(version: tuple[int, ...] = sqlite3.sqlite_version_info) -> bool:
    """Whether this SQLite can, rarely, lose a commit when two processes write."""
    backports: dict[tuple[int, ...], tuple[int, ...]] = {(3, 44): (3, 44, 6), (3, 50): (3, 50, 7)}
    return version < backports.get(version[:2], (3, 51, 3))


def label(url: URL) -> str:
    """The database's name for a message, without any password."""
    return str(file_of(url) or url.set(drivername="postgresql", query={}))


def open_engine(url: URL, *, writes: bool, serving: bool = False) -> Engine:
    """A writer's transactions lock what they read; a reader's see one snapshot."""
    wait = LOCK_WAIT_SECONDS if serving else _COMMAND_LOCK_WAIT_SECONDS
    options = {"hide_parameters": True, "pool_size": 1, "max_overflow": 0}
    if url.drivername == "sqlite":
        return _sqlite(url, writes, wait, serving, options)
    return _postgresql(url, writes, wait, serving, options)


@contextmanager
def connect(url: URL, *, writes: bool) -> Iterator[Connection]:
    """One connection for a command, whose failures end it with a plain message."""
    engine = open_engine(url, writes=writes)
    try:
        with engine.connect() as connection:
            yield connection
    except DBAPIError as error:
        raise unusable(url, error.orig) from None
    finally:
        engine.dispose()


def unusable(url: URL, cause: object) -> SetupError:
    first_line = str(cause).partition("\n")[0]  # Later lines may quote a row.
    return SetupError(f"Cannot use the database {label(url)}: {first_line}")


def _sqlite(url: URL, writes: bool, wait: int, serving: bool, options: dict[str, Any]) -> Engine:
    engine = create_engine(url, connect_args={"timeout": wait}, **options)

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _: object) -> None:
        connection.isolation_level = None  # The driver would begin too late, at the first write.
        connection.execute("PRAGMA synchronous = FULL")  # NORMAL can lose commits on power loss.
        connection.execute("PRAGMA fullfsync = ON")  # Or macOS leaves them in the drive's cache.
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute(f"PRAGMA query_only = {serving and not writes}")
        connection.execute("PRAGMA journal_size_limit = 67108864")

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        # A read that turns into a write fails at once if busy; IMMEDIATE waits its turn.
        connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")

    return engine


def _postgresql(
    url: URL, writes: bool, wait: int, serving: bool, options: dict[str, Any]
) -> Engine:
    # Without these, a dead network would hold a thread for a quarter of an hour.
    patience = {"connect_timeout": "3", "tcp_user_timeout": "10000", "keepalives_idle": "5"}
    engine = create_engine(
        url.set(query={**patience, **url.query, "client_encoding": "utf8"}),
        # Behind a pooler, each transaction may get another session: nothing may outlast one.
        connect_args={"prepare_threshold": None},
        isolation_level="READ COMMITTED" if writes else "REPEATABLE READ",
        pool_pre_ping=True,
        execution_options={"postgresql_readonly": True} if serving and not writes else {},
        **options,
    )

    set_up = _SET_UP_TRANSACTION.format(wait=wait, serving=_WHILE_SERVING if serving else "")

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        connection.exec_driver_sql(set_up)

    return engine
