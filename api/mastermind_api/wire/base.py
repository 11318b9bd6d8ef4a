"""What all request and reply models share: fields that take input as people send it, and refusals
that say how to fix it.
"""

import re
from collections.abc import Collection, Sequence
from difflib import get_close_matches
from enum import StrEnum
from typing import Annotated, Any, TypeVar
from urllib.parse import quote

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainValidator,
    ValidationError,
    WithJsonSchema,
    model_validator,
)

from mastermind_api.errors import InvalidRequest
from mastermind_core.notation import MAX_TYPED
from mastermind_core.text import narrow

_WHOLE_NUMBER = re.compile(r"\s*([+-]?[0-9]{1,100})(\.0*)?\s*")
_MAX_FIELDS = 50
Next = Annotated[str | None, Field(description="The `cursor` of the next page, or null.")]
_MAX_FAULTS = 10
_MAX_NAME = 60


class RequestBody(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    @model_validator(mode="before")
    @classmethod
    def _tidy(cls, given: object) -> object:
        if isinstance(given, dict):
            if len(given) > _MAX_FIELDS:  # Refuse early, to avoid building an error for each.
                raise ValueError("has far too many fields")
            # Forms, and serialisers such as Unity's, leave a field unset with a blank.
            for name, value in given.items():
                field = cls.__pydantic_fields__.get(name)
                if (
                    field
                    and isinstance(value, str)
                    and not value.strip()
                    and not field.is_required()
                ):
                    given = given | {name: None}
        return given


class ReplyBody(BaseModel):
    """A reply. It ignores unknown fields, so the client can read those of a newer server."""

    # Every field is always sent. A field has a default only if a kept reply can lack it: a retry
    # that crosses an upgrade gets the reply that the older release stored.
    model_config = ConfigDict(frozen=True, json_schema_serialization_defaults_required=True)


def _whole_number(value: object) -> object:
    if isinstance(value, str) and (match := _WHOLE_NUMBER.fullmatch(narrow(value))):
        return int(match[1])
    if type(value := _without_point(value)) is not int:  # Not isinstance, which would accept True.
        raise ValueError("must be a whole number, such as 4")
    return value


def _optional(value: object) -> object:
    """In a form, null can only be sent as the word."""
    if isinstance(value, str):
        word = narrow(value).strip().lower()
        return None if word == "null" else word
    return value


def _typed_code(value: object) -> str | list[str]:
    if isinstance(value, list):
        items = value[: MAX_TYPED + 1]  # One too many, so that the core refuses it.
        if all(type(item) in (str, int) for item in items):
            return list(map(_as_text, items))
    elif type(value := _without_point(value)) in (str, int):
        return _as_text(value)
    raise ValueError('must be letters, such as "ABCD" or ["A", "B", "C", "D"]')


def _as_text(value: object) -> str:
    # With a true minus sign, as a hyphen would be skipped as a separator.
    return value if isinstance(value, str) else str(value).replace("-", "\u2212")


def _without_point(value: object) -> object:
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _colors(value: object) -> object:
    """A number is let through, so that the core can refuse it with a pointer to `nb_colors`."""
    if isinstance(value, list) and all(type(item) in (str, int) for item in value[:MAX_TYPED]):
        return value
    if isinstance(value, str):
        return None if value == "null" else value
    if type(value := _without_point(value)) is int:
        return value
    raise ValueError('must be text or a list, such as "RGBY" or [1, 2, 3]')


def _names(value: object) -> object:
    if isinstance(value, list) and all(isinstance(item, str) for item in value[:MAX_TYPED]):
        return value
    if isinstance(value, str):
        return None if value == "null" else value
    raise ValueError('must be words, such as "red,green" or ["red", "green"]')


AS_WHOLE_NUMBER = BeforeValidator(_whole_number)
AS_OPTIONAL = BeforeValidator(_optional)

TypedCode = Annotated[str | list[str], PlainValidator(_typed_code, str | int | list[str | int])]
Colors = Annotated[Any, PlainValidator(_colors, str | list[str | int])]
ColorNames = Annotated[Any, PlainValidator(_names, str | list[str])]
Seed = Annotated[Any, PlainValidator(_without_point, str | int)]  # The core checks it.


def open_enum(values: type[StrEnum]) -> Any:
    """Lists today's values in OpenAPI, yet lets the client read one that is added later."""
    listed = [member.value for member in values]
    return WithJsonSchema({"type": "string", "enum": listed, "x-name": values.__name__})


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
