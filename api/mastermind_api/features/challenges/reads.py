"""Reading challenges, and the games that their hosts see."""

from mastermind_api.service import (
    Caller,
    Player,
    Reply,
    Service,
    Snapshot,
    access,
    challenge_views,
    challenges,
    paging,
    views,
)
from mastermind_api.storage.queries import games
from mastermind_api.storage.queries.challenges import hosted_games, newest_first
from mastermind_api.wire import challenges as wire


async def load(service: Service, caller: Caller, asked: str) -> wire.Challenge:
    def query(snapshot: Snapshot, player: Player | None) -> wire.Challenge:
        now = service.clock()
        return challenge_views.read(snapshot, [challenges.read(snapshot, asked, now)], player, now)[
            0
        ]

    return await service.read(caller, query)


async def list_page(
    service: Service, caller: Caller, limit: int, cursor: str | None
) -> wire.ChallengePage:
    access.require_token_or_admin(caller)
    before = paging.read_cursor(cursor)

    def query(snapshot: Snapshot, player: Player | None) -> wire.ChallengePage:
        found = newest_first(snapshot, player.id if player else None, before, limit + 1)
        shown, following = paging.page(found, limit, paging.newest)
        items = challenge_views.read(
            snapshot, [stored.challenge for stored in shown], player, service.clock()
        )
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
        challenge = challenges.read(snapshot, asked, now)
        access.require_host(challenge, player)
        found = hosted_games(snapshot, challenge.id, player_id, after, limit + 1)
        size = paging.limit_by_guesses((row.attempts for row in found), limit)
        shown, following = paging.page(found, size, lambda row: (row.round, row.player_id))
        open_to_host = [row.game_id for row in shown if challenge.host_sees_play(now)]
        whole = games.find_all(snapshot, open_to_host)
        items = [views.hosted(row, whole.get(row.game_id)) for row in shown]
        return Reply(views.as_json({"items": items, "next": following}))

    return await service.read(caller, query)
