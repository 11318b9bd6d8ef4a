"""No limit for one address binds an exempt network, or the admin."""

import asyncio
from contextlib import ExitStack, closing

import pytest

from mastermind_api.metrics import Metrics
from mastermind_api.service import quotas
from mastermind_api.service import solver_pool as solver
from mastermind_core import Rules
from tests.helpers import ADMIN, events, failure, mastermind, problem, serving
from tests.in_process import LocalApi

SCHOOL = "203.0.113.0/28, 2001:db8::7"


def origin(address):
    return {"X-Forwarded-For": address}


@pytest.fixture(scope="module")
def limited(new_database):
    with LocalApi(new_database("sqlite"), rate_limit="1/hour", rate_limit_exempt=SCHOOL) as api:
        yield api


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        *(
            (origin(address), 404)
            for address in ("203.0.113.15", "::ffff:203.0.113.1", "2001:db8::7")
        ),
        *((origin(address), 429) for address in ("203.0.113.16", "2001:db8::8", "exempt")),
        (ADMIN, 404),
        ({"Mastermind-Token": ADMIN["Authorization"].split()[1]}, 404),
        ({"Authorization": "Bearer wrong"}, 429),
        ({"Authorization": "Token x"}, 429),
    ],
)
def test_only_exempt_networks_and_the_admin_pass_the_rate_limit(limited, headers, status):
    assert [limited.get("/games/x", headers=headers).status_code for _ in range(3)][-1] == status


def test_an_exempt_address_may_open_every_stream_that_the_server_has(new_database):
    with (
        serving(new_database("sqlite"), max_streams=4, rate_limit_exempt=SCHOOL) as (_, api),
        ExitStack() as opened,
    ):
        path, pupil = f"/games/{api.new_game()['id']}", origin("203.0.113.1")
        for _ in range(4):
            opened.enter_context(events(api, path, **pupil))
        problem(api.get(f"{path}/events", headers=pupil), 503, "unavailable", "The server has")


def test_an_exempt_address_may_queue_more_for_the_solver_but_not_block_others():
    pool, answered = solver.SolverPool(Metrics().solver_queue), []

    async def ask(address):
        await pool.run(address, "suggest", Rules())
        answered.append(address)

    async def run():
        await asyncio.gather(
            *map(ask, [quotas.EXEMPT] * 2 * solver.MAX_WAITING_PER_ADDRESS + ["one"])
        )

    with closing(pool):
        asyncio.run(run())
    assert answered[-1] == quotas.EXEMPT


def test_an_exempt_address_never_waits_for_its_quota():
    accounts = quotas.Quotas()
    accounts.note_request(quotas.EXEMPT).charge(100)
    accounts.note_request("another")
    assert not accounts.of(quotas.EXEMPT).must_wait


def test_a_mistyped_network_stops_the_server(new_database):
    result = mastermind(
        "serve", database_url=new_database("sqlite"), rate_limit_exempt="school.example"
    )
    assert "MASTERMIND_RATE_LIMIT_EXEMPT" in failure(result)
