"""One transaction shared by many jobs: read together, change in memory, write together."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from mastermind_api.model.clock import Clock, Micros
from mastermind_api.storage.repositories.base import Journal, Repository
from mastermind_api.storage.repositories.challenges import Challenges, Winners
from mastermind_api.storage.repositories.games import Games
from mastermind_api.storage.repositories.players import Players
from mastermind_api.storage.repositories.replies import Replies


class UnitOfWork(NamedTuple):
    """All that a job may touch. Its changes count only if it returns."""

    now: Micros
    players: Players
    challenges: Challenges
    games: Games
    winners: Winners
    replies: Replies


class Expected(NamedTuple):
    """What a job will probably ask for. Anything else costs it a query of its own."""

    game_id: str | None = None
    token_hash: str | None = None
    reply_digest: str | None = None


class Batch:
    def __init__(self, connection: Connection, clock: Clock, expected: Iterable[Expected]) -> None:
        ids, hashes, digests = (set(filter(None, column)) for column in zip(*expected, strict=True))
        self._journal = journal = Journal()
        games, players = Games(connection, journal), Players(connection, journal)
        replies = Replies(connection, journal)
        # Games come first: once they are locked, every reply kept for them is visible.
        games.load(ids)
        players.load_holders(hashes)
        replies.load(digests)
        challenges, winners = Challenges(connection, journal), Winners(connection, journal)
        self._unit = UnitOfWork(clock(), players, challenges, games, winners, replies)

    def run(self, job: Callable[[UnitOfWork], object]) -> object:
        """What the job returns, or what it raises. Only the database's errors end the batch."""
        self._journal.open()
        try:
            outcome = job(self._unit)
        except DBAPIError:
            raise
        except Exception as error:
            outcome = error
        self._journal.close(undo=isinstance(outcome, Exception))
        return outcome

    def write(self) -> None:
        # In the unit's order, which puts a row after those that it refers to.
        repositories: tuple[Repository[Any], ...] = self._unit[1:]
        for repository in repositories:
            repository.write_changes()
        for repository in reversed(repositories):
            repository.write_deletions()
