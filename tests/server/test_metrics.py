import os
import re
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

from mastermind_api.db.engine import connect
from mastermind_api.db.urls import parse_url
from tests.harness.server import wait_for
from tests.helpers import CLOSE, ROOT, events, frozen_solver, keyed, metric, serving
from tests.in_process import LocalApi
from tests.server.test_faults import linux_only


def test_a_game_is_counted_once_as_it_starts_and_once_as_it_ends(own_api):
    api, player = own_api, own_api.new_player()
    won = api.new_game(keyed(1, player))
    api.new_game(keyed(1, player)), api.post("/games", json={"code_size": 0})
    api.guess(won, "BFEB", keyed(1, player)), api.guess(won, "BFEB", keyed(1, player))
    api.delete(f"/games/{won['id']}", headers=player)
    _, hers, _ = api.new_duel(player, api.new_player())
    api.resign(hers, player), api.resign(hers, player)
    ended = [metric(api, "games_ended_total", outcome=end) for end in ("won", "lost", "resigned")]
    assert (metric(api, "games_started_total"), ended) == (3, [1, 0, 1])
    assert metric(api, "commit_duration_seconds_count") > 5


@linux_only
def test_gauges_are_summed_over_living_workers_and_counters_over_all(new_database):
    with serving(new_database("sqlite"), workers=2) as (server, api), ExitStack() as opened:
        for _ in range(12):
            opened.enter_context(events(api, f"/games/{api.new_game(CLOSE)['id']}", **CLOSE))
        assert (metric(api, "open_streams"), metric(api, "games_started_total")) == (12, 12)
        for worker in (killed := server.children()):
            os.kill(worker, signal.SIGKILL)
        wait_for(lambda: not set(killed) & set(server.children()))
        wait_for(lambda: metric(api, "open_streams") == 0)
        assert metric(api, "games_started_total") == 12


@linux_only
def test_the_queues_and_the_causes_of_503_show(new_database):
    with (
        serving(url := new_database("sqlite"), max_streams=4) as (server, api),
        ThreadPoolExecutor() as threads,
    ):
        with events(api, path := f"/games/{api.new_game()['id']}"):
            api.get(f"{path}/events")
        with frozen_solver(server, api):
            solving = threads.submit(api.post, "/solve")
            wait_for(lambda: metric(api, "solver_queue") == 1)
        solving.result()
        with connect(parse_url(url), writes=True) as other, other.begin():
            waiting = threads.submit(api.post, "/games")
            wait_for(lambda: metric(api, "write_queue") == 1)
            assert waiting.result().status_code == 503
        counted = [
            metric(api, "unavailable_total", cause=c) for c in ("address", "database", "solver")
        ]
        assert counted == [1, 1, 0]
        wait_for(
            lambda: not any(metric(api, n) for n in ("write_queue", "solver_queue", "open_streams"))
        )


def test_a_429_is_counted_and_logged_under_its_route(new_database):
    with serving(new_database("sqlite"), rate_limit="1/hour", root_path="/play") as (server, api):
        game = api.new_game()
        assert api.guess(game, "ABCD").status_code == api.get("/nothing").status_code == 429
        text = api.get("/metrics").text
        for method, route in [("POST", "/games/{id}/guesses"), ("GET", "other")]:
            assert f'method="{method}",route="{route}",status="429"}} 1.0' in text
        wait_for(lambda: "POST /games/{id}/guesses 429" in server.log)


def test_a_refusal_by_address_logs_the_address_once(new_database):
    settings = {"rate_limit": "3/hour", "max_streams": 4, "access_log": False}
    with serving(new_database("sqlite"), **settings) as (server, api):
        for address in ("203.0.113.1", "2001:db8::7", "made up"):
            for _ in range(6):
                api.get("/games/x", headers={"X-Forwarded-For": address})
        path, watcher = f"/games/{api.new_game()['id']}", {"X-Forwarded-For": "203.0.113.2"}
        with events(api, path, **watcher):
            assert api.get(f"{path}/events", headers=watcher).status_code == 503
        assert re.findall(r"WARNING Refusing (\S+) with (\d+)", server.log) == [
            ("203.0.113.1", "429"),
            ("2001:db8::/64", "429"),
            ("unknown", "429"),
            ("203.0.113.2", "503"),
        ]
        assert "MASTERMIND_RATE_LIMIT_EXEMPT" in server.log


RULE_TESTS = """
rule_files: [alerts.yml]
tests:
  - interval: 1m
    input_series:
      - {series: 'up{job="mastermind"}', values: 1x30 0x30}
      - {series: 'mastermind_unavailable_total{cause="database"}', values: 0x30 0+5x30}
      - {series: 'mastermind_unavailable_total{cause="address"}', values: 0+500x61}
      - {series: 'mastermind_commit_duration_seconds_bucket{le="0.01"}', values: 0+9x30 270x30}
      - {series: 'mastermind_commit_duration_seconds_bucket{le="1.0"}', values: 0+9x61}
      - {series: 'mastermind_commit_duration_seconds_bucket{le="+Inf"}', values: 0+9x61}
      - {series: 'mastermind_http_requests_total{status="500"}', values: _x58 1x3}
    promql_expr_test:
      - {expr: 'count(ALERTS)', eval_time: 29m, exp_samples: []}
      - {expr: 'count(ALERTS{alertstate="firing"})', eval_time: 60m, exp_samples: [{value: 4}]}
"""


def test_the_manuals_alerts_are_quiet_when_all_is_well_and_fire_when_not(
    program, new_database, tmp_path
):
    (rules,) = re.findall(
        r"```yaml\n(.*?)```", (ROOT / "docs/operations.md").read_text(), re.DOTALL
    )
    (tmp_path / "alerts.yml").write_text(rules)
    (tmp_path / "tests.yml").write_text(RULE_TESTS)
    with LocalApi(new_database("sqlite")) as api:
        api.new_game()
        scrape = api.get("/metrics").text
    assert all(f"\n{name}" in scrape for name in re.findall(r"mastermind_\w+", rules))
    for command in ("check rules alerts.yml", "test rules tests.yml", "check metrics"):
        result = subprocess.run(
            [program("promtool"), *command.split()],
            input=scrape,
            cwd=tmp_path,
            capture_output=True,
            text=True,
            check=False,
        )
        assert result.returncode == 0, result.stdout + result.stderr
