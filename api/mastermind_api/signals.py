"""The signals that ask a process to stop."""

import signal

# SIGBREAK is Ctrl-Break, which only Windows has.
STOP_SIGNALS: list[signal.Signals] = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGBREAK") if hasattr(signal, name)
]
