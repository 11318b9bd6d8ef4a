"""The docs' examples, run as written against a real server."""

import csv
import json
import re
import shlex
import subprocess
import sys

import pytest
import typer

from mastermind_api.client import AsyncClient, Client
from mastermind_api.settings import Settings
from mastermind_tools import cli
from tests.harness.server import MASTERMIND, SERVE, free_port
from tests.helpers import ROOT, serving
from tests.slow import sampled

COMMAND = shlex.join(MASTERMIND)
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def example_in(page, language, holding, url):
    blocks = re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)
    (example,) = [block for block in blocks if holding in block]
    return example.replace("localhost:8000", url.removeprefix("http://"))


def run_example(page, language, holding, url="", *, then="", folder=None):
    example = example_in(page, language, holding, url)
    program = ["sh", "-ec"] if language == "sh" else [sys.executable, "-c"]
    return subprocess.check_output([*program, example + then], text=True, cwd=folder)


def replies(output):
    return [json.loads(text) for text in re.split(r"(?<=\})\s*(?=\{)", output)]


@pytest.fixture
def url(shared_server):
    return shared_server("sqlite").url


def test_the_readmes_game_is_won_and_outlives_a_restart(new_database):
    with serving(database := new_database("sqlite", empty=True), command=SERVE) as (server, _):
        first, hint, last, game = replies(run_example("README.md", "sh", "curl", server.url))
    assert (first["exact"], first["misplaced"], hint["remaining"]) == (0, 1, 152)
    assert (last["status"], game["attempts"]) == ("won", 2)
    with serving(database) as (_, api):
        assert api.reload(game) == game


def test_the_players_example_joins_the_daily(url):
    game, leaderboard = replies(run_example("docs/players.md", "sh", "curl", url))
    assert (game["challenge"][:6], leaderboard["you"]) == ("daily-", None)


def test_the_bot_wins_the_daily(url):
    assert re.match(
        r"Mastermind daily \S+ won in [1-6]/10", run_example("docs/client.md", "python", "Bot", url)
    )


def test_the_duel_is_won_and_a_rematch_offered(url):
    hers, _, duel, rematch = replies(run_example("docs/duels.md", "sh", "curl", url))
    assert (hers["status"], duel["status"], duel["winner"]) == ("won", "finished", 0)
    assert [(one["name"], one["wins"]) for one in rematch["players"]] == [("Bo", 0), ("Ada", 1)]


def test_a_teacher_gets_from_nothing_to_a_ranked_spreadsheet(url, tmp_path):
    page = "docs/contests.md"
    (tmp_path / "bot.py").write_text(example_in(page, "python", "Client", url))
    (bot,) = re.findall(r"python (bot.py .*) Ada", (ROOT / page).read_text())
    then = "".join(f"'{sys.executable}' {bot} {name}\n" for name in ("Ada", "Bo", "Ada"))
    ending = example_in(page, "sh", "format=csv", url).replace(".venv/bin/mastermind", COMMAND)
    then += f"{ending.strip()} --server {url}"
    said = run_example(page, "sh", "echo", url, then=then, folder=tmp_path)
    assert re.search(r'token: [0-9a-f]{64}.*"closed":true', said, re.DOTALL)
    with (tmp_path / "standings.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    assert (rows[0]["rank"], int(rows[0]["attempts"]) <= int(rows[1]["attempts"])) == ("1", True)
    assert sorted((row["name"], row["won"]) for row in rows) == [("Ada", "20"), ("Bo", "20")]
    with (tmp_path / "report.csv").open(encoding="utf-8-sig") as file:
        assert [float(row["round_20"]) > 4.34 for row in csv.DictReader(file)] == [True, True]


def measured(holding, folder, more=""):
    example = example_in("docs/measuring.md", "sh", holding, "").replace("mastermind", COMMAND)
    script = example.strip() + f" {more}"
    return subprocess.check_output(["sh", "-ec", script], text=True, cwd=folder)


@pytest.mark.parametrize(
    "rules", sampled(["--no-repeats"], ["", "--no-repeats --repeats-in-guesses"])
)
def test_the_bot_in_javascript_is_measured(tmp_path, program, rules):
    program("node")
    (tmp_path / "bot.js").write_text(example_in("docs/measuring.md", "js", "bot.js", ""))
    assert re.search(r"Won +5 of 5", measured("node", tmp_path, more=rules))


def test_the_solver_example_wins():
    assert run_example("docs/solver.md", "python", "suggest", "") == "won 100.0\n"


def test_bulls_and_cows_takes_two_curl_lines(url):
    (reply,) = replies(run_example("docs/colors.md", "sh", "curl", url))
    assert (reply["guess"], reply["exact"], reply["misplaced"]) == ("7810", 1, 3)


def test_the_strategy_of_ones_own_is_evaluated(tmp_path):
    text = (ROOT / "docs/solver.md").read_text()
    (source,) = re.findall(r"```python\n(# mine.py.*?)```", text, re.DOTALL)
    (line,) = re.findall(r"^mastermind (evaluate .*)", text, re.MULTILINE)
    (tmp_path / "mine.py").write_text(source)
    said = subprocess.check_output([*MASTERMIND, *line.split()], cwd=tmp_path, text=True)
    assert f"It totals {said.split()[1]} " in text
    assert "#" * 40 in said


def test_the_async_example_follows_its_game(url):
    assert run_example("docs/client.md", "python", "AsyncClient", url) == "0 in_progress\n1 won\n"


def test_the_mounted_example_gives_hints(tmp_path):
    then = """
from starlette.testclient import TestClient
with TestClient(host) as client:
    print(client.post("/mastermind/solve").json()["guess"])
"""
    assert (
        run_example("docs/embedding.md", "python", "mount", then=then, folder=tmp_path) == "AABC\n"
    )


def test_the_test_clients_example_wins(tmp_path):
    assert run_example("docs/embedding.md", "python", "TestClient", folder=tmp_path) == "won\n"


def test_the_uvicorn_example_plays_with_an_offer_of_an_upgrade(new_database):
    (line,) = re.findall(r"^uvicorn .*", (ROOT / "docs/embedding.md").read_text(), re.M)
    command = [sys.executable, "-m", *line.split()]
    with serving(new_database("sqlite"), port=free_port(), command=command) as (_, api):
        assert (
            api.new_game({"Connection": "Upgrade", "Upgrade": "h2c"}, code="ABC")["code_size"] == 3
        )


def test_every_setting_is_documented():
    documented = re.findall(r"^\| `([A-Z_]+)` \|", (ROOT / "docs/operations.md").read_text(), re.M)
    assert set(documented) == {name.upper() for name in Settings.model_fields}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!http)([^)#]+)", page.read_text())
    assert [link for link in links if not (page.parent / link).exists()] == []


def samples_in(page):
    return map(json.loads, re.findall(r"```json\n(.*?)```", (ROOT / page).read_text(), re.DOTALL))


def test_the_sample_replies_are_what_the_server_answers(sqlite_api):
    def without_ids_and_times(reply):
        varying = ("id", "watch_id", "commitment", "created_at", "guesses")
        return [(name, name in varying or value) for name, value in reply.items()]

    game = sqlite_api.new_game(max_attempts=10)
    scored = sqlite_api.guess(game, "AABB").json()
    answered = [sqlite_api.reload(game), scored, sqlite_api.guess(game, "1234").json()]
    for sample, reply in zip(samples_in("docs/api.md"), answered, strict=True):
        assert without_ids_and_times(sample) == without_ids_and_times(reply)
    sqlite_api.play(game, "BFEB")
    analysis = sqlite_api.get(f"/games/{game['id']}/analysis").json()
    assert list(samples_in("docs/solver.md")) == [analysis]


def test_the_commands_and_options_that_the_manual_names_exist():
    text = "\n".join(page.read_text() for page in PAGES)
    commands = typer.main.get_command(cli._app).commands
    for name, rest in re.findall(r"(?m)(?:^|[`/])mastermind ([a-z]+)\b([^`|\n]*)", text):
        taken = {flag for option in commands[name].params for flag in option.opts}
        assert set(re.findall(r"--[a-z-]+", rest)) <= taken, name
    options = (option for command in commands.values() for option in command.params)
    taken = {flag for option in options for flag in option.opts} | {"--help"}
    for page in ("terminal", "solver"):
        assert set(re.findall(r"`(--[a-z-]+)", (ROOT / f"docs/{page}.md").read_text())) <= taken


def test_both_clients_have_exactly_the_methods_that_the_manual_lists():
    table = (ROOT / "docs/client.md").read_text().partition("| For | Methods |")[2]
    listed = set(re.findall(r"`(\w+)`", table.partition("\n\n")[0]))
    for client in (Client, AsyncClient):
        assert {name for name in dir(client) if name[0] != "_"} == listed | {"close", "token"}
