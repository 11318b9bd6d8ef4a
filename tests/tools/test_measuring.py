"""The commands that measure players, with real programs."""

import csv
import json
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.harness.server import MASTERMIND, is_running
from tests.helpers import Api, failure, mastermind

SMALL = ("--code-size", 1, "--nb-colors", 3)
BOT = """
import json, os, subprocess, sys, time
for line in sys.stdin:
    asked = json.loads(line)
    guess = asked["colors"][len(asked["history"])]
    if asked["game"] == 2:
        {}
    print(guess)
"""


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def bot_that(in_game_two):
    Path("bot.py").write_text(BOT.format(in_game_two))
    return shlex.join([sys.executable, "-S", "bot.py"])


def evaluated(*arguments):
    result = mastermind("evaluate", "--json", *arguments)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def lines_of(name):
    return [json.loads(line) for line in Path(name).read_text().splitlines()]


@pytest.mark.parametrize(
    ("in_game_two", "won", "troubles"),
    [
        ("pass", 3, {}),
        ("print('thinking', file=sys.stderr); guess = f'\\n [{guess.lower()}]\\r'", 3, {}),
        ("guess += '\\n' + 'more ' * 100", 3, {}),
        ("guess = guess if asked['refusal'] else '?'", 3, {"refused": 2}),
        ("guess = 'x' * 10**6", 2, {"refused": 3}),
        ("os.write(1, b'\\xff\\n'); continue", 2, {"refused": 3}),
        ("while True: print('chat')", 2, {"refused": 3}),
        ("sys.exit(3)", 2, {"exited": 1}),
        ("os.close(1); time.sleep(99)", 2, {"exited": 1}),
        ("subprocess.Popen(['sleep', '99']); sys.exit()", 2, {"exited": 1}),
        ("time.sleep(99)", 2, {"timed_out": 1}),
    ],
)
def test_a_programs_fault_costs_it_that_game_at_most(in_game_two, won, troubles):
    timeout = 2 if "timed_out" in troubles else 60
    result = evaluated("--command", f"exec {bot_that(in_game_two)}", "--timeout", timeout, *SMALL)
    counted = {name: result[name] for name in ("refused", "timed_out", "exited") if result[name]}
    assert (result["games"], result["won"], counted, result["best"]["won"]) == (3, won, troubles, 3)


def test_a_program_is_told_the_rules_and_why_it_was_refused_but_never_the_code():
    command = "tee asked | while read -r line; do echo Z; done"
    evaluated("--command", command, "--games", 1, "--colors", "123", "--max-attempts", 5)
    first, second, *_ = lines_of("asked")
    assert first == {
        **{"code_size": 4, "nb_colors": 3, "colors": "123", "max_attempts": 5, "hard_mode": False},
        **{"allow_repeats": True, "repeats_in_guesses": True, "history": []},
        **{"game": 1, "refusal": None},
    }
    assert "123" in second["refusal"]


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_stopped_run_keeps_its_games_and_leaves_no_process(stop):
    child = "subprocess.Popen(['sleep', '99']).pid"
    bot = bot_that(f"print(os.getpid(), {child}, file=sys.stderr); time.sleep(99)")
    command = [*MASTERMIND, "evaluate", "--command", bot, "--transcripts", "kept", *map(str, SMALL)]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as run:
        pids = list(map(int, run.stderr.readline().split()))
        assert ([line["code"] for line in lines_of("kept")], all(map(is_running, pids))) == (
            ["A"],
            True,
        )
        run.send_signal(stop)
        said = run.stderr.read()
    assert (run.returncode, "Stopped after 1 game." in said, "Traceback" in said) == (
        130,
        True,
        False,
    )
    assert list(map(is_running, pids)) == [False, False]


def test_stopping_several_jobs_says_only_that_it_stopped():
    bot = "echo started >&2; exec sleep 99"
    command = [*MASTERMIND, "evaluate", "--command", bot, "--jobs", "24"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as run:
        run.stderr.readline()  # The other copies are still being started.
        run.send_signal(signal.SIGINT)
        said = run.stderr.read().replace("started\n", "")
    assert (run.returncode, said) == (130, "Stopped after 0 games.\n")


def test_more_jobs_than_the_system_allows_get_a_clear_error():
    bot = "while read l; do echo AAAA; done"
    command = [*MASTERMIND, "evaluate", "--command", bot, "--games", "64", "--jobs", "64"]
    limited = ["sh", "-c", f"ulimit -n 64; exec {shlex.join(command)}"]
    result = subprocess.run(limited, capture_output=True, text=True, timeout=30)
    assert "Too many open files. Lower --jobs" in failure(result)


def test_a_program_has_time_to_save_and_is_not_ended_without_a_word():
    play = "while read l; do echo A; done"
    one_game = ("evaluate", "--code-size", 1, "--nb-colors", 1, "--command")
    assert mastermind(*one_game, f"{play}; sleep 1.5; echo done; touch saved").returncode == 0
    assert Path("saved").exists()
    endless = mastermind(*one_game, f"{play}; yes")
    assert ("did not end" in endless.stderr, "1 of 1" in endless.stdout) == (True, True)


def test_transcripts_of_an_earlier_run_are_kept():
    Path("t").write_text("first"), Path("t.1").write_text("older")
    for mistyped in ("no-such-program", "exit 3"):
        assert mastermind("evaluate", "--command", mistyped, "--transcripts", "t").returncode == 1
    assert sorted(path.name for path in Path().iterdir()) == ["t", "t.1"]
    result = mastermind("evaluate", "--transcripts", "t", *SMALL)
    assert ("t.2" in result.stderr, len(lines_of("t"))) == (True, 3)
    assert [Path(name).read_text() for name in ("t.1", "t.2")] == ["older", "first"]


def test_transcripts_go_to_a_device_as_it_is():
    result = mastermind("evaluate", "--transcripts", "/dev/stderr", *SMALL)
    assert [json.loads(line)["code"] for line in result.stderr.splitlines()] == list("ABC")


@pytest.mark.parametrize("more", [("--games", 2), ("--games", 20), ("--games", 20, "--jobs", 5)])
def test_a_program_that_never_answers_measures_nothing(more):
    result = mastermind("evaluate", "--command", "exit 3", "--transcripts", "t", *more)
    assert ("without a single answer" in failure(result), result.returncode) == (True, 1)
    assert (result.stdout, Path("t").exists()) == ("", False)


def test_games_before_a_programs_first_answer_count_once_it_comes():
    bot = bot_that("pass")
    Path("bot.py").write_text(BOT.format("sys.exit()").replace("== 2", "<= 2"))
    result = evaluated("--command", bot, "--transcripts", "t", *SMALL)
    assert (result["exited"], result["won"], len(lines_of("t"))) == (2, 1, 3)


def test_a_repeated_option_is_named_and_a_pipe_gets_no_bars():
    twice = ("--strategy", "knuth", "--strategy=simple", "--json", "--json")
    for command in ("evaluate", "solve"):
        result = mastermind(command, *twice, *SMALL)
        assert json.loads(result.stdout)["strategy"] == "simple"
        assert result.stderr == "--strategy was given more than once. The last one counts.\n"


def test_a_random_strategy_in_a_file_may_print_and_can_be_repeated():
    Path("alice").mkdir()
    Path("alice/helper.py").write_text("from random import choice")
    Path("alice/solver.py").write_text(
        "from helper import choice\nprint('hello')\n"
        "def play(history, candidates):\n    print(history)\n    return choice(candidates)"
    )
    alice = ("--strategy", "alice/solver.py:play", "--code-size", 3, "--nb-colors", 4, "--seed")
    assert evaluated(*alice, 1) == evaluated(*alice, 1) != evaluated(*alice, 2)
    sampled = evaluated(*alice, 1, "--games", 9, "--transcripts", "one")
    assert sampled == evaluated(*alice, 1, "--games", 9, "--transcripts", "two", "--jobs", 2)
    assert sorted(map(str, lines_of("one"))) == sorted(map(str, lines_of("two")))
    low, high = sampled["expected_attempts_interval"]
    assert (sampled["won"], low < sampled["expected_attempts"] < high) == (9, True)
    assert f"{sampled['expected_attempts']:.3f} (" in mastermind("review", "--file", "one").stdout


def test_a_named_strategy_plays_within_a_limit_and_solves_puzzles():
    limited = evaluated("--max-attempts", 2, "--code-size", 2, "--nb-colors", 3)
    assert (limited["games"], limited["won"], limited["average"]) == (9, 5, 1.8)
    assert "5 of 5" in mastermind("evaluate", "--puzzles", "--games", 5).stdout
    guessed = evaluated("--puzzles", "--games", 5, "--command", "yes AAAA", "--transcripts", "t")
    assert (guessed["won"], guessed["best"]["won"]) == (0, 5)
    assert all(line["max_attempts"] == len(line["history"]) for line in lines_of("t"))


def test_a_board_past_the_solver_is_still_played():
    result = evaluated("--command", "yes " + "A" * 20, "--games", 1, "--code-size", 20)
    assert (result["won"], result["best"]) == (0, None)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("evaluate --command cat --strategy knuth", "--strategy cannot go with --command"),
        ("evaluate --puzzles --hard-mode", "--hard-mode cannot go with --puzzles"),
        ("evaluate --games 1 --timeout nan", "--timeout"),
        ("evaluate --command cat --code-size 8", "--games"),
        ("evaluate --games 1 --strategy gone.py:play", "Cannot import gone.py"),
        ("evaluate --games 1 --transcripts no/such", "no/such: No such file"),
        ("review", "either a game"),
        ("review --file gone", "gone: No such file"),
        ("review --file - --hard-mode", "--hard-mode cannot go with --file"),
        ("review --file -", "holds no games"),
        ("review AABB=1,1 --code FFFF", "attempt 1"),
        ("puzzles --code-size 20", "16,777,216"),
        ("report abc", "MASTERMIND_TOKEN"),
    ],
)
def test_bad_arguments_name_their_cause(arguments, cause):
    assert cause in failure(mastermind(*arguments.split()))


def test_a_command_that_does_not_exist_ends_the_run():
    result = mastermind("evaluate", "--command", "no-such-program")
    assert (result.returncode, "could not run" in result.stderr) == (1, True)


def test_one_game_is_reviewed_as_the_server_reviews_it(sqlite_api):
    game = sqlite_api.play(sqlite_api.new_game(), "AABB", "BFEB")
    as_json = json.loads(mastermind("review", "aabb=1,1", "BFEB=4A0B", "--json").stdout)
    assert as_json == sqlite_api.get(f"/games/{game['id']}/analysis").json()
    assert "Won in 1 attempt, or 4.34 with" in mastermind("review", "AABC=4,0").stdout


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_bad_lines_of_a_file_are_named_and_the_rest_are_marked(encoding):
    good = '{"history": [{"guess": "[A A B C]", "exact": 4, "misplaced": 0}]}'
    lines = [good, "", "{oops", "[]", '{"histroy": []}', good.replace("4", "5"), "[" * 9999, good]
    Path("games").write_bytes("\r\n".join(lines).encode(encoding))
    result = mastermind("review", "--file", "games", "--json")
    marked = [json.loads(line)["expected_attempts"] for line in result.stdout.splitlines()]
    assert (result.returncode, marked) == (1, [4.34, 4.34])
    causes = ["3: It is not JSON", "4: The body must", "5: Unknown field", "6: No code", "7: It is"]
    for said, cause in zip(result.stderr.splitlines(), causes, strict=True):
        assert said.startswith(f"Line {cause}")


def test_a_sheet_of_puzzles_ends_with_its_answers_and_starts_as_the_server_does(sqlite_api):
    asked = ("puzzles", "--count", 3, "--seed", 7)
    puzzles = list(map(json.loads, mastermind(*asked, "--json").stdout.splitlines()))
    assert puzzles[0] == sqlite_api.post("/puzzles", json={"seed": 7}).json() != puzzles[1]
    sheet, answers = mastermind(*asked).stdout.split("Answers")
    assert answers.split()[1::2] == [puzzle["code"] for puzzle in puzzles]
    assert all(clue["guess"] in sheet for puzzle in puzzles for clue in puzzle["history"])


@pytest.fixture
def api(shared_server):
    with Api(shared_server("sqlite").url) as api:
        yield api


def report(api, host, *arguments):
    token = host["Authorization"].removeprefix("Bearer ")
    return mastermind("report", *arguments, "--server", api.base_url, token=token)


def test_a_report_ranks_by_wins_and_then_by_play_and_not_by_luck(api):
    host = api.new_player()
    contest = api.new_challenge(host, code="BFEB")
    plays = {
        "Lucky": ["AAAA", "BFEB"],
        "=1+1": ["AABC", "ACAD", "BFEB"],
        "[b]Twin": ["AABC", "ACAD", "BFEB"],
        "Slow": ["ABCD"],
        "Removed": ["BFEB"],
    }
    for name, guesses in plays.items():
        player = api.new_player(name)
        api.play(api.new_game(player, challenge=contest), *guesses, headers=player)
    api.delete(f"/challenges/{contest}/players/{api.id_of(player)}", headers=host)
    api.put(f"/challenges/{contest}/players/me", headers=api.new_player("Idle"))

    rows = json.loads(report(api, host, contest, "--json").stdout)
    assert sorted((row["rank"], row["name"], row["won"], row["attempts"]) for row in rows) == [
        *[(1, "=1+1", 1, 3), (1, "[b]Twin", 1, 3), (3, "Lucky", 1, 2)],
        *[(4, "Idle", 0, 0), (4, "Slow", 0, 0)],
    ]
    link = f"http://example.org/#challenge={contest}"
    Path("out.csv").write_text("last week's")
    shown = report(api, host, link, "--csv", "out.csv", "--delimiter", "semicolon")
    assert ("  [b]Twin\n" in shown.stdout, "still open" in shown.stderr) == (True, True)
    assert Path("out.csv.1").read_text() == "last week's"
    with Path("out.csv").open(encoding="utf-8-sig") as file:
        rounds = {row["name"]: row["round_1"] for row in csv.DictReader(file, delimiter=";")}
    expected = f"{rows[0]['expected_attempts']:.3f}".replace(".", ",")
    assert (rounds["'=1+1"], rounds["Slow"]) == (expected, "")
    assert "who made this challenge" in failure(report(api, player, contest))


def test_a_report_finds_its_contest_by_anything_that_play_takes(api):
    contest = api.new_challenge(host := api.new_player(), code="BFEB")
    api.put(f"/challenges/{contest}/players/me", headers=api.new_player("Ada"))
    code = api.join_code(contest, host)
    for pasted in (f"{api.base_url}/#join={code}", f"{code[:4]} {code[4:]}"):
        assert '"name": "Ada"' in report(api, host, pasted, "--json").stdout
    api.close_challenge(contest, host)
    assert "its id or its link" in failure(report(api, host, code))


def test_a_report_says_why_guesses_are_withheld_until_the_closing(api):
    host, player = api.new_player(), api.new_player("Ada")
    contest = api.new_challenge(host, rounds=2, code_size=1, nb_colors=1, same_codes=True)
    api.guess(api.new_game(player, challenge=contest), "A", player)
    assert "until the contest has closed" in failure(report(api, host, contest))
    api.close_challenge(contest, host)
    row = report(api, host, contest).stdout.splitlines()[1]
    assert row.split() == ["1", "clear", "1", "1", "1.000", "Ada"]
