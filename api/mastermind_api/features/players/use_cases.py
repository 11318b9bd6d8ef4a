from mastermind_api.application import access, players
from mastermind_api.application.access import Caller
from mastermind_api.application.service import Service
from mastermind_api.model.clock import as_datetime
from mastermind_api.model.errors import NotYourGame, PlayerNotFound
from mastermind_api.model.records import Player, Token, new_id
from mastermind_api.storage.batch import UnitOfWork
from mastermind_api.storage.leaderboards import results_of
from mastermind_api.storage.players import tallies
from mastermind_api.storage.reader import Snapshot
from mastermind_api.wire.players import BoardStats, NewPlayer, Profile
from mastermind_core import daily
from mastermind_core.statistics import BoardRecord, board_records


async def register(service: Service, caller: Caller, name: str) -> NewPlayer:
    player_id, token = new_id(), access.new_token()

    def work(unit: UnitOfWork, _: Player | None) -> None:
        unit.players.add(Player(player_id, name, unit.now, unit.now))
        unit.tokens.add(Token(access.hash_token(token), player_id))

    await service.write(caller, work)
    return NewPlayer(id=player_id, name=name, token=token)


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


async def rename(service: Service, caller: Caller, name: str) -> Profile:
    def work(unit: UnitOfWork, player: Player | None) -> None:
        unit.players.save(access.require_player(caller, player)._replace(name=name))

    await service.write(caller, work)
    return await profile(service, caller)


async def erase(service: Service, caller: Caller, player_id: str | None) -> None:
    """Erase a player, by default the caller, with their games."""

    def work(unit: UnitOfWork, player: Player | None) -> bool:
        if caller.is_admin and player_id is not None:
            if (erased := unit.players.get(player_id)) is None:
                raise PlayerNotFound
        else:
            erased = access.require_player(caller, player)
            if player_id not in (None, erased.id):
                raise NotYourGame("Only the admin token can delete another player.")
        return players.erase_some(unit, erased)

    while not await service.write(caller, work):
        await service.shares.of(caller.address).rest()


def _board_stats(record: BoardRecord) -> BoardStats:
    return BoardStats(
        **record.board._asdict(),
        played=record.played,
        won=record.won,
        hinted=record.hinted,
        average_attempts=record.average_attempts,
        distribution={str(attempts): games for attempts, games in record.distribution.items()},
    )
