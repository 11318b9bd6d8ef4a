"""Steps on a game that several features take, each with all that follows from it."""

from collections.abc import Callable

from mastermind_api.model.records import StoredGame
from mastermind_api.service import access, challenges, duels
from mastermind_api.storage.transactions.batch import UnitOfWork
from mastermind_core import Game


def get(unit: UnitOfWork, game_id: str) -> StoredGame:
    return access.require_game(unit.games.get(game_id))


def advance(
    unit: UnitOfWork,
    stored: StoredGame,
    move: Callable[[Game], Game] = lambda game: game,
    *,
    is_guess: bool = False,
    hints: int = 0,
) -> StoredGame:
    """The one path of a move: make it, and save the game with its standings or its duel."""
    challenge, entrant = challenges.of_game(unit, stored) or (None, None)
    if challenge and entrant and is_guess:
        challenge.require_guess(entrant, stored.game, unit.now)
    if (game := move(stored.game)) is stored.game and not hints:
        return stored
    now = challenge.time_of_move(unit.now) if challenge else unit.now
    unit.games.save(advanced := stored.after(game, now, hints=hints))
    if challenge and entrant:
        challenges.recount(unit, challenge, entrant, stored, advanced)
    duels.update_for(unit, advanced)
    return advanced


def delete(unit: UnitOfWork, stored: StoredGame) -> None:
    unit.games.delete(stored)
    if entered := challenges.of_game(unit, stored):
        challenges.recount(unit, *entered, stored, None)
    duels.update_for(unit, stored)
