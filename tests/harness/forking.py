"""Runs `mastermind` in a fork of a process that has its modules loaded, which saves two seconds."""

import multiprocessing
import os
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from unittest import mock

_CONTEXT = multiprocessing.get_context("forkserver")
_CONTEXT.set_forkserver_preload(
    ["tests.harness.forking", "psycopg", "mastermind_tools.cli", "mastermind_api.server.serve"]
)


class Forked:
    """As much of a `Popen` as is used here, in a session of its own."""

    def __init__(
        self,
        arguments: Sequence[str],
        env: Mapping[str, str],
        *files: Path,
        constants: Mapping[str, float] | None = None,
    ) -> None:
        """`files` are its standard input, output and error. `constants` go by their full names."""
        self._process = _CONTEXT.Process(target=_run, args=(arguments, env, files, constants or {}))
        self._process.start()
        self.pid = self._process.pid or 0
        self.terminate, self.kill = self._process.terminate, self._process.kill

    def poll(self) -> int | None:
        return self._process.exitcode

    def wait(self, timeout: float | None = None) -> int:
        self._process.join(timeout)
        if (status := self.poll()) is None:
            raise subprocess.TimeoutExpired("mastermind", timeout or 0)
        return status


def _run(
    arguments: Sequence[str],
    env: Mapping[str, str],
    files: Sequence[Path],
    constants: Mapping[str, float],
) -> None:
    from mastermind_tools.cli import main

    for name, value in constants.items():
        mock.patch(name, value).start()
    os.setsid()
    sys.stdin = files[0].open()
    for standard in (1, 2):
        with files[standard].open("ab") as file:
            os.dup2(file.fileno(), standard)
    os.environ.clear()
    os.environ.update(env)
    sys.argv[1:] = arguments
    main()
