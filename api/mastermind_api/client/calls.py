"""A method for each route."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Self, TypedDict, Unpack
from urllib.parse import quote

from mastermind_api.client.transport import Model, Transport
from mastermind_api.wire.challenges import Challenge, Leaderboard
from mastermind_api.wire.games import (
    Game,
    GamePage,
    GameSummary,
    Guess,
    GuessResult,
    WatchedGame,
)
from mastermind_api.wire.players import NewPlayer, Profile
from mastermind_api.wire.solving import Analysis, Hint


class RuleOptions(TypedDict, total=False):
    code_size: int
    nb_colors: int
    max_attempts: int | None
    allow_repeats: bool
    hard_mode: bool


class Client:
    """Calls raise `ProblemError` on a refusal, and `Unreachable` when nothing answers.

    A lost connection, a 429 or a 503 is tried again up to `retries` times, after any
    `Retry-After` and with one idempotency key, so a guess never counts twice.
    """

    def __init__(
        self,
        url: str = "http://127.0.0.1:8000",
        *,
        token: str | None = None,
        timeout: float = 30,
        retries: int = 3,
    ) -> None:
        self.token = token
        self._transport = Transport(url, timeout, retries)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._transport.close()

    def create_game(self, *, code: str | None = None, **rules: Unpack[RuleOptions]) -> Game:
        return self._call(Game, "POST", "games", {"code": code, **rules})

    def game(self, game_id: str) -> Game:
        return self._call(Game, "GET", f"games/{_step(game_id)}")

    def guess(self, game_id: str, guess: str | list[str]) -> GuessResult:
        return self._call(GuessResult, "POST", f"games/{_step(game_id)}/guesses", {"guess": guess})

    def resign(self, game_id: str) -> Game:
        return self._call(Game, "POST", f"games/{_step(game_id)}/resign")

    def delete_game(self, game_id: str) -> None:
        self._transport.send("DELETE", f"games/{_step(game_id)}", self.token)

    def games(
        self, *, status: str | None = None, challenge: str | None = None
    ) -> Iterator[GameSummary]:
        """All your games, newest first, fetched a page at a time."""
        query = {"status": status, "challenge": challenge}
        while True:
            page = self._call(GamePage, "GET", "games", query=query)
            yield from page.items
            if page.next is None:
                return
            query["cursor"] = page.next

    def watch(self, watch_id: str) -> WatchedGame:
        return self._call(WatchedGame, "GET", f"watch/{_step(watch_id)}")

    def hint(self, game_id: str, *, strategy: str | None = None) -> Hint:
        return self._call(Hint, "POST", f"games/{_step(game_id)}/hints", {"strategy": strategy})

    def solve(
        self,
        history: Iterable[Guess | tuple[str, int, int]] = (),
        *,
        strategy: str | None = None,
        **rules: Unpack[RuleOptions],
    ) -> Hint:
        """`history` holds results of `guess`, or `(guess, exact, misplaced)`."""
        turns = ((e.guess, e.exact, e.misplaced) if isinstance(e, Guess) else e for e in history)
        entries = [{"guess": g, "exact": e, "misplaced": m} for g, e, m in turns]
        return self._call(
            Hint, "POST", "solve", {"history": entries, "strategy": strategy, **rules}
        )

    def analysis(self, game_id: str) -> Analysis:
        return self._call(Analysis, "GET", f"games/{_step(game_id)}/analysis")

    def register(self, name: str) -> NewPlayer:
        """Make a player, whose token this client sends from now on."""
        player = self._call(NewPlayer, "POST", "players", {"name": name})
        self.token = player.token
        return player

    def me(self) -> Profile:
        return self._call(Profile, "GET", "players/me")

    def rename(self, name: str) -> Profile:
        return self._call(Profile, "PATCH", "players/me", {"name": name})

    def delete_player(self, player_id: str = "me") -> None:
        """Erase yourself or, with the admin token, any player."""
        self._transport.send("DELETE", f"players/{_step(player_id)}", self.token)

    def create_challenge(
        self, *, code: str | None = None, **rules: Unpack[RuleOptions]
    ) -> Challenge:
        return self._call(Challenge, "POST", "challenges", {"code": code, **rules})

    def challenge(self, challenge_id: str = "daily") -> Challenge:
        return self._call(Challenge, "GET", f"challenges/{_step(challenge_id)}")

    def join(self, challenge_id: str = "daily") -> Game:
        """Your one game in the challenge."""
        return self._call(Game, "POST", "games", {"challenge": challenge_id})

    def leaderboard(
        self, challenge_id: str = "daily", *, limit: int | None = None, cursor: str | None = None
    ) -> Leaderboard:
        path = f"challenges/{_step(challenge_id)}/leaderboard"
        return self._call(Leaderboard, "GET", path, query={"limit": limit, "cursor": cursor})

    def _call(
        self,
        model: type[Model],
        method: str,
        path: str,
        body: Mapping[str, Any] | None = None,
        query: Mapping[str, Any] | None = None,
    ) -> Model:
        response = self._transport.send(method, path, self.token, body, query)
        return self._transport.parse(model, response)


def _step(identifier: str) -> str:
    """An id as one step of a path, whatever it holds."""
    return quote(identifier, safe="").replace(".", "%2E") or "%20"
