"""Reading groups, and their members' games."""

from datetime import date

from mastermind_api.clock import as_datetime
from mastermind_api.games import store as games
from mastermind_api.games import views as game_views
from mastermind_api.groups import store, views
from mastermind_api.players import store as players
from mastermind_api.players.store import Player
from mastermind_api.service import access, paging
from mastermind_api.service.access import Caller
from mastermind_api.service.reader import Snapshot
from mastermind_api.service.service import Service
from mastermind_api.wire import groups as wire
from mastermind_core import Status


async def load(service: Service, caller: Caller, group_id: str) -> wire.Group:
    def query(snapshot: Snapshot, player: Player | None) -> wire.Group:
        group = store.get(snapshot, group_id)
        is_member = player is not None and store.is_member(snapshot, group.id, player.id)
        return views.view(group, caller, player, is_member=is_member)

    return await service.read(caller, query)


async def list_page(
    service: Service, caller: Caller, limit: int, cursor: str | None
) -> wire.GroupPage:
    access.require_token_or_admin(caller)
    before = paging.read_cursor(cursor)

    def query(snapshot: Snapshot, player: Player | None) -> wire.GroupPage:
        joined = store.joined_by(snapshot, player.id) if player else []
        found = store.newest_first(
            snapshot, player.id if player else None, joined, before, limit + 1
        )
        shown, following = paging.page(found, limit, paging.newest)
        items = [views.view(one, caller, player, is_member=one.id in joined) for one in shown]
        return wire.GroupPage(items=items, next=following)

    return await service.read(caller, query)


async def list_games(
    service: Service,
    caller: Caller,
    group_id: str,
    asked: date | None,
    limit: int,
    cursor: str | None,
) -> wire.MemberGamePage:
    before, now = paging.read_cursor(cursor), service.clock()
    day = asked or as_datetime(now).date()

    def query(snapshot: Snapshot, player: Player | None) -> wire.MemberGamePage:
        group = store.get(snapshot, group_id)
        begun = games.briefs(snapshot, store.game_ids(snapshot, group.id, day))
        found = [game for game in begun if before is None or _cursor_key(game) < before]
        shown, following = paging.page(
            sorted(found, key=_cursor_key, reverse=True), limit, _cursor_key
        )
        # Nobody may learn anything about a code that they could still play.
        ended = {game.player_id for game in begun if game.status != Status.IN_PROGRESS}
        may_see = player is not None and player.id in ended
        whole = games.find_all(snapshot, [game.id for game in shown if may_see])
        names = players.names(snapshot, [game.player_id for game in shown])
        external_ids = store.external_ids(snapshot, caller.token_hash, names)
        items = [
            wire.MemberGame(
                player_id=game.player_id,
                name=names[game.player_id],
                external_id=external_ids.get(game.player_id),
                **game_views.of_member(game, whole.get(game.id), day, now),
            )
            for game in shown
        ]
        return wire.MemberGamePage(items=items, next=following)

    return await service.read(caller, query)


def _cursor_key(game: games.Brief) -> tuple[int, str]:
    """Not the game's id, with which anybody could read its guesses."""
    return game.created_at, game.player_id
