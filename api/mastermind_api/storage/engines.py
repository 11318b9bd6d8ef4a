"""Database URLs, and engines set up for durability."""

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


def parse_url(text: str) -> URL:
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


def label(url: URL) -> str:
    """The database's name for a message, without any password."""
    return str(file_of(url) or url.set(drivername="postgresql", query={}))


def open_engine(url: URL, *, writes: bool, serving: bool = False, pool_size: int = 1) -> Engine:
    """A writer's transactions lock what they read; a reader's see one snapshot."""
    wait = LOCK_WAIT_SECONDS if serving else _COMMAND_LOCK_WAIT_SECONDS
    options = {"hide_parameters": True, "pool_size": pool_size, "max_overflow": 0}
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
        url.set(query={**patience, **url.query}),
        isolation_level="READ COMMITTED" if writes else "REPEATABLE READ",
        pool_pre_ping=True,
        execution_options={"postgresql_readonly": serving and not writes},
        **options,
    )

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _: object) -> None:
        connection.execute(f"SET lock_timeout = '{wait}s'")
        if connection.execute("SHOW synchronous_commit").fetchone()[0] == "off":
            connection.execute("SET synchronous_commit = on")
        if serving:
            connection.execute("SET statement_timeout = '5s'")
            # A server that freezes must not keep its games locked from the others.
            connection.execute("SET idle_in_transaction_session_timeout = '10s'")
        connection.commit()

    return engine
