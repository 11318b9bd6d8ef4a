"""A call is written once, as steps that do no input or output. Each client carries them out."""

from collections.abc import Generator
from typing import Any, Generic, NamedTuple, TypeVar

import httpx

T = TypeVar("T")


class Send(NamedTuple):
    """Answered with the response. That of a `stream` is left unread, if it is a 200."""

    request: httpx.Request
    stream: bool = False


class ReadLine(NamedTuple):
    """Answered with the open stream's next line, or None at its end."""


class Pause(NamedTuple):
    seconds: float


class Give(NamedTuple, Generic[T]):
    """The next item of an iterator."""

    item: T


Step = Send | ReadLine | Pause
Steps = Generator[Step, Any, T]
Items = Generator[Step | Give[T], Any, None]
