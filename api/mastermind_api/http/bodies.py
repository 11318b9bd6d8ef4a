"""Request bodies as people send them, whatever their Content-Type says."""

import json
import re
from collections.abc import Iterable
from io import BytesIO
from typing import Any
from urllib.parse import parse_qsl

from multipart import MultipartError, MultipartParser, parse_options_header
from starlette.types import Receive, Scope

from mastermind_api.errors import BodyTooLarge, InvalidRequest, MalformedBody

METHODS_WITH_A_BODY = ("POST", "PUT", "PATCH")
MAX_BYTES = 256 * 1024
MAX_DEPTH = 16
MAX_VALUES = 32_000  # Enough for the longest history, with each guess sent as a list.
MAX_FORM_FIELDS = 128

_FORM_START = re.compile(r"[A-Za-z_][\w.%\[\]-]*=")
_FIRST_BOUNDARY = re.compile(rb"\s*--(\S{1,70})\r\n")
_COMPRESSION = re.compile(rb"gzip|deflate|br|zstd|compress", re.IGNORECASE)
_ADVICE = (
    'Send JSON such as {"guess": "ABCD"}, or a form such as guess=ABCD, '
    "which needs no quotes in any shell."
)


async def read_fields(scope: Scope, receive: Receive) -> dict[str, Any]:
    """The fields of a JSON object or of a form. No body has none."""
    headers: dict[bytes, bytes] = dict(scope["headers"])
    body = await _receive(receive, int(headers.get(b"content-length", 0)))
    if not body and b"upgrade" in headers and b"transfer-encoding" in headers:
        raise _not_received()
    try:
        return _parse(body, headers.get(b"content-type", b""))
    except MalformedBody:
        # Checked only after parsing fails: some clients send the header with a plain body.
        if _COMPRESSION.search(headers.get(b"content-encoding", b"")) or body[:2] == b"\x1f\x8b":
            raise MalformedBody(
                "The body is compressed, and no Content-Encoding is supported. Send it as it is."
            ) from None
        raise


async def _receive(receive: Receive, announced: int) -> bytes:
    """Stops at the limit, whether or not a length was announced."""
    body = bytearray()
    while max(announced, len(body)) <= MAX_BYTES:
        message = await receive()
        body += message.get("body", b"")
        if not message.get("more_body") and len(body) <= MAX_BYTES:
            if message["type"] == "http.disconnect" or len(body) < announced:
                raise _not_received()
            return bytes(body)
    raise BodyTooLarge(f"The body is larger than the limit of {MAX_BYTES // 1024} KiB.")


def _not_received() -> MalformedBody:
    return MalformedBody(
        "The body that was announced did not arrive. If the request offers an Upgrade to HTTP/2, "
        "something on its way may have dropped it: send plain HTTP/1.1."
    )


def _parse(body: bytes, content_type: bytes) -> dict[str, Any]:
    if b"--" in body and (boundary := _boundary(body, content_type)):
        return _parse_multipart(body, boundary)
    text = _text(body).strip()
    if text in ("", "null"):
        return {}
    return _parse_form(text) if _FORM_START.match(text) else _parse_json(text)


def _text(raw: bytes) -> str:
    try:
        return raw.decode(json.detect_encoding(raw))
    except UnicodeDecodeError:
        raise MalformedBody(f"The body is not text in UTF-8 or UTF-16. {_ADVICE}") from None


def _boundary(body: bytes, content_type: bytes) -> bytes | None:
    """The multipart boundary: from Content-Type or, if a script left it out there, the body."""
    named: str = parse_options_header(content_type.decode("latin-1"))[1].get("boundary", "")
    if named and b"--" + (boundary := named.encode("latin-1")) in body:
        return boundary
    return first[1] if (first := _FIRST_BOUNDARY.match(body)) else None


def _parse_multipart(body: bytes, boundary: bytes) -> dict[str, Any]:
    try:
        parts = MultipartParser(
            BytesIO(body), boundary, part_limit=MAX_FORM_FIELDS, spool_limit=MAX_BYTES
        )
        return _form_fields((part.name, _text(part.raw)) for part in parts)
    except MultipartError as error:
        raise MalformedBody(f"The multipart form cannot be read ({error}). {_ADVICE}") from None


def _parse_form(text: str) -> dict[str, Any]:
    if text.count("&") >= MAX_FORM_FIELDS:
        raise BodyTooLarge(f"The form has more than {MAX_FORM_FIELDS} fields.")
    try:
        return _form_fields(parse_qsl(text, keep_blank_values=True, errors="strict"))
    except UnicodeDecodeError:
        raise MalformedBody(f"The form's %-escapes are not UTF-8. {_ADVICE}") from None


def _form_fields(pairs: Iterable[tuple[str, str]]) -> dict[str, Any]:
    values: dict[str, list[str]] = {}
    for name, value in pairs:
        values.setdefault(name.strip().removesuffix("[]"), []).append(value)
    # A form sends a list by repeating a name. A blank value means that the field is not set.
    return {name: given if len(given) > 1 else given[0] or None for name, given in values.items()}


def _one_value_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        for name, value in pairs:
            if fields[name] != value:
                raise MalformedBody(f"The field {name[:40]!r} has two values. Send one.")
    return fields


_decode = json.JSONDecoder(object_pairs_hook=_one_value_each).decode


def _parse_json(text: str) -> dict[str, Any]:
    if len(text) > MAX_VALUES and sum(map(text.count, ",]}")) > MAX_VALUES:
        raise BodyTooLarge(f"The body holds more than {MAX_VALUES:,} values.")
    try:
        value = _decode(text)
        too_deep = text.count("{") + text.count("[") > MAX_DEPTH and _is_too_deep(value)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise MalformedBody(f"The body is not JSON ({error.msg}: {where}). {_ADVICE}") from None
    except ValueError:
        raise MalformedBody("The body holds a number that is too long to read.") from None
    except RecursionError:
        too_deep = True
    if too_deep:
        raise MalformedBody(f"The body is nested more than {MAX_DEPTH} deep.")
    if not isinstance(value, dict):
        raise InvalidRequest(("#", f"The body must be a JSON object. {_ADVICE}"))
    return value


def _is_too_deep(value: object) -> bool:
    level = [value]
    for _ in range(MAX_DEPTH):
        groups = (
            v.values() if isinstance(v, dict) else v for v in level if isinstance(v, dict | list)
        )
        level = [child for group in groups for child in group]
    return any(isinstance(child, dict | list) for child in level)
