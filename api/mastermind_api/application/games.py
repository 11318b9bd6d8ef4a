"""Steps on a game that several features take."""

from mastermind_api.application import access
from mastermind_api.model.records import StoredGame, Winner
from mastermind_api.storage.batch import UnitOfWork
from mastermind_core import Game, challenges


def get(unit: UnitOfWork, game_id: str) -> StoredGame:
    return access.require_game(unit.games.get(game_id))


def advance(unit: UnitOfWork, stored: StoredGame, game: Game, *, hints: int = 0) -> StoredGame:
    """Save the game's next version, and whatever follows from its end."""
    stored = stored.after(game, unit.now, hints=hints)
    unit.games.save(stored)
    if game.is_over and stored.player_id and (challenge_id := stored.kind.challenge_id):
        times = stored.created_at, stored.updated_at
        if placing := challenges.placing(game, stored.kind, stored.player_id, *times):
            unit.winners.add(Winner(stored.id, challenge_id, placing))
    return stored
