"""`AsyncClient`, and what both clients share: event streams and transports."""

import asyncio
import inspect
from datetime import UTC, datetime, timedelta

import httpx
import pytest

from mastermind_api.app import Settings, create_app
from mastermind_api.client import AsyncClient, Client, ProblemError, Unreachable, transport
from mastermind_api.client.calls import Calls
from tests.harness.server import Server, free_port
from tests.helpers import ADMIN_TOKEN, Api

REQUESTS = [name for name in vars(Calls) if not name.startswith("_") and name != "as_user"]


@pytest.mark.parametrize("kind", [Client, AsyncClient])
def test_both_clients_have_every_call(kind):
    calls = [getattr(Calls, name) for name in REQUESTS]
    assert [inspect.unwrap(getattr(kind, call.__name__)) for call in calls] == calls


def test_the_calls_cover_every_route(sqlite_api):
    asked = []

    def note(request):
        asked.append((request.method, request.url.path))
        raise httpx.ConnectError("noted")

    with Client(transport=httpx.MockTransport(note), retries=0) as client:
        calls = [lambda: client.delete_player("X"), lambda: client.remove_member("X", "X")]
        for name in REQUESTS:
            parameters = inspect.signature(method := getattr(client, name)).parameters.values()
            needed = ["X" for p in parameters if p.default is p.empty and p.kind < p.VAR_KEYWORD]
            calls.append(lambda method=method, needed=needed: list(method(*needed)))
        for call in calls:
            with pytest.raises(Unreachable):
                call()
    routes = {
        (m, path.format(id="X", watch_id="X", player_id="X", code="X"))
        for m, path, _ in sqlite_api.operations()
    }
    routes.add(("DELETE", "/groups/X/members/me"))  # The default for `player_id`.
    assert {(method, path.replace("daily", "X")) for method, path in asked} == routes


def test_a_host_runs_a_contest(sqlite_api):
    with Client(url := str(sqlite_api.base_url)) as host, Client(url) as bot:
        host.register("Host")
        entrant, tomorrow = bot.register("Bot"), datetime.now(UTC) + timedelta(days=1)
        contest = host.create_challenge(name="7b", rounds=2, seed=7, closes_at=tomorrow)
        assert (contest.closes_at, list(host.challenges())) == (tomorrow, [contest])
        bot.join(contest.id, round=2)
        bot.guess(bot.join(contest.id).id, "EFDD")
        assert [game.code for game in host.hosted_games(contest.id)] == ["EFDD", None]
        assert host.update_challenge(contest.id, closes_at=datetime.now(UTC)).closed
        (final,) = host.standings_events(contest.id)
        assert final.items == [bot.standings(contest.id).you]
        assert host.standings_csv(contest.id).endswith(b",Bot,2,1,1,1\r\n")
        assert host.report(contest.id).items == [bot.report(contest.id).you]
        assert b",Bot,1,1,4." in host.report_csv(contest.id)
        assert [entered.id for entered in bot.challenges(entered=True)] == [contest.id]
        host.remove_entrant(contest.id, entrant.id)
        assert host.standings(contest.id).items == []
        host.delete_challenge(contest.id)
        assert list(host.challenges()) == []


def test_a_player_changes_device_and_the_admin_renames_them(sqlite_api):
    url = str(sqlite_api.base_url)
    with Client(url) as phone, Client(url, token=ADMIN_TOKEN) as admin:
        player, game = phone.register("A rude name"), phone.create_game()
        with Client(url, token=phone.create_token()) as laptop:
            laptop.revoke_other_tokens()
            (found,) = admin.players(name="rude name")
            assert admin.rename_player(found.id, "Ada").name == laptop.me().name == "Ada"
            laptop.revoke_token()
            laptop.token = admin.create_token_for(player.id)
            assert laptop.me().token_count == 1
        assert [one.id for one in admin.games(player_id=player.id)] == [game.id]
        with pytest.raises(ProblemError, match="No player has this token"):
            phone.me()


def test_two_clients_duel(sqlite_api):
    with Client(url := str(sqlite_api.base_url)) as ada, Client(url) as bo:
        ada.register("Ada"), bo.register("Bo")
        duel = ada.create_duel(code="BFEB", max_attempts=1)
        bo.guess(bo.join_duel(duel.id, code="CAFE").you.game_id, "BFEB")
        ada.resign(ada.duel(duel.id).you.game_id)
        rematch = ada.rematch(duel.id)
        (last,) = bo.duel_events(duel.id)
        assert (last.winner, last.rematch_id) == (1, rematch.id)
        ada.delete_duel(rematch.id)
        assert [one.id for one in bo.duels()] == [duel.id]


def test_an_async_bot_plays_through_a_transport_with_no_server(new_database):
    async def play():
        app = create_app(Settings(database_url=new_database("sqlite")))
        async with app.lifespan(), AsyncClient(transport=httpx.ASGITransport(app)) as client:
            await client.register("Bot")
            game = await client.create_game(colors="0123456789", code=1807, idempotency_key="k")
            assert (
                await client.create_game(colors="0123456789", code=1807, idempotency_key="k")
                == game
            )
            first = await client.guess(game.id, [7, 8, 1, 0], attempt=1)
            with pytest.raises(ProblemError) as stale:
                await client.guess(game.id, 1807, attempt=1)
            with pytest.raises(ProblemError) as short:
                await client.guess(game.id, 817)
            assert (first.misplaced, stale.value.attempt, short.value.reason) == (
                3,
                2,
                "wrong_size",
            )
            assert [guess.guess for guess in await client.guesses(game.id)] == ["7810"]
            assert [listed.id async for listed in client.games()] == [game.id]
            assert (await client.health(), await client.ready()) == (True, True)
            assert "mastermind_http" in await client.metrics()

    asyncio.run(play())


def test_an_async_call_is_retried_with_one_key(sqlite_api):
    keys, game = [], sqlite_api.new_game()
    del game["color_names"]  # As in a replay from before that field.

    def answer(request):
        keys.append(request.headers["idempotency-key"])
        if len(keys) == 1:
            raise httpx.ReadError("lost")
        return httpx.Response(201, json=game)

    async def create():
        async with AsyncClient(transport=httpx.MockTransport(answer)) as client:
            return await client.create_game()

    assert (asyncio.run(create()).color_names, len(keys), len(set(keys))) == (None, 2, 1)


def test_events_go_on_across_a_kill_and_end_with_the_game(new_database):
    url, port = new_database("sqlite"), free_port()
    with Server(url, port=port) as first, Client(first.url) as client:
        game = client.create_game(code="BFEB")
        events = client.events(game.id)
        assert next(events) == game
        first.kill()
        with Server(url, port=port), Api(first.url) as api:
            api.guess({"id": game.id}, "ABCD")
            assert next(events).attempts == 1
            client.guess(game.id, "BFEB")
            assert [seen.status for seen in events] == ["won"]


def test_async_events_end_when_the_game_is_deleted(shared_server):
    async def watch():
        async with AsyncClient(shared_server("sqlite").url) as client:
            game, attempts = await client.create_game(code="BFEB"), []
            async for seen in client.watch_events(game.watch_id):
                attempts.append(seen.attempts)
                await (
                    client.delete_game(game.id) if seen.attempts else client.guess(game.id, "AAAA")
                )
            with pytest.raises(ProblemError, match="No game"):
                await anext(client.events(game.id))
            return attempts

    assert asyncio.run(watch()) == [0, 1]


def test_an_async_client_can_follow_many_streams_and_still_guess(shared_server):
    async def follow():
        async with AsyncClient(shared_server("sqlite").url, timeout=5, retries=0) as client:
            game = await client.create_game(code="BFEB")
            streams = [client.events(game.id) for _ in range(110)]
            assert [await anext(stream) for stream in streams] == [game] * 110
            await client.guess(game.id, "BFEB")
            return [seen.status for stream in streams async for seen in stream]

    assert asyncio.run(follow()) == ["won"] * 110


def test_a_stream_that_never_gives_an_event_is_given_up(monkeypatch):
    monkeypatch.setattr(transport, "sleep", lambda _: None)
    page = httpx.MockTransport(lambda _: httpx.Response(200, html="<h1>Welcome</h1>"))
    with Client(transport=page) as client, pytest.raises(Unreachable, match="before any event"):
        next(client.events("any"))
