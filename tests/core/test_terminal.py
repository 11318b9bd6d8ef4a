"""The terminal game, in the core and in solution.py."""

import io
import secrets
import shutil
import signal
import subprocess
import sys

import pytest

import solution
from tests.harness.server import MASTERMIND

HEADING = "Possible colors are ABCDEF\nCode is size 4.\n"


@pytest.fixture
def play(five, monkeypatch, capsys):
    """Gives the transcript of a game whose code is FFFE."""

    def transcript(typed):
        pegs = iter("FFFE")
        monkeypatch.setattr(secrets, "choice", lambda _: next(pegs))
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        five.play_cli(code_size=4, nb_colors=6)
        return capsys.readouterr().out

    return transcript


def test_the_transcript_of_a_game_is_as_released(play):
    assert play("FFRJ\nFFFFF\nABCD\nf f e e\nFFFE\n") == (
        f"{HEADING}"
        "0 --> Wrong size or color !\n"
        "0 --> Wrong size or color !\n"
        "0 --> (0, 0)\n"
        "1 --> (3, 0)\n"
        "2 --> Congrats, you won after 3 attempts !\n"
    )


@pytest.mark.parametrize(
    "typed",
    ["fffe\r", "\ufefff,f-f\u2013e ", "\uff26\uff46\u3001F\uff0c\u3000e", "F\u200bFF\tE\ufe0f"],
)
def test_any_spelling_of_the_code_wins(play, typed):
    assert "won after 1 attempts" in play(f"{typed}\n")


@pytest.mark.parametrize("typed", ["\ufb00FE", "6665", "F.F.F.E", "red red red blue", ""])
def test_lookalike_characters_are_a_wrong_guess(play, typed):
    assert play(f"{typed}\n") == f"{HEADING}0 --> Wrong size or color !\n0 --> \n"


def test_attempts_have_no_limit(play):
    assert "won after 1201 attempts" in play("AAAA\n" * 1200 + "FFFE\n")


@pytest.mark.parametrize("board", [(0, 6), (33, 6), (4, 0)])
def test_an_impossible_board_is_refused(five, board):
    with pytest.raises(ValueError, match=r"code_size|nb_colors"):
        five.play_cli(*board)


@pytest.fixture
def start(five, tmp_path):
    # Away from the clone, isolated and without site-packages: as on a machine with nothing else.
    alone = [sys.executable, "-I", "-S", shutil.copy(solution.__file__, tmp_path)]
    command = alone if five is solution else [*MASTERMIND, "play"]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    return lambda *options: subprocess.Popen([*command, *options], encoding="latin-1", **pipes)


def test_stray_bytes_are_a_wrong_guess_and_end_of_input_leaves_quietly(start):
    with start() as game:
        said = game.communicate("\xff\xfe\n")
    assert (game.returncode, *said) == (0, f"{HEADING}0 --> Wrong size or color !\n0 --> \n", "")


def test_reveal_prints_the_winning_code(start):
    with start("--reveal") as game:
        label, code = [game.stdout.readline() for _ in range(3)][-1].split(" = ")
        game.stdin.write(code)
        game.stdin.flush()
        assert (label, game.stdout.read()) == (
            "CODE",
            "0 --> Congrats, you won after 1 attempts !\n",
        )


def test_ctrl_c_leaves_without_a_traceback(start):
    with start() as game:
        game.stdout.read(len(HEADING + "0 --> "))
        game.send_signal(signal.SIGINT)
        assert game.communicate()[1] == ""
