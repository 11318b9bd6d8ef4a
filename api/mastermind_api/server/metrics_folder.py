"""The folder through which several workers sum their metrics."""

import os
import secrets
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from prometheus_client import multiprocess, values

_VARIABLE = "PROMETHEUS_MULTIPROC_DIR"
_CHECK_SECONDS = 1


@contextmanager
def prepared(workers: int) -> Iterator[None]:
    """For the parent. A folder that it has inherited belongs to another program."""
    os.environ.pop(_VARIABLE, None)
    if workers == 1:
        yield
        return
    with tempfile.TemporaryDirectory(prefix="mastermind-metrics-") as folder:
        os.environ[_VARIABLE] = folder
        yield


def join() -> str | None:
    """For a worker: counts in the folder, if the parent has made one, and gives its path."""
    folder = os.environ.get(_VARIABLE)
    shared = folder and values.MultiProcessValue(_FileName(Path(folder)))  # type: ignore[no-untyped-call]
    values.ValueClass = shared or values.MutexValue
    return folder


def forget(pid: int | None) -> None:
    """For the parent: what a dead worker had queued or open is gone, though its counts stay."""
    multiprocess.mark_process_dead(f"{pid}-*")  # type: ignore[no-untyped-call]


class _FileName:
    """Changes if something removes our files, which makes the library start new ones."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._name, self._check_at = folder, "", 0.0

    def __call__(self) -> str:
        if (now := time.monotonic()) >= self._check_at:
            is_new = not self._name
            if is_new or not any(self._folder.glob(f"*_{self._name}.db")):
                self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                self._name = f"{os.getpid()}-{secrets.token_hex(8)}"
            self._check_at = now if is_new else now + _CHECK_SECONDS
        return self._name
