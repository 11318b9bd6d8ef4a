"""`mastermind play`, on a real pseudo-terminal and in a pipe."""

import os
import pty
import re
import select
import signal
import socket
import subprocess
import termios
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from datetime import timedelta

import pytest

from mastermind_api.client import Client
from mastermind_core import Game, Rules
from mastermind_tools.terminal.server_game import ServerGame
from tests.harness.server import MASTERMIND, environment, wait_for
from tests.helpers import Api, failure, mastermind, sql

STYLE = re.compile(r"\x1b\[[0-9;]*m")
CODE = Game.start(Rules(), seed=1).code


class Terminal:
    def __init__(self, *arguments, columns=100, **variables):
        self._keyboard, its_end = pty.openpty()
        termios.tcsetwinsize(its_end, (24, columns))
        unset = ("NO_COLOR", "COLUMNS", "LINES")
        inherited = {name: value for name, value in environment().items() if name not in unset}
        self.process = subprocess.Popen(
            [*MASTERMIND, "play", *map(str, arguments)],
            **dict.fromkeys(("stdin", "stdout", "stderr"), its_end),
            env={**inherited, "TERM": "xterm-256color", "LC_ALL": "C.UTF-8", **variables},
        )
        os.close(its_end)
        self.raw = b""

    def read(self):
        """What it shows up to its next question or its end, without the colours."""
        new = b""
        with suppress(OSError):  # How a terminal says that the program has ended.
            while not new.endswith((b" > ", b"] ", b"see it: ")):
                assert select.select([self._keyboard], [], [], 60)[0], new
                new += os.read(self._keyboard, 4096)
        self.raw += new
        return STYLE.sub("", new.decode()).replace("\r", "")

    def type(self, line):
        os.write(self._keyboard, f"{line}\n".encode())
        return self.read()

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self._keyboard)


@pytest.fixture
def terminal():
    def start(*arguments, **options):
        opened.callback((started := Terminal(*arguments, **options)).close)
        started.opening = started.read()
        return started

    with ExitStack() as opened:
        yield start


@pytest.fixture
def server(shared_server):
    return shared_server("sqlite")


@pytest.fixture
def api(server):
    with Api(server.url) as api:
        yield api


def saved_player(configuration):
    (file,) = configuration.glob("mastermind/*.token")
    assert file.stat().st_mode & 0o777 == 0o600
    return {"Authorization": f"Bearer {file.read_text().strip()}"}


def test_a_game_has_colors_commands_a_review_and_a_sequel(terminal):
    game = terminal("--seed", 1, "--max-attempts", 3)
    assert game.opening.endswith("3 attempts left > ")
    assert len(set(re.findall(rb"48;5;(\d+)m [A-F] ", game.raw))) == 6
    assert "Wrong size: got 3" in game.type("abc")
    assert "'Z' is not a color" in game.type("abcz")
    assert all("/giveup" in game.type(word) for word in ("?", "help", " /HELP "))
    assert "1296 codes left. Try  A  A  B  C " in game.type("hint")
    first = game.type("[a a b b]")
    assert re.search(r" 1  A  A  B  B   [●○·]{4}  \d exact, \d misplaced\n2 attempts left", first)
    recalled_and_edited = game.type("\x1b[A\x7f\x7fc]")
    assert re.search(r" 2  A  A  B  C .*\n1 attempt left > $", recalled_and_edited)
    ending = game.type(CODE)
    assert re.search(r"You won in 3 attempts!.*Review.*Better:.*luck taken out", ending, re.DOTALL)
    assert "3 attempts left" in game.type("")
    assert "You gave up. The code was" in game.type("give up")
    game.type("n")
    assert game.process.wait() == 0


def test_an_unknown_command_is_not_taken_for_a_guess(terminal):
    game = terminal()
    assert all("cannot be taken back" in game.type(word) for word in ("/undo", "undo"))
    assert "There is no /new. The commands are /hint" in game.type("/new")


def test_help_shows_no_type_after_a_flag():
    assert re.search(r"--hard-mode +Each guess", mastermind("play", "--help").stdout)


def test_a_frozen_server_is_reported_while_the_command_waits():
    with socket.create_server(("127.0.0.1", 0)) as frozen:
        command = [*MASTERMIND, "play", "--server", f"127.0.0.1:{frozen.getsockname()[1]}"]
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as run:
            has_spoken = select.select([run.stderr], [], [], 25)[0]
            run.kill()
            assert has_spoken
            assert "Still trying" in run.stderr.readline()


def test_a_clock_starts_at_its_limit_however_late_the_date_header_is(server):
    class LateClient(Client):
        def server_time(self):
            return super().server_time() - timedelta(seconds=2)

    with LateClient(server.url) as client:
        game = ServerGame(client, client.create_game(code="BFEB", guess_time_limit=600))
        assert 500 < game.seconds_left() <= 600
        game.guess("AAAA")
        assert 500 < game.seconds_left() <= 600


def test_no_saved_token_is_ever_overwritten(server, api, configuration):
    for name in ("First", "Second", "Third"):
        mastermind("play", "--server", server.url, "--name", name).check_returncode()
        api.delete("/players/me", headers=saved_player(configuration)).raise_for_status()
    assert len({file.read_text() for file in configuration.glob("mastermind/*token*")}) == 3


@pytest.mark.parametrize("leaving", ["q", "exit", "\x04"])
def test_a_word_is_a_command_unless_it_is_a_legal_guess(terminal, leaving):
    game = terminal("--colors", "HINTELP", "--seed", 1)
    assert "exact" in game.type("hint")
    assert "codes left" in game.type("/hint")
    game.type(leaving)
    assert game.process.wait() == 0


def test_a_narrow_window_without_color_gets_plain_short_lines(terminal):
    game = terminal("--seed", 1, "--max-attempts", 1, columns=32, NO_COLOR="1")
    shown = game.opening + game.type("aabb")
    assert re.search(r" 1 AABB  \d exact, \d misplaced\nYou ran out of attempts", shown)
    assert (max(map(len, shown.splitlines())) <= 32, STYLE.search(game.raw.decode())) == (
        True,
        None,
    )


@pytest.mark.parametrize("remote", [False, True])
def test_in_a_pipe_only_the_slashed_commands_are_new(server, remote):
    where = ["--server", server.url] if remote else []
    typed = "hint\nq\n?\n/nope\n[AABB]\n/hint\n/giveup\nABCD\n"
    assert mastermind("play", "--seed", 1, *where, typed=typed).stdout == (
        "Possible colors are ABCDEF\nCode is size 4.\n"
        + "0 --> Wrong size or color !\n" * 5
        + f"0 --> 1296 codes left. Try AABC\n0 --> You gave up. The code was {CODE}\n"
    )


def test_a_game_that_is_left_can_be_resumed_without_a_player(terminal, server, configuration):
    game = terminal("--server", server.url, "--seed", 1)
    game.type("aabb")
    game.process.send_signal(signal.SIGINT)  # If readline misses it, it sees it at the next key.
    assert f"mastermind play --server {server.url} --resume" in game.type("")
    assert (game.process.wait(), list(configuration.glob("*/*.token"))) == (0, [])
    resume = ("play", "--server", f"{server.url}/", "--resume")
    assert "--resume" in mastermind(*resume, typed="/quit\n").stdout
    assert "won after 2 attempts" in mastermind(*resume, typed=CODE).stdout
    assert "no open game" in failure(mastermind(*resume))


def test_the_daily_registers_once_and_shows_the_rank_and_streak(
    terminal, server, api, configuration
):
    game = terminal("--server", server.url, "--daily")
    assert "must be 1 to 40" in game.type("x" * 41)
    assert "The daily of 20" in game.type("Ada")
    assert "challenge" in game.type("hint")
    (daily,) = api.every_item("/games", player := saved_player(configuration))
    code = api.resign(api.new_game(cheat := api.new_player(), challenge=daily["challenge"]), cheat)
    assert re.search(
        r"in 1 attempt!.*rank is \d+. Your streak is 1 day", game.type(code["code"]), re.S
    )
    again = mastermind("play", "--server", server.url, "--daily", "--name", "Ada L")
    assert ("played it already" in again.stdout, saved_player(configuration)) == (True, player)
    assert api.get("/players/me", headers=player).json()["name"] == "Ada L"


@pytest.mark.any_database
def test_a_groups_link_joins_it_and_the_daily_ends_with_its_table(terminal, server, api):
    mia, lee = api.new_player("Mia"), api.new_player("[red]Lee")
    link = f"{server.url}/#group={api.new_group(mia, mia, lee)[8:]}"
    code = api.play_daily(mia, 2)["code"]
    api.new_game(lee, challenge="daily")
    game = terminal("--group", link, "--name", "Ada", TZ="UTC")
    assert "You have joined The office." in game.opening
    assert game.type(code).endswith(
        "You get 10 points.\nThe office: your place is 1 of 3\n  1. Ada, 10 points\n"
        "  2. Mia, 9 points\n  Still playing: [red]Lee\nSee their guesses? [Y/n] "
    )
    assert re.search(rf"Mia\n.*\n  4 exact, 0 misplaced +{' +'.join(code)}", game.type("y"))
    assert "No group" in failure(mastermind("play", "--server", server.url, "--group", "x"))


def test_a_given_token_wins_and_a_forgotten_one_is_replaced(server, api, configuration):
    daily, other = ("play", "--server", server.url, "--daily"), api.new_player()
    mastermind(*daily)
    saved = saved_player(configuration)
    mastermind(*daily, typed="AABB\n", token=other["Authorization"].split()[1])
    assert [api.every_item("/games", one)[0]["attempts"] for one in (saved, other)] == [0, 1]
    for wrong in ("wrong", "“pasted”", "two\nlines"):
        assert "token" in failure(mastermind(*daily, token=wrong))
    api.delete("/players/me", headers=saved)
    assert "no longer knows" in mastermind(*daily).stderr
    assert saved_player(configuration) != saved


def test_a_contest_goes_round_by_round_with_its_clock_and_its_name_as_text(terminal, server, api):
    host, one_code = api.new_player(), {"code_size": 1, "nb_colors": 1}
    contest = api.new_challenge(host, rounds=3, guess_time_limit=600, name="x", **one_code)
    renaming = "UPDATE challenges SET name = :name WHERE id = :id"
    sql(server.database_url, renaming, name="[red]\x1b]0;x\x07\x9b7b", id=contest)
    game = terminal("--server", server.url, "--challenge", contest, "--name", "Bo")
    assert re.search(
        r"\[red\]\ufffd]0;x\ufffd\ufffd7b, round 1 of 3.*\n\d\d:\d\d left > $", game.opening, re.S
    )
    assert game.type("a").endswith("rank is 1, with 1 win in 1 attempt.\nPlay round 2 of 3? [Y/n] ")
    game.type("y")
    game.type("giveup")
    assert f"--challenge {contest}" in game.type("n")
    link = ("play", "--server", server.url, "--challenge", f"{server.url}/#challenge={contest}")
    api.change_challenge(contest, host, hide_standings=True)
    assert re.search("round 3 of 3.*Congrats.*hidden", mastermind(*link, typed="A\n").stdout, re.S)
    api.close_challenge(contest, host)
    assert "has closed.\nYour rank is 1, with 2 wins" in mastermind(*link).stdout


def test_a_guess_after_the_deadline_is_told_so(terminal, server, api, configuration):
    contest = api.new_challenge(api.new_player(), time_limit=2)
    game = terminal("--server", server.url, "--challenge", contest, "--name", "Cy")
    wait_for(lambda: api.every_item("/games", saved_player(configuration), status="lost"))
    assert re.search("Time ran out.*You ran out of time", game.type("aabb"), re.DOTALL)


class LosingReplies:
    """Passes requests on to a server. While `is_losing`, it hangs up in the place of a reply."""

    def __init__(self, port):
        self.listener, self.is_losing = socket.create_server(("127.0.0.1", 0)), False
        self.url = f"http://127.0.0.1:{self.listener.getsockname()[1]}"
        threading.Thread(target=self._serve, args=[port], daemon=True).start()

    def _serve(self, port):
        with suppress(OSError):
            while True:
                with (
                    self.listener.accept()[0] as near,
                    socket.create_connection(("127.0.0.1", port)) as far,
                ):
                    self._relay({near: far, far: near}, far)

    def _relay(self, other_end, far):
        while data := (end := select.select(list(other_end), [], [])[0][0]).recv(65536):
            if end is far and self.is_losing:
                return
            other_end[end].sendall(data)


def test_a_guess_whose_reply_is_lost_counts_once(terminal, server, api):
    relay = LosingReplies(api.base_url.port)
    with relay.listener:
        game = terminal("--server", relay.url, "--seed", 1, "--max-attempts", 5)
        relay.is_losing = True
        assert "Cannot reach" in game.type("aabb")
        relay.is_losing = False
        assert re.search(r"not played.\n 1  A  A  B  B .*\n4 attempts left > $", game.type("aabb"))
        assert "You won in 2 attempts" in game.type(CODE)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--daily", "--daily needs --server"),
        ("--server x --daily --resume", "--daily cannot go with --resume"),
        ("--server x --challenge c --hard-mode", "--hard-mode cannot go with --challenge"),
    ],
)
def test_options_that_clash_are_named(arguments, cause):
    assert cause in failure(mastermind("play", *arguments.split()))


def test_a_join_code_leads_to_a_lobby_that_ends_when_the_host_starts(server, sqlite_api):
    api, host = sqlite_api, sqlite_api.new_player()
    path = f"/challenges/{(contest := api.new_challenge(host, code='BFEB', waiting=True))}"
    api.put(f"{path}/players/me", headers=api.new_player("mia"))
    code = api.join_code(contest, host)
    arguments = ("--server", server.url, "--challenge", f"{code[:4]} {code[4:]}", "--name", "Mia")
    with ThreadPoolExecutor() as threads:
        playing = threads.submit(mastermind, "play", *arguments, typed="BFEB\n")
        wait_for(lambda: api.get(f"{path}/standings").json()["entrant_count"] == 2)
        api.change_challenge(contest, host, waiting=False)
    said = playing.result().stdout
    assert re.search(r"so you are Mia #\w{4}\..*Waiting for the host.*Congrats", said, re.DOTALL)
    api.close_challenge(contest, host)
    link = f"{server.url}/#contest={contest}"
    said = mastermind("play", "--challenge", link, "--name", "Winner").stdout
    assert "With the luck taken out it is 1, with" in said
    assert "Winner" not in api.get(f"{path}/standings").text


def test_the_server_of_a_link_never_gets_the_token_of_the_environment(server, sqlite_api):
    api, ada = sqlite_api, sqlite_api.new_player("Ada")
    contest = api.new_challenge(api.new_player(), code="BFEB")
    link, token = f"{server.url}/#challenge={contest}", ada["Authorization"].split()[1]
    left = mastermind("play", "--challenge", link, typed="/quit\n", token=token)
    assert left.stdout.endswith(f"mastermind play --challenge '{link}'\n")
    assert [row["name"] for row in api.every_item(f"/challenges/{contest}/standings")] == ["Player"]


def test_the_clock_counts_down_to_a_closing_that_comes_first(server):
    with Client(server.url) as client:
        game = client.create_game(time_limit=600)
        closings = (game.created_at + timedelta(seconds=seconds) for seconds in (60, 6000))
        sooner, later = (ServerGame(client, game, closing).seconds_left() for closing in closings)
    assert (0 < sooner <= 60, 500 < later <= 600) == (True, True)
