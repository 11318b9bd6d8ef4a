"""Two releases on one database, and a row that cannot be read."""

import shutil
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from bench import invariants
from mastermind_api.db import migration
from tests.harness.server import SERVE, wait_for
from tests.helpers import ROOT, Api, events, keyed, problem, serving, sql

NEXT_MIGRATION = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "9999_next", {!r}

def upgrade():
    for table in ("kept_replies", "guesses", "games"):
        op.add_column(table, sa.Column("added", sa.Integer))
"""


@pytest.fixture
def next_release(tmp_path):
    """The command that serves a copy of this release with one more migration."""
    package = shutil.copytree(ROOT / "api/mastermind_api", tmp_path / "mastermind_api")
    migrations = shutil.copytree(ROOT / "migrations", package / "migrations")
    source = NEXT_MIGRATION.format(migration.newest_revision())
    (migrations / "versions/9999_next.py").write_text(source)
    return ["env", f"PYTHONPATH={tmp_path}", *SERVE]


def test_an_old_server_stops_under_load_and_no_guess_is_lost(database_url, next_release):
    is_migrated, scored = threading.Event(), {}

    def guess_until_refused(game):
        """Gives the key of the guess that was refused."""
        with Api(old.url) as own:
            for key in range(1000):
                was_migrated, reply = is_migrated.is_set(), own.guess(game, "AAAA", keyed(key))
                if reply.is_error:
                    problem(reply, 503, "unavailable")
                    return key
                assert not was_migrated
                scored[game["id"]] = reply.json()["attempt"]
                is_migrated.wait(0.02)  # Or a slow start would outlast the 1,000 attempts.
        return None

    with serving(database_url) as (old, api), ThreadPoolExecutor(6) as threads:
        games, idle = [api.new_game() for _ in range(6)], api.new_game()
        refused = threads.map(guess_until_refused, games)
        wait_for(lambda: len(scored) == len(games))
        with (
            events(api, f"/games/{idle['id']}") as stream,
            serving(database_url, command=next_release) as (_, new),
        ):
            is_migrated.set()
            for game, key in zip(games, refused, strict=True):
                assert new.reload(game)["attempts"] == scored[game["id"]]
                assert new.guess(game, "AAAA", keyed(key)).json()["attempt"] == key + 1
            assert len(list(stream)) == 1  # It ends, so that its client looks for a new server.
            for path in ("/ready", f"/games/{idle['id']}", "/challenges/daily"):
                problem(api.get(path), 503, "unavailable", "another release")
            assert api.get("/health").is_success
        assert (old.log.count("9999_next"), "Traceback" in old.log) == (1, False)
    assert invariants.broken_rules(database_url) == []


def test_a_row_that_cannot_be_read_holds_up_no_other_and_is_logged_once(timed, caplog):
    api, set_time = timed
    broken, *others = (api.new_game(time_limit=seconds) for seconds in (1, 1, 10))
    sql(api.database_url, "UPDATE games SET palette = '?' WHERE id = :id", id=broken["id"])
    ended = "SELECT timed_out FROM games WHERE id = :id"
    for game, second in zip(others, (5, 20), strict=True):
        set_time(f"2026-06-10T12:00:{second:02}Z")
        wait_for(lambda game=game: sql(api.database_url, ended, id=game["id"])[0][0])
    assert caplog.text.count("could not be ended") == 1
