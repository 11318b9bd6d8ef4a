import subprocess
import sys
from pathlib import Path

import jsonschema
from openapi_spec_validator import OpenAPIV31SpecValidator

from mastermind_api.http.problems import PROBLEM_TYPES
from tests.helpers import ROOT, Api, events


def test_the_document_is_valid(sqlite_api):
    errors = OpenAPIV31SpecValidator(sqlite_api.get("/openapi.json").json()).iter_errors()
    assert [error.message[:200] for error in errors] == []


def test_generated_clients_get_named_types(sqlite_api):
    document = sqlite_api.get("/openapi.json").json()
    schemas = document["components"]["schemas"]
    for name in ("Game", "GameSummary", "GuessResult", "WatchedGame"):
        assert schemas[name]["properties"]["status"] == {"$ref": "#/components/schemas/Status"}
    assert set(schemas["ProblemCode"]["enum"]) == {kind.error for kind in PROBLEM_TYPES.values()}


def test_a_streams_items_are_typed_as_the_data_that_generated_clients_yield(sqlite_api):
    document, host = sqlite_api.get("/openapi.json").json(), sqlite_api.new_player()
    game = sqlite_api.new_game()
    for route, subject, name in [
        ("/games/{id}", game["id"], "game"),
        ("/watch/{watch_id}", game["watch_id"], "game"),
        ("/challenges/{id}", sqlite_api.new_challenge(host), "standings"),
        ("/duels/{id}", sqlite_api.post("/duels", headers=host).json()["id"], "duel"),
    ]:
        content = document["paths"][f"{route}/events"]["get"]["responses"]["200"]["content"]
        schema = content["text/event-stream"]["schema"] | {"components": document["components"]}
        with events(sqlite_api, route.format(id=subject, watch_id=subject), name) as stream:
            jsonschema.validate(next(stream)[1], schema)


def test_every_field_of_a_reply_is_required_as_it_is_always_sent(sqlite_api):
    schemas = sqlite_api.get("/openapi.json").json()["components"]["schemas"]
    replies = {
        name: schema
        for name, schema in schemas.items()
        if "properties" in schema and "additionalProperties" not in schema  # As in requests.
    }
    optional = {
        name: missing
        for name, schema in replies.items()
        if (missing := schema["properties"].keys() - schema.get("required", ()))
    }
    assert {"Game", "Challenge", "Duel"} <= replies.keys()
    assert optional == {"Problem": {"errors", "reason", "attempt"}}


def test_only_operations_that_need_a_token_ask_for_one(sqlite_api):
    asking = {op["operationId"] for _, _, op in sqlite_api.operations() if op.get("security")}
    assert asking == {
        *("list_games", "create_challenge", "get_me", "rename_me", "delete_me", "delete_player"),
        *("list_challenges", "list_hosted_games", "update_challenge", "delete_challenge"),
        *("remove_entrant", "create_duel", "join_duel", "ask_for_rematch", "list_duels"),
        *("delete_duel", "create_token", "revoke_other_tokens", "list_players", "rename_player"),
        *("revoke_token", "create_token_for", "enter_challenge", "restore_entrant"),
        *("list_removed_entrants", "exchange_token", "give_join_code", "get_report"),
        *("rename_entrant", "hand_over", "list_dailies", "create_user", "list_users"),
        *("create_group", "list_groups", "update_group", "delete_group"),
        *("join_group", "remove_member"),
    }
    assert {} in sqlite_api.get("/openapi.json").json()["security"]


def test_creating_a_game_comes_first(sqlite_api):
    assert sqlite_api.operations()[0][:2] == ("POST", "/games")


def test_every_operation_is_named_and_described(sqlite_api):
    operations = [operation for _, _, operation in sqlite_api.operations()]
    assert len({operation["operationId"] for operation in operations}) == len(operations)
    assert all(op["description"] and op["operationId"].count("_") <= 2 for op in operations)


def test_every_problem_is_in_the_document_and_the_manual(sqlite_api):
    document, manual = sqlite_api.get("/openapi.json").text, (ROOT / "docs/api.md").read_text()
    names = {kind.error for kind in PROBLEM_TYPES.values()}
    assert {name for name in names if f"`{name}`" not in document} == {"method-not-allowed"}
    assert all(f"`{name}`" in manual for name in names)
    assert "ValidationError" not in document


def test_schemathesis_finds_no_reply_that_breaks_the_document(shared_server, tmp_path, effort):
    server = shared_server("postgresql")  # It refuses more than SQLite does.
    with Api(server.url) as api:
        token = api.new_player()["Authorization"]
    checks = "not_a_server_error,status_code_conformance,content_type_conformance,"
    checks += "response_headers_conformance,response_schema_conformance,use_after_free"
    # Left out: the checks that valid input is accepted and invalid input refused. A schema can
    # tell neither which guesses fit a game nor all the lenient spellings of a field.
    command = [
        Path(sys.executable).with_name("schemathesis"),
        *("run", f"{server.url}/openapi.json", "--checks", checks, "--seed", "1"),
        *effort(("--max-examples", "3", "--phases", "examples,fuzzing"), ("--max-examples", "12")),
        *("--generation-database", "none"),
        *("--header", f"Authorization: {token}"),
        # A stream never ends, and the others would void the token.
        *("--exclude-operation-id-regex", "^(stream_.*|delete_me|(revoke|exchange)_token)$"),
    ]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stdout
