"""Finding a challenge by the id that was asked for."""

from collections.abc import Callable

from mastermind_api.model.clock import Micros, as_datetime
from mastermind_api.model.errors import ChallengeNotFound
from mastermind_api.model.records import StoredChallenge
from mastermind_core import daily
from mastermind_core.challenges import Challenge


def find(asked: str, now: Micros, stored: Callable[[str], StoredChallenge | None]) -> Challenge:
    """A daily that nobody has joined is not stored yet, and comes with a new code."""
    challenge_id = daily.resolve(asked, as_datetime(now))
    if found := stored(challenge_id):
        return found.challenge
    if drawn := daily.draw(challenge_id, as_datetime(now)):
        return drawn
    raise ChallengeNotFound(
        "No challenge has this id. Use one from POST /challenges, `daily`, or "
        f"`daily-YYYY-MM-DD` for a date from {daily.FIRST_DATE} to today."
    )
