"""Registering, renaming and erasing a player."""

from dataclasses import replace

from mastermind_api import erase
from mastermind_api.db.repository import new_id
from mastermind_api.errors import NotYourGame, PlayerNotFound
from mastermind_api.players import views
from mastermind_api.players.store import Player, Token
from mastermind_api.service import access
from mastermind_api.service.access import Caller
from mastermind_api.service.service import Service
from mastermind_api.service.unit import UnitOfWork
from mastermind_api.wire.players import NewPlayer, PlayerSummary


async def register(service: Service, caller: Caller, name: str) -> NewPlayer:
    player_id, token = new_id(), access.new_token()

    def work(unit: UnitOfWork, _: Player | None) -> None:
        unit.players.add(Player(player_id, name, unit.now, unit.now))
        unit.tokens.add(Token(access.hash_token(token), player_id, unit.now))

    await service.write(caller, work)
    service.quotas.of(caller.address).note_player(access.hash_token(token))
    return NewPlayer(id=player_id, name=name, token=token)


async def rename_me(service: Service, caller: Caller, name: str) -> None:
    def work(unit: UnitOfWork, player: Player | None) -> None:
        unit.players.save(access.require_player(caller, player)._replace(name=name))

    await service.write(caller, work)


async def delete(service: Service, caller: Caller, player_id: str | None) -> None:
    """Erase a player, by default the caller, with their games."""

    def work(unit: UnitOfWork, player: Player | None) -> bool:
        if caller.is_admin and player_id is not None:
            if (erased := unit.players.get(player_id)) is None:
                raise PlayerNotFound
        else:
            erased = access.require_player(caller, player)
            if player_id not in (None, erased.id):
                raise NotYourGame("Only the admin token can delete another player.")
        return erase.part_of_player(unit, erased)

    while not await service.write(caller, work):
        await service.quotas.of(caller.address).wait()


async def rename(service: Service, caller: Caller, player_id: str, name: str) -> PlayerSummary:
    def work(unit: UnitOfWork, _: Player | None) -> PlayerSummary:
        access.require_admin(caller)
        if (player := unit.players.get(player_id)) is None:
            raise PlayerNotFound
        unit.players.save(renamed := player._replace(name=name))
        for entrant in unit.entrants.in_contests(player_id):
            unit.entrants.save(replace(entrant, name=name))
        return views.summary(renamed)

    return await service.write(caller, work)
