"""The folder through which several workers sum their metrics."""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

from prometheus_client import multiprocess

VARIABLE = "PROMETHEUS_MULTIPROC_DIR"  # The library reads it when it is imported.


@contextmanager
def prepared(workers: int) -> Iterator[None]:
    """The parent makes the folder, and its workers find it in their environment."""
    if workers == 1:
        yield
        return
    with tempfile.TemporaryDirectory(prefix="mastermind-metrics-") as folder:
        os.environ[VARIABLE] = folder
        if sys.platform == "linux":
            import fcntl

            # systemd removes old files from /tmp, but spares a folder that is locked.
            fcntl.flock(os.open(folder, os.O_RDONLY), fcntl.LOCK_SH)
        yield


def forget(pid: int | None) -> None:
    """Drops a dead worker's gauges, such as its open streams. Its counters stay."""
    multiprocess.mark_process_dead(pid)  # type: ignore[no-untyped-call]
