"""Renaming any player."""

from mastermind_api.features.moderation import views
from mastermind_api.model.errors import PlayerNotFound
from mastermind_api.model.records import Player
from mastermind_api.service import access
from mastermind_api.service.access import Caller
from mastermind_api.service.service import Service
from mastermind_api.storage.transactions.batch import UnitOfWork
from mastermind_api.wire.players import PlayerSummary


async def rename(service: Service, caller: Caller, player_id: str, name: str) -> PlayerSummary:
    def work(unit: UnitOfWork, _: Player | None) -> PlayerSummary:
        access.require_admin(caller)
        if (player := unit.players.get(player_id)) is None:
            raise PlayerNotFound
        unit.players.save(renamed := player._replace(name=name))
        return views.summary(renamed)

    return await service.write(caller, work)
