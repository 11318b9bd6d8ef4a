"""The body of every failure."""

from typing import Annotated

from pydantic import BaseModel, Field
from pydantic.json_schema import SkipJsonSchema

from mastermind_api.wire.base import open_enum
from mastermind_core.errors import Reason


class Fault(BaseModel):
    pointer: str = Field(description="The field, parameter or header, such as `#/code_size`.")
    detail: str


class Problem(BaseModel):
    """RFC 9457 problem details."""

    type: str
    title: str
    status: int
    detail: str = Field(description="What is wrong and how to fix it, for a person.")
    error: str = Field(description="A stable name, for a program.")
    errors: list[Fault] | SkipJsonSchema[None] = Field(None, description="With `invalid-request`.")
    reason: Annotated[str, open_enum(Reason)] | SkipJsonSchema[None] = Field(
        None,
        description="With `invalid-guess`, or `closed` for the join code of a closed challenge.",
    )
    attempt: int | SkipJsonSchema[None] = Field(
        None,
        description="With `contradictory-history`, the first entry that no code fits; with "
        "`stale-attempt`, the next attempt; with `contradicts_attempt`, that attempt.",
    )
