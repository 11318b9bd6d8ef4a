"""A player's news, and the ranking of a contest that they look at."""

import json
import secrets
import time
from collections.abc import Sequence
from contextlib import AbstractContextManager
from typing import Any, NamedTuple

from mastermind_api.challenges import rankings
from mastermind_api.challenges import store as challenges
from mastermind_api.challenges import views as challenge_views
from mastermind_api.clock import Micros
from mastermind_api.duels import store as duels
from mastermind_api.games import store as games
from mastermind_api.news import store
from mastermind_api.players.store import Player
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
_CONTESTS = 5
_WINNERS = 10  # A daily's stamp covers so many names.
_MOST_REMOVED = 1000
_SALT = secrets.token_hex(16)  # Or a stamp could be tried against guesses at hidden standings.


class Interest(NamedTuple):
    """Whose news a tab wants, and what else it shows."""

    token_hash: str | None
    challenge: str | None
    duel: str | None
    watch: str | None


async def load(service: Service, caller: Caller, interest: Interest) -> News:
    access.refuse_admin(caller)
    return await service.read(
        caller, lambda snapshot, _: _news(snapshot, [interest], service.clock())[interest]
    )


async def follow(
    service: Service, caller: Caller, interest: Interest
) -> AbstractContextManager[Stream]:
    access.refuse_admin(caller)
    contest_id = interest.challenge or ""
    shared = service.hub.latest(_RANKINGS, contest_id)  # A class need not each read it again.

    def query(snapshot: Snapshot, player: Player | None) -> tuple[list[Opening], str | None]:
        now = service.clock()
        openings = [Opening(_NEWS, interest, _events(snapshot, [interest], now)[interest])]
        if first := shared or _rankings(snapshot, [contest_id], now).get(contest_id):
            openings.append(Opening(_RANKINGS, contest_id, first))
        return openings, player.id if player else None

    openings, viewer_id = await service.read(caller, query)
    return service.hub.follow(openings, caller.address, viewer_id, PING_SECONDS)


class _Stamps(NamedTuple):
    player: str
    games: str
    duels: str | None
    challenges: str
    followed: str


def _stamps(
    snapshot: Snapshot, interests: Sequence[Interest], now: Micros
) -> dict[Interest, tuple[Player | None, _Stamps]]:
    """An interest whose token no longer works is left out."""
    hashes, challenge_ids, duel_ids, watch_ids = (
        list(set(filter(None, column))) for column in zip(*interests, strict=True)
    )
    states = store.states(snapshot, hashes, now)
    shown_challenges = store.challenge_states(snapshot, challenge_ids, now)
    followed: dict[Any, object] = {
        **{id: state for id, *state in duels.versions_and_names(snapshot, duel_ids)},
        **games.versions_of_watched(snapshot, watch_ids),
        **{id: _winners(snapshot, id) for id in shown_challenges if daily.date_of(id)},
    }
    found = {}
    for interest in interests:
        if (state := states.get(interest.token_hash)) or not interest.token_hash:
            found[interest] = (
                state and state.player,
                _Stamps(
                    player=digest(state and state.player),
                    games=digest(state and state.games),
                    duels=digest(state.duels) if state and any(state.duels) else None,
                    challenges=digest(state and state.challenges),
                    followed=digest(
                        shown_challenges.get(interest.challenge or ""),
                        *map(followed.get, interest[1:]),
                    ),
                ),
            )
    return found


def _winners(snapshot: Snapshot, daily_id: str) -> object:
    best = rankings.winners(snapshot, daily_id, None, _WINNERS)
    return best, rankings.count_winners(snapshot, daily_id)


def _news(snapshot: Snapshot, interests: Sequence[Interest], now: Micros) -> dict[Interest, News]:
    """For a whole class at its start, this takes a handful of queries."""
    stamped = _stamps(snapshot, interests, now)
    players = {interest: player for interest, (player, _) in stamped.items() if player}
    entered = store.newest_contests(snapshot, {one.id for one in players.values()}, _CONTESTS)
    wanted = {
        interest: dict.fromkeys([*entered[player.id], *filter(None, [interest.challenge])])
        for interest, player in players.items()
    }
    contests = challenges.find_all(snapshot, list({id for ids in wanted.values() for id in ids}))
    rows = [Entrant.id_of(id, players[one].id) for one, ids in wanted.items() for id in ids]
    entrants = challenges.find_entrants(snapshot, rows)

    def shown_to(player: Player, id: str) -> wire.Challenge:
        entrant = entrants.get(Entrant.id_of(id, player.id))
        return challenge_views.view(contests[id], Caller(""), player, entrant, now)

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
