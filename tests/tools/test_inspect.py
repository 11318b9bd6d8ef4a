"""The two tasks, run by Inspect's own command against a provider on loopback."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path
from statistics import fmean, stdev

import httpx
import pytest

from mastermind_api.wire.games import RuleFields, ShapeFields
from mastermind_core import MastermindError, Rules
from mastermind_tools.evals import parameters, prompts
from tests.harness.provider import providing
from tests.harness.server import answers, free_port, wait_for
from tests.helpers import ROOT, failure, mastermind
from tests.test_docs import COMMAND

INSPECT = str(Path(sys.executable).with_name("inspect"))
PLAY = ("eval", "mastermind_tools/play", "--model", "openai-api/local/optimal")
SIMPLE = (*PLAY[:-1], "openai-api/local/simple")
AS_JSON = ("--log-format", "json")


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("XDG_DATA_HOME", "XDG_CACHE_HOME"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    monkeypatch.setenv("INSPECT_DISPLAY", "plain")
    monkeypatch.setenv("LOCAL_API_KEY", "none")


def start(provider, *arguments):
    env = os.environ | {"LOCAL_BASE_URL": provider.url}
    output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    return subprocess.Popen([INSPECT, *map(str, arguments)], env=env, **output)


def run(provider, *arguments):
    return start(provider, *arguments).communicate(timeout=120)[0]


def newest_log():
    return max(Path("logs").iterdir(), key=lambda path: path.stat().st_mtime)


def test_the_manual_leads_from_installing_to_comparing_two_models():
    page = (ROOT / "docs/measuring.md").read_text().partition("## A language model")[2]
    _, *commands = re.findall(r"```sh\n(.*?)```", page.partition("\n## ")[0], re.DOTALL)
    script = "".join(commands).replace("inspect view", "true")  # The next test runs that.
    script = re.sub(r"(?m)^inspect", INSPECT, re.sub(r"(?m)^mastermind", COMMAND, script))
    script = script.replace("openai/MODEL", "openai-api/local/optimal").replace("=20", "=8")
    script = script.replace("anthropic/MODEL", "openai-api/local/simple").replace("=100", "=3")
    with providing() as provider:
        env = os.environ | {"LOCAL_BASE_URL": provider.url}
        said = subprocess.check_output(["sh", "-ec", script], env=env, text=True)
    assert re.search(r"win_rate +1.000.*expected_attempts +4.340", said, re.DOTALL)
    assert re.search(r"With luck taken out +4.340 \(.*\) +5", said)
    assert "The difference is clear: openai-api/local/optimal needs fewer attempts." in said
    sample = json.loads(mastermind("evaluate", "--games", 8, "--json", "--transcripts", "t").stdout)
    pairs = mastermind("review", "--file", "t", "--file", next(Path("logs/first").iterdir())).stdout
    assert f"on the {sample['games']} codes that both played" in pairs
    puzzles = mastermind("review", "--file", next(Path("logs/puzzles").iterdir())).stdout
    assert re.search(r"Won +3 of 3.*\nAttempts per win +1.000", puzzles)


def test_inspect_view_lists_a_log():
    with providing() as provider:
        run(provider, *PLAY, "-T", "games=1")
        with start(provider, "view", "--port", port := free_port()) as viewer:
            try:
                wait_for(lambda: answers(f"http://127.0.0.1:{port}/"))
                assert newest_log().name in httpx.get(f"http://127.0.0.1:{port}/api/logs").text
            finally:
                viewer.kill()


def metrics_in(log):
    return {name: one["value"] for name, one in log["results"]["scores"][0]["metrics"].items()}


def test_a_perfect_player_wins_every_scored_game_whatever_the_provider_does():
    errors = {1: 401, 2: "content_filter", 4: "abort", 6: "full context"}
    faults = errors | {8: 429, 10: "null", 12: 500, 14: "length", 19: "silence"}
    options = ("-T", "games=9", "--no-fail-on-error", "--attempt-timeout", 6, *AS_JSON)
    with providing(faults) as provider:
        run(provider, *PLAY, *options)
    log = json.loads(newest_log().read_text())
    assert metrics_in(log) == pytest.approx(
        {"win_rate": 1, "win_rate_stderr": 0, "refusals": 2, "cut_off": 1, "unscored": 4}
        | {"expected_attempts": 4.34, "expected_attempts_stderr": 0}
    )
    causes = " ".join(one["error"]["message"] for one in log["samples"] if one.get("error"))
    assert all(cause in causes for cause in ("content filter", "context", "did not say why"))
    said = mastermind("review", "--file", newest_log()).stdout
    assert re.search(r"Won +5 of 5.*Guesses refused +2.*Games left unscored +4", said, re.DOTALL)


def test_epochs_are_averaged_first_and_games_that_a_limit_drops_are_counted():
    with providing() as provider:
        run(provider, *SIMPLE, "-T", "games=8", "--epochs", 3, "--message-limit", 11, *AS_JSON)
    log = json.loads(newest_log().read_text())
    mastermind("evaluate", "--strategy", "simple", "--games", 8, "--transcripts", "once")
    games = map(json.loads, Path("once").read_text().splitlines())
    short = [game for game in games if len(game["history"]) < 6]
    Path("short").write_text("\n".join(map(json.dumps, short)))
    reviews = mastermind("review", "--file", "short", "--json").stdout.splitlines()
    marks = [json.loads(review)["expected_attempts"] for review in reviews]
    assert 2 < len(marks) < 8
    assert metrics_in(log) == pytest.approx(
        {"win_rate": 1, "win_rate_stderr": 0, "refusals": 0, "cut_off": 0}
        | {"unscored": 3 * (8 - len(marks)), "expected_attempts": fmean(marks)}
        | {"expected_attempts_stderr": stdev(marks) / len(marks) ** 0.5}
    )
    said = mastermind("review", "--file", "short", "--file", newest_log()).stdout
    for row in ("Won", "With luck taken out"):
        once, thrice = re.findall(r"\(.*?\)", re.search(f"(?m)^{row}  .*", said)[0])
        assert once == thrice
    mastermind("evaluate", "--games", 8, "--transcripts", "best")
    said = mastermind("review", "--file", "best", "--file", newest_log()).stdout
    assert ("is clear" in said, "left unscored, no difference" in said) == (False, True)


def test_a_folders_newest_log_is_reviewed_with_its_seed_and_says_if_it_did_not_finish():
    (retry,) = re.findall(r"inspect (eval-retry [^`]*)", (ROOT / "docs/measuring.md").read_text())
    with providing({3: "content_filter"}) as provider:
        run(provider, *PLAY, "-T", "games=3", "-T", "seed=010", "--log-dir", "logs/first")
        stopped = mastermind("review", "--file", "logs/first").stdout
        (log,) = Path("logs/first").iterdir()
        run(provider, *retry.replace("LOG", str(log)).split())
    log.touch()  # As when a folder is copied.
    resumed = mastermind("review", "--file", "logs/first").stdout
    assert re.search(r"Won +2 of 2.*The seed was 8.*did not finish", stopped, re.DOTALL)
    assert ("3 of 3" in resumed, "did not finish" in resumed) == (True, False)
    assert "holds no log" in failure(mastermind("review", "--file", "logs"))


@pytest.mark.slow
def test_a_run_that_is_killed_resumes_to_the_same_figures():
    def summary():
        return mastermind("review", "--file", newest_log()).stdout

    simple = (*SIMPLE, "-T", "games=6", "-T", "max_attempts=6")
    with providing({15: "silence"}) as provider:
        with start(provider, *simple, "--max-samples", 1, "--log-buffer", 1) as killed:
            wait_for(lambda: len(provider.conversations) == 15)
            killed.kill()
        run(provider, "eval-retry", newest_log())
        resumed, asked = summary(), len(provider.conversations)
        run(provider, *simple)
        assert resumed == summary()
        assert " of 6" in resumed
        assert asked - 15 < len(provider.conversations) - asked  # The first games were kept.


def test_the_prompt_states_any_boards_rules():
    said = prompts.opening(Rules(3, 3, 5, False, True, color_names="red,sky,sea"), ())
    for rule in (
        "3 letters from ABC",
        "B is sky",
        "at most once",
        "must not",
        "have 5",
        "must be a",
    ):
        assert rule in said


def test_what_yaml_makes_of_a_parameter_is_undone_or_refused():
    assert parameters.rules_of(RuleFields, {"colors": 123456}).colors == "123456"
    assert parameters.rules_of(RuleFields, {"color_names": ["aa", "bb"]}).nb_colors == 2
    assert [parameters.seed_of(seed) for seed in (7, ["a", "b"])] == ["7", "a,b"]
    for wrong, cause in [({"colors": 0o12345}, "Quote it"), ({"hard_mode": True}, "'hard_mode'")]:
        with pytest.raises(MastermindError, match=cause):
            parameters.rules_of(ShapeFields, wrong)


def test_a_damaged_log_gets_one_message():
    Path("a.eval").write_bytes(b"PK\x03\x04 and no more")
    assert "no log that Inspect can read" in failure(mastermind("review", "--file", "a.eval"))
