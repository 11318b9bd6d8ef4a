"""The solver's own process, which answers pickled questions until its input ends.

`multiprocessing` is not used: it would import the main module of an embedding program again.
"""

import contextlib
import dataclasses
import os
import pickle
import signal
import sys

from mastermind_api.safe_logs import trace_of
from mastermind_api.signals import STOP_SIGNALS
from mastermind_core import MastermindError


def main() -> None:
    # Ignore signals to the process group. The worker stops us once its requests are done.
    for stop in STOP_SIGNALS:
        signal.signal(stop, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)
    with contextlib.suppress(EOFError, BrokenPipeError):  # The worker has gone.
        while True:
            pickle.dump(_answer(*pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
            sys.stdout.buffer.flush()
    os._exit(0)  # Skip Python's exit handling, which would complain of the broken pipe.


def _answer(function: str, arguments: tuple[object, ...]) -> object:
    """The result as plain data (the worker has no NumPy), or a refusal, or a bug's stack trace."""
    from mastermind_core import solver

    try:
        return dataclasses.asdict(getattr(solver, function)(*arguments))
    except MastermindError as refusal:
        return refusal
    except Exception as bug:
        return trace_of(bug)


if __name__ == "__main__":
    main()
