"""A SQLite database's files: who can read them, and how processes share them."""

import fcntl
import os
import sqlite3
import struct
import subprocess
import sys
from contextlib import closing
from pathlib import Path, PurePosixPath, PureWindowsPath

import pytest

from mastermind_api.db import sqlite
from tests.harness.server import wait_for
from tests.helpers import failure, mastermind, serving, sql
from tests.server.test_faults import linux_only

WRITE_LOCK, CHECKPOINT_LOCK = 120, 121  # Bytes of the -shm file: see sqlite.org/walformat.html.
WRITER = """
import sys
from mastermind_api.db.engine import connect
from mastermind_api.db.urls import parse_url
with connect(parse_url(sys.argv[1]), writes=True) as connection:
    while True:
        with connection.begin():
            connection.exec_driver_sql("UPDATE filler SET n = n + 1, data = randomblob(1000000)")
"""


@pytest.fixture(autouse=True)
def usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


def modes(folder):
    return {path.name: path.stat().st_mode & 0o777 for path in folder.iterdir()}


def test_only_its_owner_can_read_a_new_database_or_a_copy(tmp_path):
    with serving(url := f"sqlite:///{tmp_path}/a.db") as (server, api):
        api.new_game()
        mastermind("copy", f"sqlite:///{tmp_path}/b.db", database_url=url).check_returncode()
        assert modes(tmp_path) == dict.fromkeys(["a.db", "a.db-wal", "a.db-shm", "b.db"], 0o600)
        assert "could read" not in server.log


@pytest.mark.parametrize("command", [["migrate"], ["prune", "--older-than", 9]])
@pytest.mark.parametrize(("before", "after"), [(0o644, 0o600), (0o640, 0o640)])
def test_a_database_that_everybody_can_read_is_made_private_once(
    new_database, command, before, after
):
    (file := Path((url := new_database("sqlite")).removeprefix("sqlite:///"))).chmod(before)
    with closing(sqlite3.connect(file)) as older_server:
        older_server.execute("SELECT * FROM games")
        said = [mastermind(*command, database_url=url).stderr for _ in range(2)]
        assert list(modes(file.parent).values()) == [after] * 3
    assert [text.count("could read") for text in said] == [before != after, 0]


def test_another_programs_database_keeps_its_mode(tmp_path):
    with closing(sqlite3.connect(tmp_path / "other.db")) as other:
        other.execute("CREATE TABLE recipes (name)")
    assert "not a Mastermind" in failure(
        mastermind("migrate", database_url=f"sqlite:///{tmp_path}/other.db")
    )
    assert modes(tmp_path) == {"other.db": 0o644}


def first_byte_locked_with_a_checkpoint(shm):
    """None if no checkpoint is under way. Linux joins one process's neighbouring locks into one."""
    asked = struct.pack("hhqqi", fcntl.F_RDLCK, os.SEEK_SET, CHECKPOINT_LOCK, 1, 0)
    kind, _, start, _, _ = struct.unpack("hhqqi", fcntl.fcntl(shm, fcntl.F_GETLK, asked))
    return None if kind == fcntl.F_UNLCK else start


@linux_only
def test_nobody_can_write_during_a_checkpoint_and_a_killed_writer_holds_nobody_up(new_database):
    file = (url := new_database("sqlite")).removeprefix("sqlite:///")
    sql(url, "CREATE TABLE filler AS SELECT 0 AS n, '' AS data")
    writers = [subprocess.Popen([sys.executable, "-c", WRITER, url]) for _ in range(2)]
    try:
        wait_for(lambda: Path(f"{file}-wal").exists() and Path(f"{file}-wal").stat().st_size)
        with Path(f"{file}-shm").open("rb") as shm:
            seen = [wait_for(lambda: first_byte_locked_with_a_checkpoint(shm)) for _ in range(20)]
        assert [writer.poll() for writer in writers] == [None, None]
        assert Path(f"{file}-wal").stat().st_size < 8_000_000
    finally:
        for writer in writers:
            writer.kill()
            writer.wait()
    assert set(seen) == {WRITE_LOCK}
    assert sql(url, "UPDATE filler SET n = -1 RETURNING n") == [(-1,)]
    assert sql(url, "PRAGMA integrity_check") == [("ok",)]


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\school\home\a b.db"), "file:////school/home/a%20b.db"),
        (PureWindowsPath(r"C:\games\a.db"), "file:///C:/games/a.db"),
        (PurePosixPath("/games/a?.db"), "file:///games/a%3F.db"),
    ],
)
def test_a_files_uri_names_no_host_as_sqlite_would_refuse_one(path, uri):
    assert sqlite.uri_of(path) == uri
