import json
import re
import socket
import subprocess
from importlib.metadata import version

import pytest

from mastermind_core import Rules
from mastermind_core.seeds import code_from
from tests.harness.server import MASTERMIND, free_port
from tests.helpers import failure, mastermind, on_a_terminal


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("rate_limit", "fast", "MASTERMIND_RATE_LIMIT"),
        ("trusted_proxies", "nginx", "MASTERMIND_TRUSTED_PROXIES"),
        ("cors_origins", "example.org", "MASTERMIND_CORS_ORIGINS"),
        ("root_path", "https://example.org/x", "MASTERMIND_ROOT_PATH"),
        ("database_url", "games.db", "sqlite:///FILE"),
        ("database_url", "sqlite://", "must name a file"),
        ("database_url", "mysql://user:hunter2@localhost/games", "mysql"),
        ("database_url", "sqlite:///{folder}/missing/games.db", "folder does not exist"),
        ("database_url", "sqlite:///{folder}", "unable to open"),
        ("database_url", "postgres://user:hunter2@127.0.0.1:{port}/games", "Connection refused"),
    ],
)
def test_a_bad_setting_ends_serve_with_one_line(tmp_path, name, value, cause):
    settings = {"database_url": f"sqlite:///{tmp_path}/games.db"}
    settings[name] = value.format(folder=tmp_path, port=free_port())
    line = failure(mastermind("serve", "--port", 0, **settings))
    assert cause in line
    assert "hunter2" not in line


def test_a_busy_port_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = mastermind("serve", "--port", port, database_url=f"sqlite:///{tmp_path}/games.db")
    assert f"{port}: Address already in use" in failure(result)


@pytest.mark.parametrize("remote", [False, True])
@pytest.mark.any_database
def test_play_has_one_transcript_alone_and_on_a_server(shared_server, remote):
    where = ["--server", shared_server("sqlite").url] if remote else []
    command = [*MASTERMIND, "play", "--reveal", "--code-size", "1", "--nb-colors", "2", *where]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as game:
        heading = "".join(game.stdout.readline() for _ in range(3))
        code = heading[-2]
        game.stdin.write(f"Z\n\n{'B' if code == 'A' else 'A'}\n{code.lower()}\n")
        game.stdin.flush()
        assert heading + game.stdout.read() == (
            f"Possible colors are AB\nCode is size 1.\nCODE = {code}\n"
            "0 --> Wrong size or color !\n0 --> Wrong size or color !\n0 --> (0, 0)\n"
            "1 --> Congrats, you won after 2 attempts !\n"
        )


@pytest.mark.parametrize("remote", [False, True])
def test_play_takes_every_rule_and_a_seed(shared_server, remote):
    where = ["--server", shared_server("sqlite").url] if remote else []
    rules = "--colors 0123456789 --no-repeats --hard-mode --max-attempts 2 --seed 0"
    code = code_from(0, Rules(allow_repeats=False, colors="0123456789"))
    typed = f"ABCD\n0011\n{code[::-1]}\n{code[::-1]}\n{code[1::-1]}{code[:1:-1]}\n{code}\n"
    said = mastermind("play", *rules.split(), *where, typed=typed).stdout
    assert [line[:36] for line in said.splitlines()[:-1]] == [
        "Possible colors are 0123456789",
        "Code is size 4.",
        "0 --> Wrong size or color !",
        "0 --> Colors may not repeat in this ",
        "0 --> (0, 4)",
        "1 --> In hard mode a guess must fit ",
        "1 --> (0, 4)",
    ]
    assert said.endswith(f"You lost after 2 attempts: the code was {code} !\n")


def test_the_version_is_printed():
    assert mastermind("--version").stdout == f"mastermind {version('mastermind-api')}\n"


def test_solve_takes_colors_and_bulls_and_cows_and_prints_json():
    board = ["--colors", "0123456789", "--no-repeats", "--json"]
    hint = json.loads(mastermind("solve", "0123=2a2B", "0132=1A3B", *board).stdout)
    assert hint["candidates"] == ["0213", "0321", "2103", "3120"]
    assert json.loads(mastermind("solve", "--json").stdout)["guess"] == "AABC"


def test_evaluate_names_an_illegal_guess_of_a_custom_strategy(tmp_path, monkeypatch):
    (tmp_path / "cheat.py").write_text("def guess(history, candidates): return 'ZZZZ'")
    monkeypatch.chdir(tmp_path)
    result = mastermind("evaluate", "--strategy", "cheat:guess")
    assert (result.returncode, "Traceback" in result.stderr) == (1, False)
    assert "guessed 'ZZZZ'" in result.stderr


def test_an_unreachable_server_is_one_line_with_its_address():
    url = f"http://127.0.0.1:{free_port()}"
    assert f"Cannot reach {url}" in failure(mastermind("play", "--server", url))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("play --code-size 0", "code_size"),
        ("solve AABB", "GUESS=EXACT,MISPLACED"),
        ("solve AABB=0,0 AAAA=1,0", "attempt 2"),
        ("solve ZZZZ=0,0", "ABCDEF"),
        ("evaluate --code-size 20", "16,777,216"),
        ("play --colors RGBY --nb-colors 6", "4 colors"),
        ("play --colors 6", "nb_colors"),
        ("evaluate --strategy clever", "MODULE:FUNCTION"),
        ("evaluate --strategy nowhere:guess", "Cannot import nowhere"),
        ("evaluate --strategy json:guess", "no function named guess"),
        ("prune --older-than nan", "days"),
    ],
)
def test_bad_arguments_name_their_cause(arguments, cause):
    assert cause in failure(mastermind(*arguments.split()))


@pytest.mark.parametrize("turn", ["aabb=0,4", "\uff21ABB\uff1d\uff10\uff0c\uff14"])
def test_solve_gives_the_next_guess(turn):
    assert mastermind("solve", turn).stdout == "Play BBAA (optimal).\n1 code left: BBAA\n"


def test_solve_knows_a_won_game_and_plays_within_a_limit():
    assert mastermind("solve", "AABC=4,0").stdout == "That game is won: the code is AABC.\n"
    said = mastermind("solve", "AABC=0,2", "BDCD=0,0", "--max-attempts", 4).stdout
    assert said.startswith("Play AEAE")
    assert "last attempt" in mastermind("solve", "--max-attempts", 1, typed="0,0\n").stdout


def test_the_examples_in_the_help_of_solve_work():
    shown = " ".join(mastermind("solve", "--help").stdout.split())
    examples = re.search(r"Such as (.*)\. Or (.*?) Options:", shown)
    for example in examples.groups():
        assert mastermind("solve", *example.split()).stdout.startswith("Play ")


def test_solve_says_when_a_books_move_is_not_proven():
    said = mastermind("solve", "AABC=0,1", "--nb-colors", "7").stdout
    assert said.splitlines()[0].endswith("(optimal, not proven).")


def test_solve_breaks_a_code_despite_wrong_answers():
    typed = "undo\nwhat\n0 0\n3,1\nundo\n(0, 4)\n4,0\n"
    said = mastermind("solve", "--strategy", "knuth", typed=typed).stdout
    assert [line.partition("--> ")[2].split(".")[0] for line in said.splitlines()[2:]] == [
        "Nothing to undo",
        "Type two numbers, such as 1,2, or undo",
        "CCDE (256 codes left) --> That is a contradiction: no code fits all your answers",
        "Took back the answer to AABB",
        "BBAA (1 code left) --> Your code is BBAA, found at attempt 2",
    ]


def test_evaluate_prints_figures_and_a_histogram():
    result = on_a_terminal("evaluate", "--strategy", "knuth")
    assert result.stdout.startswith("total   5801\naverage 4.4761\nworst   5\n")
    assert f"      5     694 {'#' * 40}\n" in result.stdout
    assert "1296/1296" in result.stderr


def test_evaluate_prints_json():
    figures = json.loads(mastermind("evaluate", "--strategy", "simple", "--json").stdout)
    assert (figures["total"], figures["worst"]) == (7471, 9)
    assert list(figures["distribution"].values()) == [1, 4, 25, 108, 305, 602, 196, 49, 6]
