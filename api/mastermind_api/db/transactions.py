"""How a server runs a transaction: on a thread that can be cut off, and only on its own schema."""

import asyncio
import contextlib
import logging
import socket
import sqlite3
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from queue import SimpleQueue
from typing import Any, TypeVar

from sqlalchemy import URL, Connection, event

from mastermind_api.db import faults
from mastermind_api.db.engine import open_engine
from mastermind_api.errors import OtherRelease

VERSION_TABLE = "alembic_version"
VERSION_QUERY = f"SELECT version_num FROM {VERSION_TABLE}"

log = logging.getLogger("mastermind")
T = TypeVar("T")

Charge = Callable[[float], None]
"""A callback that gets the processor time that some work took, in seconds."""


class RevisionGuard:
    """Keeps a running release away from a database that another release has since migrated."""

    def __init__(self, ours: str) -> None:
        self._ours, self._reported, self._lock = ours, {ours}, threading.Lock()

    def check(self, connection: Connection) -> None:
        """Call it first in a transaction. No migration can then commit until that has ended."""
        found = connection.exec_driver_sql(VERSION_QUERY).scalar_one()
        if found == self._ours:
            return
        with self._lock:
            if found not in self._reported:
                self._reported.add(found)
                log.error(
                    "Another release has moved the database to the schema %s. This one needs %s, "
                    "so it has stopped using the database. Replace it with that release.",
                    *(found, self._ours),
                )
        raise OtherRelease


def charge_nobody(_seconds: float) -> None:
    pass


def split_among(charges: Sequence[Charge]) -> Charge:
    def charge(seconds: float) -> None:
        for each in charges:
            each(seconds / len(charges))

    return charge


def settle(future: asyncio.Future[Any], outcome: object) -> None:
    if future.cancelled():
        return
    if isinstance(outcome, Exception):
        future.set_exception(outcome)
    else:
        future.set_result(outcome)


class DatabaseThread:
    """One connection, on a thread of its own."""

    def __init__(self, url: URL, guard: RevisionGuard, *, writes: bool) -> None:
        self._engine, self._guard = open_engine(url, writes=writes, serving=True), guard
        self._waiting: SimpleQueue[tuple[Callable[[], Any], Future[Any]] | None] = SimpleQueue()
        self._line: socket.socket | sqlite3.Connection | None = None
        self._line_lock = threading.Lock()
        event.listen(self._engine, "connect", self._on_connect, insert=True)
        event.listen(self._engine, "close", self._on_close)
        # A daemon thread, so that a hung query cannot keep the process from exiting.
        self._thread = threading.Thread(target=self._serve, name="database", daemon=True)
        self._thread.start()

    async def run(self, work: Callable[[Connection], T], deadline: float, charge: Charge) -> T:
        """Runs `work` in a transaction, which is rolled back unless `work` commits it.

        Raises `TimeoutError` at the deadline, which is by `time.monotonic`.
        """
        outcome: Future[T] = Future()
        seconds = 0.0

        def timed() -> T:
            nonlocal seconds
            started = time.thread_time()
            try:
                with self._engine.connect() as connection:
                    self._guard.check(connection)
                    return work(connection)
            finally:
                seconds = time.thread_time() - started

        self._waiting.put((timed, outcome))
        try:
            async with asyncio.timeout(deadline - time.monotonic()):
                return await asyncio.wrap_future(outcome)
        except TimeoutError:
            self.cut()
            raise
        finally:
            charge(seconds)

    def cut(self) -> None:
        """Interrupts the thread's query. TCP would wait for ever on a proxy that is silent."""
        with self._line_lock, contextlib.suppress(OSError):
            if isinstance(self._line, socket.socket):
                self._line.shutdown(socket.SHUT_RDWR)
            elif self._line is not None:
                self._line.interrupt()

    async def close(self) -> None:
        self._waiting.put(None)
        await asyncio.to_thread(self._thread.join, 1)
        self.cut()

    def _serve(self) -> None:
        while task := self._waiting.get():
            self._carry_out(*task)
            del task  # Frees its result, which may be large.
        self._engine.dispose()

    def _carry_out(self, work: Callable[[], Any], outcome: Future[Any]) -> None:
        if outcome.set_running_or_notify_cancel():
            try:
                outcome.set_result(work())
            except Exception as error:
                # Reconnect: a failover may have demoted this server.
                if faults.is_read_only(error):
                    self._engine.dispose()
                outcome.set_exception(error)

    def _on_connect(self, connection: Any, _: object) -> None:
        if not isinstance(connection, sqlite3.Connection):
            # Duplicate the socket: once the driver closes its own, that number may be reused.
            connection = socket.fromfd(connection.fileno(), socket.AF_INET, socket.SOCK_STREAM)
        self._on_close()
        self._line = connection

    def _on_close(self, *_: object) -> None:
        with self._line_lock:
            if isinstance(self._line, socket.socket):
                self._line.close()
            self._line = None
