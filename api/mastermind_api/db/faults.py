"""Which database errors are worth another try, and which mean "not now"."""

import asyncio
import logging

from sqlalchemy.exc import DBAPIError, IntegrityError, InterfaceError, OperationalError

from mastermind_api.errors import Cause, InvalidRequest, Unavailable
from mastermind_api.safe_logs import type_of

_DEADLOCK, _READ_ONLY, _UNTRANSLATABLE, _LOCK_TIMEOUT = "40P01", "25006", "22P05", "55P03"
_PAUSE_SECONDS = 1

log = logging.getLogger("mastermind")


def is_lost_race(error: Exception) -> bool:
    """Another server's transaction got there first; a new try will see what it did."""
    return isinstance(error, IntegrityError) or _sqlstate(error) == _DEADLOCK


def is_outage(error: Exception) -> bool:
    """The database is locked, full, slow or gone, through no fault of the request."""
    return (
        isinstance(error, OperationalError | InterfaceError | TimeoutError)
        or (isinstance(error, DBAPIError) and error.connection_invalidated)
        or is_read_only(error)
    )


def is_read_only(error: Exception) -> bool:
    return _sqlstate(error) == _READ_ONLY


def is_lock_timeout(error: Exception) -> bool:
    return _sqlstate(error) == _LOCK_TIMEOUT


def as_refusal(error: Exception) -> InvalidRequest | None:
    if _sqlstate(error) != _UNTRANSLATABLE:
        return None
    # Names are the only free text that is stored as it is.
    detail = "name has a character that the encoding of this server's database cannot hold."
    return InvalidRequest(("#/name", detail))


def log_outage(error: Exception) -> None:
    log.warning("The database is unavailable: %s", type_of(error))


def outage() -> Unavailable:
    return Unavailable(
        "The database is not available. Try again shortly, with the same Idempotency-Key if any.",
        Cause.DATABASE,
    )


def overloaded(queue: Cause) -> Unavailable:
    return Unavailable("Too many requests are waiting for the database. Try again shortly.", queue)


async def overloaded_after_a_pause(queue: Cause) -> Unavailable:
    """If refused at once, clients would retry at once, and starve the database's threads."""
    await asyncio.sleep(_PAUSE_SECONDS)
    return overloaded(queue)


def _sqlstate(error: Exception) -> str | None:
    return getattr(error.orig, "sqlstate", None) if isinstance(error, DBAPIError) else None
