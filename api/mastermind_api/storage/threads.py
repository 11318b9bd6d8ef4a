"""Runs database work on a thread, and sees that a busy event loop does not starve it.

The drivers give up the interpreter lock for every row, and a loop that never idles returns it only
every 5 ms. So when work is late, the loop stands aside for as long as it has just been computing.
An idle loop loses nothing by that, even if the database never answers.
"""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import Executor, wait
from typing import TypeVar

T = TypeVar("T")

_LATE_SECONDS = 0.02
_MAX_PAUSE_SECONDS = 0.25


async def run_on(threads: Executor, work: Callable[[], T]) -> T:
    loop, running = asyncio.get_running_loop(), threads.submit(work)
    timer: asyncio.TimerHandle

    def stand_aside(computed_before: float) -> None:
        nonlocal timer
        wait([running], min(_MAX_PAUSE_SECONDS, time.thread_time() - computed_before))
        timer = loop.call_later(_LATE_SECONDS, stand_aside, time.thread_time())

    timer = loop.call_later(_LATE_SECONDS, stand_aside, time.thread_time())
    try:
        return await asyncio.wrap_future(running)
    finally:
        timer.cancel()
