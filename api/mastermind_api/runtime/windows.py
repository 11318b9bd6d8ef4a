"""Counts events in fixed windows of time, for a rate limit."""

import math
import time
from collections import OrderedDict
from collections.abc import Hashable


class Windows:
    """A key's window starts with its first event. A step of the wall clock changes nothing."""

    def __init__(self, most: int, seconds: float) -> None:
        self._most, self._seconds = most, seconds
        self._open: OrderedDict[Hashable, tuple[float, int]] = OrderedDict()  # End, and count.

    def seconds_to_wait(self, key: Hashable) -> int:
        """0 while the key is within its limit."""
        now = time.monotonic()
        while self._open and next(iter(self._open.values()))[0] <= now:  # The oldest ends first.
            self._open.popitem(last=False)
        end, count = self._open.get(key, (now, 0))
        return math.ceil(end - now) if count >= self._most else 0

    def count(self, key: Hashable) -> None:
        end, count = self._open.get(key) or (time.monotonic() + self._seconds, 0)
        self._open[key] = end, count + 1
