"""What all request and reply models share: field types that take input as people send it."""

import re
from enum import StrEnum
from typing import Annotated, Any

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainValidator,
    WithJsonSchema,
    model_validator,
)

from mastermind_core.notation import MAX_TYPED
from mastermind_core.text import narrow

_WHOLE_NUMBER = re.compile(r"\s*([+-]?[0-9]{1,100})(\.0*)?\s*")
_MAX_FIELDS = 50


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

    # Every field is always sent. Defaults only let the client read an older release's replay.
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
Next = Annotated[str | None, Field(description="The `cursor` of the next page, or null.")]


def open_enum(values: type[StrEnum]) -> Any:
    """Lists today's values in OpenAPI, yet lets the client read one that is added later."""
    listed = [member.value for member in values]
    return WithJsonSchema({"type": "string", "enum": listed, "x-name": values.__name__})
