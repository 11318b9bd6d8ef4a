"""PostgreSQL as it is really run: behind proxies and poolers, shared, and failing over."""

import os
import subprocess
import tempfile
import uuid
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from pathlib import Path

import psycopg
import pytest
from sqlalchemy import make_url

from bench import seed
from tests.harness.relay import Relay
from tests.harness.server import free_port, wait_for
from tests.helpers import ADMIN, keyed, problem, serving, sql, together
from tests.in_process import LocalApi


@pytest.fixture
def backend():
    return "postgresql"


def plays_again(api, game):
    reply = wait_for(lambda: (r := api.guess(game, "ABCD")).status_code != 503 and r, 30)
    assert reply.json()["attempt"] == game["attempts"] + 1
    wait_for(lambda: api.get("/ready").is_success, 30)


def test_connections_that_go_silent_are_replaced(database_url):
    with Relay(database_url) as relay, serving(relay.url) as (_, api):
        game = api.play(api.new_game(), "AAAA")
        together(8, lambda _: api.get("/challenges/daily"))  # Opens more readers.
        relay.silence()
        problem(api.get("/ready"), 503, "unavailable")
        plays_again(api, game)


def test_a_stop_does_not_wait_for_a_database_that_hangs(database_url):
    with Relay(database_url) as relay, serving(relay.url) as (server, api):
        game = api.play(api.new_game(), "AAAA")
        relay.hangs = True
        relay.silence()
        problem(api.guess(game, "ABCD"), 503, "unavailable")
        assert server.stop() == 0


def test_a_read_only_spell_shows_in_ready_and_passes(database_url):
    name = make_url(database_url).database
    with serving(database_url) as (_, api), psycopg.connect(database_url, autocommit=True) as admin:
        game = api.play(api.new_game(), "AAAA")
        admin.execute(f"ALTER DATABASE {name} SET default_transaction_read_only = on")
        admin.execute(
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity "
            "WHERE datname = current_database() AND pid != pg_backend_pid()"
        )
        problem(api.guess(game, "ABCD"), 503, "unavailable")
        problem(api.get("/ready"), 503, "unavailable")
        assert api.reload(game) == game
        admin.execute(f"ALTER DATABASE {name} RESET default_transaction_read_only")
        plays_again(api, game)


@pytest.mark.parametrize(("table", "field"), [("games", "id"), ("players", "player_id")])
def test_a_row_that_another_program_holds_delays_only_its_own_player(
    served_api, server, table, field
):
    api, player = served_api, served_api.new_player()
    held, free = api.new_game(player), api.new_game()
    with psycopg.connect(server.database_url) as other, ThreadPoolExecutor(4) as threads:
        other.execute(f"SELECT FROM {table} WHERE id = %s FOR UPDATE", [held[field]])
        waiting = [threads.submit(api.guess, held, "ABCD", player) for _ in range(3)]
        waiting.append(threads.submit(api.post, "/games", headers=player))
        statuses = []
        while not all(request.done() for request in waiting) and len(statuses) < 900:
            statuses.append(api.guess(free, "AAAA").status_code)
        assert set(statuses) == {201}
        assert len(statuses) > 3
        problem(waiting[0].result(), 503, "unavailable")
        last = threads.submit(api.guess, held, "ABCD", player)
        other.rollback()
        assert last.result().json()["attempt"] == 1


def test_a_closing_waits_for_the_guesses_under_way_and_holds_up_nobody_else(served_api, server):
    api, host = served_api, served_api.new_player()
    game = api.new_game(host, challenge=api.new_challenge(host))
    with psycopg.connect(server.database_url) as other, ThreadPoolExecutor() as threads:
        # As another server does while it stores a guess.
        other.execute("SELECT FROM challenges WHERE id = %s FOR KEY SHARE", [game["challenge"]])
        closing = threads.submit(api.close_challenge, game["challenge"], host)
        assert {api.guess(api.new_game(), "AAAA").status_code for _ in range(3)} == {201}
        assert not closing.done()
        released_at = datetime.now(UTC)
        other.rollback()
        assert datetime.fromisoformat(closing.result()["closes_at"]) > released_at


def test_two_servers_never_deadlock_over_first_joins_or_erasures(database_url):
    with serving(database_url) as (one, first), serving(database_url) as (two, second):
        for day in range(1, 13):
            players = [first.new_player() for _ in range(4)]
            games = [first.new_game(player) for player in players]

            def join(number, day=day, players=players):
                body, player = {"challenge": f"daily-2026-03-{day:02}"}, players[number // 4]
                return (first, second)[number % 2].post(
                    "/games", json=body, headers=keyed(day, player)
                )

            def erase_or_play(number, games=games, players=players):
                game, player = games[number // 4], players[number // 4]
                if number % 4 == 0:
                    return first.delete("/players/me", headers=player)
                if number % 4 == 1:
                    return second.post("/games", headers=keyed(uuid.uuid4(), player))
                return second.guess(game, "AAAA", keyed(number, player))

            assert {reply.status_code for reply in together(16, join)} == {201}
            assert {reply.status_code for reply in together(16, erase_or_play)} <= {201, 204, 401}
        assert (one.stop(), two.stop()) == (0, 0)  # Sessions report their figures as they end.
    counted = "SELECT deadlocks FROM pg_stat_database WHERE datname = current_database()"
    assert sql(database_url, counted) == [(0,)]
    assert sql(database_url, "SELECT count(*) FROM games") == [(0,)]


@pytest.fixture
def pooled_url(program, database_url):
    """Through PgBouncer in transaction mode, with two sessions for all its clients."""
    url, port = make_url(database_url), free_port()
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        (config := Path(folder, "pgbouncer.ini")).write_text(
            f"[databases]\n* = host=127.0.0.1 port={url.port} user=mastermind\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            "auth_type = any\npool_mode = transaction\ndefault_pool_size = 2\n"
        )
        user = "nobody" if os.geteuid() == 0 else None  # It refuses to run as root.
        command = [program("pgbouncer"), config]
        with subprocess.Popen(command, user=user, stderr=subprocess.PIPE, text=True) as pooler:
            try:
                next(line for line in pooler.stderr if "process up" in line)
                yield str(url.set(port=port))
            finally:
                pooler.kill()


def test_behind_a_transaction_pooler_play_works_and_no_setting_leaks(pooled_url):
    with serving(pooled_url) as (_, api):
        games = together(8, lambda _: api.play(api.new_game(), *["AAAA"] * 12))
        assert {game["attempts"] for game in games} == {12}
    with psycopg.connect(pooled_url) as one, psycopg.connect(pooled_url) as two:
        for other in (one, two):
            for setting in ("lock_timeout", "statement_timeout"):
                assert other.execute(f"SHOW {setting}").fetchone() == ("0",)


@pytest.mark.parametrize(
    "statements",
    [
        [
            "CREATE TABLE spatial_ref_sys (id int)",
            "ALTER EXTENSION plpgsql ADD TABLE spatial_ref_sys",
        ],
        [
            "CREATE SCHEMA mastermind",  # The user's own, which comes first on the search path.
            "CREATE TABLE public.games (title text)",
            "CREATE TABLE public.alembic_version AS SELECT 'theirs' AS version_num",
        ],
    ],
    ids=["an extension's", "another schema's"],
)
def test_tables_of_extensions_and_other_schemas_are_left_alone(empty_database, statements):
    for statement in statements:
        sql(empty_database, statement)
    with LocalApi(empty_database) as api:
        game = api.play(api.new_game(), "ABCD")
    with LocalApi(empty_database) as api:
        assert api.reload(game) == game


@pytest.mark.parametrize(("encoding", "status"), [("SQL_ASCII", 201), ("LATIN1", 422)])
def test_a_database_in_another_encoding_refuses_only_what_it_cannot_hold(
    postgres, encoding, status
):
    with LocalApi(postgres.new_database(f"ENCODING '{encoding}' TEMPLATE template0")) as api:
        made = api.post("/players", json={"name": "Łukasz"})
        assert made.status_code == status
        assert made.json().get("name") == "Łukasz" or "encoding" in made.json()["detail"]
        player = api.new_player("Zoë")
        assert api.get("/players/me", headers=player).json()["name"] == "Zoë"
        assert api.every_item("/players", ADMIN, name="OË")[0]["name"] == "Zoë"
        assert len(api.every_item("/players", ADMIN, name="Ł")) == (status == 201)
        problem(api.guess({"id": "Ł"}, "ABCD"), 404, "game-not-found")
        join = {"challenge": api.new_challenge(player, code="BFEB", colors="BE🔴F")}
        api.play(api.new_game(player, **join), "BFEB", headers=player)
        first, again = (api.post("/games", json=join, headers=keyed(1, player)) for _ in range(2))
        assert "🟩" in first.text == again.text


def in_locale(postgres, locale, encoding="UTF8"):
    options = f"LOCALE_PROVIDER icu ICU_LOCALE '{locale}' ENCODING '{encoding}' TEMPLATE template0"
    return LocalApi(postgres.new_database(options))


def test_pages_hold_each_row_once_where_aa_sorts_after_z(postgres, monkeypatch):
    ids = iter(f"{start}{number:030}" for number in range(99) for start in ("aa", "ab", "f0"))
    for module in ("bench.seed", "mastermind_api.duels.changes"):
        monkeypatch.setattr(f"{module}.new_id", lambda: next(ids))
    with in_locale(postgres, "da") as api:
        api.clock.set("2026-06-10T12:00Z")  # So that only their ids put the duels in order.
        players = seed.new_players(api.database_url, 30)
        path = f"/challenges/{seed.contest(api.database_url, players, 1)}/standings"
        rows = api.get(path).json()["items"]
        assert api.every_item(path, limit=2) == api.every_item(path, limit=7) == rows
        assert len(rows) == 30
        maker = api.new_player()
        duels = [api.post("/duels", headers=maker).json()["id"] for _ in range(9)]
        listed = api.every_item("/duels", maker, limit=2)
        assert [duel["id"] for duel in listed] == sorted(duels, reverse=True)


@pytest.mark.parametrize(
    ("locale", "encoding", "name", "parts"),
    [
        ("tr", "UTF8", "Ivan", ["Ivan", "ivan", "IVAN"]),
        ("tr", "UTF8", "İpek I\u015f\u0131k", ["ipek", "İPEK", "I\u015eIK", "\u0131\u015f\u0131k"]),
        ("fr", "LATIN1", "Haÿ", ["Haÿ", "HAŸ"]),
        ("de", "LATIN1", "Weiß µ", ["weiß µ", "WEISS"]),
    ],
)
def test_the_search_for_a_name_ignores_the_databases_locale(
    postgres, locale, encoding, name, parts
):
    with in_locale(postgres, locale, encoding) as api:
        api.new_player(name), api.new_player("Other")
        for part in parts:
            assert [row["name"] for row in api.every_item("/players", ADMIN, name=part)] == [name]
        assert api.every_item("/players", ADMIN, name="李") == []
