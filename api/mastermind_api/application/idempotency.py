"""Exactly once: a reply is kept in the same transaction as its effect, and given again."""

import hashlib
import uuid
from typing import NamedTuple

from pydantic import BaseModel

from mastermind_api.model import clock
from mastermind_api.model.errors import IdempotencyKeyReused, InvalidRequest
from mastermind_api.model.records import KeptReply
from mastermind_api.storage.batch import Batch
from mastermind_core import Rules

KEPT_FOR = clock.DAY


class Reply(NamedTuple):
    body: str  # JSON, so that a replay is the first reply to the byte.
    created: bool
    replayed: bool = False


class RequestKey(NamedTuple):
    """A request that may come again."""

    digest: str
    request_digest: str


def request_key(
    key: str | None, route: str, owner: str | None, request: object
) -> RequestKey | None:
    """A key is scoped to its route and its owner: a game, a player, or else everybody."""
    if key is None:
        return None
    if owner is None:
        try:
            key = str(uuid.UUID(key))
        except ValueError:
            detail = (
                "Without a token, the Idempotency-Key of a new game must be a random UUID, "
                "so that strangers never pick the same one."
            )
            raise InvalidRequest(("#/Idempotency-Key", detail)) from None
    return RequestKey(_digest([route, owner, key]), _digest(request))


def spell_rules(rules: Rules) -> dict[str, object]:
    """Rules as stored digests hold them. A new rule may join only when it is not at its default."""
    released = ("code_size", "nb_colors", "colors", "max_attempts", "allow_repeats", "hard_mode")
    return {name: getattr(rules, name) for name in released}


def replay(batch: Batch, retry: RequestKey | None) -> Reply | None:
    if retry is None or (kept := batch.reply(retry.digest)) is None:
        return None
    if kept.request_digest != retry.request_digest:
        raise IdempotencyKeyReused(
            "This Idempotency-Key came with a different request before. Use a new key."
        )
    return Reply(kept.body, kept.created, replayed=True)


def answer(
    batch: Batch,
    retry: RequestKey | None,
    view: BaseModel,
    *,
    created: bool,
    game_id: str | None = None,
    player_id: str | None = None,
) -> Reply:
    """The reply, kept for a retry until it expires or its game or player is deleted."""
    body = view.model_dump_json()
    if retry is not None:
        batch.keep(KeptReply(*retry, body, created, game_id, player_id, clock.now()))
    return Reply(body, created)


def _digest(value: object) -> str:
    # Of plain data only: its spelling must stay the same from one release to the next.
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:32]
