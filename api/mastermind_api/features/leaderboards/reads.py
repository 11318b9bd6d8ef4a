"""The winners of every round, by attempts and then time."""

from functools import partial

from mastermind_api.model.records import Player
from mastermind_api.service import challenges, paging
from mastermind_api.service.access import Caller
from mastermind_api.service.service import Service
from mastermind_api.storage.queries.challenges import find
from mastermind_api.storage.queries.leaderboards import Ranked, rank_of, ranking
from mastermind_api.storage.transactions.reader import Snapshot
from mastermind_api.wire import challenges as wire


async def load(
    service: Service, caller: Caller, asked: str, limit: int, cursor: str | None
) -> wire.Leaderboard:
    after = None
    if cursor:
        (attempts, milliseconds), player_id = paging.read_key(cursor, numbers=2)
        after = (attempts, milliseconds, player_id)

    def query(snapshot: Snapshot, player: Player | None) -> wire.Leaderboard:
        challenge = challenges.find(asked, service.clock(), partial(find, snapshot))
        found = ranking(snapshot, challenge.id, after, limit + 1)
        shown, following = paging.page(found, limit, _cursor_key)
        you = rank_of(snapshot, challenge.id, player.id) if player else None
        return wire.Leaderboard(
            items=list(map(_standing, shown)), next=following, you=_standing(you) if you else None
        )

    return await service.read(caller, query)


def _cursor_key(ranked: Ranked) -> tuple[int, int, str]:
    return ranked.placing.attempts, ranked.placing.milliseconds, ranked.placing.player_id


def _standing(ranked: Ranked) -> wire.Standing:
    return wire.Standing(
        rank=ranked.rank,
        player_id=ranked.placing.player_id,
        name=ranked.name,
        attempts=ranked.placing.attempts,
        seconds=ranked.placing.milliseconds / 1000,
    )
