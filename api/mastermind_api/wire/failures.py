"""The body of every failure."""

from pydantic import BaseModel, Field
from pydantic.json_schema import SkipJsonSchema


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
    attempt: int | SkipJsonSchema[None] = Field(
        None, description="With `contradictory-history`: the first entry that no code fits."
    )
