"""Tells open streams about changes made by any worker or server.

It polls. That works alike on both databases, needs no other service and no connection for each
stream, and cannot miss a change.
"""

import asyncio
import hashlib
import logging
import time
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Callable, Hashable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any, NamedTuple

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
    own_text: Callable[[str | None], bytes] | None = None  # In place of `text`, by player id.

    @classmethod
    def of(cls, name: str, data: str, version: int, *, is_last: bool, id: str = "") -> "Event":
        id = id or str(version)
        return cls(version, id, f"event: {name}\ndata: {data}\nid: {id}\n\n".encode(), is_last)


def digest(*values: object) -> str:
    """An event id for data that can change without any stored version changing."""
    return hashlib.sha256(ascii(values).encode()).hexdigest()[:16]


class Source(NamedTuple):
    """A kind of stream. Both functions take subjects' ids, and leave out the deleted ones."""

    events: Callable[[Snapshot, Sequence[Any], Micros], dict[Any, Event]]
    # A cheap query for each subject's current event id. Without one, subjects are read in full.
    event_ids: Callable[[Snapshot, Sequence[Any], Micros], dict[Any, str]] | None = None
    is_costly: bool = False  # That query is then made less often, and its followers pay for it.


class Opening(NamedTuple):
    """What a new stream follows, and its first event."""

    source: Source
    subject: Hashable
    first: Event


class _Feed:
    def __init__(self, first: Event, gap_seconds: float) -> None:
        self.latest, self.is_cut_off, self.gap_seconds = first, False, gap_seconds
        self.followers: Counter[Quota] = Counter()
        self.bells: set[asyncio.Event] = set()  # One for each stream.

    @property
    def payer(self) -> Quota | None:
        """Who is charged for a refresh: the follower with the most quota left."""
        return min(self.followers, key=Quota.seconds_to_wait, default=None)

    @property
    def is_paid_for(self) -> bool:
        return self.payer is not None and self.payer.seconds_to_wait() < _MAX_DEBT_SECONDS

    def publish(self, event: Event) -> None:
        if event.version >= self.latest.version:
            is_news, self.latest = event.id != self.latest.id, event
            if is_news:
                self.wake()

    def cut_off(self) -> None:
        self.is_cut_off = True
        self.wake()

    def wake(self) -> None:
        for bell in self.bells:
            bell.set()


class Hub:
    def __init__(
        self, reader: Reader, quotas: Quotas, clock: Clock, max_streams: int, gauge: SafeGauge
    ) -> None:
        self._reader, self._quotas, self._clock = reader, quotas, clock
        # Streams get at most half the open files. Requests and the database need the rest.
        total = min(max_streams, open_file_limit() // 2)
        self._slots = Slots("open streams", total, total // 4, Cause.STREAMS, gauge)
        self._feeds: dict[Source, dict[Hashable, _Feed]] = defaultdict(dict)
        self._closed = False

    @contextmanager
    def follow(
        self, openings: list[Opening], address: str, viewer_id: str | None = None, ping: float = 0
    ) -> Iterator[Stream]:
        """Server-sent events, until a last one, or a subject is deleted, or the server stops.

        It empties `openings`: a first event may be large, and a stream can last for hours.
        """
        quota, bell = self._quotas.of(address), asyncio.Event()
        with self._slots.hold(address), ExitStack() as following:
            feeds = [following.enter_context(self._join(one, quota, bell)) for one in openings]
            openings.clear()
            yield self._stream(feeds, quota, bell, viewer_id, ping or PING_SECONDS)

    def latest(self, source: Source, subject: Hashable) -> Event | None:
        """The event that the subject's streams have last been given, if it has any."""
        feed = self._feeds[source].get(subject)
        return feed.latest if feed and not feed.is_cut_off else None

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
                if source.event_ids and feeds and not source.is_costly:
                    await self._refresh(source, dict(feeds))

    async def poll_costly(self) -> None:
        """As `poll`, but less often. Followers who are far past their quota wait."""
        while True:
            await asyncio.sleep(REREAD_SECONDS)
            for source, feeds in list(self._feeds.items()):
                if source.is_costly and (paid := {s: f for s, f in feeds.items() if f.is_paid_for}):
                    await self._refresh(source, paid)

    async def reread(self) -> None:
        """Reads the other sources' subjects one at a time, so that they never crowd out play."""
        while True:
            await asyncio.sleep(REREAD_SECONDS)
            for source in [source for source in self._feeds if not source.event_ids]:
                for subject, feed in list(self._feeds[source].items()):
                    if feed.is_paid_for:
                        await self._refresh(source, {subject: feed})

    @contextmanager
    def _join(self, opening: Opening, quota: Quota, bell: asyncio.Event) -> Iterator[_Feed]:
        feeds, subject = self._feeds[opening.source], opening.subject
        gap_seconds = 0 if opening.source.event_ids else GAP_SECONDS
        feed = feeds.setdefault(subject, _Feed(opening.first, gap_seconds))
        feed.publish(opening.first)
        del opening
        feed.followers[quota] += 1
        feed.bells.add(bell)
        try:
            yield feed
        finally:
            feed.bells.remove(bell)
            feed.followers -= Counter([quota])
            if not feed.followers:
                del feeds[subject]

    async def _refresh(self, source: Source, feeds: dict[Hashable, _Feed]) -> None:
        known = {subject: feed.latest.id for subject, feed in feeds.items()}
        costs: list[float] = []

        def changes(snapshot: Snapshot) -> dict[Hashable, Event | None]:
            stale, now = list(known), self._clock()
            if source.event_ids:
                present = source.event_ids(snapshot, stale, now)
                stale = [subject for subject in known if present.get(subject) != known[subject]]
            return dict.fromkeys(stale) | source.events(snapshot, stale, now)

        try:
            events = await self._reader.read(changes, costs.append)
        except OtherRelease:  # Their clients reconnect, and so can find a newer server.
            events = dict.fromkeys(feeds)
        except Unavailable:
            return  # Streams stay open, and catch up when the database is back.
        except Exception as error:
            log.error("Streams could not be brought up to date\n%s", trace_of(error))
            return
        for subject in (paying := feeds if source.is_costly else events):
            if payer := feeds[subject].payer:
                payer.charge(sum(costs) / len(paying))
        for subject, event in events.items():
            if event is None:
                feeds[subject].cut_off()
            else:
                feeds[subject].publish(event)

    async def _stream(
        self,
        feeds: list[_Feed],
        quota: Quota,
        bell: asyncio.Event,
        viewer_id: str | None,
        ping_seconds: float,
    ) -> Stream:
        sent: dict[_Feed, str] = {}
        not_before = dict.fromkeys(feeds, 0.0)
        while not (sent and (self._closed or any(feed.is_cut_off for feed in feeds))):
            bell.clear()
            unsent = (feed for feed in feeds if sent.get(feed) != feed.latest.id)
            feed = min(unsent, key=not_before.__getitem__, default=None)
            seconds = not_before[feed] - time.monotonic() if feed else ping_seconds
            if feed and seconds <= 0:
                await quota.wait()
                _, sent[feed], text, is_last, own_text = feed.latest
                text = own_text(viewer_id) if own_text else text
                for start in range(0, len(text), _PIECE):
                    yield text[start : start + _PIECE]
                if is_last:
                    return
                not_before[feed] = time.monotonic() + feed.gap_seconds
                continue
            try:
                async with asyncio.timeout(seconds):
                    await bell.wait()
            except TimeoutError:
                if not feed:
                    yield b": ping\n\n"
