"""Logging that cannot leak a game id, a code, a salt or a token."""

import logging
import traceback
from typing import Any

from sqlalchemy.exc import DBAPIError


def cause_of(error: BaseException) -> str:
    """The kind of an error, without its message: PostgreSQL's quote the failing row."""
    if isinstance(error, DBAPIError) and error.orig is not None:
        error = error.orig
    code = getattr(error, "sqlite_errorname", None) or getattr(error, "sqlstate", None)
    return f"{type(error).__name__} {code}" if code else type(error).__name__


class DiscreetFormatter(logging.Formatter):
    """Shows where each exception came from and its kind, never what it says."""

    def formatException(self, ei: Any) -> str:
        error: BaseException | None = ei[1]
        return "" if error is None else _describe(error)


def _describe(error: BaseException) -> str:
    text = "".join(traceback.format_tb(error.__traceback__)) + cause_of(error)
    inner = error.exceptions if isinstance(error, BaseExceptionGroup) else [error.__cause__]
    return "\ncaused by\n".join([text, *(_describe(cause) for cause in inner if cause)])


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
