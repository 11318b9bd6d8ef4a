import uuid
from collections import Counter

import pytest

from mastermind_api import clock
from mastermind_api.wire.challenges import NewChallenge
from mastermind_api.wire.duels import NewDuel
from mastermind_api.wire.games import NewGame
from tests.harness.server import wait_for
from tests.helpers import keyed, problem, sql, together
from tests.in_process import LocalApi


def test_a_retried_guess_gets_its_first_reply_even_after_the_game(api):
    game = api.new_game()
    first = api.guess(game, "ABCD", keyed('one "1"'))
    api.guess(game, "BFEB")
    again = api.guess(game, list("abcd"), keyed(r'"one \"1\""'))
    assert (again.status_code, again.content) == (201, first.content)
    assert again.headers["idempotent-replayed"] == "true"
    assert "idempotent-replayed" not in first.headers
    assert api.reload(game)["attempts"] == 2


def test_a_key_cannot_serve_another_request(api):
    game = api.new_game()
    api.guess(game, "ABCD", keyed(1))
    problem(api.guess(game, "AAAA", keyed(1)), 422, "idempotency-key-reused")


# For each field that makes something, a value other than its default.
UNUSUAL = {
    **{"code_size": 5, "nb_colors": 7, "colors": "123456", "color_names": "aa,bb,cc,dd,ee,ff"},
    **{"max_attempts": 9, "allow_repeats": False, "hard_mode": True, "code": "ABCD", "seed": 1},
    **{"name": "A", "rounds": 2, "same_codes": False, "closes_at": "2999-01-01T00:00:00Z"},
    **{"challenge": "daily", "time_limit": 600, "guess_time_limit": 600, "computer": "easy"},
    **{"hide_standings": True, "repeats_in_guesses": True, "waiting": True},
}


@pytest.mark.parametrize(
    ("path", "model"), [("/games", NewGame), ("/challenges", NewChallenge), ("/duels", NewDuel)]
)
@pytest.mark.any_database
def test_a_key_tells_every_field_apart_and_every_rule_is_stored(api, path, model):
    player = api.new_player()
    for name in model.model_fields.keys() - {"round"}:  # It needs a challenge.
        usual = {"allow_repeats": False} if name == "repeats_in_guesses" else {}
        body, key = {**usual, name: UNUSUAL[name]}, keyed(len(usual), player)
        api.post(path, json=usual, headers=key).raise_for_status()
        problem(api.post(path, json=body, headers=key), 422, "idempotency-key-reused")
        made = api.post(path, json=body, headers=player)
        assert api.get(made.headers["location"], headers=player).json() == made.json()


def test_a_refusal_is_not_kept(api):
    game = api.new_game()
    problem(api.guess(game, "ZZZZ", keyed(1)), 422, "invalid-guess")
    assert api.guess(game, "ABCD", keyed(1)).status_code == 201


def test_a_key_is_scoped_to_its_route_and_its_game_or_player(api):
    first, second = api.new_game(), api.new_game()
    replies = [
        api.guess(first, "ABCD", keyed(1)),
        api.guess(second, "AAAA", keyed(1)),
        api.post(f"/games/{first['id']}/hints", headers=keyed(1)),
    ]
    for player in (api.new_player(), api.new_player()):
        replies += [api.post(path, headers=keyed(1, player)) for path in ("/games", "/challenges")]
    assert all(reply.is_success and "idempotent-replayed" not in reply.headers for reply in replies)


def test_a_creation_without_a_token_needs_a_uuid(api):
    problem(api.post("/games", headers=keyed(1)), 422, "invalid-request", "UUID")
    key = str(uuid.uuid4())
    first = api.post("/games", headers=keyed(key))
    again = api.post("/games", content="code_size=4", headers=keyed(key.upper()))
    assert (again.status_code, again.content) == (201, first.content)
    assert again.headers["location"] == first.headers["location"]
    problem(
        api.post("/games", content="code=AAAA", headers=keyed(key)), 422, "idempotency-key-reused"
    )
    api.delete(first.headers["location"])
    assert api.post("/games", headers=keyed(key)).json()["id"] != first.json()["id"]


@pytest.mark.parametrize(
    ("key", "status"),
    [("k" * 255, 201), ("k" * 256, 422), ("", 422), ('""', 422)],
    ids=["longest", "too-long", "empty", "quotes"],
)
def test_a_key_has_one_to_255_characters(sqlite_api, key, status):
    assert sqlite_api.guess(sqlite_api.new_game(), "ABCD", keyed(key)).status_code == status


@pytest.mark.parametrize(
    "route", ["/games", "/challenges", "/games/{id}/guesses", "/games/{id}/hints"]
)
def test_copies_that_arrive_together_at_two_servers_count_once(api, twin, route):
    player = api.new_player()
    game = api.new_game(player)
    path, headers = route.format(id=game["id"]), keyed("once", player)
    body = {"guess": "ABCD"} if route.endswith("guesses") else {}
    replies = together(16, lambda n: (api, twin)[n % 2].post(path, json=body, headers=headers))
    assert len({(reply.status_code, reply.content) for reply in replies}) == 1
    assert sum("idempotent-replayed" in reply.headers for reply in replies) == 15
    after = api.reload(game)
    assert after["attempts"] + after["hints_used"] == ("{id}" in route)


def test_sixty_racing_guesses_fill_ten_attempts_exactly(api, twin):
    game = api.new_game(max_attempts=10)
    replies = together(60, lambda n: (api, twin)[n % 2].guess(game, "AAAA"))
    assert Counter(reply.status_code for reply in replies) == {201: 10, 409: 50}
    attempts = sorted(reply.json()["attempt"] for reply in replies if reply.is_success)
    assert (
        attempts == [guess["attempt"] for guess in api.reload(game)["guesses"]] == [*range(1, 11)]
    )


def test_a_race_of_right_guesses_has_one_winner(api, twin):
    game = api.new_game()
    replies = together(30, lambda n: (api, twin)[n % 2].guess(game, "BFEB"))
    assert Counter(reply.status_code for reply in replies) == {201: 1, 409: 29}


def test_guesses_that_race_a_deletion_are_answered_cleanly(api, twin):
    game = api.new_game()

    def act(number):
        client = (api, twin)[number % 2]
        return (
            client.delete(f"/games/{game['id']}")
            if number == 9
            else client.guess(game, "AAAA", keyed(number))
        )

    assert {reply.status_code for reply in together(20, act)} <= {201, 204, 404}
    kept = "SELECT count(*) FROM kept_replies WHERE game_id = :id"
    assert sql(api.database_url, kept, id=game["id"]) == [(0,)]


def test_keys_outlive_a_restart_for_a_day_and_then_go(database_url):
    age = "UPDATE kept_replies SET created_at = created_at - :age WHERE body LIKE :guess"
    with LocalApi(database_url) as api:
        game = api.new_game()
        for guess, hours in (("AAAA", 23), ("CCCC", 25)):
            api.guess(game, guess, keyed(guess))
            sql(database_url, age, age=hours * 3600 * clock.SECOND, guess=f"%{guess}%")
    with LocalApi(database_url) as api:
        wait_for(lambda: sql(database_url, "SELECT count(*) FROM kept_replies") == [(1,)])
        assert api.guess(game, "AAAA", keyed("AAAA")).json()["attempt"] == 1


def test_a_request_that_changes_nothing_keeps_no_reply(own_api):
    api = own_api
    ada, bo = api.new_player(), api.new_player()
    game = api.new_game(ada, challenge="daily")
    duel, *games = api.new_duel(ada, bo)
    for player, side in zip((ada, bo), games, strict=True):
        api.resign(side, player)
    api.post(f"{duel}/rematch", headers=ada).raise_for_status()
    assert api.new_game(keyed("again", ada), challenge="daily") == game
    for path in (f"{duel}/join", f"{duel}/rematch"):
        assert api.post(path, headers=keyed("again", ada)).status_code == 200
    assert sql(api.database_url, "SELECT count(*) FROM kept_replies") == [(0,)]
