import io
import signal
import subprocess
import sys
from pathlib import Path

import solution
from mastermind_core import Rules

# Isolated and without site-packages: as on a machine with nothing installed.
SOLUTION = [sys.executable, "-I", "-S", "-B", str(Path(solution.__file__))]
HEADING = "Possible colors are ABCDEF\nCode is size 4.\n"


def play(monkeypatch, capsys, typed):
    monkeypatch.setattr(Rules, "secret", lambda *_: "FFFE")
    monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
    solution.play_cli(code_size=4, nb_colors=6)
    return capsys.readouterr().out


def test_the_transcript(monkeypatch, capsys):
    assert play(monkeypatch, capsys, "FFRJ\nFFFFF\nABCD\nf f e e\nFFFE\n") == (
        f"{HEADING}"
        "0 --> Wrong size or color !\n"
        "0 --> Wrong size or color !\n"
        "0 --> (0, 0)\n"
        "1 --> (3, 0)\n"
        "2 --> Congrats, you won after 3 attempts !\n"
    )


def test_attempts_have_no_limit(monkeypatch, capsys):
    assert "won after 1201 attempts" in play(monkeypatch, capsys, "AAAA\n" * 1200 + "FFFE\n")


def test_stray_bytes_are_a_wrong_guess_and_end_of_input_leaves_quietly():
    result = subprocess.run(SOLUTION, input=b"\xff\xfe\n", capture_output=True, check=True)
    assert result.stdout.decode() == f"{HEADING}0 --> Wrong size or color !\n0 --> \n"
    assert result.stderr == b""


def start(*options):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    return subprocess.Popen([*SOLUTION, *options], text=True, **pipes)


def test_reveal_prints_the_winning_code():
    with start("--reveal") as game:
        label, code = [game.stdout.readline() for _ in range(3)][-1].split(" = ")
        game.stdin.write(code)
        game.stdin.flush()
        assert (label, game.stdout.read()) == (
            "CODE",
            "0 --> Congrats, you won after 1 attempts !\n",
        )


def test_ctrl_c_leaves_without_a_traceback():
    with start() as game:
        game.stdout.read(len(HEADING + "0 --> "))
        game.send_signal(signal.SIGINT)
        assert game.communicate()[1] == ""
