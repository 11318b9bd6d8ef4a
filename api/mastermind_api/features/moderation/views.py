"""A player as the admin sees them."""

from mastermind_api.model.clock import as_datetime
from mastermind_api.model.records import Player
from mastermind_api.wire.players import PlayerSummary


def summary(player: Player) -> PlayerSummary:
    return PlayerSummary(id=player.id, name=player.name, created_at=as_datetime(player.created_at))
