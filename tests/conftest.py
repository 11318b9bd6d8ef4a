import gc
import os
import shutil
import signal
import uuid
from contextlib import ExitStack
from functools import cache

import pytest
from hypothesis import settings

from mastermind_api.db.migration import migrate
from mastermind_api.db.urls import parse_url
from tests.harness.postgres import Postgres, find_programs
from tests.harness.server import Server

pytest.register_assert_rewrite("tests.helpers", "tests.browser.visitor")

from tests.helpers import ADMIN_TOKEN, CLOSE, Api  # noqa: E402
from tests.in_process import LocalApi  # noqa: E402
from tests.nginx import proxying  # noqa: E402
from tests.work import noting_queries  # noqa: E402

os.environ["no_proxy"] = "127.0.0.1,localhost"  # For curl and httpx, whatever the machine's proxy.
signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job's children ignore it.
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

BRISK_STREAMS = {
    "mastermind_api.service.hub.POLL_SECONDS": 0.05,
    "mastermind_api.service.hub.REREAD_SECONDS": 0.1,
    "mastermind_api.service.hub.GAP_SECONDS": 0.1,
    "mastermind_api.challenges.standings.BATCH_SECONDS": 1,
}
# For the twin, which races another server for rows: a stall of either must not cause a 503.
PATIENT_STORAGE = {
    f"mastermind_api.service.{limit}_SECONDS": 30
    for limit in ("writer.QUEUE", "writer.BATCH", "reader.QUEUE", "reader.READ")
}


def pytest_collection_finish():
    gc.freeze()  # Or every full collection would walk all the modules and tests again.


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"CI allows no skip: {report.longrepr[2]}"
    return report


@pytest.fixture(scope="session")
def program():
    """Finds an installed program, or skips the test."""
    path = os.pathsep.join([os.environ["PATH"], "/usr/sbin"])
    return lambda name: shutil.which(name, path=path) or pytest.skip(f"{name} is not installed")


@pytest.fixture
def nginx(program, new_database, tmp_path):
    """The manual's block, with a login and a cache added. Gives its URL and the server behind."""
    with (
        Server(new_database("sqlite"), root_path="/mastermind") as server,
        proxying(program("nginx"), server, tmp_path) as url,
    ):
        yield url, server


@pytest.fixture(scope="session")
def postgres_programs():
    return find_programs() or pytest.skip("PostgreSQL's server is not installed")


@pytest.fixture(scope="session")
def postgres(postgres_programs):
    with Postgres(postgres_programs) as server:
        yield server


@pytest.fixture(params=["sqlite", "postgresql"])
def backend(request):
    if request.param == "postgresql":
        request.getfixturevalue("postgres")
    return request.param


@pytest.fixture(scope="session")
def new_database(request, tmp_path_factory):
    """Makes one with no rows. It is copied from a migrated one, as that is much quicker."""

    @cache
    def template(backend):
        migrate(parse_url(url := make(backend, empty=True)))
        return url

    def make(backend, empty=False):
        if backend == "postgresql":
            copying = "" if empty else f"TEMPLATE {parse_url(template(backend)).database}"
            return request.getfixturevalue("postgres").new_database(copying)
        file = tmp_path_factory.mktemp("database") / "games.db"
        if not empty:
            shutil.copy(parse_url(template(backend)).database, file)
        return f"sqlite:///{file}"

    return make


@pytest.fixture
def database_url(new_database, backend):
    return new_database(backend)


@pytest.fixture
def empty_database(new_database, backend):
    """It has no tables yet."""
    return new_database(backend, empty=True)


@pytest.fixture(scope="session")
def shared_database(new_database):
    """One for each backend, under all the apps and servers that tests share."""
    return cache(new_database)


@pytest.fixture(scope="session")
def shared_app(shared_database):
    with ExitStack() as running:
        yield cache(lambda backend: running.enter_context(LocalApi(shared_database(backend))))


@pytest.fixture(scope="session")
def shared_server(shared_database, effort):
    with ExitStack() as running:

        @cache
        def start(backend, is_twin=False):
            workers = effort(1, 2) if is_twin else 1
            constants = BRISK_STREAMS | (PATIENT_STORAGE if is_twin else {})
            options = {"workers": workers, "admin_token": ADMIN_TOKEN, "constants": constants}
            return running.enter_context(Server(shared_database(backend), **options))

        yield start


@pytest.fixture
def server(shared_server, backend):
    return shared_server(backend)


@pytest.fixture
def api(shared_app, backend):
    """The service in this process."""
    return shared_app(backend)


@pytest.fixture
def local(shared_app):
    """The same on SQLite alone, for a test in which the database plays no part."""
    return shared_app("sqlite")


@pytest.fixture
def own_api(database_url):
    """The same on an empty database, for a test that sets the clock or steers the solver."""
    with LocalApi(database_url) as client:
        yield client


@pytest.fixture
def timed(database_url):
    """An API, and a function that sets its clock."""
    api = LocalApi(database_url)
    api.clock.set("2026-06-10T12:00Z")  # Before it starts, or its first sweep uses the real time.
    with api:
        yield api, api.clock.set


@pytest.fixture
def served_api(server):
    """A real server, for streams and sockets."""
    with Api(server.url) as client:
        yield client


@pytest.fixture
def sqlite_api(shared_server):
    """A real server, for HTTP that is the same on every database."""
    with Api(shared_server("sqlite").url) as client:
        yield client


@pytest.fixture
def twin(shared_server, backend):
    """A second server on the database of `api`. With --slow it has two workers."""
    with Api(shared_server(backend, is_twin=True).url, headers=CLOSE) as client:
        yield client


@pytest.fixture
def queries():
    with noting_queries() as sent:
        yield sent


@pytest.fixture(autouse=True)
def configuration(tmp_path_factory, monkeypatch):
    """The user's configuration folder, so that no test touches the real one."""
    folder = tmp_path_factory.getbasetemp() / f"configuration-{uuid.uuid4().hex}"
    monkeypatch.setenv("XDG_CONFIG_HOME", str(folder))
    return folder
