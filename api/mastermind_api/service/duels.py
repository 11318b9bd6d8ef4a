"""Steps on a duel that several features take."""

from mastermind_api.model.records import StoredDuel, StoredGame
from mastermind_api.service import idempotency
from mastermind_api.storage.transactions.batch import UnitOfWork


def update_for(unit: UnitOfWork, game: StoredGame) -> None:
    """Bring a game's duel up to date, now that the game has been changed or deleted."""
    stored = unit.duels.get(game.kind.duel_id) if game.kind.duel_id else None
    if stored is None or (index := stored.duel.index_of(game.player_id or "")) is None:
        return
    duel, games = stored.duel, unit.games.of_duel(stored.duel)
    if games[index] is None:
        duel = duel.without_game(index)
    elif all(games):  # If the other game was deleted, the duel is decided already.
        duel = duel.judge([one.game for one in games if one])
    unit.duels.save(stored.after(duel))


def delete(unit: UnitOfWork, stored: StoredDuel) -> None:
    """Deletes a duel that has no games. If it was a rematch, another can then be offered."""
    unit.duels.delete(stored)
    idempotency.forget(unit, stored.id)
    if stored.duel.previous_id and (previous := unit.duels.get(stored.duel.previous_id)):
        unit.duels.save(previous.after(previous.duel.followed_by(None)))


def unseat_some(unit: UnitOfWork, player_id: str) -> bool:
    """Take a player who is being erased out of a few duels. False if there were none left."""
    seated = unit.duels.some_of_player(player_id)
    # Waiting duels go last, because deleting a rematch also changes the duel before it.
    for stored in sorted(seated, key=lambda stored: stored.duel.is_waiting):
        if stored.duel.is_waiting:
            delete(unit, stored)
        elif (index := stored.duel.index_of(player_id)) is not None:
            unit.duels.save(stored.after(stored.duel.without_player(index)))
            idempotency.forget(unit, stored.id, but_its_creation=True)  # The others show the name.
    return bool(seated)
