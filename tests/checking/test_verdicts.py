"""No right file fails, and each mistake is laid on its own function."""

import re
from pathlib import Path

import pytest

import solution
from mastermind_tools.checking import runs
from mastermind_tools.checking.runs import examine
from tests.checking.solutions import COLORS, PLAIN, RIGHT, SCORE, WRONG, swap
from tests.harness.server import is_running, wait_for


@pytest.fixture
def check(tmp_path):
    def findings(source):
        (file := tmp_path / "solution.py").write_bytes(
            source if isinstance(source, bytes) else source.encode()
        )
        return examine(file)

    return findings


def verdicts(findings):
    return {name: finding.passed for name, finding in findings.items() if not finding.passed}


def test_our_own_solution_passes_without_a_remark():
    findings = examine(Path(solution.__file__))
    assert (verdicts(findings), any("\n" in one.message for one in findings.values())) == (
        {},
        False,
    )


@pytest.mark.parametrize("name", RIGHT)
def test_a_right_file_passes(check, name):
    source, remark = RIGHT[name]
    findings = check(source)
    assert [one for one in findings.values() if not one.passed] == []
    assert remark in " ".join(one.message.partition("\n")[2] for one in findings.values())


@pytest.mark.parametrize("name", WRONG)
def test_a_mistake_fails_its_own_check_and_no_other(check, name):
    wrong, source, mentions = WRONG[name]
    findings = check(source)
    assert [check for check, one in findings.items() if one.passed is False] == [wrong]
    _, message, *shown = findings[wrong]
    assert mentions in " ".join([*filter(None, shown), message])
    assert not re.search(r"mastermind_|Traceback", str(findings))
    if wrong != "import":
        assert verdicts(findings) == {"play_cli": None} | {wrong: False}
    elif name not in ("unknown module", "syntax", "asks twice"):
        assert verdicts(findings) == {"import": False}


def test_a_function_that_fails_through_a_wrong_one_is_not_blamed(check):
    relying = f"assert check_guess(guess, len(code), gen_colors(26))\n    {SCORE}"
    findings = check(swap(COLORS, "return ''", SCORE, relying))
    assert verdicts(findings) == {"gen_colors": False, "score_guess": None, "play_cli": None}
    assert "calls gen_colors" in findings["score_guess"].message


def test_several_mistakes_are_each_found(check):
    findings = check(swap(COLORS, "exit()", SCORE, "while True: print()") + "input()")
    wrong = dict.fromkeys(["import", "gen_colors", "score_guess"], False)
    assert verdicts(findings) == wrong | {"play_cli": None}


def test_a_bom_windows_line_ends_and_a_declared_encoding_are_ordinary(check):
    source = f"# Zoë\n{PLAIN}".replace("\n", "\r\n")
    assert verdicts(check(source.encode("utf-8-sig"))) == {}
    assert verdicts(check(f"# coding: cp1252\n{source}".encode("cp1252"))) == {}
    assert "Save it as UTF-8" in check(source.encode("utf-16"))["import"].message


def test_a_file_has_an_empty_folder_and_nothing_of_the_teachers(check, tmp_path, monkeypatch):
    monkeypatch.setenv("SECRET", "the teacher's")
    (tmp_path / "random.py").write_text("raise Exception")
    (tmp_path / "helper.py").write_text("")
    prying = (
        "import os, helper\nassert not os.listdir() and 'SECRET' not in os.environ\nopen('x', 'w')"
    )
    assert verdicts(check(PLAIN + prying)) == {}
    assert sorted(path.name for path in tmp_path.iterdir()) == [
        "helper.py",
        "random.py",
        "solution.py",
    ]


def test_a_child_that_is_left_running_is_named_and_stopped(check, tmp_path):
    starting = (
        "import pathlib, subprocess\nchild = subprocess.Popen(['sleep', '600'])\n"
        f"pathlib.Path({str(tmp_path / 'pid')!r}).write_text(str(child.pid))"
    )
    assert "starts another program" in check(PLAIN + starting)["import"].message
    assert wait_for(lambda: not is_running(int((tmp_path / "pid").read_text())))


def test_a_call_that_lets_nothing_else_run_is_stopped_from_outside(check, monkeypatch):
    monkeypatch.setattr(runs, "_SILENT_SECONDS", 4)
    findings = check(swap(SCORE, "return sum(range(10**14))"))
    assert verdicts(findings) == {"score_guess": False, "play_cli": None}
    assert "still busy" in findings["score_guess"].message
