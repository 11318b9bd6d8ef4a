"""Moments and dates, as people send them."""

import re
from datetime import UTC, date, datetime
from typing import Annotated

from pydantic import PlainValidator

from mastermind_api.errors import InvalidRequest
from mastermind_core import daily
from mastermind_core.groups import MAX_DATES

# A form that was not encoded, as from `curl -d`, turns the offset's plus into a space.
_RFC_3339 = re.compile(r"(\d{4}-\d\d-\d\d[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(Z|[-+ ]\d\d:?\d\d)")


def _moment(value: object) -> datetime:
    match = _RFC_3339.fullmatch(value.upper()) if isinstance(value, str) else None
    if match is None:
        raise ValueError("must be a time with its offset, such as 2027-01-31T17:00:00+01:00")
    try:
        return datetime.fromisoformat(match[1] + match[2].replace(" ", "+")).astimezone(UTC)
    except (ValueError, OverflowError):
        raise ValueError("must be a date and a time that exist") from None


def _day(value: object) -> date:
    try:
        return date.fromisoformat(str(value))
    except ValueError:
        raise ValueError("must be a date that exists, such as 2027-01-31") from None


def period(from_date: date | None, to_date: date | None, now: datetime) -> list[date]:
    """Every date from the one to the other."""
    last = to_date or now.astimezone(UTC).date()
    first = from_date or last
    if first > last:
        raise InvalidRequest(("#/from_date", f"from_date must not be after to_date, {last}."))
    if (last - first).days >= MAX_DATES:
        detail = f"from_date to to_date must be at most {MAX_DATES} dates."
        raise InvalidRequest(("#/from_date", detail))
    return daily.dates(first, last)


Moment = Annotated[datetime, PlainValidator(_moment, datetime)]
Day = Annotated[date, PlainValidator(_day, date)]
