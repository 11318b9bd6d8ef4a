"""What all repositories do: hold records in memory, undo a failed job, and refuse misuse."""

import secrets
from collections.abc import Collection, Iterable, Iterator
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from sqlalchemy import Column, Connection, select


def new_id() -> str:
    """128 random bits, in hex so that they are safe in a URL and on a command line."""
    return secrets.token_hex(16)


class Record(Protocol):
    @property
    def id(self) -> str: ...


R = TypeVar("R", bound=Record)


class Misuse(Exception):
    """A use case has a bug. None of its changes count."""


class Locked(Exception):
    """Another transaction holds a record that the job needs. The job is run again later."""


class Journal:
    """What the running job has changed, so that `Batch.run` can undo it."""

    is_open = False  # Whether a job is running.

    def __init__(self) -> None:
        # For each change: a repository's records, the id that changed, and its record before.
        self.replaced: list[tuple[dict[str, Any], str, object]] = []


class Repository(Generic[R]):
    """Each job sees the changes of the jobs before it. The batch writes them all at its end.

    Reading a record locks it, but never waits: so a held row delays only the jobs that need it, and
    two servers do not deadlock over what they read.
    """

    _KEY: ClassVar[Column[str] | None] = None  # The id column, in repositories that lock rows.

    def __init__(self, connection: Connection, journal: Journal) -> None:
        self._connection, self._journal = connection, journal
        # By id, as the database has them and as the jobs have left them. None is "no such record".
        self._stored: dict[str, R | None] = {}
        self._current: dict[str, R | None] = {}
        self._locked: set[str] = set()

    def get(self, record_id: str) -> R | None:
        self._require_job()
        if record_id not in self._current:
            self.load([record_id])
        if record_id in self._locked:
            raise Locked
        return self._current[record_id]

    def get_all(self, ids: Collection[str]) -> list[R]:
        """The records with these ids, read in one query. Missing ones are left out."""
        self._require_job()
        self.load(ids)
        return list(filter(None, map(self.get, ids)))

    def add(self, record: R) -> None:
        self._require_job()
        self._stored.setdefault(record.id, None)
        if self._current.setdefault(record.id, None) is not None:
            raise Misuse("A record that exists was added again.")
        self._put(record.id, record)

    def save(self, record: R) -> None:
        self._require_read(record)
        self._put(record.id, record)

    def delete(self, record: R) -> None:
        self._require_read(record)
        self._put(record.id, None)

    # For the batch.

    def load(self, ids: Iterable[str]) -> None:
        """Preloads records in one query, so that the jobs need not make one each."""
        if missing := set(ids) - self._current.keys():
            self._remember(self._select(missing))
            if absent := missing - self._current.keys():
                self._locked |= self._skipped(absent)
                self._stored |= dict.fromkeys(absent)
                self._current |= dict.fromkeys(absent)

    def loaded(self) -> Iterator[R]:
        return filter(None, self._stored.values())

    def changes(self) -> Iterator[tuple[R | None, R | None]]:
        if self._journal.is_open:
            raise Misuse("Only the batch writes, once every job has run.")
        for record_id, now in self._current.items():
            if (before := self._stored[record_id]) is not now:
                yield before, now

    def write_changes(self) -> None:
        changes = list(self.changes())
        if added := [now for before, now in changes if now and not before]:
            # Every server inserts in the same order, to avoid deadlocks.
            self._insert(sorted(added, key=lambda record: record.id))
        if changed := [(before, now) for before, now in changes if now and before]:
            self._update(changed)

    def write_deletions(self) -> None:
        if deleted := [before.id for before, now in self.changes() if before and not now]:
            self._delete(deleted)

    # For subclasses, which define the SQL for what their records allow.

    def _select(self, ids: Collection[str]) -> Iterable[R]:
        raise Misuse(f"{type(self).__name__} cannot be read by a job.")

    def _insert(self, records: list[R]) -> None:
        raise Misuse(f"{type(self).__name__} cannot be added.")

    def _update(self, changes: list[tuple[R, R]]) -> None:
        raise Misuse(f"{type(self).__name__} cannot be changed.")

    def _delete(self, ids: list[str]) -> None:
        raise Misuse(f"{type(self).__name__} cannot be deleted.")

    def _skipped(self, missing: Collection[str]) -> set[str]:
        """The ids that exist, but that the query skipped because their rows are locked."""
        key = self._KEY
        if key is None or self._connection.dialect.name == "sqlite":
            return set()
        return set(self._connection.scalars(select(key).where(key.in_(missing))))

    def _remember(self, records: Iterable[R]) -> None:
        for record in records:
            if record.id not in self._current:
                self._stored[record.id] = self._current[record.id] = record

    def _put(self, record_id: str, record: R | None) -> None:
        self._journal.replaced.append((self._current, record_id, self._current[record_id]))
        self._current[record_id] = record

    def _known(self) -> Iterator[R]:
        self._require_job()
        return filter(None, self._current.values())

    def _require_job(self) -> None:
        if not self._journal.is_open:
            raise Misuse("A repository was used after its job had ended.")

    def _require_read(self, record: Record) -> R:
        self._require_job()
        if (current := self._current.get(record.id)) is None:
            raise Misuse("A record was changed that this unit of work does not hold.")
        return current
