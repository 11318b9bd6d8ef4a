"""The folder through which several workers sum their metrics."""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

from prometheus_client import multiprocess, values

_VARIABLE = "PROMETHEUS_MULTIPROC_DIR"


@contextmanager
def prepared(workers: int) -> Iterator[None]:
    """The parent makes the folder. Any that the environment names belongs to another program."""
    os.environ.pop(_VARIABLE, None)
    if workers == 1:
        yield
        return
    with tempfile.TemporaryDirectory(prefix="mastermind-metrics-") as folder:
        os.environ[_VARIABLE] = folder
        if sys.platform == "linux":
            import fcntl

            # systemd removes old files from /tmp, but spares a folder that is locked.
            fcntl.flock(os.open(folder, os.O_RDONLY), fcntl.LOCK_SH)
        yield


def join() -> str | None:
    """Makes this worker write its metrics to the parent's folder, if any, and gives its path."""
    folder = os.environ.get(_VARIABLE)
    shared = folder and values.MultiProcessValue()  # type: ignore[no-untyped-call]
    values.ValueClass = shared or values.MutexValue
    return folder


def forget(pid: int | None) -> None:
    """Drops a dead worker's gauges, such as its open streams. Its counters stay."""
    multiprocess.mark_process_dead(pid)  # type: ignore[no-untyped-call]
