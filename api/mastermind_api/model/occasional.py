"""Warnings about trouble that can come thousands of times a second."""

import logging
import time

_REPEAT_SECONDS = 60

log = logging.getLogger("mastermind")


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
