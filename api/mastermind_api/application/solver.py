"""The solver's own process. A thread would take the interpreter lock from the players."""

import asyncio
import multiprocessing
import os
import signal
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import AsyncExitStack
from typing import ParamSpec, TypeVar
from weakref import WeakValueDictionary

from mastermind_api.application.slots import Slots
from mastermind_api.model.errors import Unavailable
from mastermind_api.server.worker import STOP_SIGNALS, when_parent_dies

P = ParamSpec("P")
T = TypeVar("T")

MAX_WAITING, MAX_WAITING_PER_ADDRESS = 96, 24
QUEUE_SECONDS = 8


class SolverPool:
    def __init__(self) -> None:
        self._slots = Slots("requests waiting for the solver", MAX_WAITING, MAX_WAITING_PER_ADDRESS)
        self._turn = asyncio.Lock()
        self._lines: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._process: ProcessPoolExecutor | None = None

    async def run(self, address: str, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        async with AsyncExitStack() as held:
            held.enter_context(self._slots.hold(address))
            try:
                async with asyncio.timeout(QUEUE_SECONDS):
                    # Only the head of each address's line waits for a turn, so addresses alternate.
                    await held.enter_async_context(self._lines.setdefault(address, asyncio.Lock()))
                    await held.enter_async_context(self._turn)
            except TimeoutError:
                raise Unavailable("The solver is busy. Try again shortly.", 2) from None
            if self._process is None:
                spawn = multiprocessing.get_context("spawn")
                self._process = ProcessPoolExecutor(1, spawn, _settle_in)
            try:
                return await asyncio.wrap_future(self._process.submit(job, *args, **kwargs))
            except BrokenProcessPool:
                self.close()
                raise Unavailable("The solver stopped, and starts again. Try again.") from None

    def close(self) -> None:
        if self._process is not None:
            self._process.shutdown(cancel_futures=True)
            self._process = None


def _settle_in() -> None:
    if hasattr(os, "nice"):
        os.nice(10)
    # These reach the whole process group; the worker stops this process when it has finished.
    for stop in STOP_SIGNALS:
        signal.signal(stop, signal.SIG_IGN)
    when_parent_dies(lambda: os._exit(0))
