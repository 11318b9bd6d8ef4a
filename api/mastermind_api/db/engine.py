"""Engines and connections, set up so that a commit survives a power cut."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event
from sqlalchemy.exc import DBAPIError

from mastermind_api.db import sqlite
from mastermind_api.db.urls import label
from mastermind_api.errors import SetupError

LOCK_WAIT_SECONDS = 2
_COMMAND_LOCK_WAIT_SECONDS = 60
_SET_UP_TRANSACTION = """
    SELECT set_config('lock_timeout', '{wait}s', true), {serving}
        CASE current_setting('synchronous_commit')
            WHEN 'off' THEN set_config('synchronous_commit', 'on', true)
        END
"""
# The idle timeout keeps a frozen server from holding its locks, and so blocking other servers.
_WHILE_SERVING = """
    set_config('statement_timeout', '5s', true),
    set_config('idle_in_transaction_session_timeout', '10s', true),
"""


def open_engine(url: URL, *, writes: bool, serving: bool = False) -> Engine:
    """A writer's transactions lock what they read; a reader's see one snapshot."""
    wait = LOCK_WAIT_SECONDS if serving else _COMMAND_LOCK_WAIT_SECONDS
    options = {"hide_parameters": True, "pool_size": 1, "max_overflow": 0}
    if url.drivername == "sqlite":
        return sqlite.open_engine(url, writes, wait, serving, options)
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


def _postgresql(
    url: URL, writes: bool, wait: int, serving: bool, options: dict[str, Any]
) -> Engine:
    # TCP timeouts. By default, a dead network would block a thread for a quarter of an hour.
    patience = {"connect_timeout": "3", "tcp_user_timeout": "10000", "keepalives_idle": "5"}
    engine = create_engine(
        url.set(query={**patience, **url.query, "client_encoding": "utf8"}),
        # No prepared statements: behind a pooler, each transaction may get another session.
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
