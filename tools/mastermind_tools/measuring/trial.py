"""Plays games against a program."""

import asyncio
import signal
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from mastermind_core import InvalidGuess
from mastermind_tools.errors import CommandError
from mastermind_tools.measuring.outcomes import Fault, Outcome
from mastermind_tools.measuring.programs import Command, Exited, Program
from mastermind_tools.measuring.transcripts import position_of

_SECONDS_TO_SETTLE = 0.05
_GAMES_TO_ANSWER_IN = 3
_QUIET_SECONDS = 2  # For a program to end after its last game, before the user is told of the wait.


class Trial:
    """Each job is one copy of the program. `on_end` gets each game that counts."""

    def __init__(
        self,
        command: Command,
        games: Sequence[Outcome],
        timeout: float,
        on_end: Callable[[Outcome], None],
        warn: Callable[[str], None],
    ) -> None:
        self._command, self._timeout, self._on_end, self._warn = command, timeout, on_end, warn
        self._waiting, self._games_left = iter(games), len(games)
        self._first_games = {start.number for start in games[:_GAMES_TO_ANSWER_IN]}
        self._programs: set[Program] = set()
        self._doubtful: list[Outcome] = []  # Exits, while the program may not work at all.
        self._works = False

    def run(self, jobs: int) -> None:
        """A signal to stop raises `KeyboardInterrupt`, unless every game has been played."""
        names = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")  # No system has them all.
        stops = (one for one in signal.Signals if one.name in names)
        before = {n: old for n in stops if (old := signal.getsignal(n)) is not signal.SIG_IGN}
        try:
            asyncio.run(self._run_until(list(before), jobs))
        except ExceptionGroup as failures:
            raise failures.exceptions[0] from None
        finally:
            for number, handler in before.items():
                signal.signal(number, handler)
        if self._games_left:
            raise KeyboardInterrupt

    async def _run_until(self, signals: list[signal.Signals], jobs: int) -> None:
        work, loop = asyncio.create_task(self._work(jobs)), asyncio.get_running_loop()
        for number in signals:
            signal.signal(number, lambda *_: work.done() or loop.call_soon_threadsafe(work.cancel))
        try:
            with suppress(asyncio.CancelledError):
                await work
        finally:  # Outside the work, so that no signal or failure can cut it short.
            await asyncio.gather(*(program.kill() for program in self._programs))

    async def _work(self, jobs: int) -> None:
        async with asyncio.TaskGroup() as group:
            for _ in range(jobs):
                group.create_task(self._job())
        if not await self._let_programs_finish(_QUIET_SECONDS):
            self._warn("Waiting for the program to end, now that its input has. Ctrl-C stops it.")
            if not await self._let_programs_finish(self._timeout):
                self._warn("The program did not end after its input did, and was stopped.")

    async def _let_programs_finish(self, seconds: float) -> bool:
        return all(await asyncio.gather(*(one.finish(seconds) for one in self._programs)))

    async def _job(self) -> None:
        program = None
        for start in self._waiting:
            self._programs.add(program := program or Program(self._command))
            self._record(outcome := await _play(program, start, self._timeout))
            if outcome.fault:  # What it has yet to say must not be taken for the next game's guess.
                await program.kill()
                self._programs.remove(program)
                program = None

    def _record(self, outcome: Outcome) -> None:
        self._doubtful.append(outcome)
        self._works |= any(program.has_answered for program in self._programs)
        if outcome.fault is Fault.EXITED:
            self._first_games.discard(outcome.number)
        elif outcome.number in self._first_games:
            self._works = True  # It may only be slow.
        if not (self._works or self._first_games):
            raise CommandError(
                "The program exited without a single answer, so nothing was measured. "
                "Run it by hand to see why."
            )
        while self._works and self._doubtful:
            self._on_end(self._doubtful.pop(0))
            self._games_left -= 1


async def _play(program: Program, so_far: Outcome, timeout: float) -> Outcome:
    refusal = None
    while not so_far.is_over:
        question = {**position_of(so_far.game), "game": so_far.number, "refusal": refusal}
        try:
            so_far, refusal = so_far.after(answer := await program.ask(question, timeout)), None
        except TimeoutError:
            return replace(so_far, fault=Fault.TIMED_OUT)
        except Exited:
            return replace(so_far, fault=Fault.EXITED)
        except InvalidGuess as error:
            so_far = so_far.refused(answer, refusal := str(error))
            await asyncio.sleep(_SECONDS_TO_SETTLE)  # Lines that followed it are no answers either.
    return so_far
