import pytest

import mastermind_core
import solution


@pytest.fixture(params=[mastermind_core, solution], ids=["core", "solution"], scope="session")
def five(request):
    """Each home of the five functions, so that the two cannot drift apart."""
    return request.param
