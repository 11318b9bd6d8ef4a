"""Reading games, and watching them: at one moment, or as they change."""

from collections.abc import Awaitable, Callable, Sequence

from mastermind_api import play
from mastermind_api.challenges import store as challenges
from mastermind_api.clock import Micros, as_datetime
from mastermind_api.db.kept_replies import Reply
from mastermind_api.errors import TokenRequired
from mastermind_api.games import store, views
from mastermind_api.games.finder import GameFinder
from mastermind_api.games.store import StoredGame
from mastermind_api.players.store import Player
from mastermind_api.service import access, paging
from mastermind_api.service.access import Caller
from mastermind_api.service.hub import Event, Opening, Source
from mastermind_api.service.reader import Snapshot
from mastermind_api.service.service import Service
from mastermind_core import Status, daily

View = Callable[[StoredGame], str]


async def load(service: Service, caller: Caller, game_id: str) -> Reply:
    return Reply(views.game(await _find(service, caller, game_id)))


async def list_guesses(service: Service, caller: Caller, game_id: str) -> Reply:
    return Reply(views.guesses(await _find(service, caller, game_id)))


async def list_page(
    service: Service,
    caller: Caller,
    status: Status | None,
    challenge: str | None,
    player_id: str | None,
    limit: int,
    cursor: str | None,
) -> Reply:
    if caller.token_hash is None and not caller.is_admin:
        raise TokenRequired(
            "A game's id is its key, so games are listed only for the player whose token made "
            f"them. {access.HOW_TO_GET_A_TOKEN}"
        )
    before = paging.read_cursor(cursor)

    def query(snapshot: Snapshot, player: Player | None) -> Reply:
        if player and player_id not in (None, player.id):
            return Reply(views.page([], None, {}))
        found = store.newest_first(
            snapshot,
            # With no player, the caller is the admin.
            player_id=player.id if player else player_id,
            status=status and status.value,
            challenge_id=challenge and daily.resolve(challenge, as_datetime(service.clock())),
            before=before,
            limit=limit + 1,
        )
        shown, following = paging.page(found, limit, paging.newest)
        names = challenges.names(snapshot, {stored.kind.challenge_id for stored in shown})
        return Reply(views.page(shown, following, names))

    return await service.read(caller, query)


async def watch(service: Service, caller: Caller, watch_id: str) -> Reply:
    return Reply(views.watched(await _find_watched(service, caller, watch_id)))


async def follow(service: Service, caller: Caller, game_id: str) -> Opening:
    stored = await _find(service, caller, game_id)
    return Opening(_GAMES, stored.id, _event(stored, views.game))


async def follow_watched(service: Service, caller: Caller, watch_id: str) -> Opening:
    stored = await _find_watched(service, caller, watch_id)
    return Opening(_WATCHED, stored.id, _event(stored, views.watched))


def _find(service: Service, caller: Caller, game_id: str) -> Awaitable[StoredGame]:
    def query(snapshot: Snapshot, _: Player | None) -> StoredGame:
        stored = store.find_all(snapshot, [game_id]).get(game_id)
        return play.require_current(stored, service.clock())

    if caller.user is not None:  # The shared queries look up no users.
        return service.read(caller, query)

    async def attempt() -> StoredGame:
        charge = service.quotas.of(caller.address).charge
        stored, holder = await service.part(GameFinder).find(game_id, caller.token_hash, charge)
        if caller.token_hash is not None:
            access.require_known(holder)
        return play.require_current(stored, service.clock())

    return service.retrying(caller, attempt)


def _find_watched(service: Service, caller: Caller, watch_id: str) -> Awaitable[StoredGame]:
    def query(snapshot: Snapshot, _: Player | None) -> StoredGame:
        return play.require_current(store.find_watched(snapshot, watch_id), service.clock())

    return service.read(caller, query)


def _event(stored: StoredGame, view: View) -> Event:
    return Event.of("game", view(stored), stored.version, is_last=stored.game.is_over)


def _event_ids(snapshot: Snapshot, ids: Sequence[str], _: Micros) -> dict[str, str]:
    return {id: str(version) for id, version in store.versions(snapshot, ids).items()}


def _source(view: View) -> Source:
    def events(snapshot: Snapshot, ids: Sequence[str], _: Micros) -> dict[str, Event]:
        return {id: _event(stored, view) for id, stored in store.find_all(snapshot, ids).items()}

    return Source(events, _event_ids)


_GAMES, _WATCHED = _source(views.game), _source(views.watched)
