"""Exactly once: a reply is kept in the same transaction as its effect, and given again."""

import hashlib
import uuid
from dataclasses import fields
from typing import NamedTuple

from mastermind_api.model import clock
from mastermind_api.model.errors import IdempotencyKeyReused, InvalidRequest
from mastermind_api.model.records import KeptReply
from mastermind_api.storage.transactions.batch import UnitOfWork
from mastermind_core import Rules
from mastermind_core.notation import TypedCode, bare_pegs

KEPT_FOR = clock.DAY

_FIRST_RULES = ("code_size", "nb_colors", "colors", "max_attempts", "allow_repeats", "hard_mode")
_LATER_RULES = [
    "color_names",  # This and `colors` stand in for the palette.
    *(field.name for field in fields(Rules) if field.name not in (*_FIRST_RULES, "palette")),
]
_DEFAULT_RULES = Rules()


class Reply(NamedTuple):
    body: str  # JSON, so that a replay is the first reply to the byte.
    created: bool = False
    game_id: str | None = None  # The game that it shows. A kept reply is deleted with that game.
    subject_id: str | None = None  # The same for a challenge or a duel.
    replayed: bool = False


class RequestKey(NamedTuple):
    """An idempotency key within its scope, and what was asked with it."""

    digest: str
    request_digest: str


def request_key(key: str | None, route: str, owner: str | None, asked: object) -> RequestKey | None:
    """A key is scoped to its route and its owner: a game, a token, or else everybody."""
    if key is None:
        return None
    if owner is None:  # Or two strangers who picked the same key would share a game.
        key = require_uuid(key, "a new game without a token")
    return RequestKey(_digest([route, owner, key]), _digest(asked))


def require_uuid(key: str, request: str) -> str:
    """Gives it in its one spelling."""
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


def replay(unit: UnitOfWork, key: RequestKey) -> Reply | None:
    if (kept := unit.replies.get(key.digest)) is None:
        return None
    if kept.request_digest != key.request_digest:
        raise IdempotencyKeyReused(
            "This Idempotency-Key came with a different request before. Use a new key."
        )
    return Reply(kept.body, kept.created, kept.game_id, replayed=True)


def keep(unit: UnitOfWork, key: RequestKey, reply: Reply, player_id: str | None) -> Reply:
    """Gives the reply to send. One that changed nothing is not kept: it would fill the disk."""
    if not unit.replies.job_has_changes:
        # There may have been nothing to do because another server has just answered this key.
        unit.replies.look_again(key.digest)
        return replay(unit, key) or reply
    body, created, game_id, subject_id, _ = reply
    unit.replies.add(KeptReply(*key, body, created, game_id, player_id, unit.now, subject_id))
    return reply


def forget(unit: UnitOfWork, subject_id: str, *, but_its_creation: bool = False) -> None:
    for reply in unit.replies.showing(subject_id):
        if not (but_its_creation and reply.created):
            unit.replies.delete(reply)


def forget_expired(unit: UnitOfWork, limit: int) -> int:
    expired = unit.replies.older_than(unit.now - KEPT_FOR, limit)
    for reply in expired:
        unit.replies.delete(reply)
    return len(expired)


def _digest(value: object) -> str:
    # Pass only plain data: its text must be the same in every release, as digests are stored.
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:32]
