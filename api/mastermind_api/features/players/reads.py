"""A player's own profile."""

from mastermind_api.model.clock import as_datetime
from mastermind_api.model.records import Player
from mastermind_api.service import access
from mastermind_api.service.access import Caller
from mastermind_api.service.service import Service
from mastermind_api.storage.queries.leaderboards import results_of
from mastermind_api.storage.queries.players import tallies
from mastermind_api.storage.transactions.reader import Snapshot
from mastermind_api.wire.players import BoardStats, Profile
from mastermind_core import daily
from mastermind_core.statistics import BoardRecord, board_records


async def profile(service: Service, caller: Caller) -> Profile:
    def query(snapshot: Snapshot, player: Player | None) -> Profile:
        player = access.require_player(caller, player)
        dailies = {
            day: None if won_at is None else as_datetime(won_at)
            for challenge_id, won_at in results_of(snapshot, player.id).items()
            if (day := daily.date_of(challenge_id))
        }
        return Profile(
            id=player.id,
            name=player.name,
            daily_streak=daily.streak(dailies, as_datetime(service.clock())),
            stats=list(map(_board_stats, board_records(tallies(snapshot, player.id)))),
        )

    return await service.read(caller, query)


def _board_stats(record: BoardRecord) -> BoardStats:
    return BoardStats(
        **record.board._asdict(),
        played=record.played,
        won=record.won,
        hinted=record.hinted,
        average_attempts=record.average_attempts,
        distribution={str(attempts): games for attempts, games in record.distribution.items()},
    )
