"""Database URLs: reading one, and naming it in a message."""

import re
from importlib.util import find_spec
from pathlib import Path

from sqlalchemy import URL as URL
from sqlalchemy import make_url
from sqlalchemy.exc import ArgumentError

from mastermind_api.model.errors import SetupError

_EXAMPLES = "Use sqlite:///FILE or postgresql://USER:PASSWORD@HOST/DATABASE."
_PASSWORD_WITH_AT = re.compile(r"(postgres[\w+]*://[^:/]*:)([^@]*@[^/?]*)(?=@)")
_STRAY_AT = re.compile(r"(?!sqlite)[\w+]*://[^:/]*:[^@]*@[^=]*@[^=]*/")


def parse_url(text: str) -> URL:
    if login := _PASSWORD_WITH_AT.match(text):
        text = login[1] + login[2].replace("@", "%40") + text[login.end() :]
    if _STRAY_AT.match(text):  # Or a message could print part of the password as the host.
        raise SetupError("The database URL cannot be read. Write an @ in its password as %40.")
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        raise SetupError(f"The database URL cannot be read. {_EXAMPLES}") from None
    backend = url.get_backend_name()
    if backend == "sqlite":
        if not url.database or url.database == ":memory:" or url.query:
            raise SetupError(f"A SQLite database URL must name a file, and no more. {_EXAMPLES}")
        return file_url(Path(url.database))
    if backend not in ("postgres", "postgresql"):
        raise SetupError(f"The database URL names {backend!r}, which is not supported. {_EXAMPLES}")
    if find_spec("psycopg") is None:
        raise SetupError("PostgreSQL needs the extra `postgres`: pip install 'psycopg[binary]'")
    return url.set(drivername="postgresql+psycopg")


def file_url(path: Path) -> URL:
    return URL.create("sqlite", database=str(path.expanduser().absolute()))


def file_of(url: URL) -> Path | None:
    return Path(str(url.database)) if url.drivername == "sqlite" else None


def label(url: URL) -> str:
    """The database's name for a message, without any password."""
    return str(file_of(url) or url.set(drivername="postgresql", query={}))
