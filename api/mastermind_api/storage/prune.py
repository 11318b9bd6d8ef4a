"""Removal of old games that have no player."""

import time

from sqlalchemy import URL, select

from mastermind_api.model.clock import Micros
from mastermind_api.storage import migration
from mastermind_api.storage.engines import connect
from mastermind_api.storage.tables import games

_CHUNK = 500


def prune(url: URL, unchanged_since: Micros, *, dry_run: bool) -> int:
    """Delete them in short transactions, so that a running server hardly waits. Gives a count."""
    migration.require_current(url)
    abandoned = games.c.player_id.is_(None) & (games.c.updated_at < unchanged_since)
    chunk = select(games.c.number).where(abandoned).order_by(games.c.number).limit(_CHUNK)
    count = last = 0
    with connect(url, writes=False) as reading, connect(url, writes=True) as writing:
        while numbers := reading.scalars(chunk.where(games.c.number > last)).all():
            reading.rollback()
            last = numbers[-1]
            if dry_run:
                count += len(numbers)
                continue
            started = time.monotonic()
            with writing.begin():
                # Asked again, since a game may have been played in the meantime.
                removal = games.delete().where(games.c.number.in_(numbers), abandoned)
                count += writing.execute(removal).rowcount
            time.sleep(time.monotonic() - started)  # SQLite's lock has no queue: leave a gap.
    return count
