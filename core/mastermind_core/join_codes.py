"""Eight digits that lead to a contest, short enough to be read from the back of a room."""

import secrets

from mastermind_core.text import SEPARATORS, narrow, visible

LIFETIME = 4 * 3600 * 10**6  # In microseconds.
_LOWEST = 10_000_000


def draw() -> str:
    return str(_LOWEST + secrets.randbelow(9 * _LOWEST))


def read(typed: str) -> str | None:
    """In ASCII digits, without its spaces and hyphens. None if it is no join code."""
    digits = SEPARATORS.sub("", narrow(visible(typed)))
    return f"{int(digits):08}" if len(digits) == 8 and digits.isdecimal() else None
