"""Tells open streams about changes made by any worker or server.

It polls. That works alike on both databases, needs no other service and no connection for each
stream, and cannot miss a change.
"""

import asyncio
import hashlib
import logging
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from mastermind_api.clock import Clock, Micros
from mastermind_api.errors import Cause, OtherRelease, Unavailable
from mastermind_api.metrics import SafeGauge
from mastermind_api.safe_logs import trace_of
from mastermind_api.service.quotas import Quota, Quotas, Slots, open_file_limit
from mastermind_api.service.reader import Reader, Snapshot

POLL_SECONDS = 0.2
REREAD_SECONDS = 0.5
PING_SECONDS = 15
GAP_SECONDS = 1  # The shortest time between two events of a subject that is read in full.
_MAX_DEBT_SECONDS = 1
# Bytes sent at a time, so that little is buffered for a client that stops reading.
_PIECE = 16 * 1024

Stream = AsyncIterator[bytes]

log = logging.getLogger("mastermind")


class Event(NamedTuple):
    """One server-sent event. It is rendered once, however many streams send it.

    Its `id` changes whenever its data does. `version` keeps a slow read from undoing a newer one.
    """

    version: int
    id: str
    text: bytes
    is_last: bool

    @classmethod
    def of(cls, name: str, data: str, version: int, *, is_last: bool, id: str = "") -> "Event":
        id = id or str(version)
        return cls(version, id, f"event: {name}\ndata: {data}\nid: {id}\n\n".encode(), is_last)


def digest(*values: object) -> str:
    """An event id for data that can change without any stored version changing."""
    return hashlib.sha256(ascii(values).encode()).hexdigest()[:16]


class Source(NamedTuple):
    """A kind of stream. Both functions take subjects' ids, and leave out the deleted ones."""

    events: Callable[[Snapshot, Sequence[str], Micros], dict[str, Event]]
    # A cheap query for each subject's current event id. Without one, subjects are read in full.
    event_ids: Callable[[Snapshot, Sequence[str]], dict[str, str]] | None = None


class Opening(NamedTuple):
    """What a new stream follows, and its first event."""

    source: Source
    subject: str
    first: Event


class _Feed:
    def __init__(self, first: Event) -> None:
        self.latest, self.is_cut_off = first, False
        self.followers: Counter[Quota] = Counter()
        self.changed = asyncio.Event()

    @property
    def payer(self) -> Quota | None:
        """Who is charged for a refresh: the follower with the most quota left."""
        return min(self.followers, key=Quota.seconds_to_wait, default=None)

    def publish(self, event: Event) -> None:
        if event.version >= self.latest.version:
            is_news, self.latest = event.id != self.latest.id, event
            if is_news:
                self.wake()

    def cut_off(self) -> None:
        self.is_cut_off = True
        self.wake()

    def wake(self) -> None:
        self.changed.set()
        self.changed.clear()


class Hub:
    def __init__(
        self, reader: Reader, quotas: Quotas, clock: Clock, max_streams: int, gauge: SafeGauge
    ) -> None:
        self._reader, self._quotas, self._clock = reader, quotas, clock
        # Streams get at most half the open files. Requests and the database need the rest.
        total = min(max_streams, open_file_limit() // 2)
        self._slots = Slots("open streams", total, total // 4, Cause.STREAMS, gauge)
        self._feeds: dict[Source, dict[str, _Feed]] = defaultdict(dict)
        self._closed = False

    @contextmanager
    def follow(self, source: Source, subject: str, first: Event, address: str) -> Iterator[Stream]:
        """Server-sent events, until the last, or the subject is deleted, or the server stops."""
        feeds, quota = self._feeds[source], self._quotas.of(address)
        with self._slots.hold(address):
            feed = feeds.setdefault(subject, _Feed(first))
            feed.publish(first)
            del first  # Free it now: it may be large, and a stream can last for hours.
            feed.followers[quota] += 1
            try:
                yield self._stream(feed, quota, 0 if source.event_ids else GAP_SECONDS)
            finally:
                feed.followers -= Counter([quota])
                if not feed.followers:
                    del feeds[subject]

    def close(self) -> None:
        self._closed = True
        for feeds in self._feeds.values():
            for feed in feeds.values():
                feed.wake()

    async def poll(self) -> None:
        """Checks all the subjects of a source in one query, where it has `event_ids`."""
        while True:
            await asyncio.sleep(POLL_SECONDS)
            for source, feeds in list(self._feeds.items()):
                if source.event_ids and feeds:
                    await self._refresh(source, dict(feeds))

    async def reread(self) -> None:
        """Reads the other sources' subjects one at a time, so that they never crowd out play."""
        while True:
            await asyncio.sleep(REREAD_SECONDS)
            for source in [source for source in self._feeds if not source.event_ids]:
                for subject, feed in list(self._feeds[source].items()):
                    if (payer := feed.payer) and payer.seconds_to_wait() < _MAX_DEBT_SECONDS:
                        await self._refresh(source, {subject: feed})

    async def _refresh(self, source: Source, feeds: dict[str, _Feed]) -> None:
        known = {subject: feed.latest.id for subject, feed in feeds.items()}
        costs: list[float] = []

        def changes(snapshot: Snapshot) -> dict[str, Event | None]:
            stale = list(known)
            if source.event_ids:
                present = source.event_ids(snapshot, stale)
                stale = [subject for subject in known if present.get(subject) != known[subject]]
            return dict.fromkeys(stale) | source.events(snapshot, stale, self._clock())

        try:
            events = await self._reader.read(changes, costs.append)
        except OtherRelease:  # Their clients reconnect, and so can find a newer server.
            events = dict.fromkeys(feeds)
        except Unavailable:
            return  # Streams stay open, and catch up when the database is back.
        except Exception as error:
            log.error("Streams could not be brought up to date\n%s", trace_of(error))
            return
        for subject, event in events.items():
            feed = feeds[subject]
            if payer := feed.payer:
                payer.charge(sum(costs) / len(events))
            if event is None:
                feed.cut_off()
            else:
                feed.publish(event)

    async def _stream(self, feed: _Feed, quota: Quota, gap_seconds: float) -> Stream:
        sent = None
        while sent is None or not (feed.is_cut_off or self._closed):
            if sent != feed.latest.id:
                await quota.wait()
                _, sent, text, is_last = feed.latest
                for start in range(0, len(text), _PIECE):
                    yield text[start : start + _PIECE]
                if is_last:
                    return
                await asyncio.sleep(gap_seconds)
                continue
            try:
                async with asyncio.timeout(PING_SECONDS):
                    await feed.changed.wait()
            except TimeoutError:
                yield b": ping\n\n"
