import hashlib

import pytest

from mastermind_core.challenges import InChallenge
from mastermind_core.duels import InDuel
from tests.helpers import ADMIN, keyed, problem, sql

OK, NO_TOKEN, BAD_TOKEN, NOT_YOURS = "ok", "token-required", "invalid-token", "not-your-game"
OPEN = (OK, OK, OK, OK, OK)
READS = (OK, OK, OK, BAD_TOKEN, OK)
CHANGES = (NO_TOKEN, OK, NOT_YOURS, BAD_TOKEN, NOT_YOURS)
PLAYERS_ONLY = (NO_TOKEN, OK, OK, BAD_TOKEN, BAD_TOKEN)
DELETES = (NO_TOKEN, OK, NOT_YOURS, BAD_TOKEN, OK)

# As nobody, the owner, another player, a wrong token and the admin.
HOST_ONLY = (NO_TOKEN, OK, "not-your-challenge", BAD_TOKEN, OK)
ACCESS = {
    **dict.fromkeys(["create_player", "get_health", "get_readiness", "get_metrics"], OPEN),
    **dict.fromkeys(["get_game", "list_guesses", "get_analysis", "solve", "stream_game"], READS),
    **dict.fromkeys(
        ["get_challenge", "get_leaderboard", "watch_game", "stream_watched_game"], READS
    ),
    **dict.fromkeys(["review", "make_puzzle"], READS),
    "make_qr_code": OPEN,
    **dict.fromkeys(["make_guess", "take_hint", "resign_game"], CHANGES),
    **dict.fromkeys(["get_me", "rename_me", "delete_me", "create_challenge"], PLAYERS_ONLY),
    **dict.fromkeys(["delete_game", "delete_player"], DELETES),
    **dict.fromkeys(["get_standings", "stream_standings", "get_duel", "stream_duel"], READS),
    **dict.fromkeys(["create_duel", "join_duel", "list_duels"], PLAYERS_ONLY),
    **dict.fromkeys(
        ["ask_for_rematch", "delete_duel"], (NO_TOKEN, OK, NOT_YOURS, *[BAD_TOKEN] * 2)
    ),
    **dict.fromkeys(["list_hosted_games", "update_challenge", "remove_entrant"], HOST_ONLY),
    **dict.fromkeys(["delete_challenge", "restore_entrant", "list_removed_entrants"], HOST_ONLY),
    **dict.fromkeys(["give_join_code", "get_report", "rename_entrant", "hand_over"], HOST_ONLY),
    **dict.fromkeys(["get_news", "stream_news"], (OK, OK, OK, BAD_TOKEN, BAD_TOKEN)),
    "find_challenge": READS,
    **dict.fromkeys(["enter_challenge", "exchange_token"], PLAYERS_ONLY),
    **dict.fromkeys(["create_token", "revoke_other_tokens", "revoke_token"], PLAYERS_ONLY),
    **dict.fromkeys(
        ["list_players", "rename_player", "create_token_for"],
        (NO_TOKEN, *[NOT_YOURS] * 2, BAD_TOKEN, OK),
    ),
    **dict.fromkeys(["get_group", "get_group_standings", "list_group_games"], READS),
    **dict.fromkeys(["create_group", "join_group", "list_dailies"], PLAYERS_ONLY),
    **dict.fromkeys(["create_user", "list_users"], PLAYERS_ONLY),
    **dict.fromkeys(
        ["update_group", "delete_group", "remove_member"],
        (NO_TOKEN, OK, "not-your-group", BAD_TOKEN, OK),
    ),
    "list_groups": (NO_TOKEN, OK, OK, BAD_TOKEN, OK),
    "list_challenges": (NO_TOKEN, OK, OK, BAD_TOKEN, OK),
    "create_game": (OK, OK, OK, BAD_TOKEN, BAD_TOKEN),
    "list_games": (NO_TOKEN, OK, OK, BAD_TOKEN, OK),
}
IDS = ("watch_id", "player_id")
BODIES = {
    "make_guess": {"guess": "ABCD"},
    "create_player": {"name": "A"},
    "rename_me": {"name": "B"},
    "rename_player": {"name": "C"},
    "rename_entrant": {"name": "E"},
    "create_group": {"name": "F"},
    "create_user": {"name": "G", "external_id": "g"},
    "make_qr_code": {"text": "D"},
}


@pytest.mark.any_database
def test_every_route_admits_exactly_whom_it_should(served_api):
    def outcome(method, template, operation, who):
        owner = served_api.new_player()
        game = served_api.new_game(owner)
        if operation["operationId"] == "get_analysis":
            served_api.play(game, "BFEB", headers=owner)
        subject = {"games": game["id"], "players": game["player_id"]}.get(template.split("/")[1])
        if template.startswith("/challenges/"):
            subject = served_api.new_challenge(owner, same_codes=False)
            served_api.put(f"/challenges/{subject}/players/me", headers=owner)
        if template.startswith("/groups/"):
            subject = served_api.new_group(owner).removeprefix("/groups/")
        if template.startswith("/duels/"):
            subject = served_api.post("/duels", headers=owner).json()["id"]
        if operation["operationId"] == "ask_for_rematch":
            served_api.post(f"/duels/{subject}/join", headers=(rival := served_api.new_player()))
            for player in (owner, rival):
                served_api.resign(served_api.side(f"/duels/{subject}", player), player)
        if template.startswith("/join-codes/"):
            subject = served_api.join_code(served_api.new_challenge(owner), owner)
        body = BODIES.get(operation["operationId"])
        if operation["operationId"] == "hand_over":
            game, other = (
                served_api.new_game(served_api.new_player(), challenge=subject) for _ in "12"
            )
            body = {"to": other["player_id"]}
        path = template.format(id=subject, code=subject, **{name: game[name] for name in IDS})
        caller = [{}, owner, served_api.new_player(), {"Authorization": "Bearer wrong"}, ADMIN][who]
        if operation.get("security") != []:  # No route may take an unknown user for their bot.
            refused = served_api.request(
                method, path, json=body, headers=caller | {"Mastermind-User": "x"}
            )
            assert refused.status_code in (401, 403, 422), template
        with served_api.stream(method, path, json=body, headers=caller) as reply:
            assert str(reply.status_code) in operation["responses"]
            assert reply.headers["cache-control"] == "no-store"
            return OK if reply.is_success else reply.read() and reply.json()["error"]

    found = {
        operation["operationId"]: tuple(outcome(method, path, operation, who) for who in range(5))
        for method, path, operation in served_api.operations()
    }
    assert found == ACCESS


@pytest.mark.parametrize("login", ["Basic YWRhOnB3", "digest a=b", "Negotiate YII=", "NTLM TlRM"])
def test_a_proxys_login_is_ignored_and_a_token_has_a_header_of_its_own(sqlite_api, login):
    player = sqlite_api.post("/players", json={"name": "Ada"}).json()

    def owner(*headers):
        return sqlite_api.post("/games", headers=[("Authorization", login), *headers]).json()

    assert owner()["player_id"] is None
    assert owner(("Mastermind-Token", player["token"]))["player_id"] == player["id"]
    assert owner(("Authorization", f"Bearer {player['token']}"))["player_id"] == player["id"]
    assert owner(("Mastermind-Token", ""))["error"] == BAD_TOKEN


def test_the_tokens_own_header_wins_and_another_scheme_is_refused(sqlite_api):
    bearer = sqlite_api.new_player()
    own = {"Mastermind-Token": bearer["Authorization"].split()[1]}
    assert sqlite_api.get("/players/me", headers=own | {"Authorization": "Bearer x"}).is_success
    problem(sqlite_api.post("/games", headers=bearer | {"Mastermind-Token": "x"}), 401, BAD_TOKEN)
    problem(sqlite_api.post("/games", headers={"Authorization": "Token x"}), 401, BAD_TOKEN)


def test_a_replay_needs_the_owners_token_too(api):
    owner = api.new_player()
    game = api.new_game(owner)
    api.guess(game, "ABCD", keyed(1, owner))
    problem(api.guess(game, "ABCD", keyed(1)), 401, NO_TOKEN)
    problem(api.guess(game, "ABCD", keyed(1, api.new_player())), 403, NOT_YOURS)


def test_a_token_is_256_bits_and_stored_only_hashed(api):
    player = api.post("/players", content="name=Ada", headers=keyed(1)).json()
    (row,) = sql(api.database_url, "SELECT * FROM tokens WHERE player_id = :id", id=player["id"])
    assert len(bytes.fromhex(player["token"])) == 32
    assert hashlib.sha256(player["token"].encode()).hexdigest() in row
    assert player["token"] not in str([row, sql(api.database_url, "SELECT * FROM kept_replies")])
    me = api.get("/players/me", headers={"Authorization": f"bearer  {player['token']}"}).json()
    assert me == {
        "id": player["id"],
        "name": "Ada",
        "daily_streak": 0,
        "best_daily_streak": 0,
        "stats": [],
        "streak_daily": None,
        "token_count": 1,
    }
    problem(
        api.get("/players/me", headers={"Authorization": player["token"]}), 401, BAD_TOKEN, "Bearer"
    )


@pytest.mark.parametrize(
    ("given", "kept"),
    [
        (" Zoe\u0308\r\n", "Zoë"),
        *[
            (name, name)
            for name in ("李", "<b>'; --", "👩\u200d🔬", "❤\ufe0f", "⠁\u2800", "null", "😀" * 40)
        ],
    ],
)
def test_a_name_stays_text_in_any_script(api, given, kept):
    player = api.new_player()
    assert api.patch("/players/me", json={"name": given}, headers=player).json()["name"] == kept


@pytest.mark.parametrize(
    "name",
    [
        *["", "  ", "\\u200b", "x" * 41, "a\\nb", "a\\u0000", "\\u202eab", "\\ud800"],
        *["\u3164", "\u115f\u1160", "\uffa0", "\u2800 \u2800", "\ufe0f", "\u034f", "\U000e0100"],
    ],
)
def test_a_bad_name_is_refused(sqlite_api, name):
    problem(
        sqlite_api.post("/players", content=f'{{"name":"{name}"}}'), 422, "invalid-request", "name"
    )


def test_games_are_listed_newest_first_in_pages_that_survive_a_deletion(api):
    player = api.new_player()
    ids = [api.new_game(player)["id"] for _ in range(5)][::-1]
    api.new_game(api.new_player())
    first = api.get("/games?limit=2", headers=player).json()
    api.delete(f"/games/{ids[1]}", headers=player)
    rest = api.get("/games", params={"limit": 3, "cursor": first["next"]}, headers=player).json()
    assert [game["id"] for game in first["items"] + rest["items"]] == ids
    assert rest["next"] is None
    assert "guesses" not in first["items"][0]


def test_the_list_is_filtered_by_status_and_challenge(api):
    player = api.new_player()
    won = api.play(api.new_game(player), "BFEB", headers=player)
    daily = api.new_game(player, challenge="daily")

    def listed(query):
        return [game["id"] for game in api.get(f"/games?{query}", headers=player).json()["items"]]

    assert listed("status=won") == [won["id"]]
    assert (
        listed(f"challenge={daily['challenge']}") == listed("status=in_progress") == [daily["id"]]
    )
    assert listed("challenge=%00") == listed("status=lost") == []
    problem(api.get("/games"), 401, NO_TOKEN, "POST /players")


@pytest.mark.parametrize("query", ["limit=0", "limit=201", "limit=x", "cursor=x", "status=done"])
def test_a_bad_list_parameter_is_named(sqlite_api, query):
    refused = sqlite_api.get(f"/games?{query}", headers=ADMIN)
    problem(refused, 422, "invalid-request", query.partition("=")[0])


def test_statistics_count_ended_games_whose_code_was_not_chosen(api):
    player, author = api.new_player(), api.new_player()

    def in_challenge(*guesses):
        game = api.new_game(
            player, challenge=api.new_challenge(author, code="BFEB", max_attempts=3)
        )
        api.play(game, *guesses, headers=player)

    for guesses in (["BFEB"], ["AAAA", "BFEB"], ["AAAA", "BFEB"], ["AAAA"] * 3, ["AAAA"]):
        in_challenge(*guesses)
    api.play(api.new_game(player), "BFEB", headers=player)
    own = api.new_game(player, challenge=api.new_challenge(player, code="BFEB"))
    api.play(own, "BFEB", headers=player)
    hinted = api.new_game(player, code=None, code_size=1, nb_colors=1)
    api.post(f"/games/{hinted['id']}/hints", headers=player)
    api.play(hinted, "A", headers=player)

    tiny, classic = api.get("/players/me", headers=player).json()["stats"]
    assert list(tiny.values()) == [1, 1, True, 1, 1, 1, None, {}]
    assert classic == {
        "code_size": 4,
        "nb_colors": 6,
        "allow_repeats": True,
        "played": 4,
        "won": 3,
        "hinted": 0,
        "average_attempts": 5 / 3,
        "distribution": {"1": 1, "2": 2},
    }


@pytest.mark.parametrize(("unfair", "counted"), [(InDuel, {"1": 1}), (InChallenge, {"2": 1})])
def test_statistics_ask_each_kind_of_game_whether_it_counts(api, monkeypatch, unfair, counted):
    player, other = api.new_player(), api.new_player()
    in_challenge = api.new_game(player, challenge=api.new_challenge(other, code="BFEB"))
    api.play(in_challenge, "BFEB", headers=player)
    api.play(api.new_duel(player, other)[1], "AAAA", "CAFE", headers=player)
    monkeypatch.setattr(unfair, "is_fair", False)
    (stats,) = api.get("/players/me", headers=player).json()["stats"]
    assert stats["distribution"] == counted


def test_erasure_leaves_no_trace_and_spares_the_others(api):
    leaver, friend = api.new_player(), api.new_player()
    challenge = api.new_challenge(keyed(1, leaver), code="BFEB")
    theirs = api.new_game(friend, challenge=challenge)
    won = api.new_game(leaver, challenge=api.new_challenge(friend, code="BFEB"))
    api.guess(won, "BFEB", keyed(1, leaver))
    for _ in range(210):  # More than are erased at once.
        api.new_game(leaver)
    assert api.delete("/players/me", headers=leaver).status_code == 204
    problem(api.get("/players/me", headers=leaver), 401, BAD_TOKEN)
    for table in ("players", "tokens", "games", "challenges", "entrants", "kept_replies"):
        rows = str(sql(api.database_url, f"SELECT * FROM {table}"))
        assert won["player_id"] not in rows
        assert won["id"] not in rows
    assert api.guess(theirs, "BFEB", friend).json()["status"] == "won"
    problem(api.delete(f"/players/{won['player_id']}", headers=ADMIN), 404, "not-found")
