"""Ending a process together with every process that it has started."""

import os
import signal
import subprocess
import sys
from contextlib import suppress


def kill_with_its_children(pid: int) -> None:
    """It must have been started with `start_new_session`."""
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(pid)], capture_output=True)
    else:
        with suppress(ProcessLookupError, PermissionError):  # All have ended already.
            os.killpg(pid, signal.SIGKILL)
