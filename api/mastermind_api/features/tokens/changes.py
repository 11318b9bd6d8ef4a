"""Making and revoking tokens."""

from mastermind_api.model.errors import TooManyTokens
from mastermind_api.model.records import Token
from mastermind_api.service import Caller, Player, Service, UnitOfWork, access, players
from mastermind_api.wire.players import NewToken

MAX_TOKENS = 20


async def add(service: Service, caller: Caller) -> NewToken:
    token = access.new_token()

    def work(unit: UnitOfWork, player: Player | None) -> None:
        player = access.require_player(caller, player)
        if len(_others(unit, caller, player)) + 1 >= MAX_TOKENS:
            raise TooManyTokens(
                f"A player has at most {MAX_TOKENS} tokens. "
                "DELETE /players/me/tokens revokes all but this one."
            )
        unit.tokens.add(Token(access.hash_token(token), player.id))

    await service.write(caller, work)
    return NewToken(token=token)


async def revoke_others(service: Service, caller: Caller) -> None:
    def work(unit: UnitOfWork, player: Player | None) -> None:
        for token in _others(unit, caller, access.require_player(caller, player)):
            unit.tokens.delete(token)

    await service.write(caller, work)


def _others(unit: UnitOfWork, caller: Caller, player: Player) -> list[Token]:
    """The player's other tokens. The caller's is checked again, as it may have been revoked."""
    players.note_activity(unit, player.id, unit.now)
    tokens = {token.id: token for token in unit.tokens.of_player(player.id)}
    access.require_known(player if tokens.pop(caller.token_hash or "", None) else None)
    return list(tokens.values())
