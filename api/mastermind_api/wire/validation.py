"""Pydantic's findings as sentences that say how to fix the request. They never echo a value."""

from collections.abc import Collection, Sequence
from difflib import get_close_matches
from typing import Any, TypeVar
from urllib.parse import quote

from pydantic import ValidationError

from mastermind_api.model.errors import InvalidRequest
from mastermind_api.wire.base import RequestBody

_MAX_FAULTS = 10
_MAX_NAME = 60


Body = TypeVar("Body", bound=RequestBody)


def validate(model: type[Body], fields: dict[str, Any]) -> Body:
    try:
        return model.model_validate(fields)
    except ValidationError as error:
        findings = [finding | {"loc": ("body", *finding["loc"])} for finding in error.errors()]
        raise invalid_request(findings, model.model_fields) from None


def invalid_request(findings: Sequence[Any], fields: Collection[str]) -> InvalidRequest:
    """Each finding's path starts with where its value was, such as `body` or `query`."""
    return InvalidRequest(*(_fault(f, f["loc"][1:], fields) for f in findings[:_MAX_FAULTS]))


def pointer(*path: object) -> str:
    """A JSON pointer in its form for URIs, as RFC 9457 shows it."""
    steps = (str(step)[:_MAX_NAME].replace("~", "~0").replace("/", "~1") for step in path)
    return "/".join(["#", *(quote(step, errors="replace") for step in steps)])


def _fault(finding: Any, path: Sequence[object], fields: Collection[str]) -> tuple[str, str]:
    name = ".".join(str(step)[:_MAX_NAME] for step in path) or "The body"
    match finding["type"]:
        case "extra_forbidden":
            detail = f"Unknown field {name!r}.{_known(name, fields) if len(path) == 1 else ''}"
        case "missing":
            detail = f"The field {name} is required."
        case "value_error":
            detail = f"{name} {finding['ctx']['error']}."
        case "bool_parsing" | "bool_type":
            detail = f"{name} must be true or false."
        case "model_type" | "model_attributes_type":
            detail = f"{name} must be a JSON object."
        case "string_unicode":
            detail = f"{name} holds text that is not valid Unicode."
        case _:
            detail = f"{name}: {finding['msg']}.".replace(": Input should", " must")
    return pointer(*path), detail


def _known(name: str, fields: Collection[str]) -> str:
    close = get_close_matches(name.lower(), list(fields), n=1)
    suggestion = f" Did you mean {close[0]}?" if close else ""
    return f"{suggestion} The fields are: {', '.join(fields) or 'none'}."
