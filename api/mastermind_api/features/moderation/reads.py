"""Finding players by name."""

from mastermind_api.features.moderation import views
from mastermind_api.model.records import Player
from mastermind_api.service import access, paging
from mastermind_api.service.access import Caller
from mastermind_api.service.service import Service
from mastermind_api.storage.queries import players
from mastermind_api.storage.transactions.reader import Snapshot
from mastermind_api.wire.players import PlayerPage


async def list_page(
    service: Service, caller: Caller, name: str | None, limit: int, cursor: str | None
) -> PlayerPage:
    def query(snapshot: Snapshot, _: Player | None) -> PlayerPage:
        access.require_admin(caller)
        found = players.newest_first(snapshot, name, paging.read_cursor(cursor), limit + 1)
        shown, following = paging.page(found, limit, paging.newest)
        return PlayerPage(items=list(map(views.summary, shown)), next=following)

    return await service.read(caller, query)
