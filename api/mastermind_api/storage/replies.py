"""Replies kept for idempotency keys."""

from collections.abc import Collection

from sqlalchemy import Connection, bindparam, select

from mastermind_api.model.clock import Micros
from mastermind_api.model.records import KeptReply
from mastermind_api.storage.tables import kept_replies

_BY_DIGEST = select(*kept_replies.c[KeptReply._fields]).where(
    kept_replies.c.digest.in_(bindparam("digests", expanding=True))
)


def find_all(connection: Connection, digests: Collection[str]) -> dict[str, KeptReply]:
    rows = connection.execute(_BY_DIGEST, {"digests": list(digests)})
    return {row.digest: KeptReply(*row) for row in rows}


def insert(connection: Connection, replies: Collection[KeptReply]) -> None:
    connection.execute(kept_replies.insert(), [reply._asdict() for reply in replies])


def delete_older(connection: Connection, cutoff: Micros, limit: int) -> int:
    old = select(kept_replies.c.digest).where(kept_replies.c.created_at < cutoff).limit(limit)
    unlocked = old.with_for_update(skip_locked=True)  # Every worker sweeps; none need wait.
    removal = kept_replies.delete().where(kept_replies.c.digest.in_(unlocked))
    return connection.execute(removal).rowcount
