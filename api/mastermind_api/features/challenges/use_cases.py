from sqlalchemy import Connection

from mastermind_api.application import access, paging, views
from mastermind_api.application.access import Caller
from mastermind_api.application.idempotency import Reply, answer, replay, request_key, spell_rules
from mastermind_api.application.service import Service
from mastermind_api.model import clock
from mastermind_api.model.errors import ChallengeNotFound, InvalidRequest
from mastermind_api.model.records import Challenge, Player, StoredGame, new_id
from mastermind_api.storage import challenges, games
from mastermind_api.storage.batch import Batch
from mastermind_api.wire import challenges as schemas
from mastermind_api.wire.games import NewChallenge, NewGame
from mastermind_core import Game, daily
from mastermind_core.notation import narrow


async def create(service: Service, caller: Caller, new: NewChallenge, key: str | None) -> Reply:
    access.require_token(caller)
    rules, code = new.rules_and_code()
    retry = request_key(key, "challenges", caller.token_hash, [spell_rules(rules), code])

    def work(batch: Batch, player: Player | None) -> Reply:
        author = access.require_holder(player).id
        if earlier := replay(batch, retry):
            return earlier
        challenge = Challenge(new_id(), rules, rules.secret(code), author if code else None)
        challenges.insert(batch.flush(), challenge)
        return answer(batch, retry, _view(challenge), created=True, player_id=author)

    return await service.write(caller, work, retry=retry)


async def join(service: Service, caller: Caller, new: NewGame, key: str | None) -> Reply:
    """The caller's one game in the challenge. Unique keys settle a race between servers."""
    access.require_token(caller)
    for name, value in new:
        if name != "challenge" and value is not None:
            detail = f"A challenge sets the rules and the code, so leave out {name}."
            raise InvalidRequest((f"#/{name}", detail))
    asked = narrow(new.challenge or "").strip()
    # The key sees `daily`, not its date, so a retry after midnight still gets the first game.
    retry = request_key(key, "games", caller.token_hash, asked)

    def work(batch: Batch, player: Player | None) -> Reply:
        player_id = access.require_holder(player).id
        if earlier := replay(batch, retry):
            return earlier
        connection = batch.flush()
        challenge, is_stored = _find(connection, asked)
        if not is_stored:
            challenges.insert(connection, challenge)
        earlier_game = games.find_entry(connection, player_id, challenge.id)
        stored = earlier_game or StoredGame.new(
            Game(challenge.rules, challenge.code),
            player_id,
            code_chosen=challenge.chosen_by == player_id,
            challenge_id=challenge.id,
        )
        if created := earlier_game is None:
            batch.add(stored)
        view = views.game(stored)
        return answer(batch, retry, view, created=created, game_id=stored.id, player_id=player_id)

    return await service.write(caller, work, retry=retry)


async def load(service: Service, caller: Caller, challenge_id: str) -> schemas.Challenge:
    challenge, _ = await service.read(caller, lambda connection, _: _find(connection, challenge_id))
    return _view(challenge)


async def leaderboard(
    service: Service, caller: Caller, challenge_id: str, limit: int, cursor: str | None
) -> schemas.Leaderboard:
    after = None
    if cursor:
        (attempts, milliseconds), player_id = paging.read_cursor(cursor, numbers=2)
        after = (attempts, milliseconds, player_id)

    def query(connection: Connection, player: Player | None) -> schemas.Leaderboard:
        challenge, _ = _find(connection, challenge_id)
        found = challenges.ranking(connection, challenge.id, after, limit + 1)
        shown, following = paging.page(
            found, limit, lambda r: (r.attempts, r.milliseconds, r.player_id)
        )
        you = challenges.rank_of(connection, challenge.id, player.id) if player else None
        return schemas.Leaderboard(
            items=list(map(_standing, shown)), next=following, you=_standing(you) if you else None
        )

    return await service.read(caller, query)


def _find(connection: Connection, asked: str) -> tuple[Challenge, bool]:
    """The challenge, and whether it is stored: a daily's code is drawn when someone first joins."""
    now = clock.utc_now()
    challenge_id = daily.resolve(asked, now)
    if stored := challenges.find(connection, challenge_id):
        return stored, True
    if (day := daily.date_of(challenge_id)) and daily.is_open(day, now):
        return Challenge(challenge_id, daily.RULES, daily.RULES.secret(), None), False
    raise ChallengeNotFound(
        "No challenge has this id. Use one from POST /challenges, `daily`, or "
        f"`daily-YYYY-MM-DD` for a date from {daily.FIRST_DATE} to today."
    )


def _view(challenge: Challenge) -> schemas.Challenge:
    return schemas.Challenge(id=challenge.id, **views.board(challenge.rules))


def _standing(ranked: challenges.Ranked) -> schemas.Standing:
    return schemas.Standing(
        rank=ranked.rank,
        player_id=ranked.player_id,
        name=ranked.name,
        attempts=ranked.attempts,
        seconds=ranked.milliseconds / 1000,
    )
