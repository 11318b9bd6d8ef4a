"""The app as `mastermind serve` runs it, in a process that is its own to tune."""

import asyncio
import contextlib
import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import AsyncIterator, Callable
from types import FrameType

from mastermind_api.app.assembly import App
from mastermind_api.server import metrics_folder
from mastermind_api.settings import load_settings
from mastermind_api.signals import STOP_SIGNALS


class Worker(App):
    def __init__(self) -> None:
        super().__init__(load_settings(), metrics_folder=os.environ.get(metrics_folder.VARIABLE))

    @contextlib.asynccontextmanager
    async def lifespan(self, _: object = None) -> AsyncIterator[None]:
        tune_process()
        # `serve` has migrated, so a worker can be started again while the database is down.
        async with self._running() as service:
            # Uvicorn waits for open replies before it ends the lifespan, so streams must go first.
            on_stop_signal(service.hub.close)
            when_parent_dies(lambda: os.kill(os.getpid(), signal.SIGTERM))
            yield


def tune_process() -> None:
    """Call once everything is loaded."""
    # Collect garbage rarely: reference counting already frees each request's objects.
    gc.freeze()
    gc.set_threshold(20_000)
    # Switch threads sooner: the database's release the GIL for each row, then wait to regain it.
    sys.setswitchinterval(0.001)
    if sys.platform != "win32":
        import resource

        # Each stream is a socket, and the usual soft limit of 1,024 files is below their cap.
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 65_536 if hard == resource.RLIM_INFINITY else min(hard, 65_536)
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def on_stop_signal(action: Callable[[], object]) -> None:
    """Run `action` in the event loop on Ctrl-C or SIGTERM, as well as the server's own handler."""
    loop = asyncio.get_running_loop()
    servers = {number: signal.getsignal(number) for number in STOP_SIGNALS}

    def handler(number: int, frame: FrameType | None) -> None:
        loop.call_soon_threadsafe(action)
        if callable(stop_server := servers[signal.Signals(number)]):
            stop_server(number, frame)

    for number in STOP_SIGNALS:
        signal.signal(number, handler)


def when_parent_dies(action: Callable[[], object]) -> None:
    """Keeps a worker from outliving a parent that was killed. A lone worker has no parent."""
    if (parent := multiprocessing.parent_process()) is None:
        return

    def wait() -> None:
        parent.join()
        action()

    threading.Thread(target=wait, name="parent-watch", daemon=True).start()
