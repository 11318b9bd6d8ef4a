"""The two tasks, run by Inspect's own command against a provider on loopback."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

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
    assert re.search(r"With luck taken out +4.340 +5", said)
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


def test_a_perfect_player_wins_every_scored_game_whatever_the_provider_does():
    faults = {1: 401, 3: 429, 5: "null", 7: 500, 9: "cut off", 14: "silence"}
    options = (
        "-T",
        "games=6",
        "--no-fail-on-error",
        "--attempt-timeout",
        6,
        "--log-format",
        "json",
    )
    with providing(faults) as provider:
        run(provider, *PLAY, *options)
    log = json.loads(newest_log().read_text())
    figures = {name: one["value"] for name, one in log["results"]["scores"][0]["metrics"].items()}
    assert figures == pytest.approx(
        {"win_rate": 1, "win_rate_stderr": 0, "refusals": 2, "cut_off": 1}
        | {"expected_attempts": 4.34, "expected_attempts_stderr": 0}
    )
    said = mastermind("review", "--file", newest_log()).stdout
    assert re.search(r"Won +5 of 5.*Guesses refused +2.*Games left unscored +1", said, re.DOTALL)


@pytest.mark.slow
def test_a_run_that_is_killed_resumes_to_the_same_figures():
    def summary():
        return mastermind("review", "--file", newest_log()).stdout

    simple = (*PLAY[:-1], "openai-api/local/simple", "-T", "games=6", "-T", "max_attempts=6")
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
