"""`Client` and `AsyncClient`: the calls of `calls.py`, made blocking or awaitable."""

import copy
from collections.abc import AsyncIterator, Callable, Coroutine, Iterator
from datetime import datetime
from functools import wraps
from typing import Any, Concatenate, ParamSpec, Self, TypeVar

import httpx

from mastermind_api.client.calls import Calls
from mastermind_api.client.exchange import Exchange, server_url
from mastermind_api.client.steps import Give, Items, Steps
from mastermind_api.client.transport import open_http, run, run_async

P = ParamSpec("P")
T = TypeVar("T")

_DEFAULT_URL = "http://127.0.0.1:8000"


def _giving(steps: Steps[T]) -> Items[T]:
    yield Give((yield from steps))


def _iterated(
    call: Callable[Concatenate[Calls, P], Items[T]],
) -> Callable[Concatenate["Client", P], Iterator[T]]:
    @wraps(call)
    def method(self: "Client", /, *args: P.args, **kwargs: P.kwargs) -> Iterator[T]:
        return run(self._http, call(self._calls, *args, **kwargs))

    return method


def _blocking(
    call: Callable[Concatenate[Calls, P], Steps[T]],
) -> Callable[Concatenate["Client", P], T]:
    @wraps(call)
    def method(self: "Client", /, *args: P.args, **kwargs: P.kwargs) -> T:
        result: T
        (result,) = run(self._http, _giving(call(self._calls, *args, **kwargs)))
        return result

    return method


def _async_iterated(
    call: Callable[Concatenate[Calls, P], Items[T]],
) -> Callable[Concatenate["AsyncClient", P], AsyncIterator[T]]:
    @wraps(call)
    def method(self: "AsyncClient", /, *args: P.args, **kwargs: P.kwargs) -> AsyncIterator[T]:
        return run_async(self._http, call(self._calls, *args, **kwargs))

    return method


def _awaitable(
    call: Callable[Concatenate[Calls, P], Steps[T]],
) -> Callable[Concatenate["AsyncClient", P], Coroutine[Any, Any, T]]:
    @wraps(call)
    async def method(self: "AsyncClient", /, *args: P.args, **kwargs: P.kwargs) -> T:
        result: T
        steps = _giving(call(self._calls, *args, **kwargs))
        (result,) = [given async for given in run_async(self._http, steps)]
        return result

    return method


class _Base:
    _calls: Calls
    _owns_connections = True

    @property
    def token(self) -> str | None:
        return self._calls.token

    @token.setter
    def token(self, token: str | None) -> None:
        self._calls.token = token

    def as_user(self, external_id: str | int) -> Self:
        """A client for one of your users. It borrows this one's connections, and closes none."""
        client = copy.copy(self)
        client._calls, client._owns_connections = self._calls.as_user(external_id), False
        return client

    def server_time(self) -> datetime:
        """Now, to the second, by the clock of the latest reply. Count down to a deadline by it."""
        return self._calls.server_time()


class Client(_Base):
    """Calls raise `ProblemError` on a refusal, and `Unreachable` when nothing answers.

    A lost connection or a 503 is tried again up to `retries` times, after any `Retry-After` and
    with one idempotency key, so a guess never counts twice. A 429 spends no retry: a call waits
    for up to `rate_limit_wait` seconds, by default 300, or 0 if `retries` is 0.
    """

    def __init__(
        self,
        url: str = _DEFAULT_URL,
        *,
        token: str | None = None,
        timeout: float = 30,
        retries: int = 3,
        rate_limit_wait: float | None = None,
        transport: httpx.BaseTransport | None = None,
    ) -> None:
        self._http = open_http(httpx.Client, server_url(url), timeout, transport)
        self._calls = Calls(Exchange(self._http, retries, rate_limit_wait), token)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._owns_connections:
            self._http.close()

    create_game = _blocking(Calls.create_game)
    game = _blocking(Calls.game)
    guess = _blocking(Calls.guess)
    guesses = _blocking(Calls.guesses)
    resign = _blocking(Calls.resign)
    delete_game = _blocking(Calls.delete_game)
    games = _iterated(Calls.games)
    events = _iterated(Calls.events)
    watch = _blocking(Calls.watch)
    watch_events = _iterated(Calls.watch_events)
    hint = _blocking(Calls.hint)
    solve = _blocking(Calls.solve)
    review = _blocking(Calls.review)
    puzzle = _blocking(Calls.puzzle)
    analysis = _blocking(Calls.analysis)
    register = _blocking(Calls.register)
    me = _blocking(Calls.me)
    rename = _blocking(Calls.rename)
    create_token = _blocking(Calls.create_token)
    exchange_token = _blocking(Calls.exchange_token)
    revoke_other_tokens = _blocking(Calls.revoke_other_tokens)
    revoke_token = _blocking(Calls.revoke_token)
    create_token_for = _blocking(Calls.create_token_for)
    players = _iterated(Calls.players)
    rename_player = _blocking(Calls.rename_player)
    delete_player = _blocking(Calls.delete_player)
    create_challenge = _blocking(Calls.create_challenge)
    challenge = _blocking(Calls.challenge)
    join_code = _blocking(Calls.join_code)
    find_challenge = _blocking(Calls.find_challenge)
    report = _blocking(Calls.report)
    report_csv = _blocking(Calls.report_csv)
    enter = _blocking(Calls.enter)
    join = _blocking(Calls.join)
    leaderboard = _blocking(Calls.leaderboard)
    standings = _blocking(Calls.standings)
    standings_csv = _blocking(Calls.standings_csv)
    standings_events = _iterated(Calls.standings_events)
    challenges = _iterated(Calls.challenges)
    hosted_games = _iterated(Calls.hosted_games)
    update_challenge = _blocking(Calls.update_challenge)
    remove_entrant = _blocking(Calls.remove_entrant)
    restore_entrant = _blocking(Calls.restore_entrant)
    removed_entrants = _iterated(Calls.removed_entrants)
    delete_challenge = _blocking(Calls.delete_challenge)
    create_duel = _blocking(Calls.create_duel)
    join_duel = _blocking(Calls.join_duel)
    rematch = _blocking(Calls.rematch)
    duel = _blocking(Calls.duel)
    duels = _iterated(Calls.duels)
    duel_events = _iterated(Calls.duel_events)
    delete_duel = _blocking(Calls.delete_duel)
    rename_entrant = _blocking(Calls.rename_entrant)
    hand_over = _blocking(Calls.hand_over)
    dailies = _blocking(Calls.dailies)
    create_user = _blocking(Calls.create_user)
    users = _iterated(Calls.users)
    create_group = _blocking(Calls.create_group)
    group = _blocking(Calls.group)
    groups = _iterated(Calls.groups)
    update_group = _blocking(Calls.update_group)
    delete_group = _blocking(Calls.delete_group)
    join_group = _blocking(Calls.join_group)
    remove_member = _blocking(Calls.remove_member)
    group_standings = _blocking(Calls.group_standings)
    group_standings_csv = _blocking(Calls.group_standings_csv)
    group_games = _iterated(Calls.group_games)
    news = _blocking(Calls.news)
    news_events = _iterated(Calls.news_events)
    qr_code = _blocking(Calls.qr_code)
    health = _blocking(Calls.health)
    ready = _blocking(Calls.ready)
    metrics = _blocking(Calls.metrics)


class AsyncClient(_Base):
    """`Client` for asyncio: await its calls, and take its iterators with `async for`."""

    def __init__(
        self,
        url: str = _DEFAULT_URL,
        *,
        token: str | None = None,
        timeout: float = 30,
        retries: int = 3,
        rate_limit_wait: float | None = None,
        transport: httpx.AsyncBaseTransport | None = None,
    ) -> None:
        self._http = open_http(httpx.AsyncClient, server_url(url), timeout, transport)
        self._calls = Calls(Exchange(self._http, retries, rate_limit_wait), token)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        if self._owns_connections:
            await self._http.aclose()

    create_game = _awaitable(Calls.create_game)
    game = _awaitable(Calls.game)
    guess = _awaitable(Calls.guess)
    guesses = _awaitable(Calls.guesses)
    resign = _awaitable(Calls.resign)
    delete_game = _awaitable(Calls.delete_game)
    games = _async_iterated(Calls.games)
    events = _async_iterated(Calls.events)
    watch = _awaitable(Calls.watch)
    watch_events = _async_iterated(Calls.watch_events)
    hint = _awaitable(Calls.hint)
    solve = _awaitable(Calls.solve)
    review = _awaitable(Calls.review)
    puzzle = _awaitable(Calls.puzzle)
    analysis = _awaitable(Calls.analysis)
    register = _awaitable(Calls.register)
    me = _awaitable(Calls.me)
    rename = _awaitable(Calls.rename)
    create_token = _awaitable(Calls.create_token)
    exchange_token = _awaitable(Calls.exchange_token)
    revoke_other_tokens = _awaitable(Calls.revoke_other_tokens)
    revoke_token = _awaitable(Calls.revoke_token)
    create_token_for = _awaitable(Calls.create_token_for)
    players = _async_iterated(Calls.players)
    rename_player = _awaitable(Calls.rename_player)
    delete_player = _awaitable(Calls.delete_player)
    create_challenge = _awaitable(Calls.create_challenge)
    challenge = _awaitable(Calls.challenge)
    join_code = _awaitable(Calls.join_code)
    find_challenge = _awaitable(Calls.find_challenge)
    report = _awaitable(Calls.report)
    report_csv = _awaitable(Calls.report_csv)
    enter = _awaitable(Calls.enter)
    join = _awaitable(Calls.join)
    leaderboard = _awaitable(Calls.leaderboard)
    standings = _awaitable(Calls.standings)
    standings_csv = _awaitable(Calls.standings_csv)
    standings_events = _async_iterated(Calls.standings_events)
    challenges = _async_iterated(Calls.challenges)
    hosted_games = _async_iterated(Calls.hosted_games)
    update_challenge = _awaitable(Calls.update_challenge)
    remove_entrant = _awaitable(Calls.remove_entrant)
    restore_entrant = _awaitable(Calls.restore_entrant)
    removed_entrants = _async_iterated(Calls.removed_entrants)
    delete_challenge = _awaitable(Calls.delete_challenge)
    create_duel = _awaitable(Calls.create_duel)
    join_duel = _awaitable(Calls.join_duel)
    rematch = _awaitable(Calls.rematch)
    duel = _awaitable(Calls.duel)
    duels = _async_iterated(Calls.duels)
    duel_events = _async_iterated(Calls.duel_events)
    delete_duel = _awaitable(Calls.delete_duel)
    rename_entrant = _awaitable(Calls.rename_entrant)
    hand_over = _awaitable(Calls.hand_over)
    dailies = _awaitable(Calls.dailies)
    create_user = _awaitable(Calls.create_user)
    users = _async_iterated(Calls.users)
    create_group = _awaitable(Calls.create_group)
    group = _awaitable(Calls.group)
    groups = _async_iterated(Calls.groups)
    update_group = _awaitable(Calls.update_group)
    delete_group = _awaitable(Calls.delete_group)
    join_group = _awaitable(Calls.join_group)
    remove_member = _awaitable(Calls.remove_member)
    group_standings = _awaitable(Calls.group_standings)
    group_standings_csv = _awaitable(Calls.group_standings_csv)
    group_games = _async_iterated(Calls.group_games)
    news = _awaitable(Calls.news)
    news_events = _async_iterated(Calls.news_events)
    qr_code = _awaitable(Calls.qr_code)
    health = _awaitable(Calls.health)
    ready = _awaitable(Calls.ready)
    metrics = _awaitable(Calls.metrics)
