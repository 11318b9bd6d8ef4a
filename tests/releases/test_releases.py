"""Today's code against what each release stored, answered and offered. See record.py."""

import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import psycopg
import pytest
from sqlalchemy import MetaData

from bench import invariants
from mastermind_api import client
from mastermind_api.db.engine import connect
from mastermind_api.db.tables import metadata
from mastermind_api.db.urls import parse_url
from mastermind_api.wire.players import NewToken
from mastermind_core.standings import UNMARKED, fair_key
from tests.helpers import ADMIN, mastermind, sql
from tests.in_process import LocalApi
from tests.slow import sampled

REVISION = "SELECT version_num FROM alembic_version"
FOLDER = Path(__file__).parent
RELEASES = sorted(path.parent.name for path in FOLDER.glob("*/replies.jsonl"))


@pytest.fixture(params=RELEASES)
def release(request):
    return lambda name: (FOLDER / request.param / name).read_text(encoding="utf-8")


@pytest.fixture
def released_database(release, empty_database, backend):
    dump = release(f"{backend}.sql")
    if backend == "sqlite":
        with closing(sqlite3.connect(empty_database.removeprefix("sqlite:///"))) as file:
            file.executescript(dump)
    else:
        with psycopg.connect(empty_database) as connection:
            connection.execute(dump)
    return empty_database


@pytest.fixture
def upgraded(released_database):
    """Its clock stands where the recording ended, so no key has expired and no game is overdue."""
    api = LocalApi(released_database)
    ((api.clock.moment,),) = sql(released_database, "SELECT max(updated_at) FROM games")
    with api:
        yield api


def only_fields_of(old, new):
    """`new`, less the fields that were added since `old`."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {name: only_fields_of(old[name], new[name]) for name in old if name in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(only_fields_of, old, new))
    return new


def without_ranges(fields):
    """They are worked out on each read, and 0.3.0's were too narrow."""
    return {name: value for name, value in fields.items() if not name.endswith("_interval")}


def contents(url, schema=None):
    """By default of every table that it has, the one with its schema's revision too."""
    with connect(parse_url(url), writes=False) as connection:
        if schema is None:
            (schema := MetaData()).reflect(connection)
        return {
            name: {frozenset(row.items()) for row in connection.execute(table.select()).mappings()}
            for name, table in schema.tables.items()
        }


@pytest.mark.parametrize("release", sampled(RELEASES[:1], RELEASES[1:]), indirect=True)
def test_a_backup_keeps_its_schema_and_a_copy_is_upgraded(
    released_database, new_database, backend, tmp_path
):
    before, file = contents(released_database), tmp_path / "backup.db"
    mastermind("backup", file, database_url=released_database).check_returncode()
    target = new_database("sqlite" if backend == "postgresql" else "postgresql", empty=True)
    mastermind("copy", target, database_url=released_database).check_returncode()
    assert contents(f"sqlite:///{file}") == contents(released_database) == before

    ((old,),), ((new,),) = (sql(url, REVISION) for url in (released_database, target))
    said = mastermind("migrate", database_url=released_database).stdout
    assert said.startswith(
        f"The schema was {new} already"
        if old == new
        else f"Upgraded the schema from {old} to {new}"
    )
    assert contents(target, metadata) == contents(released_database, metadata)


def test_a_releases_data_opens_whole_its_keys_replay_and_play_goes_on(release, upgraded):
    assert invariants.broken_rules(upgraded.database_url) == []
    exchanges = list(map(json.loads, release("replies.jsonl").splitlines()))
    for exchange in exchanges:
        request, old = exchange["request"], exchange["body"]
        reply = upgraded.request(**request)
        assert reply.status_code == exchange["status"], request
        assert exchange["headers"].items() <= dict(reply.headers).items(), request
        if "Idempotency-Key" in (request["headers"] or ()):
            assert (reply.text, reply.headers["idempotent-replayed"]) == (
                old.rstrip() + "\n",
                "true",
            )
        elif reply.is_error:
            assert reply.json()["error"] == json.loads(old)["error"], request
        elif "json" in reply.headers.get("content-type", ""):
            released = json.loads(old, object_hook=without_ranges)
            assert only_fields_of(released, reply.json()) == released, request
        else:
            assert reply.text == old, request

    assert [row["name"] for row in upgraded.every_item("/players", ADMIN, name="OË")] == ["Zoë 李"]
    game = next(json.loads(e["body"]) for e in exchanges if e["request"]["url"] == "/games")
    won = upgraded.play(game, "BFEB")
    assert (won["status"], won["attempts"], won["hints_used"]) == ("won", 2, 1)
    assert upgraded.play(upgraded.new_game(), "ABCD")["attempts"] == 1


@pytest.mark.parametrize("release", ["03d8a87", "ebdc497"], indirect=True)
def test_challenges_from_before_contests_get_standings(upgraded):
    hosted = [c for c in upgraded.every_item("/challenges", ADMIN) if "daily" not in c["id"]]
    found = {
        (challenge["host_id"] is not None, *list(row.values())[2:], row["rank"])
        for challenge in hosted
        for row in upgraded.every_item(f"/challenges/{challenge['id']}/standings")
    }
    assert found >= {
        (True, "Rival", 1, 1, 1, 2, 1),
        (False, "Rival", 1, 1, 1, 1, 1),
        (False, "Zoë 李", 1, 1, 1, 1, 1),
        (False, "Rival", 1, 0, 0, 0, 1),
    }
    assert not any(has_host and name == "Zoë 李" for has_host, name, *_ in found)


@pytest.mark.parametrize("release", ["cce2154"], indirect=True)
def test_stored_entrants_keep_their_names_and_have_todays_fair_standings(upgraded):
    sql(upgraded.database_url, "UPDATE players SET name = 'Changed'")
    contest = next(c for c in upgraded.every_item("/challenges", ADMIN) if c["waiting"])
    assert [
        row["name"] for row in upgraded.every_item(f"/challenges/{contest['id']}/standings")
    ] == ["Jo"]
    keys = sql(upgraded.database_url, "SELECT DISTINCT fair_standing FROM entrants")
    assert {key for (key,) in keys} == {None, UNMARKED, fair_key(0, None)}


@pytest.mark.parametrize("release", ["cce2154"], indirect=True)
def test_a_stored_late_win_leaves_its_dailys_leaderboard(upgraded):
    (game,) = upgraded.every_item("/games", ADMIN, challenge="daily-2026-03-01", status="won")
    assert upgraded.every_item(f"/challenges/{game['challenge']}/leaderboard") == []


def test_the_client_reads_a_releases_kept_replies(release):
    """A retry that crosses an upgrade gets one, without the fields that were added since."""
    models = {"guesses": client.GuessResult, "hints": client.Hint, "exchange": NewToken}
    models |= {"games": client.Game, "challenges": client.Challenge}
    for exchange in map(json.loads, release("replies.jsonl").splitlines()):
        if "Idempotency-Key" in (exchange["request"]["headers"] or ()):
            model = models.get(exchange["request"]["url"].rpartition("/")[2], client.Duel)
            assert model.model_validate_json(exchange["body"])


def offers(document):
    """An OpenAPI document as a set of `(place, fact)`, however its schemas are named."""

    def facts(place, schema):
        if "$ref" in schema:
            yield from facts(place, document["components"]["schemas"][schema["$ref"].split("/")[3]])
        if "type" in schema:
            yield place, f"type {schema['type']}"
        yield from ((place, f"value {value}") for value in schema.get("enum", ()))
        yield from ((f"{place}.{name}", "required") for name in schema.get("required", ()))
        for option in schema.get("anyOf", ()):
            yield from facts(place, option)
        for name, field in schema.get("properties", {}).items():
            yield from facts(f"{place}.{name}", field)
        if "items" in schema:
            yield from facts(f"{place}[]", schema["items"])

    def message(place, described):
        yield place, "required" if described.get("required") else "exists"
        yield from facts(place, described.get("schema", {}))
        yield from ((f"{place} {name}", "exists") for name in described.get("headers", ()))
        for media_type, content in described.get("content", {}).items():
            yield from message(f"{place} {media_type}", content)

    found = set()
    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            route = f"{method} {path}"
            found.add((route, operation["operationId"]))
            for parameter in operation.get("parameters", ()):
                found.update(message(f"to {route} {parameter['name']}", parameter))
            found.update(message(f"to {route} body", operation.get("requestBody", {})))
            for status, response in operation["responses"].items():
                found.update(message(f"from {route} {status}", response))
    return found


def test_a_releases_routes_and_fields_are_still_there_and_no_stricter(release, sqlite_api):
    old = json.loads(release("openapi.json"))
    new = sqlite_api.get("/openapi.json").json()
    named = {name for name in old["components"]["schemas"] if not name.endswith("Event")}
    assert named <= set(new["components"]["schemas"])
    # Releases typed a stream's items as whole events, though generated clients yield their data.
    old["paths"] = json.loads(re.sub(r'(/schemas/\w+)Event"', r'\1"', json.dumps(old["paths"])))
    released, today = offers(old), offers(new)
    assert released - today == set()
    places = {place for place, _ in released}
    typed = {place for place, fact in released if fact.startswith("type")}
    for place, fact in today - released:
        if place.startswith("from") and fact.startswith("type"):
            assert place not in typed, f"{place} can now be of {fact}"
        if place.startswith("to") and fact == "required":
            parent = place.rpartition("." if "." in place else " ")[0]
            assert parent not in places, f"{place} is now required"
            assert f"{parent} body" not in places, f"{place} is now required"
