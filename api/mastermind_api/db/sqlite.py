"""SQLite: commits that last, files that stay private, and processes that share them safely."""

import logging
import os
import sqlite3
import stat
import sys
from contextlib import closing, suppress
from pathlib import Path, PurePath
from typing import Any
from urllib.parse import quote

from sqlalchemy import URL, Connection, Engine, create_engine, event

PRIVATE = 0o600  # SQLite gives the -wal and the -shm the mode of the database.
_WAL_BYTES = 4 * 1024 * 1024  # The size at which SQLite itself would checkpoint.

log = logging.getLogger("mastermind")


def open_engine(
    url: URL, writes: bool, wait: int, serving: bool, options: dict[str, Any]
) -> Engine:
    engine = create_engine(url, connect_args={"timeout": wait}, **options)
    path = Path(str(url.database)).resolve()  # SQLite keeps the WAL beside the file, not its link.

    @event.listens_for(engine, "connect")
    def connected(connection: Any, _: object) -> None:
        _configure(connection)
        connection.execute(f"PRAGMA query_only = {serving and not writes}")

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        if writes:
            _begin_writing(connection, path)
        else:
            connection.exec_driver_sql("BEGIN")

    return engine


def _configure(connection: sqlite3.Connection) -> None:
    connection.isolation_level = None  # We send BEGIN ourselves, before any read.
    connection.execute("PRAGMA synchronous = FULL")  # NORMAL can lose commits on power loss.
    connection.execute("PRAGMA fullfsync = ON")  # On macOS, flush the drive's cache too.
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA wal_autocheckpoint = 0")  # `_begin_writing` does that instead.
    # After a checkpoint the WAL shrinks to this, so a larger one means that another is due.
    connection.execute(f"PRAGMA journal_size_limit = {_WAL_BYTES}")


def _begin_writing(connection: Connection, path: Path) -> None:
    """Takes the write lock. If the WAL has grown, it is first copied into the database.

    Left to itself, SQLite makes that copy, a checkpoint, after it has let go of the write lock.
    Before 3.51.3, a write by another process at that moment can lose a commit or damage the file
    (sqlite.org/wal.html#walresetbug). So we checkpoint only while we hold the lock.
    """
    # A read that turns into a write fails at once if busy; IMMEDIATE waits its turn.
    connection.exec_driver_sql("BEGIN IMMEDIATE")
    if _size_of(f"{path}-wal") > _WAL_BYTES:
        # A connection cannot checkpoint inside its own transaction. If this one fails, as on a
        # full disk, the commits stay in the WAL, and the next write tries again.
        with suppress(sqlite3.Error), closing(sqlite3.connect(path)) as other:
            _configure(other)
            other.execute("PRAGMA wal_checkpoint(PASSIVE)")
        # Only a transaction that began after the checkpoint can reuse the WAL from its start.
        connection.exec_driver_sql("ROLLBACK")
        connection.exec_driver_sql("BEGIN IMMEDIATE")


def make_private(path: Path) -> None:
    """Closes the database to other accounts, if all of them can read it and we own it."""
    if sys.platform == "win32":  # There, a file's folder says who may read it.
        return
    changed = False
    for file in (Path(f"{path.resolve()}{suffix}") for suffix in ("", "-wal", "-shm")):
        with suppress(OSError):  # It may not exist, or be on a disk that is read-only.
            found = file.stat()
            if found.st_mode & stat.S_IROTH and found.st_uid == os.geteuid():
                file.chmod(PRIVATE)
                changed = True
    if changed:
        log.warning("Every account could read the secret codes in %s. Its mode is now 600.", path)


def uri_of(path: PurePath) -> str:
    """SQLite refuses a host in a URI, so the server of a Windows share goes into the path."""
    start = "/" if path.drive.endswith(":") else ""
    return f"file://{start}{quote(os.fsencode(path.as_posix()), safe='/:')}"


def _size_of(file: str) -> int:
    try:
        return Path(file).stat().st_size
    except FileNotFoundError:
        return 0
