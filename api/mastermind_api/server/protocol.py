"""Limits on connections: on clients that send too little or too much, or that read nothing."""

import asyncio

from mastermind_api.safe_logs import OccasionalWarnings
from mastermind_api.server.upgrades import IgnoringUpgrades
from mastermind_api.service.quotas import open_file_limit

ARRIVAL_SECONDS = 30  # For a whole request, and for a new connection to begin its first.
_ARRIVAL_SECONDS_AT_A_STOP = 5
_READING_SECONDS_AT_A_STOP = 1
_MAX_HEAD_BYTES = 64 * 1024
_MAX_UNSENT_BYTES = 16 * 1024
_PART_OF_OPEN_FILES = 0.75  # The rest is for the database, the solver and the page's files.

_warnings = OccasionalWarnings()


class Http11(IgnoringUpgrades):
    _head_bytes = 0
    _is_arriving = False  # A request has begun, and is not whole yet.
    _drop_timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        transport.set_write_buffer_limits(_MAX_UNSENT_BYTES)
        super().connection_made(transport)
        self._last_used = self.loop.time()
        self._drop_timer = self.loop.call_later(ARRIVAL_SECONDS, self._drop)
        if len(self.connections) > (files := open_file_limit()) * _PART_OF_OPEN_FILES:
            self._make_room(files)

    def connection_lost(self, exc: Exception | None) -> None:
        self._cancel_drop()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._head_bytes += len(data)
        super().data_received(data)
        if self.transport.is_closing():
            return
        if self._head_bytes > _MAX_HEAD_BYTES:  # The parser has no limit of its own.
            self.refuse("The request's headers are too large.")
        # Only a partial request needs a timer.
        elif self._is_arriving and self._drop_timer is None:
            self._drop_timer = self.loop.call_later(ARRIVAL_SECONDS, self._drop)

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self._unset_keepalive_if_required()
        if not self._is_arriving:  # A request that offers an upgrade begins twice.
            self._is_arriving, self._last_used = True, self.loop.time()
            self._cancel_drop()

    def on_headers_complete(self) -> None:
        self._head_bytes = 0
        self._unset_keepalive_if_required()  # The previous reply may have restarted that timer.
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._head_bytes = 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        if not self.parser.should_upgrade():
            self._is_arriving = False
            self._cancel_drop()
        super().on_message_complete()

    def shutdown(self) -> None:
        super().shutdown()
        if self._is_arriving:
            self._cancel_drop()
            self._drop_timer = self.loop.call_later(_ARRIVAL_SECONDS_AT_A_STOP, self._drop)
        self._drop_if_unread(0)

    @property
    def _waits_for_its_client(self) -> bool:
        is_idle = self.cycle is None or self.cycle.response_complete
        return is_idle or self._is_arriving or self.flow.write_paused

    def _make_room(self, files: int) -> None:
        """Drops idle connections. With no files left, even health checks could not connect."""
        _warnings.warn(
            f"Connections have nearly used up the limit of {files} open files, so those that have "
            "waited longest for their clients are being dropped."
        )
        waiting = [c for c in self.connections if isinstance(c, Http11) and c._waits_for_its_client]
        waiting.sort(key=lambda connection: connection._last_used)
        for connection in waiting[: len(waiting) // 4 + 1]:  # A quarter, so that sorting is rare.
            connection._drop()

    def _drop_if_unread(self, unsent_before: int) -> None:
        """At shutdown, drops a client that has stopped reading, as it would delay the exit."""
        if self in self.connections:
            if (unsent := self.transport.get_write_buffer_size()) >= unsent_before > 0:
                self._drop()
            else:
                self.loop.call_later(_READING_SECONDS_AT_A_STOP, self._drop_if_unread, unsent)

    def _drop(self) -> None:
        self.connections.discard(self)  # Now, so that the next connection sees the free room.
        self.transport.abort()

    def _cancel_drop(self) -> None:
        if self._drop_timer is not None:
            self._drop_timer.cancel()
            self._drop_timer = None
