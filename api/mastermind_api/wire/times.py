"""A moment in time, as people send it."""

import re
from datetime import UTC, datetime
from typing import Annotated

from pydantic import PlainValidator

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


Moment = Annotated[datetime, PlainValidator(_moment, datetime)]
