"""Keeps a running release away from a database that another release has since migrated."""

import logging
import threading

from sqlalchemy import Connection

from mastermind_api.model.errors import OtherRelease

VERSION_TABLE = "alembic_version"
VERSION_QUERY = f"SELECT version_num FROM {VERSION_TABLE}"

log = logging.getLogger("mastermind")


class RevisionGuard:
    def __init__(self, ours: str) -> None:
        self._ours, self._reported, self._lock = ours, {ours}, threading.Lock()

    def check(self, connection: Connection) -> None:
        """Call it first in a transaction. No migration can then commit until that has ended."""
        found = connection.exec_driver_sql(VERSION_QUERY).scalar_one()
        if found == self._ours:
            return
        with self._lock:
            if found not in self._reported:
                self._reported.add(found)
                log.error(
                    "Another release has moved the database to the schema %s. This one needs %s, "
                    "so it has stopped using the database. Replace it with that release.",
                    *(found, self._ours),
                )
        raise OtherRelease
