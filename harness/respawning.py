"""A server that can be killed and started again quickly, as its modules are imported only once."""

import os
import signal
import sys
from pathlib import Path

from harness.server import Server, free_port, wait_for

# Each SIGUSR1 forks a new `mastermind serve`, as does the start.
_PARENT = """
import os, signal
import psycopg, mastermind_api.server.serve
from mastermind_api import cli
signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGUSR1])
while os.fork():
    os.wait()
    signal.sigwait([signal.SIGUSR1])
cli.main()
"""


class Respawning(Server):
    """Linux only. It keeps its port."""

    def __init__(self, database_url: str) -> None:
        command = [sys.executable, "-c", _PARENT, "serve"]
        super().__init__(database_url, port=free_port(), command=command)

    def crash(self) -> None:
        """As `kill -9`."""
        children = Path(f"/proc/{self.process.pid}/task/{self.process.pid}/children")
        os.kill(int(wait_for(children.read_text)), signal.SIGKILL)
        wait_for(lambda: not children.read_text())

    def restart(self) -> None:
        self.process.send_signal(signal.SIGUSR1)
