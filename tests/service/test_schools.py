"""An address's allowance grows with its players, up to a cap. `bench school` has a whole one."""

from types import SimpleNamespace

import pytest

from mastermind_api.http import admission
from mastermind_api.service import quotas
from tests.in_process import LocalApi


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr(quotas, "time", clock := SimpleNamespace(now=1000))
    clock.monotonic = lambda: clock.now
    return clock


def test_the_default_allows_no_more_than_6000_requests_in_any_minute(clock):
    limit = admission.limits.parse(admission.DEFAULT_RATE)
    windows, allowed = quotas.Windows(limit.amount, limit.get_expiry()), []
    for moment in [0] + [9.9 + step / 500 for step in range(40_000)]:
        clock.now = moment
        if not windows.seconds_to_wait("script"):
            windows.count("script")
            allowed.append(clock.now)
    assert min(last - first for first, last in zip(allowed, allowed[6000:], strict=False)) >= 59.99


@pytest.mark.parametrize(("rate_limit", "own"), [("", 3), ("10/hour", 0)])
def test_known_players_have_an_allowance_of_their_own(new_database, monkeypatch, rate_limit, own):
    monkeypatch.setattr(admission, "DEFAULT_RATE", "10/hour")
    monkeypatch.setattr(admission, "_PLAYERS_RATE", (3, 3600))
    monkeypatch.setattr(quotas, "MOST_PLAYERS", 4)
    with LocalApi(new_database("sqlite"), rate_limit=rate_limit) as api:
        api.headers["X-Forwarded-For"] = "203.0.113.1"
        players = [api.new_player() for _ in range(6)]

        def answered(headers):
            return sum(api.get("/news", headers=headers).status_code != 429 for _ in range(8))

        assert answered({"Mastermind-Token": "made-up"}) == 4
        assert list(map(answered, [{}, *players])) == [0, own, own, own, own, 0, 0]


def test_a_schools_share_of_the_time_is_capped_and_goes_when_its_players_do(clock):
    accounts = quotas.Quotas()
    school = accounts.note_request("school")
    accounts.note_request("other")
    school.files.charge(4)
    assert (school.files.must_wait, school.must_wait) == (False, False)
    school.charge(8)
    assert school.seconds_to_wait() == pytest.approx(7.5 / 0.2)
    for number in range(5000):
        school.note_player(str(number))
    assert school.seconds_to_wait() == pytest.approx(3 / 0.6)
    clock.now += 4
    school.charge(2.004)  # Players earn no more time for costly work.
    assert school.seconds_to_wait() == pytest.approx(1.5 / 0.2)
    clock.now += 601
    accounts.note_request("school").charge(8)
    accounts.note_request("other")
    assert school.seconds_to_wait() == pytest.approx(7.5 / 0.2)
