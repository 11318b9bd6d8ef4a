"""Request bodies as people send them, whatever their Content-Type says."""

import json
import re
from typing import Any
from urllib.parse import parse_qsl

from starlette.types import Receive

from mastermind_api.errors import BodyTooLarge, InvalidRequest, MalformedBody

MAX_BYTES = 256 * 1024
MAX_DEPTH = 16

_FORM_START = re.compile(r"[A-Za-z_][\w.%\[\]-]*=")
_ADVICE = (
    'Send JSON such as {"guess": "ABCD"}, or a form such as guess=ABCD, '
    "which needs no quotes in any shell."
)


async def receive_body(receive: Receive, content_length: str | None) -> bytes:
    """Stops at the limit, whether or not a length was announced."""
    too_large = content_length is not None and int(content_length) > MAX_BYTES
    body = b""
    while not too_large:
        message = await receive()
        if message["type"] == "http.disconnect":
            raise MalformedBody("The connection closed before the body ended.")
        body += bytes(message.get("body", b""))
        too_large = len(body) > MAX_BYTES
        if not too_large and not message.get("more_body"):
            return body
    raise BodyTooLarge(f"The body is larger than the limit of {MAX_BYTES // 1024} KiB.")


def parse_body(body: bytes) -> dict[str, Any]:
    try:
        text = body.decode(json.detect_encoding(body)).strip()
    except UnicodeDecodeError:
        raise MalformedBody(f"The body is not text in UTF-8 or UTF-16. {_ADVICE}") from None
    if not text:
        return {}
    return _parse_form(text) if _FORM_START.match(text) else _parse_json(text)


def _parse_form(text: str) -> dict[str, Any]:
    try:
        pairs = parse_qsl(text, keep_blank_values=True, errors="strict")
    except UnicodeDecodeError:
        raise MalformedBody(f"The form's %-escapes are not UTF-8. {_ADVICE}") from None
    values: dict[str, list[str]] = {}
    for name, value in pairs:
        values.setdefault(name.strip().removesuffix("[]"), []).append(value)
    # A repeated name is how a form sends a list, and a blank is a field that was left out.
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
