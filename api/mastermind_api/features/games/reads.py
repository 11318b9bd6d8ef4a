"""Reading games."""

from mastermind_api.model.clock import as_datetime
from mastermind_api.model.errors import TokenRequired
from mastermind_api.service import Caller, Player, Reply, Service, Snapshot
from mastermind_api.steps import access, paging, views
from mastermind_api.storage.queries import challenges
from mastermind_api.storage.queries.games import newest_first
from mastermind_core import Status, daily


async def load(service: Service, caller: Caller, game_id: str) -> Reply:
    return Reply(views.game(await service.read_game(caller, game_id)))


async def list_guesses(service: Service, caller: Caller, game_id: str) -> Reply:
    return Reply(views.guesses(await service.read_game(caller, game_id)))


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
        found = newest_first(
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
