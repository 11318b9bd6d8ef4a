"""A server in a process of its own."""

import contextlib
import os
import re
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Self, TypeVar

import httpx
import psutil

from tests.harness.forking import Forked

T = TypeVar("T")

MASTERMIND = (str(Path(sys.executable).with_name("mastermind")),)
SERVE = (*MASTERMIND, "serve")


def environment(**settings: object) -> dict[str, str]:
    """Ours, with these settings and no others."""
    inherited = {k: v for k, v in os.environ.items() if not k.startswith("MASTERMIND_")}
    return inherited | {f"MASTERMIND_{name.upper()}": str(v) for name, v in settings.items()}


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def wait_for(condition: Callable[[], T | None], seconds: float = 60) -> T:
    """The condition's first true result. The limit only keeps a failure from hanging."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Still waiting after {seconds} s")
        time.sleep(0.02)
    return result


def answers(url: str) -> bool:
    try:
        return httpx.get(url, timeout=30, verify=False).is_success
    except httpx.TransportError:
        return False


def is_running(pid: int) -> bool:
    try:
        return bool(psutil.Process(pid).status() != psutil.STATUS_ZOMBIE)
    except psutil.NoSuchProcess:
        return False


class Server:
    """Starts at once; `with` waits until it answers, and ends it afterwards.

    A lone worker is forked, unless a `command` is given. Measure memory only with a command.
    Only a fork takes `constants`, which shorten the service's waits.
    """

    def __init__(
        self,
        database_url: str,
        *,
        workers: int = 1,
        port: int = 0,
        command: Sequence[str] | None = None,
        constants: Mapping[str, float] | None = None,
        **settings: object,
    ) -> None:
        self.database_url, self.url = database_url, ""
        self._folder = tempfile.TemporaryDirectory(prefix="mastermind-server-")
        self._log = Path(self._folder.name, "log")
        options = ["--port", str(port), "--workers", str(workers)]
        env = environment(database_url=database_url, **settings) | {"TMPDIR": self._folder.name}
        self.process: Forked | subprocess.Popen[bytes]
        with self._log.open("wb") as log:
            if command is None and workers == 1:
                files = Path(os.devnull), self._log, self._log
                self.process = Forked(["serve", *options], env, *files, constants=constants)
            else:
                self.process = subprocess.Popen(
                    [*(command or SERVE), *options],
                    env=env,
                    stdout=log,
                    stderr=log,
                    start_new_session=True,
                )

    def __enter__(self) -> Self:
        try:
            self.url = wait_for(self._announced_url)
            wait_for(lambda: self._announced_url() and answers(f"{self.url}/health"))
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()
        self._folder.cleanup()

    @property
    def log(self) -> str:
        return self._log.read_text()

    def stop(self) -> int:
        self.process.terminate()
        return self.process.wait(60)

    def kill(self) -> None:
        """As `kill -9`, for the server and its children."""
        with contextlib.suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.kill()  # In case it had no group yet.
        self.process.wait()

    def children(self) -> list[int]:
        """Process ids of its workers, or of a lone worker's solver."""
        found = []
        for child in psutil.Process(self.process.pid).children():
            with contextlib.suppress(psutil.NoSuchProcess):  # It has ended since it was listed.
                if re.search("spawn_main|solver_process", " ".join(child.cmdline())):
                    found.append(child.pid)
        return found

    def _announced_url(self) -> str | None:
        if self.process.poll() is not None:
            raise RuntimeError(f"The server ended:\n{self.log}")
        match = re.search(r"http://127\.0\.0\.1:\d+", self.log)
        return match[0] if match else None
