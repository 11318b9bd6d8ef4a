"""Steps on a game that several features take, each with all that follows from it."""

from collections.abc import Callable

from mastermind_api.model.clock import Micros
from mastermind_api.model.records import StoredGame
from mastermind_api.runtime.arrivals import Arrivals
from mastermind_api.steps import access, challenges, duels
from mastermind_api.storage.repositories.base import Locked
from mastermind_api.storage.transactions.batch import UnitOfWork
from mastermind_core import Game
from mastermind_core.deadlines import as_of


class Overdue(Exception):
    """A job or a read met a game that has run out of time, but is still stored as open.

    A job that is refused is undone, so it cannot end the game itself. The service does that in a
    job of its own, and then asks again.
    """

    def __init__(self, game_id: str, now: Micros) -> None:
        self.game_id, self.now = game_id, now


def require_current(stored: StoredGame, now: Micros) -> StoredGame:
    if as_of(stored.game, stored.deadline, now) is not stored.game:
        raise Overdue(stored.id, now)
    return stored


def get(unit: UnitOfWork, game_id: str, now: Micros | None = None) -> StoredGame:
    """The game as it is at that time, by default the batch's."""
    return require_current(access.require_game(unit.games.get(game_id)), now or unit.now)


def advance(
    unit: UnitOfWork,
    stored: StoredGame,
    move: Callable[[Game], Game] = lambda game: game,
    *,
    is_guess: bool = False,
    hints: int = 0,
) -> StoredGame:
    """The one path of a move: make it, and save the game with its standings or its duel."""
    entered = challenges.of_game(unit, stored) if stored.kind.challenge_id else None
    challenge, entrant = entered or (None, None)
    if challenge and entrant and is_guess:
        challenge.require_guess(entrant, stored.game, unit.now)
    if (game := move(stored.game)) is stored.game and not hints:
        return stored
    now = challenge.time_of_move(unit.now) if challenge else unit.now
    # Never date a move after the deadline, though we may be handling it later than that.
    if (deadline := stored.deadline) and (game.timed_out or deadline < now):
        now = deadline
    unit.games.save(advanced := stored.after(game, now, hints=hints))
    if challenge and entrant:
        challenges.recount(unit, challenge, entrant, stored, advanced)
    if stored.kind.duel_id:
        duels.update_for(unit, advanced)
    return advanced


def end_if_overdue(unit: UnitOfWork, game_id: str, now: Micros, arrivals: Arrivals) -> None:
    if (stored := unit.games.get(game_id)) is None:
        return
    if (deadline := stored.deadline) is None or now <= deadline:
        unit.games.correct_deadline(stored)
    elif arrivals.holds_guess(game_id, deadline):
        raise Locked  # Try again once that guess has been played.
    else:
        advance(unit, stored, lambda game: as_of(game, deadline, now))


def delete(unit: UnitOfWork, stored: StoredGame) -> None:
    unit.games.delete(stored)
    if entered := challenges.of_game(unit, stored):
        challenges.recount(unit, *entered, stored, None)
    duels.update_for(unit, stored)
