"""Reading challenges, and the games and players that their hosts see."""

from mastermind_api.challenges import store, views
from mastermind_api.db.kept_replies import Reply
from mastermind_api.errors import ChallengeNotFound, JoinCodeOfClosed, RateLimited
from mastermind_api.games import store as games
from mastermind_api.games import views as game_views
from mastermind_api.players.store import Player
from mastermind_api.service import access, paging
from mastermind_api.service.access import Caller
from mastermind_api.service.quotas import Windows
from mastermind_api.service.reader import Snapshot
from mastermind_api.service.service import Service
from mastermind_api.wire import challenges as wire
from mastermind_core import join_codes


async def load(service: Service, caller: Caller, asked: str) -> wire.Challenge:
    def query(snapshot: Snapshot, player: Player | None) -> wire.Challenge:
        now = service.clock()
        challenge = store.named(snapshot, asked, now)
        return views.read(snapshot, [challenge], caller, player, now)[0]

    return await service.read(caller, query)


async def find_by_join_code(
    service: Service, caller: Caller, typed: str, *, is_limited: bool
) -> wire.Challenge:
    def query(snapshot: Snapshot, player: Player | None) -> wire.Challenge | None:
        code, now = join_codes.read(typed), service.clock()
        found = store.find_by_join_code(snapshot, code) if code else None
        if not (code and found and found.challenge.answers_to(code, now)):
            return None
        return views.read(snapshot, [found.challenge], caller, player, now)[0]

    _refuse_a_guesser(service, caller)
    challenge = await service.read(caller, query)
    _refuse_a_guesser(service, caller)  # Again, or many guesses at once would all get through.
    if challenge is None:
        if is_limited:
            service.part(_wrong_codes).count(caller.address)
        raise ChallengeNotFound("No challenge has this join code. It is mistyped, or has expired.")
    if challenge.closed:
        raise JoinCodeOfClosed
    return challenge


def _wrong_codes(_: Service) -> Windows:
    """Counts the wrong join codes of each address."""
    return Windows(most=60, seconds=60)


def _refuse_a_guesser(service: Service, caller: Caller) -> None:
    if wait := service.part(_wrong_codes).seconds_to_wait(caller.address):
        raise RateLimited(f"Your address has tried too many wrong codes. Wait {wait} s.", wait)


async def list_page(
    service: Service, caller: Caller, limit: int, cursor: str | None, *, entered: bool
) -> wire.ChallengePage:
    (access.require_token if entered else access.require_token_or_admin)(caller)
    before = paging.read_cursor(cursor)

    def query(snapshot: Snapshot, player: Player | None) -> wire.ChallengePage:
        if entered and player:
            found = store.entered_by(snapshot, player.id, before, limit + 1)
        else:
            found = store.newest_first(snapshot, player.id if player else None, before, limit + 1)
        shown, following = paging.page(found, limit, paging.newest)
        items = views.read(
            snapshot, [stored.challenge for stored in shown], caller, player, service.clock()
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
    access.require_token_or_admin(caller)
    after = paging.read_cursor(cursor)

    def query(snapshot: Snapshot, player: Player | None) -> Reply:
        now = service.clock()
        challenge = store.named(snapshot, asked, now)
        access.require_host(challenge, caller, player)
        found = store.hosted_games(snapshot, challenge.id, player_id, after, limit + 1)
        size = paging.limit_by_guesses((row.attempts for row in found), limit)
        shown, following = paging.page(found, size, lambda row: (row.round, row.player_id))
        open_to_host = [row.game_id for row in shown if challenge.host_sees_play(now)]
        whole = games.find_all(snapshot, open_to_host)
        items = [game_views.hosted(row, whole.get(row.game_id)) for row in shown]
        return Reply(game_views.as_json({"items": items, "next": following}))

    return await service.read(caller, query)


async def list_removed(
    service: Service, caller: Caller, asked: str, limit: int, cursor: str | None
) -> wire.RemovedPlayerPage:
    access.require_token_or_admin(caller)
    after = paging.read_key(cursor, numbers=0)[1] if cursor else ""

    def query(snapshot: Snapshot, player: Player | None) -> wire.RemovedPlayerPage:
        challenge = store.named(snapshot, asked, service.clock())
        access.require_host(challenge, caller, player)
        found = store.removed_players(snapshot, challenge.id, after, limit + 1)
        shown, following = paging.page(found, limit, lambda row: (row.player_id,))
        items = [wire.RemovedPlayer(player_id=row.player_id, name=row.name) for row in shown]
        return wire.RemovedPlayerPage(items=items, next=following)

    return await service.read(caller, query)
