"""Making, joining, leaving and erasing, also when two servers race."""

import pytest

from bench import invariants
from mastermind_core import groups
from tests.helpers import ADMIN, keyed, problem, sql, together


def test_a_group_from_its_making_to_its_deletion(api):
    owner, friend, late = (api.new_player() for _ in range(3))
    made = api.post("/groups", data={"name": " Zoe\u0308's "}, headers=keyed(1, owner))
    path, group = made.headers["location"], made.json()
    assert (made.status_code, group["name"], group["owner_id"]) == (201, "Zoë's", api.id_of(owner))
    assert [group[name] for name in ("joinable", "member_count", "is_member")] == [True, 0, False]
    assert api.post("/groups", data={"name": "Zoë's"}, headers=keyed(1, owner)).text == made.text

    assert [api.put(f"{path}/members/me", headers=friend).status_code for _ in "12"] == [204, 204]
    seen = api.get(path, headers=friend).json()
    assert (seen["member_count"], seen["is_member"], seen["can_manage"]) == (1, True, False)
    changed = api.patch(path, data={"name": "B", "joinable": "false"}, headers=owner).json()
    assert (changed["name"], changed["joinable"], changed["member_count"]) == ("B", False, 1)
    problem(api.put(f"{path}/members/me", headers=late), 409, "group-not-joinable")
    assert all(api.put(f"{path}/members/me", headers=one).is_success for one in (friend, owner))

    problem(api.delete(f"{path}/members/{api.id_of(owner)}", headers=friend), 403, "not-your-group")
    for whom, caller in [("me", owner), (api.id_of(friend), ADMIN), ("nobody", owner)] * 2:
        assert api.delete(f"{path}/members/{whom}", headers=caller).status_code == 204
    assert api.get(path).json()["member_count"] == 0

    game = api.new_game(owner, challenge="daily")
    assert api.delete(path, headers=owner).status_code == 204
    for end in ("", "/standings", "/games"):
        problem(api.get(path + end), 404, "group-not-found")
    assert api.reload(game) == game
    assert (
        sql(api.database_url, "SELECT * FROM kept_replies WHERE subject_id = :id", id=group["id"])
        == []
    )


def test_an_external_id_finds_its_owners_group_and_renames_it(api):
    bot, other = api.new_player(), api.new_player()
    first, again, others = (
        api.post("/groups", json={"name": name, "external_id": id}, headers=caller)
        for name, id, caller in [("A", -100, bot), ("B", " -100", bot), ("C", -100, other)]
    )
    assert [reply.status_code for reply in (first, again, others)] == [201, 200, 201]
    stored = api.get(first.headers["location"], headers=bot).json()
    assert stored == again.json() == first.json() | {"name": "B"}


def test_the_list_has_owned_and_joined_groups_once_each_newest_first(own_api):
    api, (me, other) = own_api, (own_api.new_player() for _ in range(2))
    paths = [api.new_group(*who) for who in [(me,), (other, me), (other,), (me, me), (other, me)]]

    def listed(caller):
        return [f"/groups/{one['id']}" for one in api.every_item("/groups", caller, limit=1)]

    assert listed(me) == [paths[index] for index in (4, 3, 1, 0)]
    assert listed(ADMIN) == paths[::-1]


def test_an_erased_owners_groups_pass_to_the_earliest_member_or_go(own_api, monkeypatch):
    monkeypatch.setattr("mastermind_api.groups.store._GROUPS_AT_ONCE", 2)
    api, (owner, first, second) = own_api, (own_api.new_player() for _ in range(3))
    kept, joined = api.new_group(owner, owner, first, second), api.new_group(second, owner)
    empty = [api.new_group(owner), api.new_group(owner, owner), api.new_group(owner)]
    assert api.delete("/players/me", headers=owner).status_code == 204
    passed = api.get(kept).json()
    assert (passed["owner_id"], passed["member_count"]) == (api.id_of(first), 2)
    assert [api.get(path).status_code for path in (joined, *empty)] == [200, 404, 404, 404]
    assert invariants.broken_rules(api.database_url) == []


def test_servers_that_race_make_one_group_and_one_user(api, twin):
    bot = api.new_player()
    for path in ("/groups", "/players/me/users"):

        def make(number, path=path):
            return (api, twin)[number % 2].post(
                path, json={"name": "A", "external_id": "x"}, headers=bot
            )

        replies = together(8, make)
        assert sorted(reply.status_code for reply in replies) == [200] * 7 + [201]
        assert len({reply.json()["id"] for reply in replies}) == len(api.every_item(path, bot)) == 1


def test_servers_that_race_admit_no_member_too_many(api, twin):
    path, players = api.new_group(api.new_player()), [api.new_player() for _ in range(8)]
    nearly_full = "UPDATE player_groups SET member_count = member_count + :more WHERE id = :id"
    sql(api.database_url, nearly_full, more=groups.MAX_MEMBERS - 3, id=path[8:])
    replies = together(
        8, lambda n: (api, twin)[n % 2].put(f"{path}/members/me", headers=players[n])
    )
    assert sorted(reply.status_code for reply in replies) == [204] * 3 + [409] * 5
    problem(max(replies, key=lambda reply: reply.status_code), 409, "group-full", "1,000")
    assert len(api.every_item(f"{path}/standings")) == 3
    api.delete(path, headers=ADMIN)


def test_servers_that_race_put_nobody_in_a_group_too_many(api, twin):
    me = api.new_player()
    for _ in range(groups.MAX_GROUPS - 2):
        api.new_group(me, me)
    paths = [api.new_group(me) for _ in range(6)]
    replies = together(6, lambda n: (api, twin)[n % 2].put(f"{paths[n]}/members/me", headers=me))
    assert sorted(reply.status_code for reply in replies) == [204] * 2 + [409] * 4
    problem(max(replies, key=lambda reply: reply.status_code), 409, "too-many-groups", "100")


@pytest.mark.parametrize(
    ("body", "mentions"),
    [
        ({}, "name"),
        ({"name": "x" * 41}, "name"),
        ({"name": "A", "joinable": False}, "joinable"),
        *(
            ({"name": "A", "external_id": id}, "external_id must be 1 to 100 visible ASCII")
            for id in ("a b", "é", "x" * 101, True, 1.5, 1e20, ["a"])
        ),
    ],
)
def test_a_bad_field_is_named(local, body, mentions):
    for path in ("/groups", "/players/me/users"):
        refused = local.post(path, json=body, headers=local.new_player())
        problem(refused, 422, "invalid-request", mentions)


def test_the_news_says_when_a_followed_group_or_a_dailys_groups_change(timed):
    api, _ = timed
    me, friend, stranger = (api.new_player() for _ in range(3))
    path = api.new_group(friend, me)
    queries = {"group": path[8:]}, {"challenge": "daily-2026-06-10"}
    api.new_game(me, challenge="daily")

    def changes(action):
        def read():
            return [api.get("/news", params=query, headers=me).json() for query in queries]

        before, _, after = read(), action(), read()
        changed = [
            {name for name in old if old[name] != new[name]}
            for old, new in zip(before, after, strict=True)
        ]
        assert changed[0] == changed[1]
        return changed[0]

    assert changes(lambda: api.put(f"{path}/members/me", headers=friend)) == {"groups", "followed"}
    assert changes(lambda: api.new_game(stranger, challenge="daily")) == set()
    assert changes(lambda: api.new_game(friend, challenge="daily")) == {"followed"}
    game = api.new_game(friend, challenge="daily")
    assert changes(lambda: api.resign(game, friend)) == {"followed"}
    assert changes(lambda: api.patch("/players/me", json={"name": "B"}, headers=friend)) == {
        "followed"
    }
    assert changes(lambda: api.delete(path, headers=friend)) == {"groups", "followed"}
