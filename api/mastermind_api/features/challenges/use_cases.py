from functools import partial

from mastermind_api.application import access, challenges, paging, views
from mastermind_api.application.access import Caller
from mastermind_api.application.idempotency import Reply, request_key, spell_rules
from mastermind_api.application.service import Service
from mastermind_api.model.records import Player, StoredChallenge, new_id
from mastermind_api.storage.batch import UnitOfWork
from mastermind_api.storage.challenges import Ranked, find, rank_of, ranking
from mastermind_api.storage.reader import Snapshot
from mastermind_api.wire import challenges as wire
from mastermind_api.wire.games import NewChallenge
from mastermind_core.challenges import Challenge


async def create(service: Service, caller: Caller, new: NewChallenge, key: str | None) -> Reply:
    access.require_token(caller)
    rules, code = new.rules_and_code()

    def work(unit: UnitOfWork, player: Player | None) -> Reply:
        challenge = Challenge.set(new_id(), rules, access.require_holder(player).id, code)
        unit.challenges.add(StoredChallenge(challenge, unit.now))
        return Reply(_view(challenge).model_dump_json(), created=True)

    once = request_key(key, "challenges", caller.token_hash, [spell_rules(rules), code])
    return await service.answer(caller, once, work)


async def load(service: Service, caller: Caller, asked: str) -> wire.Challenge:
    return _view(await service.read(caller, lambda snapshot, _: _find(service, snapshot, asked)))


async def leaderboard(
    service: Service, caller: Caller, asked: str, limit: int, cursor: str | None
) -> wire.Leaderboard:
    after = None
    if cursor:
        (attempts, milliseconds), player_id = paging.read_cursor(cursor, numbers=2)
        after = (attempts, milliseconds, player_id)

    def query(snapshot: Snapshot, player: Player | None) -> wire.Leaderboard:
        challenge = _find(service, snapshot, asked)
        found = ranking(snapshot, challenge.id, after, limit + 1)
        shown, following = paging.page(found, limit, _cursor_key)
        you = rank_of(snapshot, challenge.id, player.id) if player else None
        return wire.Leaderboard(
            items=list(map(_standing, shown)), next=following, you=_standing(you) if you else None
        )

    return await service.read(caller, query)


def _find(service: Service, snapshot: Snapshot, asked: str) -> Challenge:
    return challenges.find(asked, service.clock(), partial(find, snapshot))


def _view(challenge: Challenge) -> wire.Challenge:
    return wire.Challenge(id=challenge.id, **views.board(challenge.rules))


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
