from mastermind_api.application import access
from mastermind_api.application.access import Caller
from mastermind_api.application.service import Service
from mastermind_api.model.records import StoredGame
from mastermind_api.storage import games


async def load_watched(service: Service, caller: Caller, watch_id: str) -> StoredGame:
    found = await service.read(
        caller, lambda connection, _: games.find_watched(connection, watch_id)
    )
    return access.require_game(found)
