"""Logging that cannot leak a game id, a code, a salt or a token."""

import logging
from typing import Any

from mastermind_api.safe_logs import trace_of


class DiscreetFormatter(logging.Formatter):
    """Shows where each exception came from and its kind, never what it says."""

    def formatException(self, ei: Any) -> str:
        error: BaseException | None = ei[1]
        return "" if error is None else trace_of(error)


def config() -> dict[str, Any]:
    """For `logging.config.dictConfig`, which uvicorn calls in every worker."""
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {
            "discreet": {"()": DiscreetFormatter, "fmt": "%(asctime)s %(levelname)s %(message)s"}
        },
        "handlers": {
            "stderr": {"class": "logging.StreamHandler", "formatter": "discreet"},
            "bare": {"class": "logging.StreamHandler"},
        },
        "root": {"handlers": ["stderr"], "level": "WARNING"},
        "loggers": {
            "mastermind": {"level": "INFO"},
            "mastermind.access": {"handlers": ["bare"], "propagate": False},
            # Its warnings quote the server's errors, which reach us as exceptions anyway.
            "psycopg": {"level": "CRITICAL"},
        },
    }
