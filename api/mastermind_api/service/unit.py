"""One transaction shared by many jobs: read together, change in memory, write together."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from mastermind_api.challenges.store import Challenges, Entrants
from mastermind_api.clock import Clock, Micros
from mastermind_api.db.kept_replies import Replies
from mastermind_api.db.repository import Journal, Repository
from mastermind_api.duels.store import Duels
from mastermind_api.games.store import Games, StoredGame
from mastermind_api.groups.store import Groups, Members
from mastermind_api.players.store import Player, Players, Tokens, Users
from mastermind_core import Status
from mastermind_core.standings import Entrant


class UnitOfWork(NamedTuple):
    """Everything that a job may read and change. Its changes are undone if it raises."""

    now: Micros
    players: Players
    tokens: Tokens
    users: Users
    groups: Groups
    members: Members
    challenges: Challenges
    entrants: Entrants
    duels: Duels
    games: Games
    replies: Replies

    def player_of_user(self, user_id: str) -> Player | None:
        user = self.users.get(user_id)
        return user and self.players.get(user.player_id)

    def load_related(
        self, games: Iterable[StoredGame], joining: Iterable[tuple[str, str]] = ()
    ) -> None:
        """Preloads the challenges, entrants and duels of these games, in one query for each table.

        `joining` has a challenge's id and a player's id for each game that is about to be made.
        """
        kinds = [(stored.kind, stored.player_id or "") for stored in games]
        entries = [(kind.challenge_id, player) for kind, player in kinds if kind.challenge_id]
        entries += joining
        self.challenges.load(challenge_id for challenge_id, _ in entries)
        self.entrants.load(Entrant.id_of(*entry) for entry in entries)
        self.duels.load(kind.duel_id for kind, _ in kinds if kind.duel_id)


class Expected(NamedTuple):
    """What a job will probably read, for the batch to preload. Anything else costs a query."""

    game_id: str | None = None
    token_hash: str | None = None
    reply_digest: str | None = None
    challenge_id: str | None = None  # In which the token's player starts a game.


class Batch:
    def __init__(self, connection: Connection, clock: Clock, expected: Sequence[Expected]) -> None:
        columns = zip(*expected, strict=True)
        ids, hashes, digests, _ = (set(filter(None, column)) for column in columns)
        self._journal = Journal()
        games = Games(connection, self._journal)
        games.load(ids)  # Lock games before reading kept replies, so that a retry misses none.
        self._unit = unit = UnitOfWork(
            clock(),
            Players(connection, self._journal),
            Tokens(connection, self._journal),
            Users(connection, self._journal),
            Groups(connection, self._journal),
            Members(connection, self._journal),
            Challenges(connection, self._journal),
            Entrants(connection, self._journal),
            Duels(connection, self._journal),
            games,
            Replies(connection, self._journal),
        )
        unit.tokens.load(hashes)
        unit.replies.load(digests)
        holders = {token.id: token.player_id for token in unit.tokens.loaded()}
        unit.players.load(holders.values())
        joining = [
            (job.challenge_id, holders[job.token_hash])
            for job in expected
            if job.challenge_id and job.token_hash in holders
        ]
        unit.load_related(games.loaded(), joining)

    def run(self, job: Callable[[UnitOfWork], object]) -> object:
        """What the job returns, or what it raises. Only the database's errors end the batch."""
        self._journal.is_open, self._journal.replaced = True, []
        try:
            return job(self._unit)
        except DBAPIError:
            raise
        except Exception as error:
            for records, record_id, before in reversed(self._journal.replaced):
                records[record_id] = before
            return error
        finally:
            self._journal.is_open = False

    def write(self) -> None:
        # The unit lists its repositories in the order that the foreign keys need.
        repositories: tuple[Repository[Any], ...] = self._unit[1:]
        for repository in repositories:
            repository.write_changes()
        for repository in reversed(repositories):
            repository.write_deletions()

    def games_started_and_ended(self) -> tuple[int, list[Status]]:
        changes = [
            (before, now)
            for before, now in self._unit.games.changes()
            if now and not now.is_the_computers
        ]
        ended = [now.game.status for _, now in changes if now.game.is_over]
        return sum(before is None for before, _ in changes), ended

    def deleted(self) -> Counter[str]:
        """How many records each repository has deleted."""
        repositories: Iterable[tuple[str, Any]] = list(self._unit._asdict().items())[1:]
        return Counter(name for name, held in repositories for _, now in held.changes() if not now)
