"""The calendar of the daily code: ids, which dates are open, points and streaks."""

import re
from collections.abc import Mapping
from datetime import UTC, date, datetime, timedelta, timezone
from itertools import count

from mastermind_core.challenges import DAILY_PREFIX, Challenge
from mastermind_core.game import Game, Status
from mastermind_core.rules import Rules

RULES = Rules(code_size=4, nb_colors=6, max_attempts=10)
FIRST_DATE = date(2026, 1, 1)
POINTS_BEFORE_ATTEMPTS = 11  # So a win in the last attempt still gives one.

_ID = re.compile(DAILY_PREFIX + r"(\d{4}-\d\d-\d\d)", re.ASCII)
_FIRST_ZONE = timezone(timedelta(hours=14))
_LAST_ZONE = timezone(timedelta(hours=-12))
_DAY = timedelta(days=1)

Results = Mapping[date, datetime | None]
"""A player's ended dailies, each with the time of its win, or None if it was lost or resigned."""


def resolve(challenge_id: str, now: datetime) -> str:
    """The id itself, except that `daily` stands for today's, in UTC."""
    return id_of(now.astimezone(UTC).date()) if challenge_id == "daily" else challenge_id


def id_of(day: date) -> str:
    return f"{DAILY_PREFIX}{day}"


def dates(first: date, last: date) -> list[date]:
    return [first + index * _DAY for index in range((last - first).days + 1)]


def current_dates(now: datetime) -> list[date]:
    """Those that are today somewhere on Earth."""
    return dates(now.astimezone(_LAST_ZONE).date(), now.astimezone(_FIRST_ZONE).date())


def draw(challenge_id: str, now: datetime) -> Challenge | None:
    """The daily of this id with a new random code, if there is such a daily and it is open."""
    day = date_of(challenge_id)
    return Challenge(challenge_id, RULES, RULES.secret()) if day and is_open(day, now) else None


def date_of(challenge_id: str | None) -> date | None:
    """The date in a daily's id; None for any other id."""
    match = _ID.fullmatch(challenge_id or "")
    try:
        return date.fromisoformat(match[1]) if match else None
    except ValueError:
        return None


def is_open(day: date, now: datetime) -> bool:
    """A daily opens as its date begins anywhere on Earth, and never closes."""
    return FIRST_DATE <= day <= now.astimezone(_FIRST_ZONE).date()


def is_in_time(day: date, moment: datetime) -> bool:
    """Until the date has ended everywhere on Earth."""
    return moment.astimezone(_LAST_ZONE).date() <= day


def points(day: date, game: Game, last_move: datetime) -> int | None:
    """What a game gives in a group's table. None while it is open, or if it ended late."""
    if not (game.is_over and is_in_time(day, last_move)):
        return None
    return points_for(game.status, len(game.turns))


def points_for(status: str, attempts: int) -> int:
    """For a game that has ended in time."""
    return POINTS_BEFORE_ATTEMPTS - attempts if status == Status.WON else 0


def streak(results: Results, now: datetime) -> int:
    """The run of dailies that ends at the latest one won in time, while the next can extend it."""
    won = _won_in_time(results)
    if not won or not _can_be_won(max(won) + _DAY, results, now):
        return 0
    return _run_ending_on(max(won), won)


def best_streak(results: Results) -> int:
    """The longest run of dailies won in time, whether or not it goes on."""
    won = _won_in_time(results)
    return max((_run_ending_on(day, won) for day in won if day + _DAY not in won), default=0)


def next_in_streak(results: Results, now: datetime) -> str | None:
    """The id of the earliest daily that can be played now, and whose win would extend a run."""
    following = (day + _DAY for day in _won_in_time(results))
    days = [day for day in following if is_open(day, now) and _can_be_won(day, results, now)]
    return id_of(min(days)) if days else None


def _run_ending_on(last: date, won: set[date]) -> int:
    return next(length for length in count(1) if last - length * _DAY not in won)


def _won_in_time(results: Results) -> set[date]:
    return {day for day, won_at in results.items() if won_at and is_in_time(day, won_at)}


def _can_be_won(day: date, results: Results, now: datetime) -> bool:
    return day not in results and is_in_time(day, now)
