"""The use cases that read duels."""

from collections.abc import Sequence

from mastermind_api.clock import Micros
from mastermind_api.db.kept_replies import Reply
from mastermind_api.duels import store, views
from mastermind_api.duels.store import StoredDuel
from mastermind_api.errors import DuelNotFound
from mastermind_api.games import store as games
from mastermind_api.games.views import as_json
from mastermind_api.players import store as players
from mastermind_api.players.store import Player
from mastermind_api.service import access, paging
from mastermind_api.service.access import Caller
from mastermind_api.service.hub import Event, Opening, Source, digest
from mastermind_api.service.reader import Snapshot
from mastermind_api.service.service import Service


async def load(service: Service, caller: Caller, duel_id: str) -> Reply:
    def query(snapshot: Snapshot, player: Player | None) -> Reply:
        return Reply(as_json(views.duel(_find(snapshot, duel_id), player.id if player else None)))

    return await service.read(caller, query)


async def list_page(service: Service, caller: Caller, limit: int, cursor: str | None) -> Reply:
    access.require_token(caller)
    before = paging.read_cursor(cursor)

    def query(snapshot: Snapshot, player: Player | None) -> Reply:
        player_id = access.require_known(player).id
        found = store.newest_first(snapshot, player_id, before, limit + 1)
        attempts = games.attempts(snapshot, [id for one in found for id in one.duel.game_ids])
        guesses = (sum(attempts[id] for id in one.duel.game_ids) for one in found)
        shown, following = paging.page(
            found, paging.limit_by_guesses(guesses, limit), paging.newest
        )
        items = [views.duel(whole, player_id) for whole in _complete(snapshot, shown)]
        return Reply(as_json({"items": items, "next": following}))

    return await service.read(caller, query)


async def opening(service: Service, caller: Caller, duel_id: str) -> Opening:
    first = await service.read(caller, lambda snapshot, _: _event(_find(snapshot, duel_id)))
    return Opening(_SOURCE, duel_id, first)


def _find(snapshot: Snapshot, duel_id: str) -> views.WholeDuel:
    if not (found := store.find_all(snapshot, [duel_id])):
        raise DuelNotFound
    return _complete(snapshot, found)[0]


def _complete(snapshot: Snapshot, found: Sequence[StoredDuel]) -> list[views.WholeDuel]:
    names = players.names(snapshot, {id for one in found for id in one.duel.player_ids})
    played = games.find_all(snapshot, [id for one in found for id in one.duel.game_ids])
    return [views.WholeDuel(stored, names, played) for stored in found]


def _event(whole: views.WholeDuel) -> Event:
    duel, version = whole.stored.duel, whole.stored.version
    names = (whole.names.get(seat.player_id or "") for seat in duel.seats)
    data, is_last = as_json(views.duel(whole, None)), duel.rematch_id is not None
    return Event.of("duel", data, version, is_last=is_last, id=_event_id(version, *names))


def _event_id(version: int, *names: str | None) -> str:
    """A renamed player changes the event, but not the duel's version."""
    return f"{version}-{digest(*names)}"


def _event_ids(snapshot: Snapshot, ids: Sequence[str], _: Micros) -> dict[str, str]:
    return {id: _event_id(*state) for id, *state in store.versions_and_names(snapshot, ids)}


def _events(snapshot: Snapshot, ids: Sequence[str], _: Micros) -> dict[str, Event]:
    found = _complete(snapshot, store.find_all(snapshot, ids))
    return {whole.stored.id: _event(whole) for whole in found}


_SOURCE = Source(_events, _event_ids)
