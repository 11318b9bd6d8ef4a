"""Asking the solver. It runs in other processes, as a thread would take the GIL from players."""

import asyncio
import logging
import os
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, suppress
from typing import Any, Literal, Protocol
from weakref import WeakValueDictionary

from mastermind_api.errors import Cause, InternalError, Unavailable
from mastermind_api.metrics import SafeGauge
from mastermind_api.service.quotas import EXEMPT, Slots

Function = Literal["suggest", "review", "review_history", "make_puzzle", "plan_game", "mark_games"]

PROCESSES = 2
MAX_WAITING, MAX_WAITING_PER_ADDRESS = 96, 24
QUEUE_SECONDS = 8

log = logging.getLogger("mastermind")


class Solver(Protocol):
    async def run(self, address: str, function: Function, *arguments: object) -> dict[str, Any]:
        """The fields of what this function of `mastermind_core.solver` returns."""

    def close(self) -> None: ...


class SolverPool:
    """An address uses one process at a time, so its slow questions leave the other free."""

    def __init__(self, gauge: SafeGauge) -> None:
        what = "requests waiting for the solver"
        self._slots = Slots(what, MAX_WAITING, MAX_WAITING_PER_ADDRESS, Cause.SOLVER, gauge)
        self._turn = asyncio.Semaphore(PROCESSES)
        self._lines: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()
        self._processes = [_Process() for _ in range(PROCESSES)]

    async def run(self, address: str, function: Function, *arguments: object) -> dict[str, Any]:
        async with AsyncExitStack() as held:
            held.enter_context(self._slots.hold(address))
            line = asyncio.Semaphore(PROCESSES if address == EXEMPT else 1)
            try:
                async with asyncio.timeout(QUEUE_SECONDS):
                    # Queue within the address first, so that addresses take turns at a process.
                    await held.enter_async_context(self._lines.setdefault(address, line))
                    await held.enter_async_context(self._turn)
            except TimeoutError:
                raise Unavailable(
                    "The solver is busy. Try again shortly.", Cause.SOLVER, 2
                ) from None
            # Prefer the first process, so that the second is started only under load.
            process = next(process for process in self._processes if not process.is_busy)
            return await process.ask(function, arguments)

    def close(self) -> None:
        for process in self._processes:
            process.close()


class _Process:
    """One solver process. It is started by its first question, and again if it has died."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "solver")
        self._child: subprocess.Popen[bytes] | None = None
        self.is_busy = False

    async def ask(self, *question: object) -> dict[str, Any]:
        self.is_busy = True
        try:
            answer = await asyncio.wrap_future(self._thread.submit(self._exchange, question))
        finally:
            self.is_busy = False
        if isinstance(answer, dict):
            return answer
        if isinstance(answer, Exception):
            raise answer
        log.error("The solver failed\n%s", answer)
        raise InternalError

    def close(self) -> None:
        if child := self._child:
            child.kill()  # This also wakes the thread, if it is waiting for an answer.
        self._thread.submit(self._reap)
        self._thread.shutdown()

    def _exchange(self, question: object) -> object:
        try:
            self._child = child = self._child or _start()
            assert child.stdin is not None
            assert child.stdout is not None
            pickle.dump(question, child.stdin)
            child.stdin.flush()
            return pickle.load(child.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            self._reap()
            return Unavailable("The solver stopped, and starts again. Try again.", Cause.SOLVER)

    def _reap(self) -> None:
        child, self._child = self._child, None
        if child is not None:
            with suppress(OSError), child:  # Closes its pipes, and waits for it.
                child.kill()


def _start() -> subprocess.Popen[bytes]:
    command = [sys.executable, "-P", "-m", "mastermind_api.solving.solver_process"]
    # It finds its modules where we do, and needs none of the threads that NumPy would start.
    ours = {"PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"}
    pipe = subprocess.PIPE
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, env=os.environ | ours)
