"""`scripts/test --slow`: the whole of what the default run only samples."""

import pytest


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="Also run exhaustive and long tests.")


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: runs only with --slow")
    config.addinivalue_line(
        "markers", "any_database: the database plays no part, so PostgreSQL runs only with --slow"
    )


def pytest_collection_modifyitems(config, items):
    if not config.getoption("slow"):
        config.hook.pytest_deselected(items=list(filter(_is_slow, items)))
        items[:] = [item for item in items if not _is_slow(item)]


def _is_slow(item):
    backend = item.callspec.params.get("backend") if hasattr(item, "callspec") else None
    marker = item.get_closest_marker
    return bool(marker("slow") or (backend == "postgresql" and marker("any_database")))


@pytest.fixture(scope="session")
def effort(request):
    """`effort(3, 20)` is 3, and 20 with --slow."""
    return lambda quick, whole: whole if request.config.getoption("slow") else quick


def sampled(quick, others):
    """For `parametrize`: the `others` run only with --slow."""
    rows = [other if isinstance(other, tuple) else (other,) for other in others]
    return [*quick, *(pytest.param(*row, marks=pytest.mark.slow) for row in rows)]
