"""The calendar of the daily code: ids, which dates are open, and streaks."""

import re
from collections.abc import Mapping
from datetime import UTC, date, datetime, timedelta, timezone

from mastermind_core.challenges import DAILY_PREFIX, Challenge
from mastermind_core.rules import Rules

RULES = Rules(code_size=4, nb_colors=6, max_attempts=10)
FIRST_DATE = date(2026, 1, 1)

_ID = re.compile(DAILY_PREFIX + r"(\d{4}-\d\d-\d\d)", re.ASCII)
_FIRST_ZONE = timezone(timedelta(hours=14))
_LAST_ZONE = timezone(timedelta(hours=-12))
_DAY = timedelta(days=1)


def resolve(challenge_id: str, now: datetime) -> str:
    """The id itself, except that `daily` stands for today's, in UTC."""
    today = now.astimezone(UTC).date()
    return f"{DAILY_PREFIX}{today}" if challenge_id == "daily" else challenge_id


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


def streak(wins: Mapping[date, datetime], now: datetime) -> int:
    """Dailies in a row up to today or yesterday, each won while its date lasted somewhere."""
    on_time = {day for day, won in wins.items() if won.astimezone(_LAST_ZONE).date() <= day}

    def run_ending(day: date) -> int:
        length = 0
        while day - length * _DAY in on_time:
            length += 1
        return length

    today = now.astimezone(UTC).date()
    # East of Greenwich, a player's today can be tomorrow in UTC.
    latest = max(run_ending(day) for day in (today - _DAY, today, today + _DAY))
    # West of it, their yesterday can be two days ago.
    return latest or run_ending(now.astimezone(_LAST_ZONE).date() - _DAY)
