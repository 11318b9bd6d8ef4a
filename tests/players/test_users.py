"""A bot acts for its users with one token."""

import asyncio

import pytest

from mastermind_api.client import AsyncClient, Client, ProblemError
from tests.helpers import ADMIN, keyed, problem


def test_an_external_id_belongs_to_its_bot_and_finds_the_user_again(api):
    bot, other = api.new_player(), api.new_player()
    first, again, second, others = (
        api.post("/players/me/users", json={"external_id": id, "name": name}, headers=caller)
        for id, name, caller in [
            (2**63, "A", bot),
            (str(2**63), "B", bot),
            ("@b:c", "C", bot),
            (2**63, "D", other),
        ]
    )
    assert [one.status_code for one in (first, again, second, others)] == [201, 200, 201, 201]
    assert again.json() == {"id": first.json()["id"], "name": "B", "external_id": str(2**63)}
    assert api.every_item("/players/me/users", bot, limit=1) == [second.json(), again.json()]
    problem(
        api.get("/players/me", headers=other | {"Mastermind-User": "@b:c"}), 403, "unknown-user"
    )


def test_a_request_with_the_header_is_the_users_with_keys_of_their_own(api):
    bot = api.new_player()
    callers = [bot, api.new_user(bot, "a"), api.new_user(bot, "A")]
    for path, body in [
        ("/games", {}),
        ("/challenges", {}),
        ("/duels", {}),
        ("/groups", {"name": "G"}),
    ]:
        made = [
            api.post(path, json=body, headers=keyed(1, one)).json()["id"] for one in callers * 2
        ]
        assert (made[:3], len(set(made))) == (made[3:], 3)
        assert [[one["id"] for one in api.every_item(path, who)] for who in callers] == [
            [id] for id in made[:3]
        ]
    game = api.new_game(callers[1])
    assert [api.guess(game, "AAAA", one).status_code for one in callers] == [403, 201, 403]
    assert api.get(f"/games/{game['id']}", headers=callers[2]).is_success
    assert len({api.get("/news", headers=one).json()["player"] for one in callers}) == 3


def test_a_header_that_names_no_user_never_stands_for_the_bot(sqlite_api, shared_server):
    api, bot = sqlite_api, sqlite_api.new_player()
    api.new_user(bot, "secret?")
    for names in ([""], ["SECRET?"], [b"secret\xe9"], ["secret?", "secret?"]):
        headers = [*bot.items(), *(("Mastermind-User", name) for name in names)]
        problem(api.post("/games", headers=headers), 403, "unknown-user")
    user = {"Mastermind-User": "secret?"}
    problem(api.post("/games", headers=user), 401, "token-required")
    problem(api.get("/games", headers=ADMIN | user), 403, "unknown-user")
    problem(api.get("/games", headers={"Mastermind-Token": "x"} | user), 401, "invalid-token")
    assert "secret?" not in shared_server("sqlite").log


def test_a_user_gets_a_link_of_their_own_and_cannot_spend_the_bots_token(api):
    user = api.new_user(bot := api.new_player(), "u")
    link = api.post("/players/me/tokens", json={"expires_in": 60}, headers=user).json()["token"]
    lasting = api.post("/players/me/tokens/exchange", headers={"Mastermind-Token": link}).json()
    assert api.id_of(own := {"Mastermind-Token": lasting["token"]}) == api.id_of(user)
    for method, end in [("POST", "exchange"), ("DELETE", "current")]:
        refused = api.request(method, f"/players/me/tokens/{end}", headers=user)
        problem(refused, 422, "invalid-request", "Mastermind-User")
    assert api.delete("/players/me/tokens", headers=user).status_code == 204
    assert [api.get("/players/me", headers=one).status_code for one in (own, user, bot)] == [
        401,
        200,
        200,
    ]
    brief = api.post("/players/me/tokens", json={"expires_in": 60}, headers=bot).json()["token"]
    refused = api.post(
        "/players/me/tokens", headers={"Mastermind-Token": brief, "Mastermind-User": "u"}
    )
    problem(refused, 401, "invalid-token", "expires")


def test_an_external_id_shows_only_to_its_bot_and_goes_with_it(api):
    bot, stranger = api.new_player(), api.new_player()
    user, gone = api.new_user(bot, "u", "Mia"), api.new_user(bot, "v")
    own = {"Mastermind-Token": api.post("/players/me/tokens", headers=user).json()["token"]}
    path = api.new_group(bot, user, gone)
    api.new_game(user, challenge="daily")
    assert api.delete("/players/me", headers=gone).status_code == 204
    problem(api.get("/players/me", headers=gone), 403, "unknown-user")
    api.patch(f"/players/{api.id_of(user)}", json={"name": "Moderated"}, headers=ADMIN)

    def shown(caller):
        rows = (api.every_item(f"{path}/{end}", caller) for end in ("standings", "games"))
        return {(row["name"], row["external_id"]) for (row,) in rows}

    assert shown(bot) == shown(user) == {("Moderated", "u")}
    assert shown({}) == shown(own) == shown(stranger) == shown(ADMIN) == {("Moderated", None)}
    api.delete("/players/me", headers=bot)
    assert api.get(path, headers=own).json()["can_manage"]
    assert len(api.every_item("/games", own)) == 1


def test_both_clients_act_as_a_user_on_the_same_connections(shared_server):
    url = shared_server("sqlite").url
    with Client(url) as bot:
        bot.register("Bot")
        group, user = bot.create_group("A", external_id=7), bot.create_user(7, "Mia")
        with bot.as_user(7) as mia:
            mia.join_group(group.id)
            (daily,) = mia.resign(mia.join("daily").id) and mia.dailies()
        assert (bot.me().name, list(bot.users())) == ("Bot", [user])
        assert bot.update_group(group.id, name="B") == bot.group(group.id) == next(bot.groups())
        assert b"Mia,'7,0,1" in bot.group_standings_csv(group.id, to_date=daily.date)
        with pytest.raises(ValueError, match="visible ASCII"):
            bot.as_user("é")

        async def leave():
            async with AsyncClient(url, token=bot.token) as client:
                async with client.as_user("7") as mia:
                    (game,) = [one async for one in mia.group_games(group.id, date=daily.date)]
                    you = (await mia.group_standings(group.id, from_date=daily.date)).you
                    await mia.remove_member(group.id)
                await client.delete_group(group.id)
                return game.guesses, you.played

        assert asyncio.run(leave()) == ([], 1)
        with pytest.raises(ProblemError, match="No group"):
            bot.group(group.id)
