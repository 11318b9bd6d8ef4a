"""Exactly once: a reply is kept in the same transaction as its effect, and given again."""

from collections.abc import Collection, Iterable
from typing import Any, NamedTuple

from sqlalchemy import Select, bindparam, select

from mastermind_api import clock
from mastermind_api.clock import Micros
from mastermind_api.db.repository import Repository, new_id
from mastermind_api.db.tables import kept_replies
from mastermind_api.errors import IdempotencyKeyReused

KEPT_FOR = clock.DAY
_AT_ONCE = 500


class Reply(NamedTuple):
    body: str  # JSON, so that a replay is the first reply to the byte.
    created: bool = False
    game_id: str | None = None  # The game that it shows. A kept reply is deleted with that game.
    subject_id: str | None = None  # The same for a challenge or a duel.
    replayed: bool = False


class RequestKey(NamedTuple):
    """An idempotency key within its scope, and what was asked with it."""

    digest: str
    request_digest: str


class KeptReply(NamedTuple):
    """The first reply to a request with an idempotency key. It is deleted with its subject."""

    digest: str
    request_digest: str
    body: str
    created: bool
    game_id: str | None
    player_id: str | None
    created_at: Micros
    subject_id: str | None = None  # The challenge or the duel that it shows.

    @property
    def id(self) -> str:
        return self.digest


_ALL = select(*kept_replies.c[KeptReply._fields])
_BY_DIGEST = _ALL.where(kept_replies.c.digest.in_(bindparam("digests", expanding=True)))


class Replies(Repository[KeptReply]):
    def replay(self, key: RequestKey) -> Reply | None:
        if (kept := self.get(key.digest)) is None:
            return None
        if kept.request_digest != key.request_digest:
            raise IdempotencyKeyReused(
                "This Idempotency-Key came with a different request before. Use a new key."
            )
        return Reply(kept.body, kept.created, kept.game_id, replayed=True)

    def replay_afresh(self, key: RequestKey) -> Reply | None:
        """As `replay`, with any reply that another server has kept since this batch looked."""
        if self._current[key.digest] is None and self._stored[key.digest] is None:
            del self._stored[key.digest], self._current[key.digest]
        return self.replay(key)

    def keep(self, key: RequestKey, reply: Reply, player_id: str | None, now: Micros) -> Reply:
        """Gives the reply to send. A job that changed nothing can be repeated, so it keeps none."""
        if not self._journal.replaced:
            # There may have been nothing to do because another server has just answered this key.
            return self.replay_afresh(key) or reply
        body, created, game_id, subject_id, _ = reply
        self.add(KeptReply(*key, body, created, game_id, player_id, now, subject_id))
        return reply

    def forget(self, subject_id: str, *, but_its_creation: bool = False) -> None:
        """Deletes the replies that show this challenge or duel."""
        self._load_where(_ALL.filter_by(subject_id=subject_id))
        for reply in list(self._known()):
            if reply.subject_id == subject_id and not (but_its_creation and reply.created):
                self.delete(reply)

    def forget_expired(self, now: Micros) -> bool:
        """Deletes some of the expired replies. True if more may be left."""
        old = _ALL.where(kept_replies.c.created_at < now - KEPT_FOR).limit(_AT_ONCE)
        self._load_where(old.with_for_update(skip_locked=True))  # Another worker may be at it too.
        expired = [reply for reply in self._known() if reply.created_at < now - KEPT_FOR]
        for reply in expired:
            self.delete(reply)
        return len(expired) >= _AT_ONCE

    def prove_writable(self) -> None:
        """Inserts a row and deletes it, so that the commit really writes to the disk."""
        self._require_job()
        trial = KeptReply(new_id(), "", "{}", False, None, None, 0)
        self._insert([trial])
        self._delete([trial.id])

    def _load_where(self, query: Select[Any]) -> None:
        self._require_job()
        self._remember(map(KeptReply._make, self._connection.execute(query)))

    def _select(self, ids: Collection[str]) -> Iterable[KeptReply]:
        return map(KeptReply._make, self._connection.execute(_BY_DIGEST, {"digests": list(ids)}))

    def _insert(self, records: list[KeptReply]) -> None:
        self._connection.execute(kept_replies.insert(), [reply._asdict() for reply in records])

    def _delete(self, ids: list[str]) -> None:
        self._connection.execute(kept_replies.delete().where(kept_replies.c.digest.in_(ids)))
