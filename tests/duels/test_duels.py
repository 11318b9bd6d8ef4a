import pytest

from mastermind_api.wire.duels import Duel
from tests.helpers import ADMIN, events, keyed, problem, sql

EMPTY_SEAT = {
    "wins": 0,
    **dict.fromkeys(["player_id", "name", "game", "must_solve_in", "computer"]),
}


@pytest.fixture
def two(api):
    return api.new_player("Ada"), api.new_player("Bo")


def finished(api, ada, bo):
    """The path of a duel that Ada has won."""
    path, hers, his = api.new_duel(ada, bo)
    api.guess(hers, "CAFE", ada)
    api.resign(his, bo)
    return path


def tally(duel):
    return duel["status"], duel["winner"], [(one["name"], one["wins"]) for one in duel["players"]]


def test_a_duel_waits_for_its_second_player_and_then_starts_both_games(api, two):
    ada, bo = two
    made = api.post("/duels", content="code=red+blue+red&color_names=red,blue", headers=ada)
    path, waiting = made.headers["location"], made.json()
    assert (made.status_code, waiting["status"], waiting["code_size"]) == (201, "waiting", 3)
    assert waiting["players"] == [EMPTY_SEAT | {"player_id": api.id_of(ada), "name": "Ada"}]
    assert waiting["you"] == {"game_id": None, "code": "ABA"}
    assert api.post(f"{path}/join", headers=ada).json() == waiting
    as_guest = {"you": None, "can_join": True, "can_withdraw": False}
    assert api.get(path, headers=bo).json() == waiting | as_guest
    problem(api.post(f"{path}/join", json={"code": "AB"}, headers=bo), 422, "invalid-request", "3")

    joined = api.post(f"{path}/join", headers=bo)
    assert Duel.model_validate_json(joined.text).model_dump(mode="json") == joined.json()
    assert (joined.status_code, joined.json()["you"]["code"]) == (200, None)
    assert tally(joined.json()) == ("in_progress", None, [("Ada", 0), ("Bo", 0)])
    assert api.post(f"{path}/join", json={"code": "BBB"}, headers=bo).json() == joined.json()
    problem(api.post(f"{path}/join", headers=api.new_player()), 409, "duel-full")
    his = api.play(api.side(path, bo), "blue blue red", "ABA", headers=bo)
    assert (his["status"], his["duel"], his["round"]) == ("won", waiting["id"], None)
    assert api.get(path).json()["players"][1]["game"] == his | {"id": None}


def test_a_duel_is_decided_early_and_its_open_game_may_be_played_out(api, two):
    ada, bo = two
    path, hers, his = api.new_duel(ada, bo)
    api.play(hers, "AAAA", "CAFE", headers=ada)
    api.guess(his, "AAAA", bo)
    assert api.get(path).json()["status"] == "in_progress"
    api.guess(his, "BBBB", bo)
    decided = tally(api.get(path).json())
    assert decided == ("finished", 0, [("Ada", 1), ("Bo", 0)])
    assert api.guess(his, "BFEB", bo).json()["status"] == "won"
    assert tally(api.get(path).json()) == decided
    assert api.get("/players/me", headers=bo).json()["stats"][0]["distribution"] == {"3": 1}


def test_a_duels_game_is_its_players_and_takes_no_hint_or_delete(api, two):
    ada, bo = two
    _, hers, _ = api.new_duel(ada, bo)
    problem(api.post(f"/games/{hers['id']}/hints", headers=ada), 409, "not-allowed-in-duel")
    problem(api.delete(f"/games/{hers['id']}", headers=ada), 409, "not-allowed-in-duel")
    problem(api.guess(hers, "AAAA", bo), 403, "not-your-game")


def test_a_rematch_keeps_the_rules_the_seats_and_the_tally(api, two):
    ada, bo = two
    path, hers, his = api.new_duel(ada, bo, max_attempts=1)
    problem(api.post(f"{path}/rematch", headers=ada), 409, "game-in-progress")
    api.guess(hers, "CAFE", ada), api.guess(his, "AAAA", bo)
    offered = api.post(f"{path}/rematch", json={"code": "DDDD"}, headers=bo)
    second = f"/duels/{offered.json()['id']}"
    assert (offered.status_code, offered.json()["max_attempts"]) == (200, 1)
    assert tally(offered.json()) == ("waiting", None, [("Bo", 0), ("Ada", 1)])
    assert api.get(path).json()["rematch_id"] == offered.json()["id"]
    assert api.post(f"{path}/rematch", headers=bo).json() == offered.json()
    assert api.get(second, headers=ada).json()["you"] == {"game_id": None, "code": None}
    problem(api.post(f"{second}/join", headers=api.new_player()), 409, "duel-full")
    accepted = api.post(f"{path}/rematch", json={"code": "EEEE"}, headers=ada).json()
    assert accepted["you"]["code"] == "EEEE"
    api.guess(api.side(second, ada), "DDDD", ada)
    assert api.guess(api.side(second, bo), "AAAA", bo).json()["code"] == "EEEE"
    assert [tally(duel) for duel in api.every_item("/duels", ada, limit=1)] == [
        ("finished", 1, [("Bo", 0), ("Ada", 2)]),
        ("finished", 0, [("Ada", 1), ("Bo", 0)]),
    ]


def test_a_duel_is_withdrawn_or_a_rematch_declined_only_while_it_waits(api, two):
    ada, bo = two
    path = finished(api, ada, bo)
    problem(api.delete(path, headers=ada), 409, "not-allowed-in-duel")
    offered = f"/duels/{api.post(f'{path}/rematch', headers=keyed(1, bo)).json()['id']}"
    problem(api.delete(offered, headers=api.new_player()), 403, "not-your-game")
    assert api.delete(offered, headers=ada).status_code == 204
    problem(api.get(offered), 404, "duel-not-found")
    assert api.get(path).json()["rematch_id"] is None
    again = api.post(f"{path}/rematch", headers=keyed(1, bo)).json()
    assert api.get(f"/duels/{again['id']}").is_success


def test_keys_replay_creating_and_joining(api, two):
    ada, bo = two
    first, again = (
        api.post("/duels", json={"code": c}, headers=keyed(1, ada)) for c in ("ab", "A B")
    )
    assert (again.status_code, again.text, again.headers["location"]) == (
        201,
        first.text,
        first.headers["location"],
    )
    problem(api.post("/duels", headers=keyed(1, ada)), 422, "idempotency-key-reused")
    path = f"{first.headers['location']}/join"
    joined = api.post(path, headers=keyed(1, bo))
    api.resign({"id": joined.json()["you"]["game_id"]}, bo)
    assert api.post(path, headers=keyed(1, bo)).text == joined.text


def test_an_erased_player_leaves_an_empty_seat_and_loses_what_is_undecided(api):
    leaver, friend = api.new_player("Soon forgotten"), api.new_player("Bo")
    leaver_id, won = api.id_of(leaver), finished(api, leaver, friend)
    waiting = [api.post(f"{won}/rematch", headers=keyed(1, friend)).json()["id"]]
    waiting += [api.post("/duels", headers=leaver).json()["id"] for _ in range(51)]  # Two goes.
    undecided, _, his = api.new_duel(leaver, keyed(2, friend))
    assert api.delete("/players/me", headers=leaver).status_code == 204
    assert {api.get(f"/duels/{duel}").status_code for duel in waiting} == {404}
    assert tally(left := api.get(won).json()) == ("finished", 0, [(None, 1), ("Bo", 0)])
    assert left["players"][0] == EMPTY_SEAT | {"wins": 1}
    assert left["rematch_id"] is None
    assert api.guess(his, "BFEB", friend).json()["status"] == "won"
    assert tally(api.get(undecided).json()) == ("finished", 1, [(None, 0), ("Bo", 1)])
    problem(api.post(f"{won}/rematch", headers=friend), 409, "not-allowed-in-duel")
    problem(api.post(f"{undecided}/join", headers=api.new_player()), 409, "duel-full")
    for table in ("duels", "games", "kept_replies"):
        rows = str(sql(api.database_url, f"SELECT * FROM {table}"))
        assert (leaver_id in rows, "Soon forgotten" in rows) == (False, False)


def test_erasing_the_guest_keeps_the_tally_and_the_makers_key(api, two):
    ada, bo = two
    made = api.post("/duels", json={"code": "BFEB"}, headers=keyed(1, ada))
    api.post(f"{(path := made.headers['location'])}/join", headers=bo)
    api.guess(api.side(path, bo), "BFEB", bo), api.resign(api.side(path, ada), ada)
    second, _ = (api.post(f"{path}/rematch", headers=player).json()["id"] for player in two)
    api.delete("/players/me", headers=bo).raise_for_status()
    assert tally(api.get(f"/duels/{second}").json()) == ("finished", 0, [("Ada", 1), (None, 1)])
    assert api.post("/duels", json={"code": "BFEB"}, headers=keyed(1, ada)).text == made.text


def test_a_game_that_the_admin_deletes_loses_an_undecided_duel(api, two):
    path, hers, his = api.new_duel(*two)
    for game in (hers, his):
        api.delete(f"/games/{game['id']}", headers=ADMIN).raise_for_status()
        assert tally(duel := api.get(path).json()) == ("finished", 1, [("Ada", 0), ("Bo", 1)])
        assert duel["players"][0]["game"] is None


def test_a_stream_follows_a_duel_on_another_server_until_a_rematch(served_api, twin):
    api, ada, bo = served_api, served_api.new_player(), served_api.new_player()
    path = api.post("/duels", json={"code": "BFEB"}, headers=ada).headers["location"]
    with events(twin, path, "duel", **ada) as stream:
        for move in (
            lambda: None,
            lambda: api.post(f"{path}/join", headers=bo),
            lambda: api.guess(api.side(path, bo), "AAAA", bo),
            lambda: api.resign(api.side(path, ada), ada),
            lambda: api.guess(api.side(path, bo), "BFEB", bo),
        ):
            move()
            assert next(stream)[1] == api.get(path).json()
        offered = api.post(f"{path}/rematch", headers=ada).json()["id"]
        ((last_id, last),) = stream
    assert last["rematch_id"] == offered
    assert api.get(f"{path}/events", headers={"Last-Event-ID": last_id}).status_code == 204
    with events(twin, f"/duels/{offered}", "duel") as stream:
        next(stream)
        api.delete(f"/duels/{offered}", headers=ada)
        assert list(stream) == []
