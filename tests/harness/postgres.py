"""A throwaway PostgreSQL server on a free loopback port."""

import os
import secrets
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Self

import psycopg

from tests.harness.server import free_port


def find_programs() -> Path | None:
    if initdb := shutil.which("initdb"):
        return Path(initdb).resolve().parent
    debian = Path("/usr/lib/postgresql").glob("*/bin/initdb")  # Debian keeps it off the PATH.
    return max((path.parent for path in debian), default=None)


class Postgres:
    def __init__(self, programs: Path) -> None:
        self._programs = programs
        self._user = "nobody" if os.geteuid() == 0 else None  # It refuses to run as root.
        self.folder = Path(tempfile.mkdtemp(prefix="mastermind-postgres-"))
        self.port = free_port()
        self._url = f"postgresql://mastermind@127.0.0.1:{self.port}"

    def __enter__(self) -> Self:
        if self._user:
            shutil.chown(self.folder, self._user)
        self._run("initdb", "-U", "mastermind", "-A", "trust", "-E", "UTF8", "--no-locale", "-N")
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        if (self.folder / "data/postmaster.pid").exists():
            self.crash()
        shutil.rmtree(self.folder)

    def start(self) -> None:
        options = f"-p {self.port} -h 127.0.0.1 -k {self.folder}"
        self._run("pg_ctl", "start", "--wait", "--log", "log", "-o", options)

    def crash(self) -> None:
        self._run("pg_ctl", "stop", "--wait", "--mode", "immediate")

    def new_database(self, options: str = "") -> str:
        name = f"db_{secrets.token_hex(6)}"
        self.execute(f"CREATE DATABASE {name} {options}")
        return f"{self._url}/{name}"

    def execute(self, statement: str) -> None:
        with psycopg.connect(f"{self._url}/postgres", autocommit=True) as connection:
            connection.execute(statement)

    def _run(self, program: str, *arguments: str) -> None:
        subprocess.run(
            [self._programs / program, "-D", "data", *arguments],
            cwd=self.folder,
            user=self._user,
            stdout=subprocess.DEVNULL,
            check=True,
        )
