"""Logging that neither leaks a secret nor floods the log.

An error is logged by its type and its stack, never by its message. A message may hold a game id, a
code or a token: PostgreSQL's quote the whole failing row.
"""

import logging
import time
import traceback

_REPEAT_SECONDS = 60

log = logging.getLogger("mastermind")


def type_of(error: BaseException) -> str:
    error = getattr(error, "orig", None) or error  # Unwrap the database driver's own error.
    code = getattr(error, "sqlite_errorname", None) or getattr(error, "sqlstate", None)
    return f"{type(error).__name__} {code}" if code else type(error).__name__


def trace_of(error: BaseException) -> str:
    text = "".join(traceback.format_tb(error.__traceback__)) + type_of(error)
    inner = error.exceptions if isinstance(error, BaseExceptionGroup) else [error.__cause__]
    return "\ncaused by\n".join([text, *(trace_of(cause) for cause in inner if cause)])


class OccasionalWarnings:
    """Logs each message about once a minute, so that the trouble does not flood the log too."""

    def __init__(self) -> None:
        self._logged: set[str] = set()
        self._forget_at = 0.0

    def warn(self, message: str) -> None:
        if (now := time.monotonic()) >= self._forget_at:
            self._logged, self._forget_at = set(), now + _REPEAT_SECONDS
        if message not in self._logged:
            self._logged.add(message)
            log.warning("%s", message)
