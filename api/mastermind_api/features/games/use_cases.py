"""Each change reads top to bottom: check the caller, ask the rules, save, answer."""

from sqlalchemy import Connection

from mastermind_api.application import access, paging, views
from mastermind_api.application.access import Caller
from mastermind_api.application.idempotency import Reply, answer, replay, request_key, spell_rules
from mastermind_api.application.service import Service
from mastermind_api.model import clock
from mastermind_api.model.errors import NotAllowedInChallenge, TokenRequired
from mastermind_api.model.records import Player, StoredGame
from mastermind_api.storage import challenges, games
from mastermind_api.storage.batch import Batch
from mastermind_api.wire import games as schemas
from mastermind_core import Game, Status, daily
from mastermind_core.notation import TypedCode, bare_pegs


async def create(service: Service, caller: Caller, new: schemas.NewGame, key: str | None) -> Reply:
    access.refuse_admin(caller)
    rules, code = new.rules_and_code()
    retry = request_key(key, "games", caller.token_hash, [spell_rules(rules), code])

    def work(batch: Batch, player: Player | None) -> Reply:
        if earlier := replay(batch, retry):
            return earlier
        player_id = player.id if player else None
        stored = StoredGame.new(Game.start(rules, code), player_id, code_chosen=code is not None)
        batch.add(stored)
        view = views.game(stored)
        return answer(batch, retry, view, created=True, game_id=stored.id, player_id=player_id)

    return await service.write(caller, work, retry=retry)


async def guess(
    service: Service, caller: Caller, game_id: str, typed: TypedCode, key: str | None
) -> Reply:
    retry = request_key(key, "guesses", game_id, bare_pegs(typed)) if key else None

    def work(batch: Batch, player: Player | None) -> Reply:
        stored = access.own_game(batch.game(game_id), caller, player)
        if earlier := replay(batch, retry):
            return earlier
        stored = stored.after(stored.game.play(typed))
        batch.save(stored)
        if stored.challenge_id and stored.game.status is Status.WON and not stored.code_chosen:
            challenges.insert_winner(batch.flush(), stored)
        return answer(batch, retry, views.last_guess(stored), created=True, game_id=game_id)

    return await service.write(caller, work, game_id, retry)


async def resign(service: Service, caller: Caller, game_id: str) -> schemas.Game:
    def work(batch: Batch, player: Player | None) -> StoredGame:
        stored = access.own_game(batch.game(game_id), caller, player)
        resigned = stored.game.resign()
        if resigned != stored.game:
            stored = stored.after(resigned)
            batch.save(stored)
        return stored

    return views.game(await service.write(caller, work, game_id))


async def delete(service: Service, caller: Caller, game_id: str) -> None:
    def work(batch: Batch, player: Player | None) -> None:
        stored = access.require_game(batch.game(game_id))
        if not caller.is_admin and access.own_game(stored, caller, player).challenge_id:
            raise NotAllowedInChallenge(
                "A challenge's game cannot be deleted, as that would give a second try. "
                "Resign it instead."
            )
        batch.delete_games([game_id])

    await service.write(caller, work, game_id)


async def load(service: Service, caller: Caller, game_id: str) -> StoredGame:
    stored, player = await service.finder.find(game_id, caller.token_hash)
    access.identify(caller, player)
    return access.require_game(stored)


async def list_page(
    service: Service,
    caller: Caller,
    status: Status | None,
    challenge: str | None,
    limit: int,
    cursor: str | None,
) -> schemas.GamePage:
    if caller == access.NOBODY:
        raise TokenRequired(
            "A game's id is its key, so games are listed only for the player whose token made "
            f"them. {access.HOW_TO_GET_A_TOKEN}"
        )
    before = None
    if cursor:
        (created_at,), game_id = paging.read_cursor(cursor, numbers=1)
        before = (created_at, game_id)

    def query(connection: Connection, player: Player | None) -> list[StoredGame]:
        return games.newest_first(
            connection,
            player_id=player.id if player else None,  # Only the admin is no player here.
            status=status and status.value,
            challenge_id=challenge and daily.resolve(challenge, clock.utc_now()),
            before=before,
            limit=limit + 1,
        )

    found = await service.read(caller, query)
    shown, cursor = paging.page(found, limit, lambda stored: (stored.created_at, stored.id))
    return schemas.GamePage(items=list(map(views.summary, shown)), next=cursor)
