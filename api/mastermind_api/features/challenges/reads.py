"""Reading challenges, and the games that their hosts see."""

from functools import partial

from mastermind_api.features.challenges.views import challenge_view
from mastermind_api.model.records import Player
from mastermind_api.service import access, challenges, paging, views
from mastermind_api.service.access import Caller
from mastermind_api.service.idempotency import Reply
from mastermind_api.service.service import Service
from mastermind_api.storage.queries import games
from mastermind_api.storage.queries.challenges import entries, find, newest_first
from mastermind_api.storage.transactions.reader import Snapshot
from mastermind_api.wire import challenges as wire


async def load(service: Service, caller: Caller, asked: str) -> wire.Challenge:
    def query(snapshot: Snapshot, _: Player | None) -> wire.Challenge:
        now = service.clock()
        return challenge_view(challenges.find(asked, now, partial(find, snapshot)), now)

    return await service.read(caller, query)


async def list_page(
    service: Service, caller: Caller, limit: int, cursor: str | None
) -> wire.ChallengePage:
    access.require_token_or_admin(caller)
    before = paging.read_cursor(cursor)

    def query(snapshot: Snapshot, player: Player | None) -> wire.ChallengePage:
        found = newest_first(snapshot, player.id if player else None, before, limit + 1)
        shown, following = paging.page(found, limit, paging.newest)
        items = [challenge_view(stored.challenge, service.clock()) for stored in shown]
        return wire.ChallengePage(items=items, next=following)

    return await service.read(caller, query)


async def list_games(
    service: Service,
    caller: Caller,
    asked: str,
    player_id: str | None,
    limit: int,
    cursor: str | None,
) -> Reply:
    access.require_token(caller)
    after = paging.read_cursor(cursor)

    def query(snapshot: Snapshot, player: Player | None) -> Reply:
        now = service.clock()
        challenge = challenges.find(asked, now, partial(find, snapshot))
        access.require_host(challenge, player)
        found = entries(snapshot, challenge.id, player_id, after, limit + 1)
        size = paging.affordable((entry.attempts for entry in found), limit)
        shown, following = paging.page(found, size, lambda entry: (entry.round, entry.player_id))
        open_to_host = [entry.game_id for entry in shown if challenge.host_sees_play(now)]
        whole = games.find_all(snapshot, open_to_host)
        items = [views.hosted(entry, whole.get(entry.game_id)) for entry in shown]
        return Reply(views.as_json({"items": items, "next": following}))

    return await service.read(caller, query)
