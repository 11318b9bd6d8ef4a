"""For routes that give a spreadsheet as well as JSON."""

import re
import unicodedata
from typing import Annotated, Any, Literal
from urllib.parse import quote

from fastapi import Query, Response

from mastermind_api.http.routing import Call
from mastermind_api.wire.base import AS_OPTIONAL

_CSV = "text/csv"
_NOT_IN_A_NAME = re.compile(r'[\s/\\:*?"<>|%;.]+')  # They mean something in a path or a header.
OR_CSV: dict[int | str, dict[str, Any]] = {200: {"content": {_CSV: {"schema": {"type": "string"}}}}}
Format = Annotated[
    Literal["json", "csv"] | None,
    Query(description="`csv` gives every row, as `Accept: text/csv` does."),
    AS_OPTIONAL,
]
Delimiter = Annotated[
    Literal["comma", "semicolon", "tab"] | None,
    Query(description="For the CSV, by default `comma`. Much of Europe needs `semicolon`."),
    AS_OPTIONAL,
]


def is_wanted(call: Call, format: Format) -> bool:
    return format == "csv" or (format is None and call.prefers(_CSV))


def download(title: str | None, kind: str, file: bytes) -> Response:
    """A file with a name such as `Class 7b report.csv`."""
    whole = f"{title or ''} {kind}"
    # For clients that do not read `filename*`, such as `curl -OJ`.
    in_ascii = unicodedata.normalize("NFKD", whole).encode("ascii", "ignore").decode()
    name, plain = (f"{_NOT_IN_A_NAME.sub(' ', text).strip()}.csv" for text in (whole, in_ascii))
    named = f"attachment; filename=\"{plain}\"; filename*=UTF-8''{quote(name)}"
    return Response(file, headers={"Content-Disposition": named}, media_type=_CSV)
