"""Colours, seeds, `attempt` and `reason` over HTTP."""

# ruff: noqa: RUF001 (digits of other scripts are the subject here)

import hashlib
import uuid

import pytest

from mastermind_core import Rules
from mastermind_core.seeds import code_from
from tests.helpers import keyed, problem, together

DIGITS = {"colors": "0123456789", "code": "1807"}
EMOJI = {"colors": "🔴🟡🔵", "color_names": ["red", "żółty", "blue"]}


def test_every_reply_speaks_in_the_games_colors(api):
    player = api.new_player()
    game = api.new_game(player, code="blue red", **EMOJI)
    path = f"/games/{game['id']}"
    assert (game["code_size"], game["nb_colors"]) == (2, 3)
    assert api.guess(game, "RED żółty", player).json()["guess"] == "🔴🟡"
    hint = api.post(f"{path}/hints", headers=player).json()
    assert hint["candidates"] == ["🟡🔵", "🔵🔴"]
    history = api.get(f"{path}/guesses").json()["items"]
    assert api.post("/solve", json={"history": history, "code_size": 2, **EMOJI}).json() == hint
    won = api.play(game, "🔵\ufe0f🔴", headers=player)
    assert won.items() >= {"status": "won", "code": "🔵🔴", **EMOJI}.items()
    assert game["commitment"] == hashlib.sha256(f"{won['salt']}:🔵🔴".encode()).hexdigest()
    assert api.get(f"/watch/{game['watch_id']}").json() == won | {"id": None}
    assert api.get("/games", headers=player).json()["items"][0]["code"] == "🔵🔴"
    assert api.get(f"{path}/analysis").json()["moves"][1]["best_guess"] == hint["guess"]


def test_a_challenge_in_digits_ranks_and_counts_as_one_in_letters(api):
    host, player = api.new_player(), api.new_player()
    for fields in (DIGITS, {"nb_colors": 10, "code": "BIAH"}):
        challenge = api.new_challenge(host, **fields)
        game = api.new_game(player, challenge=challenge)
        assert game["colors"] == api.get(f"/challenges/{challenge}").json()["colors"]
        api.play(game, fields["code"], headers=player)
        assert api.get(f"/challenges/{challenge}/leaderboard", headers=player).json()["you"]
    (stats,) = api.get("/players/me", headers=player).json()["stats"]
    assert (stats["nb_colors"], stats["distribution"]) == (10, {"1": 2})


@pytest.mark.parametrize("guess", ["7810", 7810, 7810.0, [7, 8, "1", 0], "\uff17 8 1 0"])
def test_digits_come_as_text_a_number_or_a_list(api, guess):
    reply = api.guess(api.new_game(**DIGITS), guess).json()
    assert (reply["guess"], reply["exact"], reply["misplaced"]) == ("7810", 1, 3)


@pytest.mark.parametrize(
    ("fields", "guess", "reason", "mentions"),
    [
        (DIGITS, 817, "wrong_size", "zero"),
        (DIGITS, -1807, "unknown_color", "4 digits"),
        (DIGITS, [1, 8, 0, -7], "unknown_color", "4 digits"),
        (DIGITS, "ABC", "unknown_color", "0123456789"),
        ({}, "ABC", "wrong_size", "got 3"),
        ({}, "XYZ", "unknown_color", "'X'"),
        ({"code": "ABCD", "allow_repeats": False}, "AABC", "repeated_color", "repeat"),
    ],
)
def test_a_refusal_gives_its_reason(api, fields, guess, reason, mentions):
    refusal = problem(api.guess(api.new_game(**fields), guess), 422, "invalid-guess", mentions)
    assert (refusal["reason"], "attempt" in refusal) == (reason, False)


def test_a_contradiction_names_its_attempt_and_a_bad_history_its_reason(api, sqlite_api):
    game = api.play(api.new_game(hard_mode=True, **DIGITS), "2222", "3333")
    refusal = problem(api.guess(game, "1803"), 422, "invalid-guess", "3333")
    assert (refusal["reason"], refusal["attempt"]) == ("contradicts_attempt", 2)
    history = [{"guess": "AAA", "exact": 0, "misplaced": 0}]
    assert sqlite_api.post("/solve", json={"history": history}).json()["reason"] == "wrong_size"


@pytest.mark.parametrize(
    ("body", "colors", "names"),
    [
        ("colors=rgby", "RGBY", None),
        ("colors=1&colors=2&color_names=one,+two", "12", ["one", "two"]),
        ("color_names[]=red&color_names[]=blue&nb_colors=2&colors=", "AB", ["red", "blue"]),
        ('{"colors": "", "color_names": null, "seed": ""}', "ABCDEF", None),
    ],
)
def test_colors_come_in_forms_too(sqlite_api, body, colors, names):
    game = sqlite_api.post("/games", content=body).json()
    assert (game["colors"], game["color_names"]) == (colors, names)


@pytest.mark.parametrize(
    ("fields", "field", "mentions"),
    [
        ({"colors": 6}, "colors", "nb_colors"),
        ({"colors": True}, "colors", "RGBY"),
        ({"colors": [["R"]]}, "colors", "RGBY"),
        ({"color_names": [1, 2]}, "color_names", "words"),
        ({"seed": 7, "code": "ABCD"}, "seed", "only one"),
        ({"seed": {}}, "seed", "whole number"),
    ],
)
def test_bad_colors_and_seeds_point_at_their_field(sqlite_api, fields, field, mentions):
    refusal = problem(sqlite_api.post("/games", json=fields), 422, "invalid-request", mentions)
    assert [fault["pointer"] for fault in refusal["errors"]] == [f"#/{field}"]


def test_a_seed_is_a_chosen_code_that_is_never_shown(served_api, server):
    api, seed = served_api, "Quite-Secret"
    host, guest, code = api.new_player(), api.new_player(), code_from(seed, Rules())
    challenge = api.new_challenge(host, seed=seed)
    games = [
        (api.new_game(host, code=None, seed=seed), host),
        *((api.new_game(player, challenge=challenge), player) for player in (host, guest)),
    ]
    ended = [api.play(game, code, headers=player) for game, player in games]
    assert {game["status"] for game in ended} == {"won"}
    assert api.get("/players/me", headers=host).json()["stats"] == []
    assert len(api.get(f"/challenges/{challenge}/leaderboard").json()["items"]) == 1
    assert seed not in str(ended) + api.get(f"/challenges/{challenge}").text + server.log


def test_a_key_tells_names_seeds_and_attempts_apart(api):
    key = keyed(uuid.uuid4())
    game = api.post("/games", json={"seed": 7}, headers=key).json()
    assert api.post("/games", content="seed=7&colors=abcdef", headers=key).json() == game
    for other in ({"seed": 8}, {"seed": 7, "color_names": "aa,bb,cc,dd,ee,ff"}):
        problem(api.post("/games", json=other, headers=key), 422, "idempotency-key-reused")
    path = f"/games/{game['id']}/guesses"
    first, again = (api.post(path, content="guess=AAAA&attempt=1", headers=key) for _ in "12")
    assert (again.status_code, again.text) == (201, first.text)
    problem(api.post(path, content="guess=AAAA", headers=key), 422, "idempotency-key-reused")


def test_of_guesses_for_one_attempt_only_one_counts(api, twin):
    game = api.new_game()
    path = f"/games/{game['id']}/guesses"
    replies = together(12, lambda n: (api, twin)[n % 2].post(path, content="guess=AAAA&attempt=1"))
    refused = [problem(reply, 409, "stale-attempt") for reply in replies if not reply.is_success]
    assert [refusal["attempt"] for refusal in refused] == [2] * 11
    problem(api.post(path, content="guess=?&attempt=3"), 409, "stale-attempt")
    problem(api.post(path, content="guess=AAAA&attempt=0"), 422, "invalid-request", "attempt")
    assert api.post(path, content="guess=BFEB&attempt=2").json()["status"] == "won"
    problem(api.post(path, content="guess=AAAA&attempt=1"), 409, "game-over")


@pytest.mark.parametrize(
    ("colors", "typed", "guess"),
    [
        *(
            ("0123456789", typed, "0812")
            for typed in ("٠٨١٢", "۰ ۸ ۱ ۲", "[०, ८, 1, २]", [*"٠٨١٢"])
        ),
        ("٠١٢٣", "01۲३", "٠١٢٣"),
        ("13٣", "3٣٣١", "3٣٣1"),
        ("13٣", "111३", None),
        ("0123", "012²", None),
    ],
)
def test_a_digit_of_any_script_is_that_digit_unless_it_is_a_color(local, colors, typed, guess):
    assert (
        local.guess(local.new_game(code=colors[0] * 4, colors=colors), typed).json().get("guess")
        == guess
    )
