import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import inspect

from mastermind_api.db import migration
from mastermind_api.db.engine import connect
from mastermind_api.db.tables import metadata
from mastermind_api.db.urls import parse_url
from mastermind_api.errors import SetupError
from tests.helpers import failure, mastermind, sql
from tests.in_process import LocalApi

OLD_GAME = """
    INSERT INTO games (id, code_size, nb_colors, max_attempts, allow_repeats, hard_mode, code, salt,
        status, attempts, hints_used, version, created_at, updated_at)
    VALUES ('old', 4, 6, 2, true, false, 'BFEB', 'salt', 'in_progress', 1, 0, 2, 1, 2)
"""
OLD_GUESS = "INSERT INTO guesses SELECT number, 1, 'ABCD', 0, 1, 2 FROM games"


def constraints(connection):
    """What Alembic's comparison leaves out: checks, keys, and the conditions of indexes."""
    found = inspect(connection)
    return {
        table: (
            sorted(map(str, found.get_check_constraints(table))),
            found.get_pk_constraint(table),
            {
                index["name"]: [str(value) for value in index.get("dialect_options", {}).values()]
                for index in found.get_indexes(table)
            },
        )
        for table in metadata.tables
    }


def test_the_migrations_make_the_tables_of_the_code(new_database, backend):
    migrated, declared = (parse_url(new_database(backend, empty=True)) for _ in range(2))
    migration.migrate(migrated)
    with connect(migrated, writes=False) as actual, connect(declared, writes=True) as expected:
        assert compare_metadata(MigrationContext.configure(actual), metadata) == []
        metadata.create_all(expected)
        assert constraints(actual) == constraints(expected)


def test_a_game_from_the_first_schema_opens_whole(empty_database):
    migration.migrate(parse_url(empty_database), "0001_games")
    sql(empty_database, OLD_GAME)
    sql(empty_database, OLD_GUESS)
    with LocalApi(empty_database) as api:
        game = api.play({"id": "old"}, "BFEB")
        assert [guess["guess"] for guess in game["guesses"]] == ["ABCD", "BFEB"]
        assert api.get(f"/watch/{game['watch_id']}").json()["status"] == "won"


@pytest.mark.parametrize("breach", [OLD_GUESS, "UPDATE games SET attempts = 3"])
def test_the_database_refuses_a_doubled_or_extra_attempt(empty_database, breach):
    migration.migrate(parse_url(empty_database), "0001_games")
    sql(empty_database, OLD_GAME)
    sql(empty_database, OLD_GUESS)
    migration.migrate(parse_url(empty_database))
    with pytest.raises(SetupError, match="constraint"):
        sql(empty_database, breach)


def test_sqlite_is_set_up_to_survive_a_power_cut(new_database):
    url = new_database("sqlite", empty=True)
    migration.migrate(parse_url(url))
    settings = [
        sql(url, f"PRAGMA {name}")[0][0] for name in ("journal_mode", "synchronous", "fullfsync")
    ]
    assert settings == ["wal", 2, 1]  # 2 is FULL.


def test_postgresql_is_made_to_wait_for_its_disk(new_database):
    url = new_database("postgresql")
    sql(url, f"ALTER DATABASE {url.rpartition('/')[2]} SET synchronous_commit = off")
    assert sql(url.replace("postgresql:", "postgres:"), "SHOW synchronous_commit") == [("on",)]


def test_migrate_says_what_it_did(new_database):
    url = new_database("sqlite", empty=True)
    first, again = (mastermind("migrate", database_url=url).stdout for _ in range(2))
    ((revision,),) = sql(url, "SELECT version_num FROM alembic_version")
    up_to_date = f"{url.removeprefix('sqlite:///')} is up to date.\n"
    assert first == f"Created the schema {revision}. {up_to_date}"
    assert again == f"The schema was {revision} already. {up_to_date}"


def newer_release(path):
    migration.migrate(parse_url(f"sqlite:///{path}"))
    sql(f"sqlite:///{path}", "UPDATE alembic_version SET version_num = 'from_the_future'")


def other_program(path):
    with closing(sqlite3.connect(path)) as file:
        file.executescript("CREATE TABLE games (title); CREATE TABLE alembic_version (version_num)")


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (newer_release, "newer release"),
        (other_program, "not a Mastermind database"),
        (lambda path: path.write_text("My notes\n" * 100), "not a database"),
        (lambda path: path.write_text("x"), "not a database"),
    ],
)
def test_a_file_that_is_not_ours_is_refused_and_left_untouched(tmp_path, make, cause):
    make(path := tmp_path / "some #file.db")
    before = path.read_bytes()
    assert cause in failure(mastermind("serve", "--port", 0, database_url=f"sqlite:///{path}"))
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], before)


def test_another_programs_postgresql_database_is_refused(new_database):
    sql(url := new_database("postgresql", empty=True), "CREATE TABLE invoices (total int)")
    with pytest.raises(SetupError, match="not a Mastermind database"):
        migration.migrate(parse_url(url))
    assert sql(url, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'") == [
        ("invoices",)
    ]
