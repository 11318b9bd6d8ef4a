"""Transcripts, resuming them, other people's files, and comparisons."""

import json
import re
from pathlib import Path

import pytest

from tests.helpers import failure, mastermind
from tests.tools.test_measuring import SMALL, bot_that, evaluated, in_a_folder_of_its_own, lines_of

__all__ = ["in_a_folder_of_its_own"]

WIN = {"history": [{"guess": "AABC", "exact": 4, "misplaced": 0}]}
SIMPLE = ("--strategy", "simple", "--games", 6, "--code-size", 3, "--transcripts", "t")


def summary_of(said):
    return said[said.index("\nWon ") :].replace("The seed was 0.", "").split()


@pytest.mark.parametrize(
    ("in_game_two", "fault", "refused"), [("guess = '?'", "refused", 3), ("exit()", "exited", 0)]
)
def test_a_transcript_says_what_happened_and_reviews_to_the_same_figures(
    sqlite_api, in_game_two, fault, refused
):
    ran = mastermind(
        "evaluate", "--command", bot := bot_that(in_game_two), "--transcripts", "t", *SMALL
    )
    line = lines_of("t")[1]
    refusals = line["metadata"].pop("refusals")
    assert line["metadata"] == {"game": 2, "seed": "0", "player": bot, "fault": fault, "clues": 0}
    assert [(one["answer"], "ABC" in one["reason"]) for one in refusals] == [("?", True)] * refused
    assert sqlite_api.post("/review", json=line).status_code == 200
    assert summary_of(mastermind("review", "--file", "t").stdout) == summary_of(ran.stdout)
    assert " to " not in ran.stdout  # Every secret was played, so there is no range.


def test_a_puzzles_clues_are_not_credited_to_its_player():
    ran = mastermind("evaluate", "--puzzles", "--games", 3, "--transcripts", "t")
    assert summary_of(mastermind("review", "--file", "t").stdout) == summary_of(ran.stdout)
    assert re.search(r"Attempts per win +1.000", ran.stdout)
    review = json.loads(mastermind("review", "--file", "t", "--json").stdout.splitlines()[0])
    assert (len(review["moves"]), review["expected_attempts"]) == (1, None)


@pytest.mark.parametrize("cut", [0, 1, 30])
def test_a_run_resumes_with_the_games_that_are_missing(cut):
    whole, lines = evaluated(*SIMPLE, "--resume"), Path("t").read_bytes().splitlines(keepends=True)
    assert (whole["seed"], whole["rules"]["code_size"]) == ("0", 3)
    kept = lines[3].replace(b"{", b"{ ", 1) + lines[0]  # The space shows that it is not replayed.
    Path("t").write_bytes(kept[: len(kept) - cut])
    assert evaluated(*SIMPLE, "--resume") == whole
    assert sorted(line["metadata"]["game"] for line in lines_of("t")) == [1, 2, 3, 4, 5, 6]
    assert Path("t").read_bytes().startswith(b"{ ")
    assert [path.name for path in Path().iterdir()] == ["t"]


def test_another_runs_file_is_not_resumed_and_is_left_as_it_is():
    evaluated(*SIMPLE)
    before = Path("t").read_bytes()
    for other, cause in [
        (("--seed", 1), "its seed is '0'"),
        (("--nb-colors", 5), "another board"),
        (("--puzzles",), "another board"),
        (("--strategy", "knuth"), "its player is 'simple'"),
    ]:
        result = mastermind("evaluate", *SIMPLE, "--resume", *other)
        assert (result.returncode, cause in result.stderr) == (1, True)
    assert evaluated(*SIMPLE, "--resume", "--games", 2)["games"] == 6
    assert Path("t").read_bytes() == before
    Path("t").write_text("my notes")
    assert "line 1 is not a game" in failure(mastermind("evaluate", *SIMPLE, "--resume"))
    assert Path("t").read_text() == "my notes"


@pytest.mark.parametrize(("document", "games"), [(WIN, 1), ([WIN, WIN], 2)])
def test_one_json_document_is_read(document, games):
    Path("f").write_text(json.dumps(document, indent=2))
    assert f"{games} of {games}" in mastermind("review", "--file", "f").stdout


@pytest.mark.parametrize("cut", [None, -9])
@pytest.mark.parametrize("document", [{"model": "m", "runs": [1] * 99}, [{"model": "m"}] * 99, []])
def test_a_document_without_games_gets_one_message(document, cut):
    Path("f").write_text(json.dumps(document, indent=2)[:cut])
    assert "f holds no games" in failure(mastermind("review", "--file", "f"))


def test_an_unknown_field_is_named_once_and_a_misspelt_one_spoils_its_line():
    theirs = {"model": "m", "metadata": {"game": "x"}, "history": [WIN["history"][0] | {"why": ""}]}
    lines = [theirs, theirs, WIN | {"codeSize": 5}, WIN | {"hardmode": True}]
    Path("f").write_text("\n".join(map(json.dumps, lines)))
    result = mastermind("review", "--file", "f")
    assert (result.returncode, "2 of 2" in result.stdout) == (1, True)
    named = re.findall(r"(?m)^(?:Line \d: Unknown|The unknown) field '(\w+)'", result.stderr)
    assert named == ["model", "why", "codeSize", "hardmode"]


def test_two_players_are_compared_on_the_codes_that_both_played():
    for strategy, games in [("optimal", 12), ("simple", 10)]:
        evaluated("--strategy", strategy, "--games", games, "--transcripts", strategy)
    both = ("review", "--file", "simple", "--file", "optimal")
    said = mastermind(*both).stdout
    assert re.search(r"Won +10 of 10 \(.*\) +12 of 12", said)
    assert "on the 10 codes that both played" in said
    assert re.search(r"Rate of wins: \+0.0% .* not clear.\n.*: \+1.* clear: optimal needs", said)
    assert len(mastermind(*both, "--json").stdout.splitlines()) == 22
    assert "is clear" not in mastermind("review", "--file", "simple", "--file", "simple").stdout


def test_the_player_who_wins_more_often_is_named_and_a_puzzle_is_not_paired_with_a_game():
    small = ("--code-size", 3, "--games", 20, "--transcripts")
    evaluated(*small, "free")
    evaluated("--max-attempts", 1, *small, "hurried")
    for files in (("free", "hurried"), ("hurried", "free")):
        said = mastermind("review", "--file", files[0], "--file", files[1]).stdout
        assert "is clear: free wins more often" in said
    evaluated("--puzzles", *small, "puzzles")
    win = {"exact": 3, "misplaced": 0}
    games = [
        {"code": one["code"], "history": [win | {"guess": one["code"]}]}
        for one in lines_of("puzzles")
    ]
    Path("games").write_text(json.dumps(games))
    assert (
        "no code in common" in mastermind("review", "--file", "puzzles", "--file", "games").stdout
    )


def test_under_a_limit_the_text_says_why_the_figures_differ():
    said = mastermind("evaluate", "--games", 20, "--max-attempts", 4).stdout
    assert "Under a limit, only the lucky games are won" in said


def test_a_game_is_read_as_the_service_gives_it(local):
    game = local.new_game(colors="0123456789", code="0817", time_limit=60, max_attempts=5)
    local.play(game, "0123", "0817")
    Path("f").write_text(local.get(f"/games/{game['id']}").text)
    result = mastermind("review", "--file", "f", "--json")
    assert (result.returncode, result.stderr) == (0, "")
    assert json.loads(result.stdout) == local.get(f"/games/{game['id']}/analysis").json()
