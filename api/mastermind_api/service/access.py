"""Who is calling, and what they may change."""

import hashlib
import hmac
import secrets
from collections.abc import Callable
from typing import NamedTuple

from mastermind_api.clock import Micros
from mastermind_api.errors import (
    GameNotFound,
    InvalidToken,
    NotYourChallenge,
    NotYourGame,
    NotYourGroup,
    TokenRequired,
    UnknownUser,
)
from mastermind_api.games.store import StoredGame
from mastermind_api.players.store import Player, User
from mastermind_api.settings import Settings
from mastermind_core.challenges import Challenge
from mastermind_core.errors import allows
from mastermind_core.groups import Group

HOW_TO_GET_A_TOKEN = (
    "POST /players with a name gives one; send it as `Authorization: Bearer TOKEN`."
)


class Caller(NamedTuple):
    """Who a request says it is from. A player's token is checked in the request's transaction."""

    address: str
    token_hash: str | None = None
    is_admin: bool = False
    user: str | None = None  # The external id of the user for whom the token's player acts.

    @property
    def key_owner(self) -> str | None:
        """Whose idempotency keys these are. A bot's users each have their own."""
        return self.token_hash if self.user is None else f"{self.token_hash} {self.user}"

    def as_user(self, external_id: str) -> "Caller":
        if self.is_admin:
            raise UnknownUser
        require_token(self)
        return self._replace(user=external_id)

    def with_token(self, token: str, admin_token_hash: str | None) -> "Caller":
        token_hash = hash_token(token)
        if admin_token_hash is not None and hmac.compare_digest(token_hash, admin_token_hash):
            return Caller(self.address, is_admin=True)
        return Caller(self.address, token_hash)


def new_token() -> str:
    return secrets.token_hex(32)


def hash_token(token: str) -> str:
    # A fast hash is enough: 256 random bits cannot be guessed, unlike a password.
    return hashlib.sha256(token.encode()).hexdigest()


def hash_of_admin_token(settings: Settings) -> str | None:
    return hash_token(token) if (token := settings.admin_token.get_secret_value()) else None


def unknown_token() -> InvalidToken:
    return InvalidToken(f"No player has this token, or it has expired. {HOW_TO_GET_A_TOKEN}")


def require_known(player: Player | None) -> Player:
    if player is None:
        raise unknown_token()
    return player


def identify(
    caller: Caller, holder: Player | None, find_user: Callable[[str], Player | None]
) -> Player | None:
    """The caller's player, given who holds their token. A token that nobody holds raises."""
    if caller.token_hash is None:
        return None
    player = require_known(holder)
    if caller.user is None:
        return player
    if (user := find_user(User.id_of(player.id, caller.user))) is None:
        raise UnknownUser
    return user


def refuse_admin(caller: Caller) -> None:
    if caller.is_admin:
        raise InvalidToken(
            f"The admin token only moderates; it is no player's token. {HOW_TO_GET_A_TOKEN}"
        )


def require_token(caller: Caller) -> None:
    refuse_admin(caller)
    if caller.token_hash is None:
        raise TokenRequired(f"This needs a player's token. {HOW_TO_GET_A_TOKEN}")


def require_token_or_admin(caller: Caller) -> None:
    if not caller.is_admin:
        require_token(caller)


def require_admin(caller: Caller) -> None:
    if caller.token_hash is not None:
        raise NotYourGame("Only the admin token can do that.")
    if not caller.is_admin:
        raise TokenRequired("This needs the admin token, as `Authorization: Bearer TOKEN`.")


def require_player(caller: Caller, player: Player | None) -> Player:
    require_token(caller)
    return require_known(player)


def require_game(stored: StoredGame | None) -> StoredGame:
    if stored is None:
        raise GameNotFound
    return stored


def require_own(stored: StoredGame | None, caller: Caller, player: Player | None) -> None:
    """A game without a player is anybody's who has its id."""
    owner_id = (stored := require_game(stored)).player_id
    if stored.is_the_computers:
        raise NotYourGame("This is the computer's game in a duel. Nobody else can change it.")
    if owner_id is None or (player is not None and player.id == owner_id):
        return
    if player is None and not caller.is_admin:
        raise TokenRequired(
            "This game belongs to a player. Send their token as `Authorization: Bearer TOKEN`."
        )
    raise NotYourGame("This game belongs to another player. Only their token can change it.")


def require_host(challenge: Challenge, caller: Caller, player: Player | None) -> None:
    """The admin can stand in for any host. A daily has none."""
    if caller.is_admin:
        challenge.require_contest()
    elif challenge.host_id != require_known(player).id:
        raise NotYourChallenge("Only the player who made this challenge can do that.")


def require_owner(group: Group, caller: Caller, player: Player | None) -> None:
    if not caller.is_admin and group.owner_id != require_known(player).id:
        raise NotYourGroup("Only the player who owns this group can do that.")


def hides_standings(
    challenge: Challenge, caller: Caller, player: Player | None, now: Micros
) -> bool:
    return challenge.hides_standings(now) and not allows(require_host, challenge, caller, player)
