"""Tells open streams about changes made by any worker or server.

One query polls the versions of all watched games. That works alike on both databases, needs no
other service and no connection for each stream, and cannot miss a change.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from mastermind_api.application.shares import Share, Shares
from mastermind_api.application.slots import Slots, at_most_half_the_open_files
from mastermind_api.model.causes import trace_of
from mastermind_api.model.errors import Unavailable
from mastermind_api.model.records import StoredGame
from mastermind_api.storage import games
from mastermind_api.storage.reader import Reader, Snapshot

POLL_SECONDS = 0.2
PING_SECONDS = 15
_PIECE = 16 * 1024  # A client that stops reading then has little more than this held for it.

View = Callable[[StoredGame], str]
Stream = AsyncIterator[bytes]
_Topic = tuple[str, View]

log = logging.getLogger("mastermind")


class _Event(NamedTuple):
    """Written once, however many streams send it."""

    version: int
    text: bytes
    is_last: bool

    @classmethod
    def of(cls, stored: StoredGame, view: View) -> "_Event":
        text = f"event: game\ndata: {view(stored)}\nid: {stored.version}\n\n"
        return cls(stored.version, text.encode(), stored.game.is_over)


@dataclass
class _Feed:
    latest: _Event
    payer: Share
    watchers: int = 0
    deleted: bool = False
    changed: asyncio.Event = field(default_factory=asyncio.Event)

    def publish(self, event: _Event) -> None:
        self.latest = max(self.latest, event)
        self.wake()

    def wake(self) -> None:
        self.changed.set()
        self.changed.clear()


class Hub:
    def __init__(self, reader: Reader, shares: Shares, max_streams: int) -> None:
        self._reader, self._shares = reader, shares
        total = at_most_half_the_open_files(max_streams)
        self._slots = Slots("open streams", total, total // 4)
        self._feeds: dict[_Topic, _Feed] = {}
        self._closed = False

    @contextmanager
    def follow(self, stored: StoredGame, view: View, address: str) -> Iterator[Stream]:
        """Server-sent events, until the game ends or is deleted, or the server stops."""
        topic, share = (stored.id, view), self._shares.of(address)
        with self._slots.hold(address):
            if (feed := self._feeds.get(topic)) is None:
                feed = self._feeds[topic] = _Feed(_Event.of(stored, view), share)
            elif feed.latest.version < stored.version:
                feed.publish(_Event.of(stored, view))
            del stored  # A long game is large, and this frame lives as long as the stream.
            feed.watchers += 1
            try:
                yield self._stream(feed, share)
            finally:
                feed.watchers -= 1
                if not feed.watchers:
                    del self._feeds[topic]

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

    async def _refresh(self, feeds: dict[_Topic, _Feed]) -> None:
        known = {topic: feed.latest.version for topic, feed in feeds.items()}
        costs: list[float] = []

        def changes(snapshot: Snapshot) -> tuple[dict[_Topic, _Event], list[_Topic]]:
            versions = games.versions(snapshot, list({game_id for game_id, _ in known}))
            newer = [topic for topic in known if versions.get(topic[0], 0) > known[topic]]
            found = games.find_all(snapshot, {game_id for game_id, _ in newer})
            events = {topic: _Event.of(found[topic[0]], topic[1]) for topic in newer}
            return events, [topic for topic in known if topic[0] not in versions]

        events, deleted = await self._reader.read(changes, costs.append)
        for topic, event in events.items():
            feeds[topic].payer.charge(sum(costs) / len(events))
            feeds[topic].publish(event)
        for topic in deleted:
            feeds[topic].deleted = True
            feeds[topic].wake()

    async def _stream(self, feed: _Feed, share: Share) -> Stream:
        sent = None
        while sent is None or not (sent.is_last or feed.deleted or self._closed):
            if sent is not feed.latest:
                await share.rest()
                sent = feed.latest
                for start in range(0, len(sent.text), _PIECE):
                    yield sent.text[start : start + _PIECE]
                continue
            try:
                async with asyncio.timeout(PING_SECONDS):
                    await feed.changed.wait()
            except TimeoutError:
                yield b": ping\n\n"
