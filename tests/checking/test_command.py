"""`mastermind check`, for one student and for a class."""

import csv
import json
import os
import re

import pytest

from tests.checking.solutions import COLORS, PLAIN, WRONG, swap
from tests.helpers import ROOT, failure, mastermind, on_a_terminal

HOSTILE = "=cmd\x1b[2J\n.py"


def test_the_manual_shows_what_the_command_prints(tmp_path):
    (file := tmp_path / "solution.py").write_text(WRONG["anywhere"][1])
    result = mastermind("check", file)
    said = result.stdout.replace(f"{tmp_path}/", "")
    assert (result.returncode, said in (ROOT / "docs/exercise.md").read_text()) == (1, True), said
    assert mastermind("check", ROOT / "solution.py").returncode == 0


@pytest.fixture
def course(tmp_path):
    files = {
        "Zoë Müller_123_assignsubmission_file/solution.py": PLAIN,
        "李/solution.PY": WRONG["code as a list"][1],
        HOSTILE: swap(COLORS, "raise Exception('\\x1b[2J;=1+1\\ud800')"),
        os.fsdecode(b"Andr\xe9.py"): PLAIN,
        **dict.fromkeys(
            [".git/x.py", "env/pyvenv.cfg", "env/lib/x.py", "__MACOSX/._a.py", "a.txt"], "?"
        ),
    }
    for name, source in files.items():
        (file := tmp_path / "course" / name).parent.mkdir(parents=True, exist_ok=True)
        file.write_text(source)
    return tmp_path / "course"


def test_a_folder_gives_a_table_and_a_spreadsheet_in_which_text_stays_text(course, tmp_path):
    (sheet := tmp_path / "marks.csv").write_text("last week's")
    result = on_a_terminal("check", course, course / HOSTILE, "--csv", sheet)
    assert (result.returncode, "4/4" in result.stderr, "\x1b" in result.stdout) == (1, True, False)
    assert [line.split()[:6] for line in result.stdout.splitlines()[1:5]] == [
        ["ok", "WRONG", "ok", "ok", "ok", "-"],
        *[["ok"] * 6] * 2,
        ["ok", "ok", "WRONG", "ok", "ok", "-"],
    ]
    assert "Passed: 2 of 4 files." in result.stdout
    assert (tmp_path / "marks.csv.1").read_text() == "last week's"
    rows = list(csv.DictReader(sheet.read_text("utf-8-sig").splitlines()))
    assert [(row["passed"], row["play_cli"]) for row in rows] == [
        ("0", ""),
        ("1", "1"),
        ("1", "1"),
        ("0", ""),
    ]
    assert re.search(r"Exception: \ufffd\[2J;'=1\+1", rows[0]["mistakes"])
    assert "\x1b" not in mastermind("check", course / HOSTILE).stdout


def test_json_has_a_line_for_each_file_with_all_its_fields(course):
    said = mastermind("check", "--json", course / "李", ROOT / "solution.py").stdout
    wrong, right = map(json.loads, said.splitlines())
    assert (wrong["file"], wrong["passed"], right["passed"]) == (
        f"{course}/李/solution.PY",
        False,
        True,
    )
    assert list(wrong["checks"]) == [
        "import",
        "gen_colors",
        "gen_code",
        "check_guess",
        "score_guess",
        "play_cli",
    ]
    assert wrong["checks"]["gen_code"]["call"] == "gen_code(2, 'AB')"
    assert wrong["checks"]["play_cli"] == dict.fromkeys(["passed", "call", "expected", "got"]) | {
        "message": "Not checked, as it calls gen_code. Put that right first."
    }


def test_a_wrong_path_is_named_before_any_file_is_run(course, tmp_path):
    (tmp_path / "empty").mkdir()
    (course / "a.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    for more, mentions in [
        ([tmp_path / "nothing"], "no file or folder"),
        ([tmp_path / "empty"], "no .py file"),
        (["--csv", tmp_path / "no/marks.csv"], "no such folder"),
    ]:
        assert mentions in failure(mastermind("check", course, *more))
    assert not (tmp_path / "ran").exists()
