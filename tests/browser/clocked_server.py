"""A real server whose clock a test can set."""

import threading
from contextlib import contextmanager
from email.utils import formatdate
from types import SimpleNamespace

import uvicorn

from mastermind_api.app import Settings
from mastermind_api.app.assembly import App
from mastermind_api.clock import SECOND
from tests.harness.server import free_port, wait_for
from tests.in_process import Clock


@contextmanager
def serving_with_a_clock(database_url):
    clock, port = Clock(), free_port()
    app = App(Settings(database_url=database_url), clock=clock)

    async def dated(scope, receive, send):
        """The page takes the server's time from the Date header."""

        async def send_dated(message):
            if message["type"] == "http.response.start":
                date = formatdate(clock() / SECOND, usegmt=True).encode()
                message = {**message, "headers": [*message["headers"], (b"date", date)]}
            await send(message)

        await app(scope, receive, send_dated)

    options = {"log_config": None, "ws": "none", "http": "h11", "date_header": False}
    server = uvicorn.Server(uvicorn.Config(dated, port=port, **options))
    thread = threading.Thread(target=server.run)
    thread.start()
    try:
        wait_for(lambda: server.started)
        yield SimpleNamespace(
            url=f"http://127.0.0.1:{port}", database_url=database_url, clock=clock
        )
    finally:
        server.should_exit = True
        thread.join()
