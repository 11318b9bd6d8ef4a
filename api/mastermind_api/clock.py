"""Time is kept as whole microseconds since 1970: no zone to lose, and alike in every database."""

import time
from collections.abc import Callable
from datetime import UTC, datetime, timedelta

Micros = int
Clock = Callable[[], Micros]

SECOND: Micros = 1_000_000
DAY: Micros = 24 * 3600 * SECOND

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)


def now() -> Micros:
    return time.time_ns() // 1000


def as_datetime(moment: Micros) -> datetime:
    return _EPOCH + _MICROSECOND * moment


def as_micros(moment: datetime) -> Micros:
    return (moment - _EPOCH) // _MICROSECOND
