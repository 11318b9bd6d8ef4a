"""Tokens that expire, and their exchange for one that lasts."""

import uuid

import pytest

from mastermind_api.client import Client, ProblemError
from tests.helpers import ADMIN, keyed, problem, sql, together

TOKENS = "/players/me/tokens"
EXCHANGE = f"{TOKENS}/exchange"


def bearer(reply):
    assert reply.status_code == 201, reply.text
    return {"Authorization": f"Bearer {reply.json()['token']}"}


def link_of(api, player, seconds=60):
    return bearer(api.post(TOKENS, data={"expires_in": seconds}, headers=player))


def works(api, token):
    return api.get("/players/me", headers=token).is_success


def test_a_token_works_until_it_expires_and_is_not_counted(timed):
    api, set_time = timed
    game = api.new_game(player := api.new_player())
    made = api.post(TOKENS, json={"expires_in": "60"}, headers=player)
    assert made.json()["expires_at"] == "2026-06-10T12:01:00Z"
    set_time("2026-06-10T12:00:59Z")
    link = bearer(made)
    assert api.get("/players/me", headers=link).json()["token_count"] == 1
    for body in (None, {"expires_in": 5}):
        problem(api.post(TOKENS, json=body, headers=link), 401, "invalid-token", "exchange")
    set_time("2026-06-10T12:01:00Z")
    for reply in (
        api.get("/players/me", headers=link),
        api.get(f"/games/{game['id']}", headers=link),
        api.guess(game, "AAAA", link),
        api.post(EXCHANGE, headers=link),
    ):
        problem(reply, 401, "invalid-token")


@pytest.mark.parametrize("seconds", [0, -1, 2_592_001, 1.5, True, "soon"])
@pytest.mark.any_database
def test_a_lifetime_is_whole_seconds_up_to_thirty_days(sqlite_api, seconds):
    reply = sqlite_api.post(TOKENS, json={"expires_in": seconds}, headers=sqlite_api.new_player())
    problem(reply, 422, "invalid-request", "expires_in")


@pytest.mark.parametrize("seconds", [60, ""])
def test_of_all_who_exchange_one_token_together_one_gets_in(api, twin, seconds):
    link = link_of(api, api.new_player(), seconds)
    replies = together(8, lambda n: (api, twin)[n % 2].post(EXCHANGE, headers=link))
    first, *rest = sorted(replies, key=lambda reply: reply.status_code)
    assert [reply.status_code for reply in rest] == [401] * 7
    me = api.get("/players/me", headers=bearer(first)).json()
    assert (first.json()["expires_at"], me["token_count"], works(api, link)) == (None, 2, False)


def test_exchanges_with_one_key_that_arrive_together_get_one_token(api, twin):
    request = keyed(uuid.uuid4(), link_of(api, api.new_player()))
    replies = together(8, lambda n: (api, twin)[n % 2].post(EXCHANGE, headers=request))
    assert len({(reply.status_code, reply.text) for reply in replies}) == 1
    assert sum("idempotent-replayed" in reply.headers for reply in replies) == 7


def test_a_key_gives_the_same_token_for_ten_minutes_while_it_works(timed):
    api, set_time = timed
    player, key = api.new_player(), uuid.uuid4()
    link, other = link_of(api, player), link_of(api, player)
    problem(api.post(EXCHANGE, headers=keyed("1", link)), 422, "invalid-request", "UUID")
    first, second = (api.post(EXCHANGE, headers=keyed(key, one)) for one in (link, other))
    api.delete(f"{TOKENS}/current", headers=bearer(second))
    set_time("2026-06-10T12:09:59Z")
    assert api.post(EXCHANGE, headers=keyed(str(key).upper(), link)).text == first.text
    for refused in (link, keyed(uuid.uuid4(), link), keyed(key, other), keyed(key, ADMIN)):
        problem(api.post(EXCHANGE, headers=refused), 401, "invalid-token")
    set_time("2026-06-10T12:10:01Z")
    problem(api.post(EXCHANGE, headers=keyed(key, link)), 401, "invalid-token")
    assert works(api, bearer(first))
    stored = [sql(api.database_url, f"SELECT * FROM {name}") for name in ("tokens", "kept_replies")]
    assert first.json()["token"] not in str(stored)


def test_at_the_limit_a_link_is_neither_made_nor_spent(api):
    link = link_of(api, player := api.new_player())
    devices = [bearer(api.post(TOKENS, headers=player)) for _ in range(19)]
    problem(api.post(TOKENS, json={"expires_in": 9}, headers=player), 409, "too-many-tokens")
    problem(api.post(EXCHANGE, headers=link), 409, "too-many-tokens")
    api.delete(f"{TOKENS}/current", headers=bearer(api.post(EXCHANGE, headers=devices[0])))
    assert works(api, bearer(api.post(EXCHANGE, headers=link)))


def test_a_twenty_first_link_revokes_the_oldest_that_still_works(timed):
    api, set_time = timed
    player = api.new_player()
    links = [link_of(api, player, 1000 - number) for number in range(19)]
    link_of(api, player, 1)
    set_time("2026-06-10T12:00:02Z")
    links.append(link_of(api, player))
    assert works(api, links[0])
    api.post(f"/players/{api.id_of(player)}/tokens", headers=ADMIN).raise_for_status()
    links.append(link_of(api, player))
    assert [works(api, link) for link in links] == [False] + [True] * 20
    api.delete(TOKENS, headers=player)
    assert not works(api, links[-1])


def test_the_client_takes_the_token_that_it_exchanges_for(shared_server):
    with Client(shared_server("sqlite").url) as client:
        client.register("Ada")
        client.token = link = client.create_token(expires_in=60)
        assert client.exchange_token() == client.token != link
        assert client.me().token_count == 2
        client.token = link
        with pytest.raises(ProblemError, match="No player has this token"):
            client.exchange_token()
