import hashlib
import re

import pytest

from mastermind_api.wire import games as wire
from tests.helpers import problem, serving, together

TIME = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?Z")


def test_a_new_game_has_every_field(api):
    response = api.post("/games")
    game = response.json()
    assert (response.status_code, response.headers["location"]) == (201, f"/games/{game['id']}")
    assert api.reload(game) == game
    assert TIME.fullmatch(game.pop("created_at"))
    assert len({game.pop("id"), game.pop("watch_id"), game.pop("commitment")}) == 3
    assert game == {
        "status": "in_progress",
        "code_size": 4,
        "nb_colors": 6,
        "colors": "ABCDEF",
        "allow_repeats": True,
        "repeats_in_guesses": True,
        "hard_mode": False,
        "attempts": 0,
        "guesses": [],
        "hints_used": 0,
        "timed_out": False,
        **dict.fromkeys(["time_limit", "guess_time_limit", "deadline"]),
        "can_hint": True,
        "can_review": False,
        **dict.fromkeys(["max_attempts", "attempts_left", "code", "salt", "finished_at"]),
        **dict.fromkeys(["player_id", "challenge", "share", "color_names", "round", "duel"]),
    }


def test_a_game_is_played_to_a_win_that_opens_the_commitment(api):
    game = api.new_game(max_attempts=10)
    first = api.guess(game, "ABCD")
    scored = {"attempt": 1, "guess": "ABCD", "exact": 0, "misplaced": 1}
    scored["created_at"] = first.json()["created_at"]
    unset = dict.fromkeys(["code", "salt", "deadline"])
    assert first.status_code == 201
    assert first.json() == {**scored, "status": "in_progress", "attempts_left": 9, **unset}

    last = api.guess(game, "BFEB").json()
    assert (last["status"], last["code"], len(last["salt"])) == ("won", "BFEB", 32)
    assert hashlib.sha256(f"{last['salt']}:BFEB".encode()).hexdigest() == game["commitment"]
    ended = api.reload(game)
    assert (ended["finished_at"], ended["guesses"][0]) == (last["created_at"], scored)
    assert api.get(f"/games/{game['id']}/guesses").json() == {"items": ended["guesses"]}
    problem(api.guess(game, "ABCD"), 409, "game-over")
    problem(api.post(f"/games/{game['id']}/resign"), 409, "game-over")


@pytest.mark.parametrize(("guess", "status"), [("BFEB", "won"), ("AAAA", "lost")])
def test_the_last_attempt_ends_the_game(api, guess, status):
    reply = api.guess(api.new_game(max_attempts=1), guess).json()
    assert (reply["status"], reply["attempts_left"], reply["code"]) == (status, 0, "BFEB")


def test_resigning_shows_the_code_and_can_be_repeated(api):
    path = f"/games/{api.new_game()['id']}/resign"
    first = api.post(path)
    assert (first.status_code, first.json()["status"], first.json()["code"]) == (
        200,
        "resigned",
        "BFEB",
    )
    assert api.post(path).json() == first.json()


def test_a_deleted_game_is_gone(api):
    game = api.play(api.new_game(), "ABCD")
    deleted = api.delete(f"/games/{game['id']}")
    assert (deleted.status_code, deleted.content) == (204, b"")
    problem(api.guess(game, "ABCD"), 404, "game-not-found")
    problem(api.delete(f"/games/{game['id']}"), 404, "game-not-found")
    assert api.new_game()["guesses"] == []


@pytest.mark.parametrize("game_id", ["nope", "%00", "%ff%fe", "' OR 1=1 --", "x" * 5000], ids=len)
def test_any_unknown_id_is_not_found(api, game_id):
    problem(api.get(f"/games/{game_id}"), 404, "game-not-found")
    problem(api.guess({"id": game_id}, "ABCD"), 404, "game-not-found")
    problem(api.get(f"/watch/{game_id}"), 404, "game-not-found")
    problem(api.get(f"/challenges/{game_id}"), 404, "challenge-not-found")


def test_hard_mode_holds_across_requests(api):
    game = api.play(api.new_game(hard_mode=True), "AAAA", "CCCC")
    problem(api.guess(game, "CBBB"), 422, "invalid-guess", "attempt 2")
    assert api.guess(game, "BBBB").json()["attempt"] == 3


def test_the_largest_board_can_be_played(api):
    game = api.new_game(code="Z" * 32, nb_colors=295)
    assert (game["code_size"], game["nb_colors"], len(game["colors"])) == (32, 26, 26)
    assert api.guess(game, "z" * 32).json()["status"] == "won"


def test_a_game_outlives_its_server(database_url):
    with serving(database_url) as (server, api):
        game = api.play(api.new_game(), "ABCD")
        assert server.stop() == 0
    with serving(database_url) as (_, api):
        assert api.reload(game) == game
        assert api.guess(game, "BFEB").json()["status"] == "won"


def test_reads_that_arrive_together_each_get_their_own_answer(api):
    games, player = [api.new_game() for _ in range(10)], api.new_player()
    callers = [{}, player, {"Authorization": "Bearer wrong"}]
    replies = together(
        90, lambda n: api.get(f"/games/{games[n % 10]['id']}", headers=callers[n % 3])
    )
    assert [reply.json().get("error", reply.json()) for reply in replies] == [
        "invalid-token" if n % 3 == 2 else games[n % 10] for n in range(90)
    ]


def test_a_games_times_never_run_backwards_though_the_clock_does(own_api):
    own_api.clock.set("2026-06-10T12:00Z")
    game = own_api.new_game()
    own_api.clock.set("2026-06-10T11:00Z")
    game = own_api.play(game, "BFEB")
    times = {game["created_at"], game["guesses"][0]["created_at"], game["finished_at"]}
    assert times == {"2026-06-10T12:00:00Z"}


@pytest.mark.parametrize("guesses", [["ABCD"], ["ABCD", "BFEB"]])
def test_each_view_is_its_model_to_the_byte(api, guesses):
    player = api.new_player()
    game = api.new_game(player, challenge=api.new_challenge(player, code="BFEB"))
    replies = [(wire.GuessResult, api.guess(game, guess, player)) for guess in guesses]
    paths = {
        wire.Game: f"/games/{game['id']}",
        wire.GuessList: f"/games/{game['id']}/guesses",
        wire.GamePage: "/games",
        wire.WatchedGame: f"/watch/{game['watch_id']}",
    }
    replies += [(model, api.get(path, headers=player)) for model, path in paths.items()]
    for model, reply in replies:
        parsed = model.model_validate_json(reply.text, strict=True)
        assert parsed.model_dump_json() + "\n" == reply.text
