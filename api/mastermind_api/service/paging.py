"""Keyset paging: a cursor is the sort key of the last row shown, so no page costs an offset."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate
from typing import Protocol, TypeVar

from mastermind_api.errors import InvalidRequest

T = TypeVar("T")

DEFAULT_LIMIT, MAX_LIMIT = 50, 200
_MAX_GUESSES = 4000  # On one page.
_ID = "([0-9a-f]{32}|daily-[0-9-]{10})"


class _Dated(Protocol):
    @property
    def id(self) -> str: ...

    @property
    def created_at(self) -> int: ...


def page(
    rows: Sequence[T], limit: int, key: Callable[[T], tuple[int | str, ...]]
) -> tuple[Sequence[T], str | None]:
    """From up to `limit + 1` rows: the page, and the cursor of the next if there is one."""
    cursor = ".".join(map(str, key(rows[limit - 1]))) if len(rows) > limit else None
    return rows[:limit], cursor


def limit_by_guesses(guesses: Iterable[int], limit: int) -> int:
    """Lowers the limit if the page would hold too many guesses. `guesses` has a count per row."""
    return max(1, min(limit, sum(total <= _MAX_GUESSES for total in accumulate(guesses))))


def newest(record: _Dated) -> tuple[int, str]:
    """The sort key of lists that come newest first."""
    return record.created_at, record.id


def read_cursor(cursor: str | None) -> tuple[int, str] | None:
    """The usual sort key: a number and an id."""
    if not cursor:
        return None
    (number,), last = read_key(cursor, numbers=1)
    return number, last


def read_key(cursor: str, numbers: int) -> tuple[list[int], str]:
    """A sort key of so many numbers and then an id."""
    if not re.fullmatch(r"([0-9]{1,18}\.)" + f"{{{numbers}}}" + _ID, cursor):
        detail = "cursor must be the `next` of an earlier page of this list."
        raise InvalidRequest(("#/cursor", detail))
    *leading, last = cursor.split(".")
    return list(map(int, leading)), last
