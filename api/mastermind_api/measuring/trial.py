"""Plays games against a program."""

import asyncio
import signal
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto

from mastermind_api.measuring.programs import Command, Exited, Program
from mastermind_api.measuring.transcripts import position_of
from mastermind_core import Game, InvalidGuess

MAX_REFUSALS = 3
_SECONDS_TO_SETTLE = 0.05


class Fault(Enum):
    """How a program lost a game that still had attempts left."""

    REFUSED = auto()
    TIMED_OUT = auto()
    EXITED = auto()


@dataclass(frozen=True)
class Outcome:
    number: int
    game: Game
    refusals: list[str]
    fault: Fault | None


def run_trial(
    command: Command,
    games: Iterable[Game],
    on_end: Callable[[Outcome], None],
    *,
    timeout: float,
    jobs: int,
) -> None:
    """Each job is one copy of the program. A signal to stop raises `KeyboardInterrupt`."""

    async def run_jobs() -> None:
        waiting, loop = enumerate(games, start=1), asyncio.get_running_loop()
        work = asyncio.gather(*(_job(command, waiting, on_end, timeout) for _ in range(jobs)))
        for number in before:
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(work.cancel))
        await work

    stops = (number for number in signal.Signals if number.name in ("SIGINT", "SIGTERM", "SIGHUP"))
    before = {n: handler for n in stops if (handler := signal.getsignal(n)) is not signal.SIG_IGN}
    try:
        asyncio.run(run_jobs())
    except asyncio.CancelledError:
        raise KeyboardInterrupt from None
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


async def _job(
    command: Command,
    waiting: Iterator[tuple[int, Game]],
    on_end: Callable[[Outcome], None],
    timeout: float,
) -> None:
    program = None
    try:
        for number, game in waiting:
            program = program or await Program.start(command)
            on_end(outcome := await _play(program, number, game, timeout))
            if outcome.fault:  # What it has yet to say must not be taken for the next game's guess.
                await program.kill()
                program = None
        if program:
            await program.finish()
    finally:
        if program:
            await program.kill()


async def _play(program: Program, number: int, game: Game, timeout: float) -> Outcome:
    refusal, refusals = None, list[str]()
    while not game.is_over:
        question = {**position_of(game), "game": number, "refusal": refusal}
        try:
            game, refusal = game.play(await program.ask(question, timeout)), None
        except TimeoutError:
            return Outcome(number, game, refusals, Fault.TIMED_OUT)
        except Exited:
            return Outcome(number, game, refusals, Fault.EXITED)
        except InvalidGuess as error:
            refusals.append(refusal := str(error))
            if len(refusals) == MAX_REFUSALS:
                return Outcome(number, game, refusals, Fault.REFUSED)
            await asyncio.sleep(_SECONDS_TO_SETTLE)  # Lines that followed it are no answers either.
    return Outcome(number, game, refusals, None)
