"""What makes two requests the same one. `db/kept_replies.py` keeps the first reply."""

import hashlib
import uuid
from dataclasses import fields

from mastermind_api.db.kept_replies import RequestKey
from mastermind_api.errors import InvalidRequest
from mastermind_core import Rules
from mastermind_core.notation import TypedCode, bare_pegs

_FIRST_RULES = ("code_size", "nb_colors", "colors", "max_attempts", "allow_repeats", "hard_mode")
_LATER_RULES = [
    "color_names",  # This and `colors` stand in for the palette.
    *(field.name for field in fields(Rules) if field.name not in (*_FIRST_RULES, "palette")),
]
_DEFAULT_RULES = Rules()


def request_key(key: str | None, route: str, owner: str | None, asked: object) -> RequestKey | None:
    """A key is scoped to its route and its owner: a game, a token, or else everybody."""
    if key is None:
        return None
    if owner is None:  # Or two strangers who picked the same key would share a game.
        key = require_uuid(key, "a new game without a token")
    return RequestKey(_digest([route, owner, key]), _digest(asked))


def require_uuid(key: str, request: str) -> str:
    """The key as a UUID in its standard form, so that its case and hyphens do not matter."""
    try:
        return str(uuid.UUID(key))
    except ValueError:
        detail = f"The Idempotency-Key of {request} must be a random UUID, so nobody else has it."
        raise InvalidRequest(("#/Idempotency-Key", detail)) from None


def spell_rules(rules: Rules) -> dict[str, object]:
    """Rules as plain data, for a digest.

    A rule that came after the first release is left out while it has its default, so that the
    keys that earlier releases stored still match.
    """
    later = (name for name in _LATER_RULES if getattr(rules, name) != getattr(_DEFAULT_RULES, name))
    return {name: getattr(rules, name) for name in (*_FIRST_RULES, *later)}


def spell_guess(typed: TypedCode, attempt: int | None) -> object:
    return bare_pegs(typed) if attempt is None else [bare_pegs(typed), attempt]


def spell_code(typed: TypedCode | None) -> object:
    return None if typed is None else bare_pegs(typed)


def _digest(value: object) -> str:
    # Pass only plain data: its text must be the same in every release, as digests are stored.
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:32]
