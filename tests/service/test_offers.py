"""A reply says what its caller may do, and a request then gets just that."""

import pytest

OFFERS = ("entry", "can_start", "can_guess", "can_manage")


@pytest.mark.parametrize("kind", ["own", "huge", "challenge", "duel"])
def test_a_game_says_whether_it_takes_a_hint_and_has_a_review(api, kind):
    player = api.new_player()
    game = {
        "own": lambda: api.new_game(player),
        "huge": lambda: api.new_game(player, code="A" * 12),
        "challenge": lambda: api.new_game(player, challenge=api.new_challenge(player)),
        "duel": lambda: api.new_duel(player, api.new_player())[1],
    }[kind]()
    path = f"/games/{game['id']}"
    for expected in [(kind == "own", False), (False, kind != "huge")]:
        shown = api.reload(game)
        hint, review = api.post(f"{path}/hints", headers=player), api.get(f"{path}/analysis")
        assert (shown["can_hint"], shown["can_review"]) == expected
        assert (hint.is_success, review.is_success) == expected
        watched = api.get(f"/watch/{shown['watch_id']}").json()
        assert (watched["can_hint"], watched["can_review"]) == expected
        api.resign(game, player)


def test_a_challenge_says_what_each_caller_may_do(api):
    host, ada, removed, late = (api.new_player() for _ in range(4))
    contest = api.new_challenge(host, rounds=9, name="7b")
    path = f"/challenges/{contest}"
    games = [api.new_game(player, challenge=contest) for player in (ada, removed)]
    api.delete(f"{path}/players/{api.id_of(removed)}", headers=host)

    def offers(caller):
        shown = api.get(path, headers=caller).json()
        assert api.get(f"{path}/standings", headers=caller).json()["challenge"] == shown
        assert shown["can_enter"] == shown["can_start"]  # They differ only in a lobby.
        return tuple(shown[name] for name in OFFERS)

    def starts(player):
        return api.post("/games", json={"challenge": contest, "round": 2}, headers=player)

    assert offers({}) == (None, False, False, False)
    assert offers(late) == (None, True, True, False)
    shut = api.patch(path, json={"joinable": False}, headers=host).json()
    assert shut == api.every_item("/challenges", host)[0]
    assert offers(host) == tuple(shut[name] for name in OFFERS) == (None, False, True, True)
    assert (offers(late)[1], starts(late).is_success) == (False, False)
    assert offers(removed) == ("removed", False, False, False)
    assert not starts(removed).is_success
    assert not api.guess(games[1], "AAAA", removed).is_success
    assert (offers(ada), starts(ada).is_success) == (("entered", True, True, False), True)
    api.close_challenge(contest, host)
    assert offers(ada) == ("entered", False, False, False)
    assert api.get("/games", headers=ada).json()["challenge_names"] == {contest: "7b"}
    api.delete(path, headers=host)
    assert api.get("/games", headers=ada).json()["challenge_names"] == {}


def test_a_duel_says_what_each_caller_may_do_and_what_it_waits_for(api):
    ada, bo, cy = (api.new_player() for _ in range(3))

    def offers(path):
        duels = (api.get(path, headers=caller).json() for caller in (ada, bo, cy, {}))
        return [[name[4:] for name in duel if name[:4] == "can_" and duel[name]] for duel in duels]

    def to_beat():
        return [seat["must_solve_in"] for seat in api.get(path).json()["players"]]

    waiting = api.post("/duels", headers=ada).headers["location"]
    assert offers(waiting) == [["withdraw"], ["join"], ["join"], []]
    path, hers, his = api.new_duel(ada, bo)
    assert (offers(path), to_beat()) == ([[], [], [], []], [None, None])
    api.play(hers, "AAAA", "CAFE", headers=ada)
    assert to_beat() == [None, 2]
    api.resign(his, bo)
    assert (offers(path), to_beat()) == ([["rematch"], ["rematch"], [], []], [None, None])
    rematch = f"/duels/{api.post(f'{path}/rematch', headers=bo).json()['id']}"
    assert offers(rematch) == [["join"], ["withdraw"], [], []]
    previous = [api.get(rematch, headers=caller).json()["previous_id"] for caller in (ada, cy)]
    assert previous == [path.split("/")[-1], None]


def test_a_profile_names_the_daily_that_would_extend_the_streak(timed):
    api, set_time = timed
    player = api.new_player()

    def named():
        return api.get("/players/me", headers=player).json()["streak_daily"]

    assert named() is None
    game = api.new_game(player, challenge="daily-2026-06-10")
    other = api.new_player()
    code = api.resign(api.new_game(other, challenge="daily-2026-06-10"), other)["code"]
    api.play(game, code, headers=player)
    for time, daily in [("10T09:59", None), ("10T10:00", 11), ("12T11:59", 11), ("12T12:00", None)]:
        set_time(f"2026-06-{time}Z")
        assert named() == (daily and f"daily-2026-06-{daily}")
