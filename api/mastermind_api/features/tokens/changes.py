"""Making and revoking tokens."""

from mastermind_api.model.errors import PlayerNotFound, TooManyTokens
from mastermind_api.model.records import Token
from mastermind_api.service import Caller, Player, Service, UnitOfWork, access, players
from mastermind_api.wire.players import NewToken

MAX_TOKENS = 20


async def add(service: Service, caller: Caller) -> NewToken:
    token = access.new_token()

    def work(unit: UnitOfWork, player: Player | None) -> None:
        player = access.require_player(caller, player)
        _, others = _own_and_others(unit, caller, player)
        if len(others) + 1 >= MAX_TOKENS:
            raise TooManyTokens(
                f"A player has at most {MAX_TOKENS} tokens. "
                "DELETE /players/me/tokens revokes all but this one."
            )
        unit.tokens.add(Token(access.hash_token(token), player.id))

    await service.write(caller, work)
    return NewToken(token=token)


async def add_for(service: Service, caller: Caller, player_id: str) -> NewToken:
    """For a player who has lost theirs, and so cannot make room for another themselves."""
    token = access.new_token()

    def work(unit: UnitOfWork, _: Player | None) -> None:
        access.require_admin(caller)
        if unit.players.get(player_id) is None:
            raise PlayerNotFound
        for older in _locked_tokens(unit, player_id)[MAX_TOKENS - 1 :]:
            unit.tokens.delete(older)
        unit.tokens.add(Token(access.hash_token(token), player_id))

    await service.write(caller, work)
    return NewToken(token=token)


async def revoke(service: Service, caller: Caller, *, others: bool) -> None:
    """The calling token, or else all the player's others."""

    def work(unit: UnitOfWork, player: Player | None) -> None:
        own, rest = _own_and_others(unit, caller, access.require_player(caller, player))
        for token in rest if others else [own]:
            unit.tokens.delete(token)

    await service.write(caller, work)


def _own_and_others(unit: UnitOfWork, caller: Caller, player: Player) -> tuple[Token, list[Token]]:
    """The caller's token is checked again, as another server may just have revoked it."""
    own, tokens = Token(caller.token_hash or "", player.id), _locked_tokens(unit, player.id)
    access.require_known(player if own in tokens else None)
    return own, [token for token in tokens if token != own]


def _locked_tokens(unit: UnitOfWork, player_id: str) -> list[Token]:
    players.note_activity(unit, player_id, unit.now)  # Saving the player locks their row.
    return unit.tokens.of_player(player_id)
