"""A player's news, and the ranking of a contest that they look at."""

import json
import secrets
import time
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from itertools import chain
from typing import Any, NamedTuple

from mastermind_api.challenges import rankings
from mastermind_api.challenges import store as challenges
from mastermind_api.challenges import views as challenge_views
from mastermind_api.clock import Micros, as_datetime
from mastermind_api.duels import store as duels
from mastermind_api.games import store as games
from mastermind_api.news import store
from mastermind_api.players.store import Player, find_by_tokens
from mastermind_api.service import access, paging
from mastermind_api.service.access import Caller
from mastermind_api.service.hub import Event, Opening, Source, Stream, digest
from mastermind_api.service.reader import Snapshot
from mastermind_api.service.service import Service
from mastermind_api.wire import challenges as wire
from mastermind_api.wire.news import News, Ranking
from mastermind_core import daily
from mastermind_core.challenges import Challenge
from mastermind_core.names import told_apart
from mastermind_core.standings import Entrant

PING_SECONDS = 2  # Often, so that a page soon notices a stream that has stopped working.
_CONTESTS = _GROUPS = 5
_WINNERS = 10  # A daily's stamp covers so many names.
_MOST_REMOVED = 1000
_SALT = secrets.token_hex(16)  # Or a stamp could be tried against guesses at hidden standings.


class Followed(NamedTuple):
    """The ids of what a tab shows, beside its player's own things."""

    challenge: str | None
    duel: str | None
    watch: str | None
    group: str | None


class Interest(NamedTuple):
    """Whose news a tab wants. For a bot's user, the token is not the player's own."""

    token_hash: str | None
    player_id: str | None
    followed: Followed


async def load(service: Service, caller: Caller, followed: Followed) -> News:
    access.refuse_admin(caller)

    def query(snapshot: Snapshot, player: Player | None) -> News:
        interest = Interest(caller.token_hash, player.id if player else None, followed)
        return _news(snapshot, [interest], service.clock())[interest]

    return await service.read(caller, query)


async def follow(
    service: Service, caller: Caller, followed: Followed
) -> AbstractContextManager[Stream]:
    access.refuse_admin(caller)
    contest_id = followed.challenge or ""
    shared = service.hub.latest(_RANKINGS, contest_id)  # A class need not each read it again.

    def query(snapshot: Snapshot, player: Player | None) -> tuple[list[Opening], str | None]:
        now = service.clock()
        interest = Interest(caller.token_hash, player.id if player else None, followed)
        openings = [Opening(_NEWS, interest, _events(snapshot, [interest], now)[interest])]
        if first := shared or _rankings(snapshot, [contest_id], now).get(contest_id):
            openings.append(Opening(_RANKINGS, contest_id, first))
        return openings, interest.player_id

    openings, viewer_id = await service.read(caller, query)
    return service.hub.follow(openings, caller.address, viewer_id, PING_SECONDS)


class _Stamps(NamedTuple):
    player: str
    games: str
    duels: str | None
    challenges: str
    groups: str
    followed: str


def _stamps(
    snapshot: Snapshot, interests: Sequence[Interest], now: Micros
) -> dict[Interest, tuple[Player | None, _Stamps]]:
    """An interest whose token no longer works is left out."""
    working = find_by_tokens(snapshot, _distinct(one.token_hash for one in interests), now)
    states = store.states(snapshot, _distinct(one.player_id for one in interests), now)
    followed = _followed_states(snapshot, interests, now)
    found = {}
    for interest in interests:
        state = states.get(interest.player_id)
        if not interest.token_hash or (state and interest.token_hash in working):
            found[interest] = (
                state and state.player,
                _Stamps(
                    player=digest(state and state.player),
                    games=digest(state and state.games),
                    duels=digest(state.duels) if state and any(state.duels) else None,
                    challenges=digest(state and state.challenges),
                    groups=digest(state and state.groups),
                    followed=digest(*followed[interest]),
                ),
            )
    return found


def _followed_states(
    snapshot: Snapshot, interests: Sequence[Interest], now: Micros
) -> dict[Interest, list[object]]:
    """A tab that shows a daily also shows how the player's newest groups do in it."""
    columns = zip(*(one.followed for one in interests), strict=True)
    challenge_ids, duel_ids, watch_ids, group_ids = map(_distinct, columns)
    in_a_daily = {one for one in interests if daily.date_of(one.followed.challenge)}
    joined = store.newest_groups(snapshot, _distinct(one.player_id for one in in_a_daily), _GROUPS)
    group_ids = _distinct(chain(group_ids, *joined.values()))
    dailies = list(map(daily.id_of, daily.current_dates(as_datetime(now))))
    states: dict[Any, object] = {
        **{
            id: (state, daily.date_of(id) and _winners(snapshot, id))
            for id, state in store.challenge_states(snapshot, challenge_ids, now).items()
        },
        **{id: state for id, *state in duels.versions_and_names(snapshot, duel_ids)},
        **games.versions_of_watched(snapshot, watch_ids),
        **store.group_states(snapshot, group_ids, dailies),
    }
    return {
        one: [
            states.get(id)
            for id in (*one.followed, *(joined.get(one.player_id, ()) if one in in_a_daily else ()))
        ]
        for one in interests
    }


def _distinct(ids: Iterable[str | None]) -> list[str]:
    return list(set(filter(None, ids)))


def _winners(snapshot: Snapshot, daily_id: str) -> object:
    best = rankings.winners(snapshot, daily_id, None, _WINNERS)
    return best, rankings.count_winners(snapshot, daily_id)


def _news(snapshot: Snapshot, interests: Sequence[Interest], now: Micros) -> dict[Interest, News]:
    """For a whole class at its start, this takes a handful of queries."""
    stamped = _stamps(snapshot, interests, now)
    players = {interest: player for interest, (player, _) in stamped.items() if player}
    entered = store.newest_contests(snapshot, {one.id for one in players.values()}, _CONTESTS)
    wanted = {
        interest: dict.fromkeys([*entered[player.id], *filter(None, [interest.followed.challenge])])
        for interest, player in players.items()
    }
    contests = challenges.find_all(snapshot, list({id for ids in wanted.values() for id in ids}))
    rows = [Entrant.id_of(id, players[one].id) for one, ids in wanted.items() for id in ids]
    entrants = challenges.find_entrants(snapshot, rows)
    hosts = challenge_views.host_names(snapshot, contests.values())

    def shown_to(player: Player, id: str) -> wire.Challenge:
        entrant = entrants.get(Entrant.id_of(id, player.id))
        return challenge_views.view(contests[id], Caller(""), player, entrant, hosts, now)

    return {
        interest: News(
            **stamps._asdict(),
            contests=[shown_to(player, id) for id in wanted[interest] if id in contests]
            if player
            else [],
        )
        for interest, (player, stamps) in stamped.items()
    }


def _event_ids(
    snapshot: Snapshot, interests: Sequence[Interest], now: Micros
) -> dict[Interest, str]:
    return {one: digest(*stamps) for one, (_, stamps) in _stamps(snapshot, interests, now).items()}


def _events(
    snapshot: Snapshot, interests: Sequence[Interest], now: Micros
) -> dict[Interest, Event]:
    version, events = time.monotonic_ns(), {}
    for interest, news in _news(snapshot, interests, now).items() if interests else ():
        id = digest(*(getattr(news, name) for name in _Stamps._fields))
        events[interest] = Event.of("news", news.model_dump_json(), version, is_last=False, id=id)
    return events


def _rankings(snapshot: Snapshot, ids: Sequence[str], now: Micros) -> dict[str, Event]:
    found = challenges.find_all(snapshot, [id for id in ids if id and not daily.date_of(id)])
    return {id: _ranking(snapshot, contest, now) for id, contest in found.items()}


def _ranking(snapshot: Snapshot, contest: Challenge, now: Micros) -> Event:
    """It is read once for all who follow it, and each gets it with their own row."""
    version, is_hidden = time.monotonic_ns(), contest.hides_standings(now)
    everyone = rankings.everyone(snapshot, contest.id)
    removed = list(map(tuple, challenges.removed_players(snapshot, contest.id, "", _MOST_REMOVED)))
    stamp = digest(_SALT, list(map(tuple, everyone)), removed, is_hidden, contest.reopened_at)
    rows = {} if is_hidden else {row.player_id: row for row in everyone}
    shown, following = paging.page(
        [*rows.values()], paging.DEFAULT_LIMIT, lambda row: (row.standing, row.player_id)
    )
    shared = Ranking(
        stamp=stamp,
        items=[challenge_views.standings_row(contest, row) for row in shown],
        next=following,
        hidden=is_hidden,
        entrant_count=len(everyone),
        you=None,
        has_namesake=False,
    ).model_dump_json(exclude={"you", "has_namesake"})
    names = told_apart(everyone)
    namesakes = {row.player_id for row in everyone if names[row.player_id] != row.name}

    def own_text(player_id: str | None) -> bytes:
        row = rows.get(player_id or "")
        you = challenge_views.standings_row(contest, row).model_dump_json() if row else "null"
        data = f'{shared[:-1]},"you":{you},"has_namesake":{json.dumps(player_id in namesakes)}}}'
        return Event.of("ranking", data, version, is_last=False, id=stamp).text

    return Event(version, stamp, b"", is_last=False, own_text=own_text)


_NEWS, _RANKINGS = Source(_events, _event_ids, is_costly=True), Source(_rankings)
