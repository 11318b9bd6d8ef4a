"""Who ranks where: the standings, as a page, a file or a stream, and the winners' leaderboard."""

import time
from collections.abc import Sequence
from operator import attrgetter

from mastermind_api.challenges import rankings, store, views
from mastermind_api.challenges.rankings import LeaderboardRow
from mastermind_api.clock import SECOND, Micros
from mastermind_api.players.store import Player
from mastermind_api.service import access, paging
from mastermind_api.service.access import Caller
from mastermind_api.service.hub import Event, Opening, Source, digest
from mastermind_api.service.reader import Snapshot
from mastermind_api.service.service import Service
from mastermind_api.service.writer import BATCH_SECONDS
from mastermind_api.wire import challenges as wire
from mastermind_api.wire.spreadsheet import as_csv, as_text
from mastermind_core.challenges import Challenge
from mastermind_core.names import told_apart

_FIELDS = tuple(wire.Entrant.model_fields)
_ANYBODY = Caller(address="")


async def load(
    service: Service, caller: Caller, asked: str, limit: int, cursor: str | None
) -> wire.Standings:
    after = paging.read_cursor(cursor)

    def query(snapshot: Snapshot, player: Player | None) -> wire.Standings:
        now = service.clock()
        return _page(snapshot, _contest(snapshot, asked, now), now, caller, player, after, limit)

    return await service.read(caller, query)


async def export(
    service: Service, caller: Caller, asked: str, delimiter: str
) -> tuple[str | None, bytes]:
    """The contest's name, and the file."""

    def query(snapshot: Snapshot, player: Player | None) -> tuple[str | None, bytes]:
        contest = _contest(snapshot, asked, now := service.clock())
        is_hidden = access.hides_standings(contest, caller, player, now)
        everyone = [] if is_hidden else rankings.everyone(snapshot, contest.id)
        names = told_apart(everyone)
        rows = (
            row.up_to_date(contest)._replace(name=as_text(names[row.player_id], delimiter))
            for row in everyone
        )
        return contest.name, as_csv(_FIELDS, map(attrgetter(*_FIELDS), rows), delimiter)

    return await service.read(caller, query)


async def opening(service: Service, caller: Caller, asked: str) -> Opening:
    def query(snapshot: Snapshot, _: Player | None) -> Event:
        return _event(snapshot, _contest(snapshot, asked, now), now, version)

    now, version = service.clock(), time.monotonic_ns()
    return Opening(_SOURCE, asked, await service.read(caller, query))


def _contest(snapshot: Snapshot, asked: str, now: Micros) -> Challenge:
    challenge = store.named(snapshot, asked, now)
    challenge.require_contest()
    return challenge


def _page(
    snapshot: Snapshot,
    contest: Challenge,
    now: Micros,
    caller: Caller,
    player: Player | None = None,
    after: tuple[int, str] | None = None,
    limit: int = paging.DEFAULT_LIMIT,
) -> wire.Standings:
    (challenge,) = views.read(snapshot, [contest], caller, player, now)
    count = rankings.count(snapshot, contest.id)
    if access.hides_standings(contest, caller, player, now):
        return wire.Standings(
            items=[], next=None, you=None, challenge=challenge, hidden=True, entrant_count=count
        )
    found = rankings.page(snapshot, contest.id, after, limit + 1)
    you = player and rankings.of_player(snapshot, contest.id, player.id)
    shown, following = paging.page(found, limit, lambda row: (row.standing, row.player_id))
    return wire.Standings(
        items=[views.standings_row(contest, row) for row in shown],
        next=following,
        you=you and views.standings_row(contest, you),
        challenge=challenge,
        hidden=False,
        entrant_count=count,
    )


def _event(snapshot: Snapshot, contest: Challenge, now: Micros, version: int) -> Event:
    """Its id is a hash of its data. A stored version would be a row that every guess locks."""
    data = _page(snapshot, contest, now, _ANYBODY).model_dump_json()
    # End the stream only once the guesses that came just before the closing have committed.
    is_last = contest.is_closed(now - BATCH_SECONDS * SECOND)
    return Event.of("standings", data, version, is_last=is_last, id=digest(is_last, data))


def _events(snapshot: Snapshot, ids: Sequence[str], now: Micros) -> dict[str, Event]:
    version = time.monotonic_ns()
    found = (stored.challenge for id in ids if (stored := store.find(snapshot, id)))
    return {one.id: _event(snapshot, one, now, version) for one in found if not one.deleted}


_SOURCE = Source(_events)


async def leaderboard(
    service: Service, caller: Caller, asked: str, limit: int, cursor: str | None
) -> wire.Leaderboard:
    after = None
    if cursor:
        (attempts, milliseconds), player_id = paging.read_key(cursor, numbers=2)
        after = (attempts, milliseconds, player_id)

    def query(snapshot: Snapshot, player: Player | None) -> wire.Leaderboard:
        challenge = store.named(snapshot, asked, now := service.clock())
        if access.hides_standings(challenge, caller, player, now):
            return wire.Leaderboard(items=[], next=None, you=None, hidden=True)
        found = rankings.winners(snapshot, challenge.id, after, limit + 1)
        shown, following = paging.page(found, limit, _cursor_key)
        you = rankings.winner(snapshot, challenge.id, player.id) if player else None
        return wire.Leaderboard(
            items=list(map(_as_reply, shown)),
            next=following,
            you=you and _as_reply(you),
            hidden=False,
        )

    return await service.read(caller, query)


def _cursor_key(row: LeaderboardRow) -> tuple[int, int, str]:
    return row.winner.attempts, row.winner.milliseconds, row.winner.player_id


def _as_reply(row: LeaderboardRow) -> wire.Standing:
    return wire.Standing(
        rank=row.rank,
        player_id=row.winner.player_id,
        name=row.name,
        attempts=row.winner.attempts,
        seconds=row.winner.milliseconds / 1000,
    )
