"""Steps on a duel that several features take."""

from mastermind_api.model.records import StoredDuel, StoredGame
from mastermind_api.steps import idempotency
from mastermind_api.storage.repositories.games import GUESSES_AT_ONCE
from mastermind_api.storage.transactions.batch import UnitOfWork
from mastermind_core.duels import Computer, Duel


def update_for(unit: UnitOfWork, game: StoredGame) -> None:
    """Bring a game's duel up to date, now that the game has been changed or deleted."""
    stored = unit.duels.get(game.kind.duel_id) if game.kind.duel_id else None
    if stored is None or game.id not in stored.duel.game_ids:
        return
    duel = stored.duel
    if duel.computer and not game.is_the_computers:
        _move_computer(unit, duel, duel.computer, game)
    games, index = unit.games.of_duel(duel), [seat.game_id for seat in duel.seats].index(game.id)
    if games[index] is None:
        duel = duel.without_game(index)
    elif all(games):  # If the other game was deleted, the duel is decided already.
        duel = duel.judge([one.game for one in games if one])
    unit.duels.save(stored.after(duel))


def catch_up(unit: UnitOfWork, game_id: str) -> None:
    """For a game that was ended through a release which did not know the computer's duels."""
    if game := unit.games.get(game_id):
        update_for(unit, game)


def _move_computer(unit: UnitOfWork, duel: Duel, computer: Computer, moved: StoredGame) -> None:
    if own := unit.games.get(duel.seats[1].game_id or ""):
        opponents = unit.games.get(moved.id)  # None if it was deleted.
        game = computer.keep_up(own.game, opponents and opponents.game)
        if game is not own.game:
            unit.games.save(own.after(game, moved.updated_at))


def delete(unit: UnitOfWork, stored: StoredDuel) -> None:
    """Deletes a duel that has no games. If it was a rematch, another can then be offered."""
    unit.duels.delete(stored)
    idempotency.forget(unit, stored.id)
    if stored.duel.previous_id and (previous := unit.duels.get(stored.duel.previous_id)):
        unit.duels.save(previous.after(previous.duel.followed_by(None)))


def unseat_some(unit: UnitOfWork, player_id: str) -> bool:
    """Take a player who is being erased out of a few duels. False if there were none left."""
    seated, guesses = unit.duels.some_of_player(player_id), 0
    # Waiting duels go last, because deleting a rematch also changes the duel before it.
    for stored in sorted(seated, key=lambda stored: stored.duel.is_waiting):
        if stored.duel.is_waiting or stored.duel.computer:  # No other person played in it.
            for game in unit.games.get_all(stored.duel.game_ids):
                unit.games.delete(game)
                guesses += len(game.guessed_at)
            delete(unit, stored)
        elif (index := stored.duel.index_of(player_id)) is not None:
            unit.duels.save(stored.after(stored.duel.without_player(index)))
            # Later replies show the name.
            idempotency.forget(unit, stored.id, but_its_creation=True)
        if guesses > GUESSES_AT_ONCE:
            break
    return bool(seated)
