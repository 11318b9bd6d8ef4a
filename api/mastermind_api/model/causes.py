"""Errors as they may be logged: their kind and their stack, never their message.

A message may hold a game id, a code or a token. PostgreSQL's quote the whole failing row.
"""

import traceback


def kind_of(error: BaseException) -> str:
    error = getattr(error, "orig", None) or error  # The driver's, inside SQLAlchemy's.
    code = getattr(error, "sqlite_errorname", None) or getattr(error, "sqlstate", None)
    return f"{type(error).__name__} {code}" if code else type(error).__name__


def trace_of(error: BaseException) -> str:
    text = "".join(traceback.format_tb(error.__traceback__)) + kind_of(error)
    inner = error.exceptions if isinstance(error, BaseExceptionGroup) else [error.__cause__]
    return "\ncaused by\n".join([text, *(trace_of(cause) for cause in inner if cause)])
