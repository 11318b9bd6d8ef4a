"""For routes that give a spreadsheet as well as JSON."""

from typing import Annotated, Any, Literal

from fastapi import Query, Response

from mastermind_api.http.call import Call
from mastermind_api.wire.base import AS_OPTIONAL

_CSV = "text/csv"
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


def download(name: str, file: bytes) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(file, headers=headers, media_type=_CSV)
