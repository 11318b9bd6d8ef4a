from collections.abc import Collection, Iterable

from sqlalchemy import bindparam, select

from mastermind_api.model.clock import Micros
from mastermind_api.model.records import KeptReply, new_id
from mastermind_api.storage.repositories.base import Repository
from mastermind_api.storage.schema.tables import kept_replies

_ALL = select(*kept_replies.c[KeptReply._fields])
_BY_DIGEST = _ALL.where(kept_replies.c.digest.in_(bindparam("digests", expanding=True)))


class Replies(Repository[KeptReply]):
    """The replies that are kept for idempotency keys."""

    def older_than(self, cutoff: Micros, limit: int) -> list[KeptReply]:
        self._require_job()
        old = _ALL.where(kept_replies.c.created_at < cutoff).limit(limit)
        unlocked = old.with_for_update(skip_locked=True)  # Another worker may be at it too.
        self._remember(map(KeptReply._make, self._connection.execute(unlocked)))
        return [reply for reply in self._known() if reply.created_at < cutoff]

    def showing(self, subject_id: str) -> list[KeptReply]:
        self._require_job()
        query = _ALL.filter_by(subject_id=subject_id)
        self._remember(map(KeptReply._make, self._connection.execute(query)))
        return [reply for reply in self._known() if reply.subject_id == subject_id]

    def look_again(self, digest: str) -> None:
        """For a reply that was missing when the batch began."""
        if self._stored[digest] is None:
            del self._stored[digest], self._current[digest]

    def prove_writable(self) -> None:
        """Inserts a row and deletes it, so that the commit really writes to the disk."""
        self._require_job()
        trial = KeptReply(new_id(), "", "{}", False, None, None, 0)
        self._insert([trial])
        self._delete([trial.id])

    def _select(self, ids: Collection[str]) -> Iterable[KeptReply]:
        return map(KeptReply._make, self._connection.execute(_BY_DIGEST, {"digests": list(ids)}))

    def _insert(self, records: list[KeptReply]) -> None:
        self._connection.execute(kept_replies.insert(), [reply._asdict() for reply in records])

    def _delete(self, ids: list[str]) -> None:
        self._connection.execute(kept_replies.delete().where(kept_replies.c.digest.in_(ids)))
