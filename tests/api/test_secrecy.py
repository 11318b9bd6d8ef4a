import uuid

import pytest

from harness.server import wait_for
from tests.helpers import ADMIN, ADMIN_TOKEN, keyed, problem, serving, sql

CODE = "QWZXJ"
RULES = {"code": CODE, "nb_colors": 26}


@pytest.mark.parametrize("in_challenge", [False, True])
def test_no_route_shows_the_code_or_the_salt_of_a_game_in_progress(
    served_api, server, in_challenge
):
    owner = served_api.new_player()
    challenge = served_api.new_challenge(served_api.new_player(), **RULES)
    game = served_api.new_game(owner, **({"challenge": challenge} if in_challenge else RULES))
    ((salt,),) = sql(server.database_url, "SELECT salt FROM games WHERE id = :id", id=game["id"])
    seen = [str(game)]
    for method, template, operation in served_api.operations():
        subject = challenge if template.startswith("/challenges") else game["id"]
        path = template.format(id=subject, watch_id=game["watch_id"])
        ends_it = operation["operationId"] == "resign_game" or method == "DELETE"
        for caller in ({},) if ends_it else ({}, owner, ADMIN):
            for body in ({}, {"guess": "AAAAA"}, {"guess": "?"}, {"challenge": challenge}):
                sent = body if method in ("POST", "PATCH") else None
                with served_api.stream(method, path, json=sent, headers=caller) as reply:
                    seen.append(f"{reply.headers} {next(reply.iter_text(), '')}")
    assert served_api.reload(game)["status"] == "in_progress"
    assert any(game["commitment"] in text for text in seen[1:])
    assert [text for text in seen if CODE in text or salt in text] == []


BREAK_WRITES = {
    "sqlite": [
        "CREATE TRIGGER no_game BEFORE INSERT ON games BEGIN SELECT RAISE(ABORT, 'no'); END",
        "CREATE TRIGGER no_turn BEFORE UPDATE ON games BEGIN SELECT RAISE(ABORT, 'no'); END",
    ],
    # PostgreSQL's message quotes the whole failing row.
    "postgresql": ["ALTER TABLE games ADD CONSTRAINT broken CHECK (version < 0) NOT VALID"],
}


def test_a_database_error_is_a_500_that_logs_no_secret(database_url, backend):
    with serving(database_url, admin_token=ADMIN_TOKEN) as (server, api):
        player = api.new_player()
        game = api.new_game(player, **RULES)
        ((salt,),) = sql(database_url, "SELECT salt FROM games")
        for statement in BREAK_WRITES[backend]:
            sql(database_url, statement)
        failed = api.guess(
            game, CODE, keyed(uuid.uuid4(), player) | {"Origin": "https://a.example"}
        )
        problem(failed, 500, "internal-error")
        assert failed.headers["access-control-allow-origin"] == "*"
        problem(api.post("/games", json=RULES, headers=player), 500, "internal-error")
        assert api.get("/games", headers=ADMIN).json()["items"][0]["attempts"] == 0
        assert sql(database_url, "SELECT count(*) FROM guesses") == [(0,)]
        wait_for(lambda: "POST /games failed" in server.log)
        token = player["Authorization"].split()[1]
        for secret in (game["id"], game["watch_id"], CODE, salt, token, ADMIN_TOKEN):
            assert secret not in server.log + failed.text
