from collections import Counter

import pytest

from bench import invariants
from tests.helpers import ADMIN, keyed, problem, sql, together


def test_a_challenge_shows_its_rules_and_never_its_code(api):
    host = api.new_player()
    made = api.post("/challenges", content="code=abc&max_attempts=7", headers=host)
    assert made.status_code == 201
    assert (
        api.get(made.headers["location"], headers=host).json()
        == made.json()
        == {
            "id": made.json()["id"],
            "code_size": 3,
            "nb_colors": 6,
            "colors": "ABCDEF",
            "color_names": None,
            "max_attempts": 7,
            "allow_repeats": True,
            "repeats_in_guesses": True,
            "hard_mode": False,
            "name": None,
            "rounds": 1,
            "same_codes": True,
            "closes_at": None,
            "host_id": api.id_of(host),
            "host_name": "Player",
            "joinable": True,
            "closed": False,
            "hide_standings": False,
            "waiting": False,
            **dict.fromkeys(["entry", "entry_name", "time_limit", "guess_time_limit"]),
            **dict.fromkeys(["can_enter", "can_start", "can_guess", "can_manage"], True),
        }
    )


def test_a_player_gets_one_game_with_no_hints_and_no_second_try(api):
    player = api.new_player()
    join = {"challenge": api.new_challenge(player)}
    first, again = (api.post("/games", json=join, headers=player) for _ in range(2))
    assert (first.status_code, again.status_code, again.json()) == (201, 200, first.json())
    path = first.headers["location"]
    problem(api.post(f"{path}/hints", headers=player), 409, "not-allowed-in-challenge")
    problem(api.delete(path, headers=player), 409, "not-allowed-in-challenge")
    assert api.delete(path, headers=ADMIN).status_code == 204


def test_joining_takes_a_token_and_no_other_field(api):
    player = api.new_player()
    problem(api.post("/games", json={"challenge": "daily"}), 401, "token-required")
    refused = api.post("/games", json={"challenge": "daily", "hard_mode": False}, headers=player)
    problem(refused, 422, "invalid-request", "hard_mode")
    for unknown in ("nope", "\0", "daily-2025-12-31", "daily-9999-12-31", "daily-2026-02-30"):
        refused = api.post("/games", json={"challenge": unknown}, headers=player)
        problem(refused, 404, "challenge-not-found")


def test_a_cursor_past_every_winner_gives_an_empty_page(api):
    cursor = ".".join(["9" * 18, "9" * 18, "0" * 32])
    assert api.get(f"/challenges/daily/leaderboard?cursor={cursor}").json()["items"] == []


def test_racing_joins_across_servers_give_one_daily_code_and_one_game_each(api, twin):
    players = [api.new_player() for _ in range(4)]

    def join(number):
        body = {"challenge": "daily-2026-01-01"}
        return (api, twin)[number % 2].post("/games", json=body, headers=players[number // 6])

    replies = together(24, join)
    assert Counter(reply.status_code for reply in replies) == {201: 4, 200: 20}
    assert len({reply.json()["id"] for reply in replies}) == 4
    ended = [
        api.post(f"/games/{reply.json()['id']}/resign", headers=player).json()
        for reply, player in zip(replies[::6], players, strict=True)
    ]
    assert (len({game["code"] for game in ended}), len({game["salt"] for game in ended})) == (1, 4)


def test_daily_codes_do_not_follow_from_the_date(api, own_api):
    def codes(api):
        player = api.new_player()
        games = [api.new_game(player, challenge=f"daily-2026-02-0{day}") for day in range(1, 6)]
        return [api.post(f"/games/{g['id']}/resign", headers=player).json()["code"] for g in games]

    assert codes(api) != codes(own_api)


def test_a_daily_game_keeps_its_date_past_midnight_and_extends_the_streak(timed, database_url):
    api, set_time = timed
    player = api.new_player()

    def win(game):
        ((code,),) = sql(database_url, "SELECT code FROM games WHERE id = :id", id=game["id"])
        api.guess(game, code, player)
        return api.get("/players/me", headers=player).json()["daily_streak"]

    assert win(api.new_game(player, challenge="daily-2026-06-09")) == 0  # Its date is over.
    set_time("2026-06-10T23:59Z")
    game = api.new_game(keyed(1, player), challenge="daily")
    set_time("2026-06-11T00:01Z")
    assert api.new_game(keyed(1, player), challenge="daily") == game
    assert win(game) == 1
    assert api.reload(game)["share"] == "Mastermind daily 2026-06-10: won in 1/10\n🟩🟩🟩🟩"
    assert api.get("/challenges/daily").json()["id"] == "daily-2026-06-11"
    assert win(api.new_game(player, challenge="daily")) == 2
    problem(api.get("/challenges/daily-2026-06-12"), 404, "challenge-not-found")
    set_time("2026-06-11T10:00Z")
    assert api.get("/challenges/daily-2026-06-12").json()["max_attempts"] == 10


@pytest.mark.parametrize("ending", ["lost", "resigned"])
@pytest.mark.any_database
def test_failing_the_next_daily_ends_the_streak_at_once(timed, ending):
    api, _ = timed
    player = api.new_player()

    def join(day):
        game = api.new_game(player, challenge=f"daily-2026-06-{day}")
        sql(api.database_url, "UPDATE games SET code = 'BFEB' WHERE id = :id", id=game["id"])
        return game

    api.play(join(10), "BFEB", headers=player)
    following = api.play(join(11), *["AAAA"] * 9, headers=player)
    assert api.get("/players/me", headers=player).json()["daily_streak"] == 1
    api.guess(following, "AAAA", player) if ending == "lost" else api.resign(following, player)
    assert api.get("/players/me", headers=player).json()["daily_streak"] == 0


def test_a_skipped_day_starts_a_new_streak_east_of_utc(timed):
    api, set_time = timed
    player = api.new_player()
    for day in (4, 5, 6, 8):
        set_time(f"2026-01-0{day}T09:00+13:00")  # In Auckland.
        game = api.new_game(player, challenge=f"daily-2026-01-0{day}")
        ((code,),) = sql(api.database_url, "SELECT code FROM games WHERE id = :id", id=game["id"])
        api.play(game, code, headers=player)
    assert api.get("/players/me", headers=player).json()["daily_streak"] == 1


def test_winners_rank_by_attempts_then_seconds_then_who_won_first(timed):
    api, set_time = timed
    author = api.new_player("Author")
    challenge = api.new_challenge(author, code="BFEB", max_attempts=2)
    ids = []

    def compete(player, joined, ended, *guesses):
        set_time(f"2026-06-10T12:{joined}Z")
        game = api.new_game(player, challenge=challenge)
        set_time(f"2026-06-10T12:{ended}Z")
        ids.append(api.play(game, *guesses, headers=player)["id"])
        return player

    compete(author, "00:00", "00:01", "BFEB")
    compete(api.new_player("Lost"), "00:00", "00:01", "AAAA", "AAAA")
    last = compete(api.new_player("Two"), "00:00", "00:02", "AAAA", "BFEB")
    compete(api.new_player("Slow"), "00:00", "01:30.5", "BFEB")
    compete(api.new_player("Late"), "05:00", "05:10", "BFEB")
    compete(api.new_player("Early"), "01:00", "01:10", "BFEB")

    path, rows, cursor = f"/challenges/{challenge}/leaderboard", [], ""
    while cursor is not None:
        reply = api.get(path, params={"limit": 1, "cursor": cursor}, headers=last)
        assert not any(secret in reply.text for secret in [*ids, "BFEB", "AAAA"])
        assert reply.json()["you"]["rank"] == 4
        rows, cursor = rows + reply.json()["items"], reply.json()["next"]
    assert [(row["rank"], row["name"], row["attempts"], row["seconds"]) for row in rows] == [
        (1, "Early", 1, 10),
        (2, "Late", 1, 10),
        (3, "Slow", 1, 90.5),
        (4, "Two", 2, 2),
    ]
    assert api.get(path, headers=author).json() == {
        "items": rows,
        "next": None,
        "you": None,
        "hidden": False,
    }


def test_a_dailys_leaderboard_holds_only_wins_while_its_date_lasts_somewhere(timed):
    (api, set_clock), daily = timed, "daily-2026-06-10"
    scout, punctual, late = map(api.new_player, ["Scout", "Punctual", "Late"])
    code = api.resign(api.new_game(scout, challenge=daily), scout)["code"]
    games = [api.new_game(player, challenge=daily) for player in (punctual, late)]
    set_clock("2026-06-11T11:59:59.999999Z")
    api.play(games[0], code, headers=punctual)
    set_clock("2026-06-11T12:00Z")
    assert api.play(games[1], code, headers=late)["status"] == "won"
    board = api.get(f"/challenges/{daily}/leaderboard", headers=late).json()
    assert ([row["name"] for row in board["items"]], board["you"]) == (["Punctual"], None)
    assert invariants.broken_rules(api.database_url) == []
