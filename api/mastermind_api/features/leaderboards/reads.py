"""The winners of every round, by attempts and then time."""

from mastermind_api.service import Caller, Player, Service, Snapshot
from mastermind_api.steps import access, challenges, paging
from mastermind_api.storage.queries.leaderboards import LeaderboardRow, rank_of, ranking
from mastermind_api.wire import challenges as wire


async def load(
    service: Service, caller: Caller, asked: str, limit: int, cursor: str | None
) -> wire.Leaderboard:
    after = None
    if cursor:
        (attempts, milliseconds), player_id = paging.read_key(cursor, numbers=2)
        after = (attempts, milliseconds, player_id)

    def query(snapshot: Snapshot, player: Player | None) -> wire.Leaderboard:
        challenge = challenges.read(snapshot, asked, now := service.clock())
        if access.hides_standings(challenge, caller, player, now):
            return wire.Leaderboard(items=[], next=None, you=None, hidden=True)
        found = ranking(snapshot, challenge.id, after, limit + 1)
        shown, following = paging.page(found, limit, _cursor_key)
        you = rank_of(snapshot, challenge.id, player.id) if player else None
        return wire.Leaderboard(
            items=list(map(_as_reply, shown)), next=following, you=_as_reply(you) if you else None
        )

    return await service.read(caller, query)


def _cursor_key(row: LeaderboardRow) -> tuple[int, int, str]:
    return row.winner.attempts, row.winner.milliseconds, row.winner.player_id


def _as_reply(row: LeaderboardRow) -> wire.Standing:
    return wire.Standing(
        rank=row.rank,
        player_id=row.winner.player_id,
        name=row.name,
        attempts=row.winner.attempts,
        seconds=row.winner.milliseconds / 1000,
    )
