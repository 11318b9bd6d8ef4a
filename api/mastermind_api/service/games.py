"""Steps on a game that several features take, each with all that follows from it."""

from mastermind_api.model.records import StoredGame
from mastermind_api.service import access, challenges, duels
from mastermind_api.storage.transactions.batch import UnitOfWork
from mastermind_core import Game


def get(unit: UnitOfWork, game_id: str) -> StoredGame:
    return access.require_game(unit.games.get(game_id))


def require_guess(unit: UnitOfWork, stored: StoredGame) -> None:
    """Raises if the game's challenge takes no guess from its player."""
    if entered := challenges.around(unit, stored):
        challenge, entrant = entered
        challenge.require_guess(entrant, stored.game, unit.now)


def advance(unit: UnitOfWork, stored: StoredGame, game: Game, *, hints: int = 0) -> StoredGame:
    """Save the game's next version."""
    entered = challenges.around(unit, stored)
    now = entered[0].time_of_move(unit.now) if entered else unit.now
    unit.games.save(advanced := stored.after(game, now, hints=hints))
    if entered:
        challenges.recount(unit, *entered, stored, advanced)
    duels.follow(unit, advanced)
    return advanced


def delete(unit: UnitOfWork, stored: StoredGame) -> None:
    unit.games.delete(stored)
    if entered := challenges.around(unit, stored):
        challenges.recount(unit, *entered, stored, None)
    duels.follow(unit, stored)
