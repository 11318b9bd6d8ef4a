"""Keyset paging: a cursor is the sort key of the last row shown, so no page costs an offset."""

import re
from collections.abc import Callable, Sequence
from typing import TypeVar

from mastermind_api.model.errors import InvalidRequest

T = TypeVar("T")

DEFAULT_LIMIT, MAX_LIMIT = 50, 200


def page(
    rows: Sequence[T], limit: int, key: Callable[[T], tuple[int | str, ...]]
) -> tuple[Sequence[T], str | None]:
    """From up to `limit + 1` rows: the page, and the cursor of the next if there is one."""
    cursor = ".".join(map(str, key(rows[limit - 1]))) if len(rows) > limit else None
    return rows[:limit], cursor


def read_cursor(cursor: str, numbers: int) -> tuple[list[int], str]:
    """A sort key of so many numbers and then an id."""
    if not re.fullmatch(r"([0-9]{1,18}\.)" + f"{{{numbers}}}" + "[0-9a-f]{32}", cursor):
        detail = "cursor must be the `next` of an earlier page of this list."
        raise InvalidRequest(("#/cursor", detail))
    *leading, last = cursor.split(".")
    return list(map(int, leading)), last
