"""What the admin can do about players' names."""

from mastermind_api.application import access, paging
from mastermind_api.application.access import Caller
from mastermind_api.application.service import Service
from mastermind_api.model.clock import as_datetime
from mastermind_api.model.errors import PlayerNotFound
from mastermind_api.model.records import Player
from mastermind_api.storage import players
from mastermind_api.storage.batch import UnitOfWork
from mastermind_api.storage.reader import Snapshot
from mastermind_api.wire.players import PlayerPage, PlayerSummary


async def list_page(
    service: Service, caller: Caller, name: str | None, limit: int, cursor: str | None
) -> PlayerPage:
    def query(snapshot: Snapshot, _: Player | None) -> PlayerPage:
        access.require_admin(caller)
        found = players.newest_first(snapshot, name, paging.read_cursor(cursor), limit + 1)
        shown, following = paging.page(found, limit, paging.newest)
        return PlayerPage(items=list(map(_summary, shown)), next=following)

    return await service.read(caller, query)


async def rename(service: Service, caller: Caller, player_id: str, name: str) -> PlayerSummary:
    def work(unit: UnitOfWork, _: Player | None) -> PlayerSummary:
        access.require_admin(caller)
        if (player := unit.players.get(player_id)) is None:
            raise PlayerNotFound
        unit.players.save(renamed := player._replace(name=name))
        return _summary(renamed)

    return await service.write(caller, work)


def _summary(player: Player) -> PlayerSummary:
    return PlayerSummary(id=player.id, name=player.name, created_at=as_datetime(player.created_at))
