"""Players and their statistics as replies."""

from mastermind_api.clock import as_datetime
from mastermind_api.players.store import Player
from mastermind_api.wire.players import BoardStats, PlayerSummary
from mastermind_core.statistics import BoardRecord


def summary(player: Player) -> PlayerSummary:
    return PlayerSummary(id=player.id, name=player.name, created_at=as_datetime(player.created_at))


def board_stats(record: BoardRecord) -> BoardStats:
    return BoardStats(
        **record.board._asdict(),
        played=record.played,
        won=record.won,
        hinted=record.hinted,
        average_attempts=record.average_attempts,
        distribution={str(attempts): games for attempts, games in record.distribution.items()},
    )
