"""The manual's bot, as it stands there."""

import re

import httpx

from tests.harness.server import free_port
from tests.helpers import serving, sql
from tests.test_docs import example_in

CHANNEL = ("T1:C1", "general")
MIA, PINGER = ("T1:U1", "Mia"), (2**62, "@everyone <!channel> <@U1> [x](y) and a long tail")


def test_it_keeps_a_league_through_a_restart_of_itself_and_the_server(new_database, monkeypatch):
    database, port = new_database("sqlite"), free_port()

    def start(server):
        exec(example_in("docs/groups.md", "python", "chat_bot.py", server.url), names := {})
        return lambda user, message, channel=CHANNEL: names["answer"](
            channel, user, message
        ), names["bot"]

    with serving(database, port=port) as (server, api):
        monkeypatch.setenv("MASTERMIND_TOKEN", api.new_player("Bot")["Authorization"][7:])
        say, client = start(server)
        assert "no hints" in say(MIA, "hint")[0]
        sql(database, "UPDATE games SET code = 'BFEB'")
        sql(database, "UPDATE challenges SET code = 'BFEB'")
        assert say(MIA, "abcd") == say(MIA, " A B C D") == ("1. ABCD: 0 exact, 1 misplaced", True)
        assert "@" not in say(MIA, "@everyone")[0]
        client.close()

    with serving(database, port=port) as (server, api):
        say, client = start(server)
        won, is_private = say(MIA, "BFEB")
        assert (won[:31], "won in 2/10" in won, is_private) == (
            "2. BFEB: 4 exact, 0 misplaced\nM",
            True,
            True,
        )
        say(PINGER, "BFEB")
        table, is_private = say(MIA, "Table")
        assert re.fullmatch(r"\w+:\n1\. [^@<\[]+: 10\n2\. Mia: 9", table)
        assert (is_private, "Mia" in say(MIA, "table", ("T1:C2", "other"))[0]) == (False, False)

        assert "practice game" in say(MIA, "practice")[0]
        assert say(MIA, "hint") == ("Try AABC.", True)
        assert say(MIA, "AABC")[0].startswith("1. AABC")
        link = {"Mastermind-Token": say(MIA, "link")[0].partition("#link=")[2]}
        assert len(api.every_item("/games", link)) == 2
        client.close()


def test_a_guess_costs_the_six_requests_that_the_manual_counts_on(
    shared_server, sqlite_api, monkeypatch
):
    monkeypatch.setenv("MASTERMIND_TOKEN", sqlite_api.new_player("Bot")["Authorization"][7:])
    exec(
        example_in("docs/groups.md", "python", "chat_bot.py", shared_server("sqlite").url),
        names := {},
    )
    send, sent = httpx.Client.send, []
    monkeypatch.setattr(
        httpx.Client, "send", lambda *given, **more: sent.append(1) or send(*given, **more)
    )
    with names["bot"]:
        assert (names["answer"](CHANNEL, MIA, "ABCD")[0][:7], len(sent)) == ("1. ABCD", 6)
