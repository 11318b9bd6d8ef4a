import uuid

import pytest

from tests.harness.server import wait_for
from tests.helpers import ADMIN, ADMIN_TOKEN, keyed, metric, problem, serving, sql
from tests.in_process import LocalApi

pytestmark = pytest.mark.any_database

CODE = "QWZXJ"
RULES = {"code": CODE, "nb_colors": 26, "guess_time_limit": 600}


@pytest.mark.parametrize("in_challenge", [True, False])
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
        path = template.format(id=subject, watch_id=game["watch_id"], player_id="", code=0)
        ends_it = operation["operationId"] == "resign_game" or method == "DELETE"
        for caller in ({},) if ends_it else ({}, owner, ADMIN):
            for body in ({}, {"guess": "AAAAA"}, {"guess": "?"}, {"challenge": challenge}):
                sent = body if method in ("POST", "PATCH") else None
                with served_api.stream(method, path, json=sent, headers=caller) as reply:
                    seen.append(f"{reply.headers} {next(reply.iter_text(), '')}")
    assert served_api.reload(game)["status"] == "in_progress"
    assert any(game["commitment"] in text for text in seen[1:])
    assert [text for text in seen if CODE in text or salt in text] == []


def all_that_is_shown(api, caller, subjects, **ids):
    """By every route that leaves the subjects as they are: replies, events, cursors and CSV."""
    seen = []
    for method, template, operation in api.operations():
        if method == "GET" or operation["operationId"] in ("join_duel", "ask_for_rematch"):
            for subject in subjects:
                for query in ({}, {"limit": 1}, {"format": "csv"}):
                    path = template.format(id=subject, code=subject, **ids)
                    with api.stream(method, path, params=query, headers=caller) as reply:
                        is_stream = "event-stream" in reply.headers["content-type"]
                        text = next(reply.iter_text()) if is_stream else reply.read().decode()
                        seen.append(f"{reply.headers} {text}")
    return "\n".join(seen)


def secrets_of(server, game):
    query = "SELECT id, code, salt FROM games WHERE id = :id"
    return list(sql(server.database_url, query, id=game["id"])[0])


def test_in_a_duel_nobody_sees_a_code_to_break_or_anothers_game_id(served_api, server):
    api, (ada, bo, stranger) = served_api, (served_api.new_player() for _ in range(3))
    path = api.post("/duels", json=RULES, headers=ada).headers["location"]
    duel = path.rpartition("/")[2]
    assert CODE not in all_that_is_shown(api, {}, [duel], watch_id=duel)
    assert CODE not in api.post(f"{path}/join", json={"code": "JXZWQ"}, headers=bo).text
    hers, his = (api.play(api.side(path, one), "VVVVV", headers=one) for one in (ada, bo))
    (her_id, *her_secret), (his_id, his_code, his_salt) = (
        secrets_of(server, g) for g in (hers, his)
    )
    everything = [her_id, *her_secret, his_id, his_code, his_salt]
    for caller, known in [(ada, [her_id, his_code]), (bo, [her_secret[0], his_id]), (stranger, [])]:
        for game in (hers, his):
            shown = all_that_is_shown(api, caller, [duel], watch_id=game["watch_id"])
            assert [secret for secret in everything if secret in shown] == known
            assert "VVVVV" in shown
    assert not any(secret in server.log for secret in (*everything, duel))


def test_no_reply_shows_the_computers_plan_or_a_code_of_its_duel(served_api, server):
    api, ada = served_api, served_api.new_player()
    rules = {"colors": "QWXZJK", "code_size": 5, "time_limit": 600}
    made = api.post("/duels", json={"computer": "easy", **rules}, headers=ada)
    duel, query = made.json(), "SELECT computer_plan, guest_game_id FROM duels WHERE id = :id"
    ((plan, its_id),) = sql(server.database_url, query, id=duel["id"])
    planned = plan.translate(str.maketrans("ABCDEF", rules["colors"])).split()
    secrets = [*planned, *secrets_of(server, {"id": its_id})]
    secrets += secrets_of(server, {"id": duel["you"]["game_id"]})[1:]
    watch_id = duel["players"][1]["game"]["watch_id"]
    shown = made.text + all_that_is_shown(api, ada, [duel["id"]], watch_id=watch_id)
    assert [secret for secret in secrets if secret in shown] == []


def test_no_route_shows_the_code_of_an_overdue_game_until_its_end_is_stored(database_url, backend):
    with LocalApi(database_url) as api:
        api.clock.set("2026-06-10T12:00Z")
        game = api.new_game(owner := api.new_player(), **RULES)
    for statement in BREAK_WRITES[backend]:
        sql(database_url, statement)
    with serving(database_url) as (_, api):
        shown = all_that_is_shown(api, owner, [game["id"]], watch_id=game["watch_id"])
        shown += api.guess(game, "AAAAA", owner).text
        assert (CODE in shown, game["commitment"] in shown) == (False, True)
        wait_for(lambda: metric(api, "overdue_games") == 1)


@pytest.mark.parametrize("seed", ["a-seed-of-the-host", None])
def test_in_a_contest_nobody_sees_a_rivals_play_or_the_seed(served_api, server, seed):
    api, (host, rival, entrant, stranger) = served_api, (served_api.new_player() for _ in range(4))
    made = api.post(
        "/challenges",
        json={"code_size": 9, "nb_colors": 26, "rounds": 2, "seed": seed, "same_codes": True},
        headers=host,
    )
    contest = made.json()["id"]
    ended, playing = (
        api.play(api.new_game(rival, challenge=contest, round=round), "V" * 9, headers=rival)
        for round in (1, 2)
    )
    api.resign(ended, rival)
    own = api.new_game(entrant, challenge=contest)
    ((key,),) = sql(
        server.database_url, "SELECT rounds_key FROM challenges WHERE id = :id", id=contest
    )
    ended_id, ended_code, ended_salt = secrets_of(server, ended)
    never = [key, "a-seed", ended_id, ended_salt, *secrets_of(server, playing)]
    never += [game[name] for game in (ended, playing) for name in ("watch_id", "commitment")]
    early = [ended_code, "V" * 9, '"exact":']
    for caller in (host, entrant, stranger, {}):
        subjects = [contest, ended["player_id"]]
        shown = made.text + all_that_is_shown(api, caller, subjects, watch_id=own["watch_id"])
        assert "rank,player_id" in shown
        assert [text for text in never + early if text in shown] == early * (
            caller is host and bool(seed)
        )
    assert not any(secret in server.log for secret in (*never, ended_code, contest))


BREAK_WRITES = {
    "sqlite": [
        "CREATE TRIGGER no_game BEFORE INSERT ON games BEGIN SELECT RAISE(ABORT, 'no'); END",
        "CREATE TRIGGER no_turn BEFORE UPDATE ON games BEGIN SELECT RAISE(ABORT, 'no'); END",
    ],
    # PostgreSQL's message quotes the whole failing row.
    "postgresql": ["ALTER TABLE games ADD CONSTRAINT broken CHECK (version < 0) NOT VALID"],
}


@pytest.mark.parametrize("kind", BREAK_WRITES)
def test_a_database_error_is_a_500_that_logs_no_secret(new_database, kind):
    database_url = new_database(kind)
    with serving(database_url, admin_token=ADMIN_TOKEN) as (server, api):
        player = api.new_player()
        game = api.new_game(player, **RULES)
        ((salt,),) = sql(database_url, "SELECT salt FROM games")
        for statement in BREAK_WRITES[kind]:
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
