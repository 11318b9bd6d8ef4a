"""A move in a game, and all that follows from it in a challenge or a duel."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from mastermind_api.clock import Micros, as_datetime
from mastermind_api.db.repository import Locked
from mastermind_api.games.store import StoredGame
from mastermind_api.service import access
from mastermind_api.service.access import Caller
from mastermind_api.service.arrivals import Arrivals
from mastermind_api.service.service import NotYet, Service
from mastermind_api.service.unit import Expected, UnitOfWork
from mastermind_core import Game, daily
from mastermind_core.challenges import Challenge
from mastermind_core.duels import Computer, Duel
from mastermind_core.game import out_of_time
from mastermind_core.standings import Entrant, Totals


class Overdue(NotYet):
    """A job or a read met a game that has run out of time, but is still stored as open.

    A job that is refused is undone, so it cannot end the game itself. A job of its own does that.
    """

    async def prepare(self, service: Service, caller: Caller) -> None:
        game_id, now = self.args
        job = partial(end_if_overdue, game_id=game_id, now=now, arrivals=service.arrivals)
        await service.writer.submit(
            job, Expected(game_id), service.quotas.of(caller.address).charge
        )


def require_current(stored: StoredGame | None, now: Micros) -> StoredGame:
    if (stored := access.require_game(stored)).is_overdue(now):
        raise Overdue(stored.id, now)
    return stored


def current(unit: UnitOfWork, game_id: str, now: Micros | None = None) -> StoredGame:
    """The game as it is at that time, by default the batch's."""
    return require_current(unit.games.get(game_id), now or unit.now)


def advance(
    unit: UnitOfWork,
    stored: StoredGame,
    move: Callable[[Game], Game] = lambda game: game,
    *,
    is_guess: bool = False,
    hints: int = 0,
) -> StoredGame:
    """The one path of a move: make it, and save the game with its standings or its duel."""
    challenge, entrant = entry_of(unit, stored) or (None, None)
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
        recount(unit, challenge, entrant, stored, advanced)
    update_duel(unit, advanced)
    return advanced


def end_if_overdue(unit: UnitOfWork, game_id: str, now: Micros, arrivals: Arrivals) -> None:
    if (stored := unit.games.get(game_id)) and stored.is_overdue(now):
        if arrivals.holds_guess(game_id, stored.deadline or now):
            raise Locked  # Try again once that guess has been played.
        advance(unit, stored, out_of_time)


def entry_of(unit: UnitOfWork, stored: StoredGame) -> tuple[Challenge, Entrant] | None:
    """The challenge that a game is in, even a deleted one, and its player's row there."""
    challenge_id, player_id = stored.kind.challenge_id, stored.player_id
    if challenge_id and player_id and (found := unit.challenges.get(challenge_id)):
        entrant = unit.entrants.find(found.challenge, player_id)
        return (found.challenge, entrant) if entrant else None
    return None


def recount(
    unit: UnitOfWork,
    challenge: Challenge,
    entrant: Entrant,
    before: StoredGame | None,
    after: StoredGame | None,
) -> None:
    """Bring the standings up to date with a game that was started, changed or deleted."""
    old, new = (
        challenge.totals_of(stored.game, stored.created_at, stored.updated_at)
        if stored
        else Totals()
        for stored in (before, after)
    )
    if old != new:
        now = after.updated_at if after else unit.now
        entrant = entrant.recount(old, new, challenge.rounds, now)
        if day := daily.date_of(challenge.id):
            points = daily.points(day, after.game, as_datetime(now)) if after else None
            # A late win has no points, and without `won_at` it stays off the leaderboard too.
            entrant = replace(entrant, points=points, won_at=entrant.won_at if points else None)
        unit.entrants.save(entrant)


def update_duel(unit: UnitOfWork, game: StoredGame) -> None:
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


def _move_computer(unit: UnitOfWork, duel: Duel, computer: Computer, moved: StoredGame) -> None:
    if own := unit.games.get(duel.seats[1].game_id or ""):
        opponents = unit.games.get(moved.id)  # None if it was deleted.
        game = computer.keep_up(own.game, opponents and opponents.game)
        if game is not own.game:
            unit.games.save(own.after(game, moved.updated_at))
