"""What FastAPI cannot see in a route's signature: its problems, token and retry headers."""

from functools import cache
from itertools import groupby
from typing import Any, Literal

from fastapi import FastAPI
from pydantic import BaseModel
from pydantic.json_schema import models_json_schema

from mastermind_api import errors
from mastermind_api.http.problems import MEDIA_TYPE, PROBLEM_TYPES, ProblemType
from mastermind_api.http.routing import MAX_KEY_LENGTH
from mastermind_api.wire.failures import Problem

Json = dict[str, Any]

_SCHEMAS = "#/components/schemas/"
_BODY_ERRORS = [errors.MalformedBody, errors.BodyTooLarge, errors.InvalidRequest]
_SCHEMES = {
    "token": {"type": "http", "scheme": "bearer", "description": "From `POST /players`."},
    "token_header": {
        "type": "apiKey",
        "in": "header",
        "name": "Mastermind-Token",
        "description": "The same token, where a proxy's login takes `Authorization`.",
    },
}
_TOKENS: list[Json] = [{scheme: []} for scheme in _SCHEMES]
CHANGE_ERRORS = (errors.GameNotFound, errors.TokenRequired, errors.NotYourGame)
_KEY = {
    "name": "Idempotency-Key",
    "in": "header",
    "schema": {"type": "string", "minLength": 1, "maxLength": MAX_KEY_LENGTH},
    "description": "Makes a retry safe: the same key and body give the first reply again, for "
    "24 hours. Use a random UUID; a new game without a token must.",
}
_USER = {
    "name": "Mastermind-User",
    "in": "header",
    "schema": {"type": "string"},
    "description": "With a bot's token: the `external_id` of the user whose request this is.",
}


def _header(name: str, description: str) -> Json:
    return {name: {"description": description, "schema": {"type": "string"}}}


LOCATION = _header("Location", "The path of what was made.")
_REPLAYED = _header("Idempotent-Replayed", "`true` if this is the reply to an earlier request.")
_RETRY_AFTER = _header("Retry-After", "Seconds to wait.")
_HEADERS = {401: _header("WWW-Authenticate", "`Bearer`."), 429: _RETRY_AFTER, 503: _RETRY_AFTER}


def describe(
    *refusals: type[Exception],
    token: Literal["optional", "required", "unread"] = "optional",
    retries: bool = False,
    event: type[BaseModel] | None = None,
) -> Json:
    """For a route's `openapi_extra`. `event` is what each event of a stream holds."""
    extra: Json = {}
    named = [*refusals, errors.RateLimited, errors.InternalError, errors.Unavailable]
    if token != "optional":
        extra["security"] = _TOKENS if token == "required" else []
    if token != "unread":
        named += [errors.InvalidToken, errors.TokenRequired, errors.UnknownUser]
        extra["parameters"] = [_USER]
    if event is not None:
        extra["x-event"] = event.__name__
    if retries:
        extra["parameters"].append(_KEY)
        named.append(errors.IdempotencyKeyReused)
    return {**extra, "x-problems": [PROBLEM_TYPES[error].error for error in named]}


def install(app: FastAPI) -> None:
    """The document is made when it is first asked for, which keeps a start quick."""
    generate = app.openapi

    @cache
    def document() -> Json:
        _complete(generated := generate())
        return generated

    app.openapi = document  # type: ignore[method-assign]


def _complete(document: Json) -> None:
    """Put our problems in the place of FastAPI's validation errors, which are never sent."""
    schemas = document["components"]["schemas"]
    del schemas["HTTPValidationError"], schemas["ValidationError"]
    _, problem = models_json_schema([(Problem, "validation")], ref_template=_SCHEMAS + "{model}")
    schemas.update(problem["$defs"])
    codes = {
        "enum": [each.error for each in PROBLEM_TYPES.values()],
        "x-name": "ProblemCode",
    }
    schemas["Problem"]["properties"]["error"] |= codes
    for schema in list(schemas.values()):
        for field in schema.get("properties", {}).values():
            _tidy_field(field, schemas)
    document["components"]["securitySchemes"] = _SCHEMES
    # Set globally: generated clients require a token for any operation with its own security.
    document["security"] = [{}, *_TOKENS]
    for operations in document["paths"].values():
        for method, operation in operations.items():
            _complete_operation(method, operation)
            if data := operation.pop("x-event", None):
                # A generated client yields each event's data or, if it cannot, the whole text.
                schema = {"anyOf": [{"$ref": _SCHEMAS + data}, {"type": "string"}]}
                operation["responses"]["200"]["content"] = {"text/event-stream": {"schema": schema}}


def _tidy_field(field: Json, schemas: Json) -> None:
    # Drop titles and null defaults, which only clutter generated clients.
    field.pop("title", None)
    if field.get("default", ...) is None:
        del field["default"]
    if name := field.pop("x-name", None):  # Name each enum, so that clients get one type for it.
        schemas[name] = {"title": name, "type": field.pop("type"), "enum": field.pop("enum")}
        field["$ref"] = _SCHEMAS + name


def _complete_operation(method: str, operation: Json) -> None:
    responses, names = operation["responses"], set(operation.pop("x-problems", ()))
    responses.pop("422", None)
    if method in ("post", "patch") or "requestBody" in operation:
        names |= {PROBLEM_TYPES[error].error for error in _BODY_ERRORS}
    if _KEY in operation.get("parameters", ()):
        for success in responses.values():
            success.setdefault("headers", {}).update(_REPLAYED)
    types = (each for each in PROBLEM_TYPES.values() if each.error in names)
    for status, group in groupby(types, key=lambda each: each.status):
        responses[str(status)] = _response(status, list(group))


def _response(status: int, types: list[ProblemType]) -> Json:
    examples = {
        each.error: {"value": each.problem(f"{each.title}.").model_dump(exclude_none=True)}
        for each in types
    }
    return {
        "description": " ".join(f"`{each.error}`: {each.title}." for each in types),
        "content": {MEDIA_TYPE: {"schema": {"$ref": f"{_SCHEMAS}Problem"}, "examples": examples}},
        **({"headers": _HEADERS[status]} if status in _HEADERS else {}),
    }
