"""Calls a student's code, with a screen and a keyboard of ours, and within limits.

What passes a limit ends the whole process, by `stop`. An exception would not do: a loop with a bare
`except` would swallow it, and go on.
"""

import io
import linecache
import reprlib
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from inspect import signature
from types import FrameType, ModuleType
from typing import Any, NamedTuple, NoReturn

from mastermind_tools.checking.findings import Mistake

_MAX_PRINTED = 200_000  # Bytes, in one call or between two guesses.
_MAX_MEMORY, _MAX_FILE = 2**30, 2**24
# Processor time, so that a busy machine fails nobody. Time by the clock is for a file that waits.
_CALL_SECONDS, _IMPORT_SECONDS, _WAITING_SECONDS = 2, 3, 9
_MAX_SHOWN = 200
_STARTS_A_PROGRAM = {"subprocess.Popen", "os.system", "os.fork", "os.posix_spawn", "os.spawn"}
_STARTED_A_PROGRAM = "It starts another program. If that was left running, it has been stopped."
_ASKS = "It waits for typed input, but should use only its arguments."
_ASKS_ON_IMPORT = (
    "It waits for typed input as soon as it is imported. "
    'Start the game only under `if __name__ == "__main__":`.'
)


class Call(NamedTuple):
    name: str
    arguments: tuple[object, ...]

    def __str__(self) -> str:
        return f"{self.name}({', '.join(map(repr, self.arguments))})"


class _Device(io.RawIOBase):
    def close(self) -> None:
        """It stays open for the next call, though `exit()` closes it, as does a dropped wrapper."""


class _Screen(_Device):
    def __init__(self, overflow: Callable[[], None]) -> None:
        self.printed, self._overflow = bytearray(), overflow

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self.printed += data
        if len(self.printed) > _MAX_PRINTED:
            self._overflow()
        return len(data)


class _Keyboard(_Device):
    def __init__(self, next_line: Callable[[], str]) -> None:
        self._next_line, self._unread = next_line, b""

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        typed = self._unread or f"{self._next_line()}\n".encode()
        given, self._unread = typed[: len(buffer)], typed[len(buffer) :]
        buffer[: len(given)] = given
        return len(given)


class Student:
    def __init__(self, file: str, stop: Callable[[Mistake], NoReturn]) -> None:
        self.file, self.stop, self.module = file, stop, ModuleType("students_file")
        self.remarks: dict[str, None] = {}  # Each once, in order.
        self.typist: Callable[[], str] | None = None  # It answers `input()` during a game.
        self.outermost_line: int | None = None  # Of the file, where the latest mistake came from.
        self._call: Call | None = None  # None during the import.
        self._step: object | None = None  # A new object for each call, and None between them.
        self._screen = _Screen(lambda: self._give_up("It prints without end."))

    def take_over_the_process(self) -> None:
        sys.stdout = sys.stderr = io.TextIOWrapper(self._screen, "utf-8", write_through=True)
        sys.stdin = io.TextIOWrapper(_Keyboard(self._type), "utf-8")
        threading.Thread(target=self._watch, args=[time.sleep], daemon=True).start()
        time.sleep = lambda _: None  # A pause for effect would make a right game too slow.
        sys.addaudithook(self._notice)
        if sys.platform == "linux":
            import resource

            limits = {resource.RLIMIT_AS: _MAX_MEMORY, resource.RLIMIT_FSIZE: _MAX_FILE}
            for kind, most in (limits | {resource.RLIMIT_CORE: 0}).items():
                with suppress(ValueError):  # A lower limit holds already.
                    resource.setrlimit(kind, (most, most))

    def require(self, name: str, *parameters: str) -> None:
        wanted = f"{name}({', '.join(parameters)})"
        if not callable(function := vars(self.module).get(name)):
            raise Mistake(f"The file has no function {wanted}. Check the spelling of its name.")
        try:
            signature(function).bind(*parameters)
        except TypeError:
            raise Mistake(f"It must take the arguments of {wanted}, and need no others.") from None

    def call(self, call: Call) -> Any:
        return self.run(vars(self.module)[call.name], call.arguments, call)

    def run(
        self, function: Callable[..., Any], arguments: tuple[object, ...], call: Call | None
    ) -> Any:
        """What the function raises becomes the cause of a `Mistake`."""
        self._call, self._step = call, object()
        self._screen.printed.clear()
        try:
            return function(*arguments)
        except BaseException as error:
            traceback.clear_frames(error.__traceback__)  # They may hold all the memory allowed.
            lines = traceback.walk_tb(error.__traceback__)
            raise self._mistake(_describe(error), list(lines)) from error
        finally:
            self._step = None

    def show(self, value: object) -> str:
        """As Python would, but short. An object of the student's own runs their code for that."""
        short = reprlib.Repr()
        short.maxstring = short.maxother = _MAX_SHOWN
        short.maxlist = short.maxtuple = 32
        return str(self.run(short.repr, (value,), self._call))[: 2 * _MAX_SHOWN]

    def take_printed(self) -> str:
        """What has been printed since the call began, or since this was last asked."""
        with suppress(AttributeError, ValueError):  # The file may have replaced or closed it.
            sys.stdout.flush()
        text = self._screen.printed.decode(errors="replace")
        self._screen.printed.clear()
        return text

    def _type(self) -> str:
        if self.typist is None:
            self._give_up(_ASKS if self._call else _ASKS_ON_IMPORT)
        self._step = object()
        return self.typist()

    def _watch(self, sleep: Callable[[float], None]) -> None:
        seen, worked, waited = None, 0.0, 0.0
        while True:
            sleep(0.1)
            if self._step is None or self._step is not seen:
                seen, worked, waited = self._step, time.process_time(), time.monotonic()
            elif time.process_time() - worked > (_CALL_SECONDS if self._call else _IMPORT_SECONDS):
                self._give_up("It does not finish. Look for a loop that never ends.")
            elif time.monotonic() - waited > _WAITING_SECONDS:
                self._give_up("It does not finish, as it waits for something.")

    def _notice(self, event: str, _: object) -> None:
        if event in _STARTS_A_PROGRAM:
            self.remarks[_STARTED_A_PROGRAM] = None

    def _give_up(self, why: str) -> NoReturn:
        frame = sys._current_frames()[threading.main_thread().ident or 0]
        self.stop(self._mistake(why, list(traceback.walk_stack(frame))[::-1]))

    def _mistake(self, why: str, stack: list[tuple[FrameType, int]]) -> Mistake:
        """It shows the innermost line that is the student's own, and what began a failed import."""
        if own := [number for frame, number in stack if frame.f_code.co_filename == self.file]:
            self.outermost_line = own[0]
            for number in dict.fromkeys([own[-1]] if self._call else [own[0], own[-1]]):
                line = linecache.getline(self.file, number).strip()
                why += f"\nLine {number}: {line[:_MAX_SHOWN]}"
        return Mistake(why, self._call and str(self._call))


def _describe(error: BaseException) -> str:
    if isinstance(error, SystemExit):
        return "It ends the whole program, with exit() or quit()."
    if isinstance(error, MemoryError):
        return "It uses too much memory. Look for a list or a text that grows without end."
    said = traceback.format_exception_only(error)[-1].strip().partition("\n")[0]
    return f"It raises {said[:_MAX_SHOWN]}"
