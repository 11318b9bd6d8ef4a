from contextlib import ExitStack

import pytest

from tests.harness.server import wait_for
from tests.helpers import events, problem, serving, sql
from tests.slow import sampled


@pytest.mark.any_database
def test_a_spectator_sees_the_game_and_cannot_play_it(served_api):
    game = served_api.play(served_api.new_game(), "ABCD")
    assert served_api.get(f"/watch/{game['watch_id']}").json() == game | {"id": None}
    problem(served_api.guess({"id": game["watch_id"]}, "ABCD"), 404, "game-not-found")
    problem(served_api.get(f"/watch/{game['id']}/events"), 404, "game-not-found")


@pytest.mark.any_database
def test_a_spectator_never_learns_a_challenges_letters(served_api):
    player = served_api.new_player()
    game = served_api.new_game(
        player, challenge=served_api.new_challenge(served_api.new_player(), code="BFEB")
    )
    game = served_api.play(game, "ABCD", "BFEB", headers=player)
    hidden = {"id": None, "code": None, "salt": None}
    hidden["guesses"] = [guess | {"guess": None} for guess in game["guesses"]]
    assert served_api.get(f"/watch/{game['watch_id']}").json() == game | hidden
    with events(served_api, f"/watch/{game['watch_id']}") as stream:
        assert [view for _, view in stream] == [game | hidden]


def test_changes_made_on_another_server_arrive_until_the_game_ends(served_api, twin):
    game = served_api.new_game()
    path = f"/games/{game['id']}"
    with events(twin, path) as stream:
        assert next(stream) == ("1", game)
        served_api.guess(game, "ABCD")
        assert next(stream) == ("2", served_api.reload(game))
        served_api.post(f"{path}/hints")
        assert next(stream)[1]["hints_used"] == 1
        served_api.guess(game, "BFEB")
        assert list(stream) == [("4", served_api.reload(game))]
    assert served_api.get(f"{path}/events", headers={"Last-Event-ID": "4"}).status_code == 204
    with events(served_api, path, **{"Last-Event-ID": "3"}) as stream:
        assert [version for version, _ in stream] == ["4"]


def test_a_stream_ends_when_its_game_is_deleted(served_api, twin):
    game = served_api.new_game()
    with events(twin, f"/watch/{game['watch_id']}") as stream:
        next(stream)
        served_api.delete(f"/games/{game['id']}")
        assert list(stream) == []


@pytest.mark.parametrize("workers", sampled([1], [2]))
def test_a_stream_ends_cleanly_on_shutdown(new_database, workers):
    with serving(new_database("sqlite"), workers=workers) as (server, api):
        with events(api, f"/games/{api.new_game()['id']}") as stream:
            next(stream)
            assert server.stop() == 0
            assert list(stream) == []
        assert "ERROR" not in server.log


def test_an_idle_stream_gets_keep_alives(new_database, effort):
    soon = effort({"mastermind_api.service.hub.PING_SECONDS": 0.1}, {})
    with (
        serving(new_database("sqlite"), constants=soon) as (_, api),
        api.stream("GET", f"/games/{api.new_game()['id']}/events") as response,
    ):
        assert next(line for line in response.iter_lines() if line.startswith(":")) == ": ping"


def test_streams_are_capped_in_all_and_for_each_address(new_database):
    with serving(new_database("sqlite"), max_streams=4) as (_, api):
        path = f"/games/{api.new_game()['id']}"

        def origin(number):
            return {"X-Forwarded-For": f"203.0.113.{number}"}

        with ExitStack() as opened:
            for number in range(4):
                opened.enter_context(events(api, path, **origin(number)))
            problem(
                api.get(f"{path}/events", headers=origin(0)), 503, "unavailable", "Your address"
            )
            problem(api.get(f"{path}/events", headers=origin(9)), 503, "unavailable", "too many")
        wait_for(lambda: api.head(f"{path}/events", headers=origin(0)).is_success)


def test_streams_hold_no_database_connection(new_database):
    with serving(url := new_database("postgresql")) as (_, api), ExitStack() as opened:
        for _ in range(30):
            opened.enter_context(events(api, f"/games/{api.new_game()['id']}"))
        ((count,),) = sql(
            url, "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()"
        )
        assert count <= 6  # Four readers, the writer, and this query.
