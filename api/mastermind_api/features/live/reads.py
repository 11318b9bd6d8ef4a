from collections.abc import Callable, Sequence

from mastermind_api.model.clock import Micros
from mastermind_api.model.records import StoredGame
from mastermind_api.runtime.hub import Event, Opening, Source
from mastermind_api.service import Caller, Service, Snapshot
from mastermind_api.steps import access, views
from mastermind_api.storage.queries import games

View = Callable[[StoredGame], str]


async def load_watched(service: Service, caller: Caller, watch_id: str) -> StoredGame:
    stored = await service.read(caller, lambda snapshot, _: games.find_watched(snapshot, watch_id))
    return await service.current(caller, access.require_game(stored))


def opening(stored: StoredGame, view: View) -> Opening:
    return Opening(_SOURCES[view], stored.id, _event(stored, view))


def _event(stored: StoredGame, view: View) -> Event:
    return Event.of("game", view(stored), stored.version, is_last=stored.game.is_over)


def _event_ids(snapshot: Snapshot, ids: Sequence[str]) -> dict[str, str]:
    return {id: str(version) for id, version in games.versions(snapshot, ids).items()}


def _source(view: View) -> Source:
    def events(snapshot: Snapshot, ids: Sequence[str], _: Micros) -> dict[str, Event]:
        return {id: _event(stored, view) for id, stored in games.find_all(snapshot, ids).items()}

    return Source(events, _event_ids)


_SOURCES: dict[View, Source] = {view: _source(view) for view in (views.game, views.watched)}
