from mastermind_api.application import access
from mastermind_api.application.access import Caller
from mastermind_api.application.service import Service
from mastermind_api.model.records import StoredGame
from mastermind_api.storage.games import find_watched


async def load_watched(service: Service, caller: Caller, watch_id: str) -> StoredGame:
    stored = await service.read(caller, lambda snapshot, _: find_watched(snapshot, watch_id))
    return access.require_game(stored)
