"""One stream, or one request, says when anything of a player's has changed."""

import json
from contextlib import contextmanager

from mastermind_api.client import Client
from tests.helpers import ADMIN, problem

STAMPS = ("player", "games", "duels", "challenges", "groups", "followed")


def test_each_change_moves_its_own_stamp_and_a_classmates_guess_moves_none(timed):
    api, set_time = timed
    me, host, other = (api.new_player() for _ in range(3))
    contest = api.new_challenge(host, rounds=2, waiting=True, closes_at="2026-06-10T13:00Z")
    path, watched = f"/challenges/{contest}", api.new_game()

    def changes(action):
        asked = {"url": "/news", "params": {"watch": watched["watch_id"]}, "headers": me}
        before, _, after = api.get(**asked).json(), action(), api.get(**asked).json()
        return {name for name in STAMPS if before[name] != after[name]}

    assert changes(lambda: api.put(f"{path}/players/me", headers=me)) == {"player", "challenges"}
    assert changes(lambda: api.change_challenge(contest, host, waiting=False)) == {"challenges"}
    assert (
        changes(lambda: api.guess(api.new_game(other, challenge=contest), "AAAA", other)) == set()
    )
    assert changes(lambda: api.new_game(me, challenge=contest)) == {"games"}
    game = api.new_game(me, challenge=contest)
    assert changes(lambda: api.resign(game, me)) == {"games"}
    assert changes(lambda: api.delete(f"/games/{game['id']}", headers=ADMIN)) >= {"player"}
    assert changes(lambda: api.delete(f"{path}/players/{api.id_of(me)}", headers=host)) == {
        "player"
    }
    assert changes(lambda: set_time("2026-06-10T13:00Z")) == {"challenges"}
    assert changes(lambda: api.guess(watched, "AAAA")) == {"followed"}
    duel = api.post("/duels", headers=me).headers["location"]
    assert changes(lambda: api.post(f"{duel}/join", headers=other)) == {"duels", "games"}
    assert changes(lambda: api.guess(api.side(duel, other), "AAAA", other)) == {"duels"}
    assert changes(lambda: api.patch("/players/me", json={"name": "B"}, headers=other)) == {"duels"}
    assert changes(lambda: api.patch("/players/me", json={"name": "A"}, headers=me)) == {"player"}


def test_it_carries_the_five_newest_contests_and_the_followed_one_as_a_get_gives_them(api):
    me, host = api.new_player(), api.new_player()
    *entered, followed = [api.new_challenge(host) for _ in range(8)]
    for contest in entered:
        api.put(f"/challenges/{contest}/players/me", headers=me)
    api.delete(f"/challenges/{entered.pop()}", headers=host)
    news = api.get("/news", params={"challenge": followed}, headers=me).json()
    shown = [*reversed(entered[1:]), followed]
    assert news["contests"] == [api.get(f"/challenges/{id}", headers=me).json() for id in shown]
    assert api.get("/news", params={"challenge": "none", "duel": "\0"}).json()["contests"] == []
    problem(api.get("/news", params={"duel": "x" * 65}), 422, "invalid-request", "duel")


@contextmanager
def following(api, contest, player):
    """Gives a function that waits for an event of one name which meets a condition."""
    with api.stream("GET", "/news/events", params={"challenge": contest}, headers=player) as reply:
        lines = reply.iter_lines()

        def wait_for(name, condition=lambda _: True):
            for line in lines:
                if line == f"event: {name}" and condition(data := json.loads(next(lines)[6:])):
                    return data
            return None

        yield wait_for


def test_a_stream_gives_each_follower_the_standings_with_their_own_row(served_api, twin):
    api, host = served_api, served_api.new_player()
    path = f"/challenges/{(contest := api.new_challenge(host, code='BFEB'))}"
    sam, mia = api.new_player("Sam"), api.new_player("Mia")
    for player in (sam, mia):
        api.put(f"{path}/players/me", headers=player)
    with following(twin, contest, sam) as his, following(twin, contest, mia) as hers:
        assert (his("ranking")["you"]["name"], hers("ranking")["you"]["name"]) == ("Sam", "Mia")
        api.play(
            api.new_game(twin_sam := api.new_player("sam"), challenge=contest),
            "BFEB",
            headers=twin_sam,
        )
        told = his("ranking", lambda ranking: ranking["you"]["rank"] == 2)
        read = api.get(f"{path}/standings", headers=sam).json()
        del read["challenge"]
        assert told == read | {"stamp": told["stamp"], "has_namesake": True}
        assert not hers("ranking", lambda ranking: ranking["entrant_count"] == 3)["has_namesake"]
        api.change_challenge(contest, host, hide_standings=True)
        hidden = his("ranking", lambda ranking: ranking["hidden"])
        assert (hidden["items"], hidden["you"], hidden["entrant_count"]) == ([], None, 3)
        api.delete("/players/me/tokens/current", headers=sam)
        assert his("none") is None
        api.close_challenge(contest, host)
        assert hers("news", lambda news: news["contests"][0]["closed"])


def test_the_client_hears_of_a_start(server):
    with Client(server.url) as host, Client(server.url) as student:
        host.register("Host"), student.register("Ada")
        contest = host.create_challenge(waiting=True)
        student.enter(contest.id, name="Ada L.")
        stream = student.news_events(challenge=contest.id)
        assert next(stream) == student.news(challenge=contest.id)
        host.update_challenge(contest.id, waiting=False)
        (started,) = next(stream).contests
        assert (started.can_start, started.entry_name) == (True, "Ada L.")
        old_id, new_id = student.me().id, student.register("New").id
        student.enter(contest.id)
        host.rename_entrant(contest.id, old_id, "Ada")
        host.hand_over(contest.id, old_id, new_id)
        assert student.standings(contest.id).you.name == "Ada"
        stream.close()
