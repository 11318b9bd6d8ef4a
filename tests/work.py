"""Counts what the database does, which unlike a time is the same on every machine."""

from contextlib import contextmanager

from sqlalchemy import Engine, event

ROWS_READ = """
    SELECT sum(pg_stat_get_xact_tuples_returned(oid)) FROM pg_class
    WHERE relnamespace = 'public'::regnamespace
"""


@contextmanager
def noting_queries():
    """Those that the service sends, with their parameters."""
    sent = []

    def note(_connection, _cursor, statement, parameters, *_):
        of_sweeps = ("kept_replies", "games.deadline <", "duels.computer IS NOT NULL")
        if "FROM" in statement and not any(part in statement for part in of_sweeps):
            sent.append((statement, parameters))

    event.listen(Engine, "before_cursor_execute", note)
    yield sent
    event.remove(Engine, "before_cursor_execute", note)


def work_of(connection, queries):
    """Steps of SQLite's virtual machine, or rows and index entries that PostgreSQL reads."""
    driver, steps = connection.connection.driver_connection, []
    if connection.dialect.name == "sqlite":
        driver.set_progress_handler(lambda: steps.append(1), 10)
    else:
        steps.append(-driver.execute(ROWS_READ).fetchone()[0])
    for query in queries:
        driver.execute(*query).fetchall()
    if connection.dialect.name != "sqlite":
        steps.append(driver.execute(ROWS_READ).fetchone()[0])
    return int(sum(steps))
