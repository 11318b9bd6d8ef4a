"""PostgreSQL's URLs, as libpq takes them and as providers hand them out."""

import shutil
import ssl
import subprocess
from urllib.parse import quote

import pytest

from mastermind_api.db.urls import label, parse_url
from mastermind_api.errors import SetupError
from tests.harness.postgres import Postgres
from tests.harness.server import free_port
from tests.helpers import sql

IS_ENCRYPTED = "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()"


@pytest.fixture(scope="module")
def secure(postgres_programs, program):
    """A server that offers TLS as `localhost`, and that takes no writes."""
    with Postgres(postgres_programs) as server:
        data = server.folder / "data"
        key = ["-newkey", "rsa:2048", "-nodes", "-keyout", "server.key", "-out", "server.crt"]
        command = [program("openssl"), "req", "-x509", "-subj", "/CN=localhost", *key]
        subprocess.run(command, cwd=data, capture_output=True, check=True)
        shutil.chown(data / "server.key", data.owner())
        with (data / "postgresql.conf").open("a") as settings:
            settings.write("ssl = on\ndefault_transaction_read_only = on\n")
        server.crash()
        server.start()
        yield server


def test_of_several_hosts_the_one_that_takes_writes_is_used(postgres, secure):
    hosts = ",".join(f"127.0.0.1:{port}" for port in (free_port(), secure.port, postgres.port))
    url = f"postgres://mastermind:hunter2@{hosts}/postgres"
    assert sql(url, "SHOW port") == [(str(postgres.port),)]
    assert label(parse_url(url)) == f"postgresql://mastermind:***@{hosts}/postgres"


def test_a_sockets_folder_may_stand_for_the_host(postgres):
    url = f"postgresql://mastermind@{quote(str(postgres.folder), safe='')}:{postgres.port}/postgres"
    assert sql(url, "SELECT inet_server_addr()") == [(None,)]


@pytest.mark.parametrize("query", ["ssl=true", "ssl=require", "sslmode=require&pgbouncer=true"])
def test_asking_for_tls_gets_it_or_fails(postgres, secure, query):
    url = "postgresql://mastermind@127.0.0.1:{}/postgres?" + query
    assert sql(url.format(secure.port), IS_ENCRYPTED) == [(True,)]
    with pytest.raises(SetupError, match="does not support SSL"):
        sql(url.format(postgres.port), IS_ENCRYPTED)


@pytest.mark.parametrize("query", ["?sslrootcert=system", ""])
def test_the_systems_roots_vouch_for_a_server_and_its_name(secure, monkeypatch, query):
    for variable in ("SSL_CERT_FILE", "SSL_CERT_DIR"):
        monkeypatch.delenv(variable, raising=False)
    if not query:
        monkeypatch.setenv("PGSSLROOTCERT", "system")
    url = f"postgresql://mastermind@localhost:{secure.port}/postgres{query}"
    with pytest.raises(SetupError, match="certificate verify failed"):
        sql(url, IS_ENCRYPTED)
    roots = ssl.get_default_verify_paths()._replace(cafile=str(secure.folder / "data/server.crt"))
    monkeypatch.setattr(ssl, "get_default_verify_paths", lambda: roots)
    assert sql(url, IS_ENCRYPTED) == [(True,)]
    with pytest.raises(SetupError, match="does not match host name"):
        sql(url.replace("localhost", "127.0.0.1"), IS_ENCRYPTED)
    with pytest.raises(SetupError, match="weak sslmode"):
        sql(f"{url}{'&' if query else '?'}sslmode=require", IS_ENCRYPTED)


@pytest.mark.parametrize("written", ["p@ss", "p%40ss", "@p@s#s@"])
def test_a_password_may_hold_an_at_sign(written):
    url = parse_url(f"postgresql://ada:{written}@db:5/games?application_name=a@b")
    assert (url.password, url.host, url.database) == (written.replace("%40", "@"), "db", "games")


@pytest.mark.parametrize("password", ["p@hunter2/x", "p@hunter2?x"])
def test_a_password_that_cannot_be_told_from_the_host_is_refused_unprinted(password):
    with pytest.raises(SetupError, match="%40") as refusal:
        parse_url(f"postgresql://ada:{password}@db/games")
    assert "hunter2" not in str(refusal.value)
