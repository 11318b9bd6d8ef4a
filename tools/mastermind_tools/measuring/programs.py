"""A player's program, in any language: it reads a line of JSON, and answers with a line."""

import asyncio
import json
import os
from collections.abc import Mapping
from contextlib import suppress
from typing import cast

from mastermind_tools.errors import CommandError
from mastermind_tools.processes import kill_with_its_children

Command = str | list[str]  # Text goes to the shell.

_MAX_LINE = 8192  # Longer than any guess. The rest of a line is dropped, to bound the memory.
_MAX_LAST_WORDS = 2**20  # Bytes. A program that writes more after its input ends will never stop.
_NOT_RUN = (126, 127)  # How a shell says that it could not run the command.


class Exited(Exception):
    """The program ended, or closed its output, in the place of an answer."""


class Program(asyncio.SubprocessProtocol):
    """Its output is always read, so it never blocks. Lines that answer no question are dropped."""

    _process: asyncio.SubprocessTransport

    def __init__(self, command: Command) -> None:
        self._partial_line, self._last_words = b"", 0
        self._answer: asyncio.Future[str | None] | None = None
        self._is_silent = self._is_killed = self.has_answered = False
        self._exited = asyncio.Event()
        # A task that is never cancelled: asyncio can hang if one is while it connects the pipes.
        self._starting = asyncio.create_task(self._start(command))

    async def ask(self, question: Mapping[str, object], timeout: float) -> str:
        """Raises `TimeoutError` or `Exited`."""
        if failure := await asyncio.shield(self._starting):
            raise CommandError(
                f"Cannot start the program: {failure.strerror}. "
                "Lower --jobs, or raise the system's limit with ulimit."
            )
        if not self._is_silent:
            self._partial_line = b""  # Written before the question, so no part of its answer.
            self._answer = asyncio.get_running_loop().create_future()
            # Questions must not pile up here for a program that does not read them.
            if not self._input.is_closing() and not self._input.get_write_buffer_size():
                self._input.write(json.dumps(question).encode() + b"\n")
            async with asyncio.timeout(timeout):
                if (line := await self._answer) is not None:
                    self.has_answered = True
                    return line
        await self.kill()
        if self._process.get_returncode() in _NOT_RUN:
            raise CommandError("The shell could not run the --command.")
        raise Exited

    async def finish(self, seconds: float) -> bool:
        """Ends its input, and lets it save its own files. Gives whether it ended in that time."""
        self._input.close()
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not self._exited.is_set() and self._last_words < _MAX_LAST_WORDS:
                    await asyncio.sleep(0.01)
        return self._exited.is_set()

    async def kill(self) -> None:
        if await asyncio.shield(self._starting) is None:
            self._kill_its_processes()
            await self._exited.wait()
            self._process.close()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._process = cast(asyncio.SubprocessTransport, transport)
        self._input = cast(asyncio.WriteTransport, self._process.get_pipe_transport(0))

    def pipe_data_received(self, fd: int, data: bytes) -> None:
        self._last_words += len(data) if self._input.is_closing() else 0
        lines, _, rest = (self._partial_line + data).rpartition(b"\n")
        self._partial_line = rest[:_MAX_LINE]
        if first := lines.lstrip().partition(b"\n")[0]:
            self._give(first.decode(errors="replace"))

    def pipe_connection_lost(self, fd: int, exc: Exception | None) -> None:
        if fd == 1:
            self.pipe_data_received(fd, b"\n")  # A last line may lack its end.
            self._is_silent = True
            self._give(None)

    def process_exited(self) -> None:
        self._kill_its_processes()
        self._exited.set()

    async def _start(self, command: Command) -> OSError | None:
        loop, environment = asyncio.get_running_loop(), {"PYTHONUNBUFFERED": "1", **os.environ}
        run = loop.subprocess_shell if isinstance(command, str) else loop.subprocess_exec
        words = [command] if isinstance(command, str) else command
        try:
            # In a session of its own, it can be killed together with every process that it starts.
            await run(lambda: self, *words, stderr=None, env=environment, start_new_session=True)
        except OSError as failure:
            return failure
        return None

    def _give(self, line: str | None) -> None:
        if self._answer and not self._answer.done():
            self._answer.set_result(line)

    def _kill_its_processes(self) -> None:
        if self._is_killed:  # Its number may belong to another process by now.
            return
        self._is_killed = True
        kill_with_its_children(self._process.get_pid())
