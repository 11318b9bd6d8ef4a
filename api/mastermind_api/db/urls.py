"""Database URLs: reading one, and naming it in a message."""

import os
import re
import ssl
from collections.abc import Mapping
from importlib.util import find_spec
from itertools import zip_longest
from pathlib import Path
from typing import Any

import certifi
from sqlalchemy import URL as URL
from sqlalchemy import make_url
from sqlalchemy.exc import ArgumentError

from mastermind_api.errors import SetupError

_EXAMPLES = "Use sqlite:///FILE or postgresql://USER:PASSWORD@HOST/DATABASE."
_PASSWORD_WITH_AT = re.compile(r"(postgres[\w+]*://[^:/]*:)([^@]*@[^/?]*)(?=@)")
_STRAY_AT = re.compile(r"(?!sqlite)[\w+]*://[^:/]*:[^@]*@[^=]*@[^=]*/")
# Several hosts, or a socket's folder with %2F. SQLAlchemy would take either for one host's name.
_HOSTS_FOR_LIBPQ = re.compile(
    r"postgres[\w+]*://(?:[^:/]*(?::[^@]*)?@)?+(?P<hosts>[^/?]*[,%][^/?]*)"
)
_SSL_MODES = {"true": "require", "1": "require", "false": "disable", "0": "disable"}
_FOR_OTHER_DRIVERS = ("pgbouncer", "supa")  # They announce a pooler, which we always allow for.

Options = dict[str, Any]


def parse_url(text: str) -> URL:
    if login := _PASSWORD_WITH_AT.match(text):
        text = login[1] + login[2].replace("@", "%40") + text[login.end() :]
    if _STRAY_AT.match(text):  # Or a message could print part of the password as the host.
        raise SetupError("The database URL cannot be read. Write an @ in its password as %40.")
    hosts = ""
    if found := _HOSTS_FOR_LIBPQ.match(text):
        hosts, text = found["hosts"], text[: found.start("hosts")] + text[found.end() :]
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
    options = _with_roots(_in_libpqs_words(url.query) | _read_hosts(hosts))
    if "," in options.get("host", ""):  # The first that answers could be a read-only standby.
        options.setdefault("target_session_attrs", "read-write")
    return url.set(drivername="postgresql+psycopg", query=options)


def file_url(path: Path) -> URL:
    return URL.create("sqlite", database=str(path.expanduser().absolute()))


def file_of(url: URL) -> Path | None:
    return Path(str(url.database)) if url.drivername == "sqlite" else None


def label(url: URL) -> str:
    """The database's name for a message, without any password."""
    if path := file_of(url):
        return str(path)
    login = URL.create("postgresql", url.username, url.password, url.host, url.port)
    hosts, ports = (str(url.query.get(name, "")).split(",") for name in ("host", "port"))
    places = (
        f"{host}:{port}".rstrip(":") for host, port in zip_longest(hosts, ports, fillvalue="")
    )
    return f"{login}{'' if url.host else ','.join(places)}/{url.database or ''}"


def _read_hosts(hosts: str) -> Options:
    from psycopg import ProgrammingError, conninfo

    try:
        return conninfo.conninfo_to_dict(f"postgresql://{hosts}")
    except (ProgrammingError, UnicodeError):
        raise SetupError(f"The hosts in the database URL cannot be read. {_EXAMPLES}") from None


def _in_libpqs_words(query: Mapping[str, Any]) -> Options:
    options = {name: value for name, value in query.items() if name not in _FOR_OTHER_DRIVERS}
    if mode := options.pop("ssl", None):
        options.setdefault("sslmode", _SSL_MODES.get(str(mode).lower(), mode))
    return options


def _with_roots(options: Options) -> Options:
    """Makes `sslrootcert=system` work: the driver's own OpenSSL looks in a folder of its own.

    Where Python knows no file of the system's roots, as on Windows, Mozilla's are used.
    """
    wants_system = options.get("sslrootcert", os.environ.get("PGSSLROOTCERT")) == "system"
    mode = options.get("sslmode", os.environ.get("PGSSLMODE", "verify-full"))
    # libpq itself refuses a weaker mode, and finds the roots that OpenSSL's variables name.
    if (
        not wants_system
        or mode != "verify-full"
        or {"SSL_CERT_FILE", "SSL_CERT_DIR"} & {*os.environ}
    ):
        return options
    roots = ssl.get_default_verify_paths().cafile or certifi.where()
    return options | {"sslrootcert": roots, "sslmode": mode}
