"""A player's own profile and dailies, and the admin's search for players."""

from datetime import date

from mastermind_api.challenges.store import results_of
from mastermind_api.clock import as_datetime
from mastermind_api.games import store as games
from mastermind_api.games import views as game_views
from mastermind_api.players import store, views
from mastermind_api.players.store import Player
from mastermind_api.service import access, paging
from mastermind_api.service.access import Caller
from mastermind_api.service.reader import Snapshot
from mastermind_api.service.service import Service
from mastermind_api.wire.players import Daily, DailyList, PlayerPage, Profile
from mastermind_api.wire.times import period
from mastermind_core import daily
from mastermind_core.statistics import board_records


async def profile(service: Service, caller: Caller) -> Profile:
    def query(snapshot: Snapshot, player: Player | None) -> Profile:
        player = access.require_player(caller, player)
        dailies = {
            day: None if won_at is None else as_datetime(won_at)
            for challenge_id, won_at in results_of(snapshot, player.id).items()
            if (day := daily.date_of(challenge_id))
        }
        now = as_datetime(service.clock())
        return Profile(
            id=player.id,
            name=player.name,
            daily_streak=daily.streak(dailies, now),
            best_daily_streak=daily.best_streak(dailies),
            streak_daily=daily.next_in_streak(dailies, now),
            token_count=store.count_lasting_tokens(snapshot, player.id),
            stats=list(map(views.board_stats, board_records(store.tallies(snapshot, player.id)))),
        )

    return await service.read(caller, query)


async def list_dailies(
    service: Service, caller: Caller, from_date: date | None, to_date: date | None
) -> DailyList:
    access.require_token(caller)
    now = service.clock()
    dates = {daily.id_of(day): day for day in period(from_date, to_date, as_datetime(now))}

    def query(snapshot: Snapshot, player: Player | None) -> DailyList:
        begun = games.briefs_of_player(snapshot, access.require_known(player).id, dates)
        items = [
            Daily(date=day, game_id=game.id, **game_views.daily_progress(game, day, now))
            for id, day in dates.items()
            if (game := begun.get(id))
        ]
        return DailyList(items=items)

    return await service.read(caller, query)


async def list_page(
    service: Service, caller: Caller, name: str | None, limit: int, cursor: str | None
) -> PlayerPage:
    def query(snapshot: Snapshot, _: Player | None) -> PlayerPage:
        access.require_admin(caller)
        found = store.newest_first(snapshot, name, paging.read_cursor(cursor), limit + 1)
        shown, following = paging.page(found, limit, paging.newest)
        return PlayerPage(items=list(map(views.summary, shown)), next=following)

    return await service.read(caller, query)
