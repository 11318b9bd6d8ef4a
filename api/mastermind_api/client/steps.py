"""A call is written once, as steps that do no input or output. Each client carries them out."""

from collections.abc import Generator
from typing import Any, Generic, NamedTuple, TypeVar

import httpx

T = TypeVar("T")


class Send(NamedTuple):
    """Asks for a request to be sent, and gets its response. A stream's body is left unread."""

    request: httpx.Request
    stream: bool = False


class ReadLine(NamedTuple):
    """Asks for the open stream's next line, and gets it, or None at the end."""


class Pause(NamedTuple):
    seconds: float


class Give(NamedTuple, Generic[T]):
    """The next item of an iterator."""

    item: T


Step = Send | ReadLine | Pause
Steps = Generator[Step, Any, T]
Items = Generator[Step | Give[T], Any, None]
