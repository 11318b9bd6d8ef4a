"""Steps on a player that several features take."""

from mastermind_api.model.clock import Micros
from mastermind_api.model.records import Player
from mastermind_api.steps import duels, games
from mastermind_api.storage.transactions.batch import UnitOfWork


def note_activity(unit: UnitOfWork, player_id: str, moment: Micros) -> None:
    """Records activity that leaves no game or challenge behind, so that `prune` sees it too."""
    if player := unit.players.get(player_id):
        unit.players.save(player._replace(active_at=max(player.active_at, moment)))


def erase_some(unit: UnitOfWork, player: Player) -> bool:
    """Does one part of an erasure, and gives True once the player is gone.

    Duels and games go a few at a time, so that other players never wait long. The player goes
    last, so an erasure that was cut short can be asked for again.
    """
    if duels.unseat_some(unit, player.id):
        return False
    some, is_done = unit.games.some_of_player(player.id)
    unit.load_related(some)
    for stored in some:
        games.delete(unit, stored)
    if is_done:
        unit.players.delete(player)
    return is_done
