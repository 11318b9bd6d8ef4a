"""The users of a bot: players for whom its one token acts."""

from mastermind_api.db.kept_replies import Reply
from mastermind_api.db.repository import Locked, new_id
from mastermind_api.players import store
from mastermind_api.players.store import Player, User
from mastermind_api.service import access, paging
from mastermind_api.service.access import Caller
from mastermind_api.service.reader import Snapshot
from mastermind_api.service.service import Service
from mastermind_api.service.unit import UnitOfWork
from mastermind_api.wire import players as wire


async def make_or_rename(service: Service, caller: Caller, new: wire.NewUser) -> Reply:
    """If two servers race, the loser's commit fails, and its job then finds the user."""

    def work(unit: UnitOfWork, player: Player | None) -> Reply:
        bot = access.require_player(caller, player)
        user = unit.users.get(user_id := User.id_of(bot.id, new.external_id))
        if user is None:
            unit.players.add(acted_for := Player(new_id(), new.name, unit.now, unit.now))
            unit.users.add(User(user_id, bot.id, new.external_id, acted_for.id, unit.now))
        elif (found := unit.players.get(user.player_id)) is None:
            raise Locked  # They have just been erased. The next batch sees that.
        elif (acted_for := found).name != new.name:
            unit.players.save(found._replace(name=new.name))
        shown = wire.User(id=acted_for.id, name=new.name, external_id=new.external_id)
        return Reply(shown.model_dump_json(), created=user is None)

    return await service.write(caller, work)


async def list_page(
    service: Service, caller: Caller, limit: int, cursor: str | None
) -> wire.UserPage:
    def query(snapshot: Snapshot, player: Player | None) -> wire.UserPage:
        bot = access.require_player(caller, player)
        found = store.users_of(snapshot, bot.id, paging.read_cursor(cursor), limit + 1)
        shown, following = paging.page(found, limit, paging.newest)
        names = store.names(snapshot, [user.player_id for user in shown])
        items = [
            wire.User(id=user.player_id, name=names[user.player_id], external_id=user.external_id)
            for user in shown
        ]
        return wire.UserPage(items=items, next=following)

    return await service.read(caller, query)
