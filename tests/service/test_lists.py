"""No list reads much more than its page, whatever its filters. Work is counted, not timed."""

import re

import pytest

from bench import lists
from mastermind_api.db.engine import connect
from mastermind_api.db.urls import parse_url
from tests.helpers import ADMIN_TOKEN
from tests.in_process import LocalApi
from tests.slow import sampled
from tests.work import work_of

HEADCOUNT = re.compile(r"^SELECT count.*standing IS NOT NULL$", re.DOTALL)


def work_for_two_pages(url, entrants, statistics, queries):
    work = {}
    asked = lists.fill(url, entrants, 24, statistics)
    with LocalApi(url) as api, connect(parse_url(url), writes=False) as connection:
        for what, (path, token) in asked.items():
            headers = {"Mastermind-Token": ADMIN_TOKEN if token == lists.ADMIN_TOKEN else token}
            queries.clear()
            first = api.get(path, headers=headers).json()
            second = api.get(f"{path}&cursor={first['next']}", headers=headers).json()
            assert len(first["items"]) == len(second["items"]), what
            # `entrant_count` must grow with the contest, but by only an entry and a row each.
            counts = [query for query in queries if HEADCOUNT.search(query[0])]
            assert work_of(connection, counts) <= 2 * entrants * len(counts), what
            work[what] = work_of(connection, [query for query in queries if query not in counts])
    return work


@pytest.mark.parametrize(
    ("backend", "statistics"),
    sampled([("sqlite", "none")], [("postgresql", age) for age in ("fresh", "stale", "none")]),
)
def test_ten_times_the_data_takes_less_than_twice_the_work(
    new_database, backend, statistics, queries
):
    small, large = (
        work_for_two_pages(new_database(backend), entrants, statistics, queries)
        for entrants in (50, 500)
    )
    grown = {what: (small[what], large[what]) for what in small if large[what] >= 2 * small[what]}
    assert grown == {}, str(grown)
