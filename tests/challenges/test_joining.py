"""Join codes, and contests that wait for their host."""

import asyncio
import re
from collections import Counter

import httpx
import pytest

from mastermind_api.app import Settings, create_app
from mastermind_core import join_codes
from tests.helpers import ADMIN, problem, serving
from tests.in_process import LocalApi


def test_a_join_code_leads_to_its_contest_for_four_hours_from_the_last_asking(timed):
    api, set_time = timed
    contest = api.new_challenge(host := api.new_player())
    first = api.post(path := f"/challenges/{contest}/join-code", headers=host).json()
    code = first["join_code"]
    assert re.fullmatch(r"[1-9]\d{7}", code)
    assert first["expires_at"] == "2026-06-10T16:00:00Z"
    for typed in (code, f"{code[:4]} {code[4:]}", f" {code[:2]}-{code[2:]}\u200b"):
        found = api.get(f"/join-codes/{typed}", headers=host)
        assert found.json() == api.get(f"/challenges/{contest}", headers=host).json()
    set_time("2026-06-10T15:59Z")
    assert api.post(path, headers=host).json() == first | {"expires_at": "2026-06-10T19:59:00Z"}
    set_time("2026-06-10T19:59Z")
    problem(api.get(f"/join-codes/{code}"), 404, "challenge-not-found")
    assert api.join_code(contest, host) != code


def test_a_closed_or_deleted_contest_and_a_daily_have_no_join_code(api):
    contest = api.new_challenge(host := api.new_player())
    path = f"/join-codes/{api.join_code(contest, host)}"
    api.close_challenge(contest, host)
    assert problem(api.get(path), 404, "challenge-not-found")["reason"] == "closed"
    api.change_challenge(contest, host, closed=False)
    assert api.get(path).json()["id"] == contest
    api.delete(f"/challenges/{contest}", headers=host)
    for wrong in (path, "/join-codes/%00", f"/join-codes/{contest}"):
        assert "reason" not in problem(api.get(wrong), 404, "challenge-not-found")
    problem(api.post("/challenges/daily/join-code", headers=ADMIN), 409, "not-allowed-in-challenge")


def test_a_code_that_is_taken_is_drawn_again(own_api, monkeypatch):
    monkeypatch.setattr(join_codes, "draw", iter(["11111111", "11111111", "22222222"]).__next__)
    host = own_api.new_player()
    codes = [own_api.join_code(own_api.new_challenge(host), host) for _ in range(2)]
    assert codes == ["11111111", "22222222"]


@pytest.mark.parametrize(("rate_limit", "status"), [("1000/second", 429), ("", 200)])
def test_after_sixty_wrong_codes_an_address_gets_none(new_database, rate_limit, status):
    with LocalApi(new_database("sqlite"), rate_limit=rate_limit) as api:
        path = f"/join-codes/{api.join_code(api.new_challenge(host := api.new_player()), host)}"
        for number in range(60):
            assert api.get(path).status_code == 200
            assert api.get(f"/join-codes/{number:08}").status_code == 404
        assert api.get(path).status_code == status
        assert api.get(path, headers={"X-Forwarded-For": "203.0.113.1"}).status_code == 200


def test_of_many_wrong_codes_that_are_sent_together_only_sixty_get_an_answer(new_database):
    async def guess_together(app):
        transport = httpx.ASGITransport(app, client=("203.0.113.1", 0))
        async with app.lifespan(), httpx.AsyncClient(transport=transport) as client:
            asked = (client.get(f"http://test/join-codes/{number:08}") for number in range(64))
            return [reply.status_code for reply in await asyncio.gather(*asked)]

    statuses = asyncio.run(
        guess_together(create_app(Settings(database_url=new_database("sqlite"))))
    )
    assert Counter(statuses) == {404: 60, 429: 4}


def test_no_log_or_metric_holds_a_join_code(new_database):
    with serving(new_database("sqlite")) as (server, api):
        code = api.join_code(api.new_challenge(host := api.new_player()), host)
        api.get(f"/join-codes/{code}").raise_for_status()
        metrics = api.get("/metrics").text
        server.stop()
        assert "/join-codes/{code}" in server.log
        assert code not in server.log + metrics


def test_a_waiting_contest_is_entered_but_not_played_until_its_host_starts_it(api):
    host, ada = api.new_player(), api.new_player()
    path = f"/challenges/{(contest := api.new_challenge(host, waiting=True, hide_standings=True))}"
    api.put(f"{path}/players/me", headers=ada).raise_for_status()
    seen = api.get(f"{path}/standings", headers=ada).json()
    assert (seen["items"], seen["entrant_count"]) == ([], 1)
    assert (seen["challenge"]["waiting"], seen["challenge"]["can_start"]) == (True, False)
    refused = api.post("/games", json={"challenge": contest}, headers=ada)
    problem(refused, 409, "challenge-not-started")
    for waiting in (True, False, False):
        assert api.change_challenge(contest, host, waiting=waiting)["waiting"] is waiting
    assert api.new_game(ada, challenge=contest)["round"] == 1
    problem(api.patch(path, json={"waiting": True}, headers=host), 409, "not-allowed-in-challenge")


def test_a_player_lists_the_contests_that_they_have_entered(api):
    host, ada = api.new_player(), api.new_player()
    played, entered, removed, deleted, _ = (api.new_challenge(host) for _ in range(5))
    for challenge in (played, removed, deleted, "daily"):
        api.new_game(ada, challenge=challenge)
    api.put(f"/challenges/{entered}/players/me", headers=ada)
    api.delete(f"/challenges/{removed}/players/{api.id_of(ada)}", headers=host)
    api.delete(f"/challenges/{deleted}", headers=host)
    listed = api.every_item("/challenges", ada, entered=True, limit=1)
    assert [challenge["id"] for challenge in listed] == [entered, played]
    assert api.every_item("/challenges", ada, entered=False) == []
    problem(api.get("/challenges?entered=true", headers=ADMIN), 401, "invalid-token")


@pytest.mark.parametrize("zero", "\u0660\u06f0\u0966\uff10")
def test_a_join_code_may_be_typed_in_any_scripts_digits(local, zero):
    contest = local.new_challenge(host := local.new_player())
    typed = "".join(chr(ord(zero) + int(digit)) for digit in local.join_code(contest, host))
    assert local.get(f"/join-codes/{typed}").json()["id"] == contest
