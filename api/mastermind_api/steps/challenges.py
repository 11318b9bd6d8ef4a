"""Steps on a challenge that several features take."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from mastermind_api.model.clock import Micros, as_datetime
from mastermind_api.model.errors import ChallengeNotFound
from mastermind_api.model.records import StoredChallenge, StoredGame
from mastermind_api.storage.queries.challenges import find
from mastermind_api.storage.transactions.batch import UnitOfWork
from mastermind_api.storage.transactions.reader import Snapshot
from mastermind_core import daily
from mastermind_core.challenges import Challenge
from mastermind_core.standings import Entrant, Totals


def read(snapshot: Snapshot, asked: str, now: Micros) -> Challenge:
    return _find(asked, now, partial(find, snapshot))


def get(unit: UnitOfWork, asked: str) -> Challenge:
    return _find(asked, unit.now, unit.challenges.get)


def _find(asked: str, now: Micros, stored: Callable[[str], StoredChallenge | None]) -> Challenge:
    """A daily is stored only once somebody joins it. Until then it is made here, with a code."""
    challenge_id = daily.resolve(asked, as_datetime(now))
    if (found := stored(challenge_id)) and not found.challenge.deleted:
        return found.challenge
    if drawn := daily.draw(challenge_id, as_datetime(now)):
        return drawn
    raise ChallengeNotFound(
        "No challenge has this id. Use one from POST /challenges, `daily`, or "
        f"`daily-YYYY-MM-DD` for a date from {daily.FIRST_DATE} to today."
    )


def entrant(unit: UnitOfWork, challenge: Challenge, player_id: str) -> Entrant:
    """The player's row in the challenge, which is added if they are new to it."""
    if (found := unit.entrants.get(Entrant.id_of(challenge.id, player_id))) is None:
        unit.entrants.add(found := challenge.newcomer(player_id))
    return challenge.bring_up_to_date(found)


def of_game(unit: UnitOfWork, stored: StoredGame) -> tuple[Challenge, Entrant] | None:
    """The challenge that a game is in, even a deleted one, and its player's row there."""
    challenge_id, player_id = stored.kind.challenge_id, stored.player_id
    if challenge_id and player_id and (found := unit.challenges.get(challenge_id)):
        return found.challenge, entrant(unit, found.challenge, player_id)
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
        if entrant.won_at and daily.is_too_late(challenge.id, as_datetime(now)):
            entrant = replace(entrant, won_at=None)  # This keeps it off the leaderboard.
        unit.entrants.save(entrant)
