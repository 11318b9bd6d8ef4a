"""What all request and reply models share: field types that take input as people send it."""

import re
from enum import StrEnum
from typing import Annotated, Any

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    PlainValidator,
    WithJsonSchema,
    model_validator,
)

from mastermind_core.notation import MAX_TYPED, narrow

_WHOLE_NUMBER = re.compile(r"\s*([+-]?[0-9]{1,100})(\.0*)?\s*")
_MAX_FIELDS = 50


class RequestBody(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    @model_validator(mode="before")
    @classmethod
    def _tidy(cls, given: object) -> object:
        if isinstance(given, dict):
            if len(given) > _MAX_FIELDS:  # Before a finding is made for each.
                raise ValueError("has far too many fields")
            # Forms, and serialisers such as Unity's, leave a field unset with a blank.
            for name, field in cls.__pydantic_fields__.items():
                value = given.get(name)
                if isinstance(value, str) and not value.strip() and not field.is_required():
                    given = given | {name: None}
        return given


class ReplyBody(BaseModel):
    """A reply. It ignores unknown fields, so the client can read those of a newer server."""

    model_config = ConfigDict(frozen=True)


def _whole_number(value: object) -> object:
    if isinstance(value, str) and (match := _WHOLE_NUMBER.fullmatch(narrow(value))):
        return int(match[1])
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if type(value) is not int:  # A bool is an int to Python.
        raise ValueError("must be a whole number, such as 4")
    return value


def _optional(value: object) -> object:
    """A form can only spell null as text."""
    if isinstance(value, str):
        word = narrow(value).strip().lower()
        return None if word == "null" else word
    return value


def _typed_code(value: object) -> str | list[str]:
    # Digits pass as text, so that the core's refusal says which letters to use.
    if isinstance(value, str):
        return value
    if type(value) is int:
        return str(value)
    if isinstance(value, list):
        items = value[: MAX_TYPED + 1]  # Enough for the core to refuse.
        if all(type(item) in (str, int) for item in items):
            return [str(item) for item in items]
    raise ValueError('must be letters, such as "ABCD" or ["A", "B", "C", "D"]')


AS_WHOLE_NUMBER = BeforeValidator(_whole_number)
AS_OPTIONAL = BeforeValidator(_optional)

TypedCode = Annotated[str | list[str], PlainValidator(_typed_code, str | list[str])]


def open_enum(values: type[StrEnum]) -> Any:
    """Lists today's values in OpenAPI, yet lets the client read one that is added later."""
    listed = [member.value for member in values]
    return WithJsonSchema({"type": "string", "enum": listed, "x-name": values.__name__})
