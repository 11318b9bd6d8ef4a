"""Making, exchanging and revoking tokens."""

import hmac

from mastermind_api.clock import SECOND, as_datetime
from mastermind_api.db.kept_replies import Reply
from mastermind_api.errors import InvalidRequest, InvalidToken, PlayerNotFound, TooManyTokens
from mastermind_api.players.store import Player, Token
from mastermind_api.service import access
from mastermind_api.service.access import Caller
from mastermind_api.service.idempotency import require_uuid
from mastermind_api.service.service import Service
from mastermind_api.service.unit import UnitOfWork
from mastermind_api.wire.players import NewToken

MAX_TOKENS = 20  # Of each sort: those that last, and those that expire.
_EXCHANGE_REPEATS_FOR = 600 * SECOND


async def add(service: Service, caller: Caller, expires_in: int | None) -> NewToken:
    token = access.new_token()

    def work(unit: UnitOfWork, player: Player | None) -> NewToken:
        own, others = _own_and_others(unit, caller, player := access.require_player(caller, player))
        if own.expires_at:
            raise InvalidToken(
                "A token that expires cannot make another. "
                "POST /players/me/tokens/exchange gives one that lasts in its place."
            )
        _require_room([own, *others] if caller.user is None else others)
        expires_at = None if expires_in is None else unit.now + expires_in * SECOND
        _add(unit, Token(access.hash_token(token), player.id, unit.now, expires_at), others)
        return NewToken(token=token, expires_at=as_datetime(expires_at) if expires_at else None)

    return await service.write(caller, work)


async def add_for(service: Service, caller: Caller, player_id: str) -> NewToken:
    """The admin's way to replace a lost token. At the limit, it revokes the oldest."""
    token = access.new_token()

    def work(unit: UnitOfWork, _: Player | None) -> None:
        access.require_admin(caller)
        if unit.players.get(player_id) is None:
            raise PlayerNotFound
        held = _locked_tokens(unit, player_id)
        _add(unit, Token(access.hash_token(token), player_id, unit.now), held)

    await service.write(caller, work)
    return NewToken(token=token, expires_at=None)


async def exchange(service: Service, caller: Caller, spent: str, key: str | None) -> Reply:
    """With a key, the new token is derived, so a retry can get it again though it is not stored."""
    access.require_token(caller)
    _refuse_a_user(caller)
    token = access.new_token()
    if key is not None:
        key = require_uuid(key, "an exchange")
        token = hmac.digest(spent.encode(), key.encode(), "sha256").hex()
    old_hash, new_hash = access.hash_token(spent), access.hash_token(token)

    def work(unit: UnitOfWork, _: Player | None) -> bool:
        """Gives whether an earlier request has made the exchange."""
        known = unit.tokens.get(old_hash) or unit.tokens.get(new_hash)
        held = {one.id: one for one in _locked_tokens(unit, known.player_id)} if known else {}
        if new_hash in held and unit.now <= held[new_hash].created_at + _EXCHANGE_REPEATS_FOR:
            return True
        if (old := held.pop(old_hash, None)) is None:
            raise access.unknown_token()
        if old.expires_at:
            _require_room(list(held.values()))
        unit.tokens.delete(old)
        unit.tokens.add(Token(new_hash, old.player_id, unit.now))
        return False

    # Run it as nobody: on a retry the caller's token is revoked already. `work` checks it.
    replayed = await service.write(Caller(caller.address), work)
    return Reply(
        NewToken(token=token, expires_at=None).model_dump_json(), created=True, replayed=replayed
    )


async def revoke(service: Service, caller: Caller, *, others: bool) -> None:
    """Revokes the calling token or, with `others`, all of the player's but that one."""
    if not others:
        _refuse_a_user(caller)

    def work(unit: UnitOfWork, player: Player | None) -> None:
        own, rest = _own_and_others(unit, caller, access.require_player(caller, player))
        for token in rest if others else [own]:
            unit.tokens.delete(token)

    await service.write(caller, work)


def _refuse_a_user(caller: Caller) -> None:
    if caller.user is not None:
        detail = "This spends the calling token, which is the bot's. Leave out Mastermind-User."
        raise InvalidRequest(("#/Mastermind-User", detail))


def _require_room(held: list[Token]) -> None:
    if sum(token.expires_at is None for token in held) >= MAX_TOKENS:
        raise TooManyTokens(
            f"A player has at most {MAX_TOKENS} tokens that last. "
            "DELETE /players/me/tokens revokes all but the calling one."
        )


def _add(unit: UnitOfWork, new: Token, held: list[Token]) -> None:
    """Adds a token. At the limit, the oldest of its sort, lasting or expiring, is revoked."""
    alike = [token for token in held if (token.expires_at is None) == (new.expires_at is None)]
    alike.sort(key=lambda token: token.created_at, reverse=True)
    for older in alike[MAX_TOKENS - 1 :]:
        unit.tokens.delete(older)
    # Tokens that are made in one batch would otherwise be of the same age.
    created_at = max(new.created_at, alike[0].created_at + 1) if alike else new.created_at
    unit.tokens.add(new._replace(created_at=created_at))


def _own_and_others(unit: UnitOfWork, caller: Caller, player: Player) -> tuple[Token, list[Token]]:
    """The caller's token is checked again, as another server may just have revoked it."""
    held = {token.id: token for token in _locked_tokens(unit, player.id)}
    calling = caller.token_hash or ""
    # A bot's token is not among those of the user for whom it acts.
    own = held.pop(calling, None) if caller.user is None else unit.tokens.get(calling)
    if own is None:
        raise access.unknown_token()
    return own, list(held.values())


def _locked_tokens(unit: UnitOfWork, player_id: str) -> list[Token]:
    """Locks the player, deletes their expired tokens, and gives the others."""
    unit.players.note_activity(player_id, unit.now)  # Saving the player locks their row.
    held = unit.tokens.of_player(player_id)
    for token in held:
        if not token.works_at(unit.now):
            unit.tokens.delete(token)
    return [token for token in held if token.works_at(unit.now)]
