from sqlalchemy import Connection

from mastermind_api.application import access
from mastermind_api.application.access import Caller
from mastermind_api.application.service import Service
from mastermind_api.features.players import views
from mastermind_api.model.errors import NotFound, NotYourGame
from mastermind_api.model.records import Player, new_id
from mastermind_api.storage import challenges, games, players
from mastermind_api.storage.batch import Batch
from mastermind_api.wire import players as schemas

_GAMES_ERASED_AT_ONCE = 200


async def register(service: Service, name: str) -> schemas.NewPlayer:
    player, token = Player(new_id(), name), access.new_token()
    await service.write(
        access.NOBODY,
        lambda batch, _: players.insert(batch.flush(), player, access.hash_token(token)),
    )
    return schemas.NewPlayer(id=player.id, name=name, token=token)


async def profile(service: Service, caller: Caller) -> schemas.Profile:
    def query(connection: Connection, player: Player | None) -> schemas.Profile:
        player = access.require_player(caller, player)
        tallies = players.tallies(connection, player.id)
        return views.profile(player, tallies, challenges.wins_of(connection, player.id))

    return await service.read(caller, query)


async def rename(service: Service, caller: Caller, name: str) -> schemas.Profile:
    def work(batch: Batch, player: Player | None) -> None:
        players.rename(batch.flush(), access.require_player(caller, player).id, name)

    await service.write(caller, work)
    return await profile(service, caller)


async def erase(service: Service, caller: Caller, player_id: str | None) -> None:
    """Erase a player, by default the caller, with their games.

    Games go a few at a time, so that other players never wait long. The player goes last, so an
    erasure that was cut short can be asked for again.
    """

    def work(batch: Batch, player: Player | None) -> bool:
        if caller.is_admin and player_id is not None:
            erased = player_id
        else:
            erased = access.require_player(caller, player).id
            if player_id not in (None, erased):
                raise NotYourGame("Only the admin token can delete another player.")
        some = games.ids_of_player(batch.flush(), erased, _GAMES_ERASED_AT_ONCE)
        if len(some) == _GAMES_ERASED_AT_ONCE:
            batch.delete_games(some)
            return False
        if not batch.delete_player(erased):
            raise NotFound("No player has this id.")
        return True

    while not await service.write(caller, work):
        pass
