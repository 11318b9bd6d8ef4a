"""Tells open streams about changes made by any worker or server.

One query polls the versions of all watched games. That works alike on both databases, needs no
other service and no connection for each stream, and cannot miss a change.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from mastermind_api.application.slots import Slots
from mastermind_api.model.causes import trace_of
from mastermind_api.model.errors import Unavailable
from mastermind_api.model.records import StoredGame
from mastermind_api.storage import games
from mastermind_api.storage.reader import Reader, Snapshot

POLL_SECONDS = 0.2

log = logging.getLogger("mastermind")


@dataclass
class _Feed:
    latest: StoredGame
    watchers: int = 0
    deleted: bool = False
    changed: asyncio.Event = field(default_factory=asyncio.Event)

    def wake(self) -> None:
        self.changed.set()
        self.changed.clear()


class Hub:
    def __init__(self, reader: Reader, max_streams: int) -> None:
        self._reader = reader
        self._slots = Slots("open streams", max_streams, max_streams // 4)
        self._feeds: dict[str, _Feed] = {}
        self._closed = False

    @contextmanager
    def follow(self, first: StoredGame, address: str) -> Iterator[AsyncIterator[StoredGame]]:
        """`first`, then later versions until the game ends or is deleted, or the server stops."""
        with self._slots.hold(address):
            feed = self._feeds.setdefault(first.id, _Feed(first))
            feed.watchers += 1
            try:
                yield self._versions(first, feed)
            finally:
                feed.watchers -= 1
                if not feed.watchers:
                    del self._feeds[first.id]

    def close(self) -> None:
        self._closed = True
        for feed in self._feeds.values():
            feed.wake()

    async def poll(self) -> None:
        while True:
            await asyncio.sleep(POLL_SECONDS)
            try:
                if self._feeds:
                    await self._refresh(dict(self._feeds))
            except Unavailable:
                pass  # Streams stay open, and catch up when the database is back.
            except Exception as error:
                log.error("Watched games could not be polled\n%s", trace_of(error))

    async def _refresh(self, feeds: dict[str, _Feed]) -> None:
        known = {game_id: feed.latest.version for game_id, feed in feeds.items()}

        def changes(snapshot: Snapshot) -> tuple[list[StoredGame], set[str]]:
            versions = games.versions(snapshot, known)
            newer = [game_id for game_id, version in versions.items() if version > known[game_id]]
            return games.find_all(snapshot, newer) if newer else [], known.keys() - versions

        changed, deleted = await self._reader.read(changes)
        for stored in changed:
            feeds[stored.id].latest = stored
            feeds[stored.id].wake()
        for game_id in deleted:
            feeds[game_id].deleted = True
            feeds[game_id].wake()

    async def _versions(self, sent: StoredGame, feed: _Feed) -> AsyncIterator[StoredGame]:
        yield sent
        while not (sent.game.is_over or feed.deleted or self._closed):
            if feed.latest.version > sent.version:
                sent = feed.latest
                yield sent
            else:
                await feed.changed.wait()
