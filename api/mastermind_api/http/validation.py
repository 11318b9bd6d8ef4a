"""Pydantic's findings as sentences that say how to fix the request. They never echo a value."""

from collections.abc import Collection, Sequence
from difflib import get_close_matches
from typing import Any
from urllib.parse import quote

from pydantic import ValidationError

from mastermind_api.model.errors import InvalidRequest
from mastermind_api.wire.base import RequestBody

_MAX_FAULTS = 10
_MAX_NAME = 60


def validate(model: type[RequestBody], fields: dict[str, Any]) -> RequestBody:
    try:
        return model.model_validate(fields)
    except ValidationError as error:
        findings = error.errors(include_url=False, include_input=False)[:_MAX_FAULTS]
        raise InvalidRequest(*(_fault(f, f["loc"], model.model_fields) for f in findings)) from None


def invalid_parameters(findings: Sequence[Any]) -> InvalidRequest:
    """From FastAPI, whose paths start with where the parameter was, such as `query`."""
    return InvalidRequest(*(_fault(finding, finding["loc"][1:], ()) for finding in findings))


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
        case "model_type":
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
